import random
from dataclasses import replace

import pytest

from companion.flows.core.blocks import Control
from companion.flows.core.figure import Region
from companion.flows.yakatabune.questions import Answer
from companion.games.yakatabune.cards import (
    Boat,
    BoatFace,
    Edition,
    Effect,
    Firework,
    PartialEdition,
    Program,
    Target,
)
from companion.games.yakatabune.edition import example_text
from companion.games.yakatabune.river import Spot
from companion.games.yakatabune.state import Phase
from companion.household.editions import own_edition, own_edition_path, read_edition, save_own_edition
from tests.flows.small_games.steps import example_game, tap
from tests.games.yakatabune.playing import EXAMPLE

OWN = replace(EXAMPLE, name="Our box")
FIRST_TURN = Spot(0, 0), 3, "flip", "Draw a program", "End the turn", 5, 4, "My rival's"
FIRST_FACE = BoatFace(5, 4, (Target.RIVAL,))


def state(user):
    return user.session.page.state


@pytest.mark.parametrize("seed", [4, 40, 56])
def test_every_move_of_a_game_can_be_tapped(user, seed):
    tap(user, "Yakatabune", EXAMPLE.name, "Start")
    for _, taps, after in example_game(seed):
        tap(user, *taps)
        assert state(user) == after
    assert user.host.spoken[-1].endswith(("wins!", "win!"))
    assert own_edition() is None


@pytest.mark.parametrize("cards", [OWN, PartialEdition(**vars(OWN))], ids=["whole", "remembered"])
def test_with_a_known_deck_a_plain_turn_takes_four_taps_at_most(user, cards):
    save_own_edition(cards)
    tap(user, "Yakatabune", "Start", *(boat.name for boat in OWN.boats))
    for turn, card in enumerate(["1 shift", "2 flip", "3 swap", "4 flip", "2 shift", "5 flip"]):
        tap(user, Spot(turn, 0), card, "Draw a program")
        if state(user).phase is Phase.PROGRAMS:
            user.tap("End the turn")
        assert (state(user).turns, state(user).phase) == (turn + 1, Phase.PLACING)
    assert own_edition() == cards


def test_cards_are_remembered_as_they_are_entered_and_offered_next_time(user):
    tap(user, "Yakatabune", "Start", *FIRST_TURN)
    tap(user, Spot(1, 0), "3 flip", "Draw a program", "Play a program", 2, 0)
    assert own_edition() == PartialEdition(
        "Our cards", (Boat("A", FIRST_FACE),), (Firework(3, Effect.FLIP),), (Program(2, 0, "A"),)
    )
    user.tap("Undo")
    assert not own_edition().programs
    user.restart()
    tap(user, "Yakatabune", "Start", Spot(4, 0), "3 flip", "Flip", "A", Spot(4, 1))
    assert state(user).face(4) == FIRST_FACE and state(user).total(0, 4) == 0
    assert len(own_edition().boats) == len(own_edition().fireworks) == 1


def test_a_flipped_boat_teaches_its_other_side(user):
    tap(user, "Yakatabune", "Start", Spot(0, 0), 3, "flip", "Flip", 5, 4, "The boats", Spot(0, 0))
    tap(user, "End the turn", 6, 1, "More than one", "My cards + The boats")
    (boat,) = own_edition().boats
    assert {boat.face, boat.back} == {
        BoatFace(5, 4, (Target.BOATS,)),
        BoatFace(6, 1, (Target.OWN, Target.BOATS)),
    }


def test_a_boat_that_was_entered_wrongly_is_put_right_in_the_game_and_the_file(user):
    tap(user, "Yakatabune", "Start", *FIRST_TURN, "More", "Put a boat right", Spot(0, 0), "Another card")
    tap(user, "Other numbers", 12, 1, "My cards")
    assert (
        [boat.face for boat in own_edition().boats]
        == [state(user).face(0)]
        == [BoatFace(12, 1, (Target.OWN,))]
    )


@pytest.mark.parametrize("seed", range(2))
def test_random_taps_reach_the_end_and_leave_a_file_that_opens(user, seed):
    chance = random.Random(seed)
    for _ in range(2):
        tap(user, "Yakatabune", "Start")
        while state(user).phase is not Phase.OVER:
            assert not user.sees("Not so fast") and not user.sees("did not work")
            if user.front.is_dialog:
                user.tap("OK")
            offers = [
                each for each in (*user.all(Control), *user.all(Region)) if isinstance(each.command, Answer)
            ]
            user.send(chance.choice(offers).command)
        user.press_back()
    assert own_edition().fireworks


