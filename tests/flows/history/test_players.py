import json
from dataclasses import replace

import pytest

from companion.cli.main import main
from companion.flows.core.commands import GoHome
from companion.flows.history.standings import streak_words
from companion.flows.play.table_view import Key, Press
from companion.games.finding_nessie.moves import EndNow
from companion.games.protocol import Player
from companion.library.library import Library
from companion.library.people import with_renaming
from companion.library.statistics import Standing
from tests.flows.play.steps import match, start_by_taps, state
from tools import sample_games


def play(seed, first):
    Library().add(sample_games.nessie_record(seed, (Player(first, "red"), Player("Player 2", "blue"))))


def names():
    return [player.name for game in Library().games() for player in game.players]


def stats(capsys):
    assert main(["games", "stats", "--json"]) == 0
    return {one["name"]: one["played"] for one in json.loads(capsys.readouterr().out)["finding-nessie"]}


def open_player(user, name):
    for words in ("House games", "Players", name):
        user.tap(words)


def test_a_player_who_lost_still_has_something_to_show(user):
    play(0, "Player 1")
    (loser,) = [player for player in Library().games()[0].players if not player.winner]
    open_player(user, loser.name)
    assert user.sees("1 game played") and user.sees(" dives") and not user.sees("won")


def test_two_names_are_merged_and_parted_again_and_no_record_changes(user, capsys):
    play(0, "Player 1")
    play(1, "Playr 1")
    before = names()
    open_player(user, "Playr 1")
    for words in ("Merge", "Player 1", "Merge"):
        user.tap(words)
    assert user.view.title == "Player 1" and user.sees("2 games played")
    assert stats(capsys) == {"Player 1": 2, "Player 2": 2} and names() == before
    user.tap("Undo")
    assert stats(capsys) == {"Player 1": 1, "Playr 1": 1, "Player 2": 2}


def test_a_renaming_leaves_a_later_player_of_the_old_name_alone(user, capsys):
    play(0, "Red")
    open_player(user, "Red")
    user.tap("Rename")
    user.type("Name", " =Player  1 ", enter=True)
    play(5, "Red")
    assert stats(capsys) == {"=Player 1": 1, "Red": 1, "Player 2": 2}


@pytest.mark.parametrize(
    ("now", "best", "words"),
    [
        (1, 1, "No two wins in a row yet"),
        (0, 3, "Once won 3 games in a row."),
        (3, 3, "Has won the last 3 games."),
        (2, 3, "Once won 3 games in a row. Has won the last 2 games."),
    ],
)
def test_a_streak_is_told_in_words(now, best, words):
    assert streak_words(Standing("Red", "red", 9, 5, now, best, None, None)) == words


def seats(user):
    return [player.name for player in state(user).setup.players]


def start_with(user, *names):
    user.session.keep(replace(user.session.settings, line_up=tuple(map(Player, names, ("red", "blue")))))
    start_by_taps(user)
    user.restart()


def test_a_game_from_before_a_renaming_is_played_again_under_the_new_name(user):
    start_with(user, "Player 1", "Playr 2")
    open_player(user, "Playr 2")
    user.tap("Rename")
    user.type("Name", "Player 2", enter=True)
    user.send(GoHome())
    user.tap("Resume")
    user.session.act(lambda: match(user).game.play(EndNow()))
    user.settle()
    user.session.send(Press(Key.REMATCH), user.session.page)
    assert seats(user) == ["Player 1", "Player 2"]


@pytest.mark.parametrize("undo", [False, True])
def test_merging_two_who_played_together_never_seats_one_name_twice(user, undo):
    start_with(user, "Player 1", "Player 2")
    open_player(user, "Player 2")
    for words in ["Merge", "Player 1", "Merge"] + ["Undo"] * undo:
        user.tap(words)
    user.send(GoHome())
    start_by_taps(user)
    assert seats(user) == ["Player 1", "Player 2"]


def test_undoing_a_renaming_gives_the_next_game_the_old_name(user):
    start_with(user, "Player 1", "Player 2")
    open_player(user, "Player 2")
    user.tap("Rename")
    user.type("Name", "Player 3", enter=True)
    user.tap("Undo")
    user.send(GoHome())
    start_by_taps(user)
    assert seats(user) == ["Player 1", "Player 2"]


def test_a_small_game_too_is_played_again_under_the_new_name(user):
    Library().add(record := sample_games.true_identity_record(0))
    user.session.keep(with_renaming(user.session.settings, "Red", "Player 1", record.header.started))
    user.open("resume-true-identity", game_id=record.header.id)
    user.tap("Play again")
    assert user.front.state.setup.players[0].name == "Player 1"
