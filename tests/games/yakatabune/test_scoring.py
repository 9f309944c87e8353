from dataclasses import replace

import pytest

from companion.games.yakatabune import RULES
from companion.games.yakatabune.cards import Firework, Program
from companion.games.yakatabune.moves import DrawProgram, EndTurn, Flip, Place, PlayProgram, TellBoat
from companion.games.yakatabune.refusals import Reason
from companion.games.yakatabune.river import Applause, Spot
from companion.games.yakatabune.scoring import due_column
from companion.games.yakatabune.state import Ending, Phase
from tests.games.yakatabune.playing import EXAMPLE, play, refusal, start, told, turn, with_bank


def ended(near, far, limit=3, **house_rules):
    """The starting player ends a turn with these two banks."""
    state = with_bank(with_bank(told(limit, **house_rules), 0, *near), 1, *far)
    return play(replace(state, phase=Phase.PROGRAMS), EndTurn())


def token(state, column=0):
    return state.river.moorings[column].applause


def face_down(state):
    return {spot for spot, laid in state.river.cards.items() if not laid.face_up}


@pytest.mark.parametrize(("limit", "applause"), [(4, None), (3, Applause(0, 1)), (2, Applause(0, 1))])
def test_a_boat_at_or_over_its_limit_goes_to_the_higher_sum(limit, applause):
    assert token(ended(["5"], ["2", "2"], limit)) == applause


def test_the_opponent_can_win_a_boat_on_this_players_turn():
    state = ended(["- 3"], ["- 2", "- 2"])
    assert (token(state, 1), state.awe(0), state.awe(1)) == (Applause(1, 2), 0, 2)


def test_the_winners_cards_turn_face_down_in_that_column_by_a_house_rule():
    banks = (["3 1", "2"], ["1 1"])
    assert face_down(ended(*banks)) == {Spot(0, 1), Spot(0, 2)}
    assert face_down(ended(*banks, only_column_turns=False)) == {Spot(0, 1), Spot(0, 2), Spot(1, 1)}


def test_a_face_down_card_fills_a_boat_and_its_value_is_a_house_rule():
    assert token(ended(["5d", "1"], ["2"])).winner == 1
    assert token(ended(["5d", "1"], ["2"], face_down_counts=True)).winner == 0


def test_a_tie_is_a_house_rule():
    waiting = ended(["2"], ["1", "1"])
    assert token(waiting) is None
    assert token(play(waiting, *turn(0))).winner == 1
    nobodys = ended(["2"], ["1", "1"], ties_wait=False)
    assert (token(nobodys), face_down(nobodys)) == (Applause(None, 0), set())


def test_a_boat_is_scored_after_the_effect_and_only_once():
    state = play(told(limit=2), Place(0, Firework(5)), Flip(Spot(0, 1)), EndTurn())
    assert token(state).winner == 1
    assert token(play(state, *turn(3), *turn(0, 9))).winner == 1


def test_playing_beside_a_scored_boat_is_a_house_rule():
    state = play(told(limit=2, play_beside_applause=False), *turn(0))
    assert refusal(state, Place(0, Firework(1))) == Reason.BOAT_SCORED


def test_with_no_edition_a_limit_and_awe_are_asked_only_when_needed():
    state = play(start(), *turn(2))
    assert (state.phase, due_column(state)) == (Phase.SCORING, 2)
    state = play(state, TellBoat(2, limit=3))
    assert (state.phase, state.seat) == (Phase.PLACING, 1)
    state = play(state, *turn(2, 5))
    assert (state.phase, token(state, 2)) == (Phase.SCORING, None)
    state = play(state, TellBoat(2, awe=4))
    assert (state.phase, token(state, 2)) == (Phase.PLACING, Applause(1, 4))
    assert refusal(state, TellBoat(2, awe=9)) == Reason.BOAT_SCORED


def test_a_slip_can_be_told_again():
    face = play(start(), TellBoat(0, limit=4, awe=2), TellBoat(0, limit=5)).face(0)
    assert (face.limit, face.awe) == (5, 2)


def test_the_game_ends_at_five_tokens_given_from_the_left():
    state = ended(["2 2 2 2 1 2 2"], ["1 1 1 1 2 1 1"], limit=2)
    summary = RULES.summarize(state)
    assert (state.ending, token(state, 5)) == (Ending.APPLAUSE, None)
    assert (summary.finished, summary.scores, summary.winners) == (True, (10, 5), (0,))
    assert refusal(state, Place(0, Firework(1))) == Reason.NOT_NOW


@pytest.mark.parametrize(("play_out_hands", "turns"), [(True, 26), (False, 22)])
def test_the_game_ends_when_the_fireworks_run_out(play_out_hands, turns):
    state = told(play_out_hands=play_out_hands)
    for number in range(turns):
        state = play(state, *turn(number % 7))
    assert state.ending is Ending.FIREWORKS


def test_the_game_ends_with_the_turn_in_which_the_last_program_is_drawn():
    state = play(told(), Place(0, Firework(2)), DrawProgram(last=True), PlayProgram(Program(3)), EndTurn())
    assert (state.ending, state.winners) == (Ending.PROGRAMS, (0,))


def test_with_an_edition_the_app_counts_the_programs():
    state = start(replace(EXAMPLE, programs=EXAMPLE.programs[:7]))
    for column in range(3):
        state = play(state, Place(column, state.unplayed_fireworks()[0]), DrawProgram(last=True), EndTurn())
    assert state.ending is Ending.PROGRAMS


@pytest.mark.parametrize(("applause_breaks_ties", "winners"), [(True, (1,)), (False, (0, 1))])
def test_equal_awe_is_a_house_rule(applause_breaks_ties, winners):
    state = told(limit=2, applause_breaks_ties=applause_breaks_ties)
    state = play(state, Place(2, Firework(0)), DrawProgram(last=True), PlayProgram(Program(3)), EndTurn())
    assert (state.awe(0), state.awe(1), state.winners) == (3, 3, winners)
