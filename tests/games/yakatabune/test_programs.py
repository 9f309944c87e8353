from dataclasses import replace

import pytest

from companion.games.yakatabune.cards import Firework, Program
from companion.games.yakatabune.moves import DrawProgram, EndTurn, Place, PlayProgram, Shift
from companion.games.yakatabune.refusals import Reason
from companion.games.yakatabune.river import Spot
from companion.games.yakatabune.state import Phase
from tests.games.yakatabune.playing import EXAMPLE, play, refusal, start, told, with_bank

PROGRAMS = {program.name: PlayProgram(program) for program in EXAMPLE.programs}


def matches(pattern, *bank, seat=0, **house_rules):
    state = with_bank(replace(start(**house_rules), seat=seat), seat, *bank)
    return state.matches(Program(1, pattern=pattern))


def facing(*bank):
    return replace(with_bank(start(EXAMPLE), 0, *bank), phase=Phase.PROGRAMS)


@pytest.mark.parametrize(
    ("need", "fitting"),
    [("any", {"3", "4", "3d"}), ("up", {"3", "4"}), ("down", {"3d"}), ("3", {"3"})],
)
def test_face_down_cards_count_only_for_the_patterns_that_allow_it(need, fitting):
    assert {card for card in ("3", "4", "3d", "-") if matches((need,), card)} == fitting


def test_a_pattern_may_lie_anywhere_on_the_players_own_bank():
    assert matches(("- 2", "1 3"), "-", "- - - - - 5 2", "- - - - - 1 3")
    assert not matches(("- 2", "1 3"), "2", "3 - - - - - 1")
    assert not matches(("any - any",), "-")


def test_a_pattern_is_read_from_the_players_own_chair():
    assert matches(("1 2", "3 -"), "2 1", "- 3", seat=1)
    assert not matches(("1 2", "3 -"), "1 2", "3 -", seat=1)


def test_mirror_images_are_a_house_rule():
    assert not matches(("1 2",), "2 1")
    assert matches(("1 2",), "2 1", mirrored_patterns=True)


def test_with_an_edition_the_app_checks_the_pattern():
    assert refusal(facing("2 3"), PROGRAMS["Twin Sparks"]) == Reason.NO_PATTERN
    state = play(facing("2 2"), PROGRAMS["Twin Sparks"])
    assert (state.awe(0), state.cards[0].programs_held, state.shifts) == (1, 1, 1)


def test_with_an_edition_a_program_must_be_in_the_box_and_unplayed():
    assert refusal(facing("2"), PlayProgram(Program(9, pattern=("2",)))) == Reason.NO_SUCH_CARD
    assert refusal(play(facing("1 2 3"), PROGRAMS["Staircase"]), PROGRAMS["Staircase"]) == Reason.NO_SUCH_CARD


def test_a_bonus_shift_can_chain_into_another_program():
    state = play(facing("1 2 3 - 4"), PROGRAMS["Staircase"])
    assert refusal(state, PROGRAMS["Silver Bridge"]) == Reason.NO_PATTERN
    assert play(state, Shift(Spot(4, 1), Spot(3, 1)), PROGRAMS["Silver Bridge"]).awe(0) == 5


def test_bonus_shifts_are_counted_and_move_only_the_players_own_cards():
    state = play(told(), Place(0, Firework(2)), DrawProgram())
    assert refusal(state, Shift(Spot(0, 1), Spot(0, 2))) == Reason.NO_SHIFTS
    state = play(state, PlayProgram(Program(3, shifts=2)))
    assert refusal(state, Shift(Spot(0, -1), Spot(0, -2))) == Reason.WRONG_TARGET
    assert refusal(state, Shift(Spot(0, 0), Spot(1, 0))) == Reason.WRONG_TARGET
    assert play(state, EndTurn()).shifts == 0
    state = play(state, Shift(Spot(0, 1), Spot(0, 2)), Shift(Spot(0, 2), Spot(0, 3)))
    assert refusal(state, Shift(Spot(0, 3), Spot(0, 4))) == Reason.NO_SHIFTS


def test_a_player_cannot_play_more_programs_than_they_hold():
    state = play(told(), Place(0, Firework(2)), DrawProgram(), *[PlayProgram(Program(2))] * 2)
    assert state.awe(0) == 4
    assert refusal(state, PlayProgram(Program(2))) == Reason.NO_PROGRAM