def test_only_legal_cards_can_be_tapped_also_from_a_list_and_back_lets_go(user):
    tap(user, "Yakatabune", "Start", Spot(0, 0), 3, "swap", "Swap", 5, 4, "My rival's")
    assert {region.name for region in user.all(Region)} == {"0,1", "1,1", "3,1", "5,1"}
    tap(user, Spot(1, 1))
    user.press_back()
    tap(user, "Choose from a list", "Red: boat 1, row 1", Spot(5, 1))
    assert state(user).total(0, 5) == 3


def test_a_turn_that_ends_by_itself_is_undone_with_its_last_tap(user):
    tap(
        user,
        "Yakatabune",
        EXAMPLE.name,
        "Start",
        "They lie in this order",
        Spot(0, 0),
        "5 flip",
        "Draw a program",
    )
    assert state(user).phase is Phase.PLACING
    user.tap("Undo")
    assert state(user).phase is Phase.ANSWERING


def test_a_deck_is_completed_on_screen_and_saved_as_an_edition_file(user, tmp_path):
    save_own_edition(PartialEdition("Ours", OWN.boats[:6], OWN.fireworks[:12], OWN.programs[:5]))
    tap(user, "Yakatabune", "See and edit your cards", "Add a boat", 5, 4, "My rival's", "A", "Rename")
    user.type("Name", "heron", enter=True)
    assert user.sees("Another card has that name.")
    tap(
        user,
        "OK",
        "A",
        "Its other side",
        2,
        0,
        "The boats",
        "Add a firework",
        7,
        "plain",
        "Add a program",
        3,
        1,
    )
    for space, need in (("2,1", ["Any card"]), ("3,2", ["A certain value", 4])):
        user.tap_region(space)
        tap(user, *need)
    assert user.sees("Done") and not user.sees("These are all our cards")
    tap(user, "Done", "Silver Bridge", "Add a copy")
    assert isinstance(own_edition(), PartialEdition)
    tap(user, "These are all our cards", "Done", "Save your cards as a file")
    cards = read_edition(user.save_into(tmp_path))
    assert type(cards) is Edition and cards == own_edition()
    assert cards.boats[-1] == Boat("A", FIRST_FACE, BoatFace(2, 0, (Target.BOATS,)))
    assert Firework(7) in cards.fireworks and Program(3, 1, "A", ("any -", "- 4")) in cards.programs
    user.tap("Start")
    assert state(user).setup.edition == cards


def test_a_whole_edition_that_loses_a_card_is_partial_until_it_has_one_again(user):
    save_own_edition(OWN)
    tap(user, "Yakatabune", "See and edit your cards", "5 flip", "Remove")
    assert isinstance(own_edition(), PartialEdition)
    tap(user, "Add a firework", 6, "swap")
    assert type(own_edition()) is Edition


def test_a_mistake_is_shown_with_its_place_and_a_good_file_replaces_only_when_told(user, tmp_path):
    def load(text):
        (tmp_path / "cards.toml").write_text(text)
        user.tap("Load an edition file")
        user.choose_files(tmp_path / "cards.toml")

    user.tap("Yakatabune")
    load(example_text())
    load(example_text().replace("limit = 6", "limit = 1"))
    assert user.sees('boat 4 (Moon): "limit" must be')
    user.press_back()
    load(example_text().replace("Heron", "Crane"))
    assert "Crane" not in own_edition_path().read_text()
    tap(user, "Replace", "Start")
    assert user.sees("Crane")


def test_a_file_that_cannot_be_read_is_reported_and_never_written_over(user):
    own_edition_path().write_text("version = 7")
    user.tap("Yakatabune")
    assert user.sees("newer than this app reads") and not user.sees("See and edit")
    tap(user, "Start", *FIRST_TURN)
    assert own_edition_path().read_text() == "version = 7"


def test_the_starter_and_the_house_rules_reach_the_game(user):
    rule = "Face-down fireworks still add to a sum"
    tap(user, "Yakatabune", "More for player 2", "Starts", "House rules", rule, "Done", "Start")
    assert user.host.spoken == ["Blue, play a firework. Tap where it goes."]
    assert state(user).rules.face_down_counts
