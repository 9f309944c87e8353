import pytest

from companion.games.yakatabune.cards import BoatFace, Effect, Firework, Target
from companion.games.yakatabune.effects import legal_touches
from companion.games.yakatabune.moves import DrawProgram, Flip, Place, Shift, Swap, TellBoat
from companion.games.yakatabune.refusals import Reason
from companion.games.yakatabune.river import Spot
from companion.games.yakatabune.state import Phase
from tests.games.yakatabune.playing import EXAMPLE, play, refusal, start, told, turn

FOUR = Place(0, Firework(4))
PLAYED, PLAYERS_STARTER, OPPONENTS_STARTER, BOAT = Spot(0, 1), Spot(3, 1), Spot(2, -1), Spot(4, 0)


def answering(**options):
    return play(told(**options), FOUR)


def awes(state):
    return [mooring.boat.face.awe for mooring in state.river.moorings]


def test_a_swap_exchanges_two_fireworks():
    state = play(answering(), Swap(PLAYED, PLAYERS_STARTER))
    assert (state.total(0, 0), state.total(0, 3)) == (1, 4)


def test_a_shift_moves_a_firework_to_an_empty_space_next_to_it():
    cards = play(answering(), Shift(PLAYERS_STARTER, Spot(2, 1))).river.cards
    assert Spot(2, 1) in cards
    assert PLAYERS_STARTER not in cards


@pytest.mark.parametrize(
    "to", [Spot(1, 1), Spot(2, 1), Spot(-1, 1), Spot(0, 0), Spot(0, -1), Spot(1, 2), PLAYED]
)
def test_a_shift_goes_nowhere_else(to):
    assert refusal(answering(), Shift(PLAYED, to)) == Reason.OUT_OF_REACH


def test_a_flip_turns_a_firework_over_either_way():
    state = play(answering(), Flip(PLAYED))
    assert state.total(0, 0) == 0
    assert state.river.flipped(PLAYED).total(0, 0, False) == 4


def test_boats_swap_and_shift_and_leave_the_fireworks_behind():
    before = answering()
    swapped = play(before, Swap(Spot(0, 0), BOAT))
    assert awes(swapped) == [5, 2, 3, 4, 1, 6, 7]
    assert swapped.river.cards == before.river.cards
    assert awes(play(before, Shift(BOAT, Spot(5, 0)))) == [1, 2, 3, 4, 6, 5, 7]


def test_a_flipped_boat_shows_its_other_side():
    assert play(answering(), Flip(BOAT)).face(4) == BoatFace()
    state = play(start(EXAMPLE), Place(2, Firework(5, Effect.FLIP)))
    assert play(state, Flip(BOAT)).face(4) == EXAMPLE.boats[4].back
    assert refusal(state, Flip(Spot(0, 0))) == Reason.NO_BACK


@pytest.mark.parametrize(
    ("target", "allowed"),
    [(Target.OWN, OPPONENTS_STARTER), (Target.RIVAL, PLAYERS_STARTER), (Target.BOATS, BOAT)],
)
def test_an_effect_works_on_the_target_that_the_boat_shows(target, allowed):
    state = play(start(), FOUR, TellBoat(0, targets=(target,)), TellBoat(1, targets=tuple(Target)))
    assert play(state, Flip(allowed)).phase is Phase.PROGRAMS
    for other in {OPPONENTS_STARTER, PLAYERS_STARTER, BOAT} - {allowed}:
        assert refusal(state, Flip(other)) == refusal(state, Swap(allowed, other)) == Reason.WRONG_TARGET
    assert {move.spot.seat for move in legal_touches(state, Effect.FLIP)} == {allowed.seat}


def test_with_no_edition_the_target_must_be_told_first():
    assert refusal(play(start(), FOUR), Flip(PLAYED)) == Reason.WRONG_TARGET


def test_with_an_edition_the_effect_is_the_cards_own():
    state = play(start(EXAMPLE), Place(0, Firework(3, Effect.SWAP)))
    assert refusal(state, Flip(OPPONENTS_STARTER)) == Reason.WRONG_EFFECT
    assert play(state, Swap(OPPONENTS_STARTER, Spot(0, -1))).phase is Phase.PROGRAMS


def test_the_opponent_gets_one_effect_or_one_program_and_never_both():
    used = play(answering(), Flip(PLAYED))
    assert used.cards[1].programs_held == 2
    assert refusal(used, DrawProgram()) == refusal(used, Flip(PLAYED)) == Reason.NOT_NOW
    assert refusal(play(answering(), DrawProgram()), Flip(PLAYED)) == Reason.NOT_NOW


def test_an_effect_needs_cards_to_work_on():
    assert (
        refusal(answering(), Flip(Spot(2, 1)))
        == refusal(answering(), Flip(Spot(7, 0)))
        == Reason.NO_SUCH_CARD
    )
    assert refusal(answering(), Swap(PLAYED, PLAYED)) == Reason.OUT_OF_REACH
    assert refusal(answering(swap_across=True), Swap(PLAYED, BOAT)) == Reason.OUT_OF_REACH


@pytest.mark.parametrize(
    ("house_rule", "move"),
    [
        ("swap_anywhere", Swap(PLAYED, PLAYERS_STARTER)),
        ("swap_across", Swap(PLAYED, OPPONENTS_STARTER)),
        ("diagonal_neighbors", Shift(PLAYED, Spot(1, 2))),
        ("boats_shift", Shift(BOAT, Spot(5, 0))),
    ],
)
def test_reach_is_set_by_house_rules(house_rule, move):
    before = answering(**{house_rule: True})
    assert play(before, move).river != before.river
    assert refusal(answering(**{house_rule: False}), move) == Reason.OUT_OF_REACH


def test_a_scored_boat_stays_by_a_house_rule():
    moves = (*turn(0), Place(1, Firework(2)))
    state = play(told(limit=2), *moves)
    for move in (Swap(Spot(0, 0), BOAT), Shift(Spot(1, 0), Spot(0, 0)), Flip(Spot(0, 0))):
        assert refusal(state, move) == Reason.BOAT_SCORED
    loose = play(told(limit=2, scored_boats_stay=False), *moves, Swap(Spot(0, 0), BOAT))
    assert loose.river.moorings[4].applause.winner == 0
