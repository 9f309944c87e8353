from dataclasses import replace
from pathlib import Path

import pytest

from companion.flows.core.figure import Figure
from companion.game import Game
from companion.games.protocol import Player
from companion.household.settings import Settings
from companion.library.library import Library
from companion.records.reader import read_record
from tests.flows.small_games.steps import tap

FIXTURES = Path(__file__).parents[2] / "fixtures"
RELEASED = ["true-identity-v1", "true-identity-spoken-v2", "yakatabune-v1", "yakatabune-edition-v1"]
ADA, SAM = Player("Ada", "green"), Player("Sam", "red")


@pytest.mark.parametrize(
    ("game", "players"), [("Yakatabune", (ADA, SAM)), ("True Identity", (ADA, SAM, Player("Gran", "blue")))]
)
def test_the_familys_players_are_filled_in(user, game, players):
    user.session.keep(Settings(names=("Sam", "Gran", "Ada"), line_up=(ADA, SAM)))
    tap(user, game, "Start")
    assert user.front.state.setup.players == players
    assert "Ada" in user.host.spoken[-1]


def test_one_known_player_is_filled_in_beside_nameless_ones(user):
    user.session.keep(Settings(line_up=(ADA,)))
    tap(user, "True Identity", "Start")
    assert [player.name for player in user.front.state.setup.players] == ["Ada", "Red", "Blue"]


def test_those_who_played_this_game_last_come_first(user):
    user.session.keep(Settings(line_up=(ADA, SAM)))
    tap(user, "Yakatabune", "Name of player 2")
    user.type("Name", "Gran", enter=True)
    user.tap("Start")
    user.restart()
    tap(user, "Yakatabune", "Start")
    assert user.front.state.setup.players == (ADA, Player("Gran", "red"))


@pytest.mark.parametrize("name", RELEASED)
def test_a_game_of_an_earlier_release_resumes_at_every_point(user, name):
    record = read_record(FIXTURES / f"{name}.jsonl")
    for count in range(len(record.events)):
        header = replace(record.header, id=f"{count:032x}")
        begun = replace(record, header=header, events=record.events[:count])
        user.open(f"resume-{header.game}", game_id=Library().add(begun).id)
        assert user.front.state == Game.resume(begun).state
        assert user.all(Figure) and user.host.spoken.pop()
        if user.find("Undo").enabled:
            user.tap("Undo")
            assert len(Library().record(user.front.game.id).events) == count + 1
        user.session.act(user.session.go_home)


def test_back_asks_before_it_leaves_a_game_and_mute_silences_it(user):
    tap(user, "Yakatabune", "Start", "Mute")
    assert user.host.hushes == 1
    user.press_back()
    user.tap("Stay")
    assert user.find("Sound on")
