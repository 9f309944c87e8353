from dataclasses import replace

import pytest

from companion.games.protocol import RefusedError
from companion.games.yakatabune import RULES
from companion.games.yakatabune.cards import STARTER, Effect, Firework, Program
from companion.games.yakatabune.moves import DrawProgram, EndTurn, MoorBoats, Place, PlayProgram, TellBoat
from companion.games.yakatabune.refusals import Reason
from companion.games.yakatabune.river import Laid, Spot
from companion.games.yakatabune.setup import Setup
from companion.games.yakatabune.state import Cards, Phase
from tests.games.yakatabune.playing import (
    BOAT_NAMES,
    EXAMPLE,
    PLAYERS,
    play,
    refusal,
    start,
    told,
    turn,
    with_bank,
)


@pytest.mark.parametrize(
    "setup",
    [
        Setup(PLAYERS[:1]),
        Setup(PLAYERS * 2),
        Setup(PLAYERS, replace(EXAMPLE, fireworks=())),
        Setup(PLAYERS, replace(EXAMPLE, programs=(Program(1),) * 9)),
    ],
)
def test_it_takes_two_players_and_a_whole_edition_or_none(setup):
    with pytest.raises(RefusedError):
        RULES.start(setup)


def test_starters_worth_one_alternate_beside_seven_boats():
    river = start().river
    spots = [Spot(column, 1) for column in (1, 3, 5)] + [Spot(column, -1) for column in (0, 2, 4, 6)]
    assert len(river.moorings) == 7
    assert river.cards == dict.fromkeys(spots, Laid(STARTER))
    assert STARTER.value == 1


def test_each_player_holds_two_of_thirteen_fireworks_and_two_programs():
    assert start().cards == (Cards(deck=11, hand=2, programs_held=2),) * 2


def test_where_the_third_program_goes_is_a_house_rule():
    assert start(EXAMPLE).pile == len(EXAMPLE.programs) - 4
    assert start(EXAMPLE, spare_programs_return=False).pile == len(EXAMPLE.programs) - 6


def test_an_edition_begins_with_the_order_of_its_boats():
    state = RULES.start(Setup(PLAYERS, EXAMPLE))
    assert refusal(state, Place(0, EXAMPLE.fireworks[0])) == Reason.NOT_NOW
    for names in (BOAT_NAMES[:6], BOAT_NAMES[:1] * 7, ("Other", *BOAT_NAMES[1:]), BOAT_NAMES * 2):
        assert refusal(state, MoorBoats(names)) == Reason.NO_SUCH_CARD
    assert play(state, MoorBoats(BOAT_NAMES[::-1])).river.moorings[0].boat == EXAMPLE.boats[6]


@pytest.mark.parametrize(("column", "row"), [(0, 1), (1, 2), (2, 3), (3, 1)])
def test_a_firework_goes_to_the_nearest_free_space(column, row):
    state = play(with_bank(start(), 0, "- 1 1 -", "- - 1 1"), Place(column, Firework(4)))
    assert state.river.cards[Spot(column, row)] == Laid(Firework(4))


def test_turns_alternate_and_each_player_has_their_own_bank():
    state = play(told(), *turn(0), Place(0, Firework(5)))
    assert (state.seat, state.actor, state.placed) == (1, 0, Spot(0, -2))


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        (Place(7, Firework(1)), Reason.NO_SUCH_COLUMN),
        (Place(-1, Firework(1)), Reason.NO_SUCH_COLUMN),
        (Place(0, Firework(-1)), Reason.OUT_OF_RANGE),
        (TellBoat(0, limit=1), Reason.OUT_OF_RANGE),
        (TellBoat(0, awe=31), Reason.OUT_OF_RANGE),
        (TellBoat(9, awe=3), Reason.NO_SUCH_COLUMN),
        (DrawProgram(), Reason.NOT_NOW),
        (PlayProgram(Program(1)), Reason.NOT_NOW),
        (EndTurn(), Reason.NOT_NOW),
    ],
)
def test_impossible_first_moves_are_refused(move, reason):
    assert refusal(start(), move) == reason


def test_the_opponent_must_answer_before_the_turn_goes_on():
    state = play(start(), Place(0, Firework(2)))
    assert refusal(state, EndTurn()) == refusal(state, PlayProgram(Program(1))) == Reason.NOT_NOW


def test_the_opponent_may_draw_a_program_instead():
    state = play(start(), Place(0, Firework(2)), DrawProgram())
    assert [cards.programs_held for cards in state.cards] == [2, 3]
    assert (state.phase, state.actor) == (Phase.PROGRAMS, 0)


def test_a_turn_ends_with_drawing_a_firework():
    state = play(told(), Place(0, Firework(2)), DrawProgram())
    assert (state.cards[0].hand, state.cards[0].deck) == (1, 11)
    cards = play(state, EndTurn()).cards[0]
    assert (cards.hand, cards.deck) == (2, 10)


def test_an_edition_allows_only_what_is_left_of_each_deck():
    only_five = Firework(5, Effect.FLIP)
    assert refusal(start(EXAMPLE), Place(0, Firework(9, Effect.FLIP))) == Reason.NO_SUCH_CARD
    both_play_it = (Place(0, only_five), DrawProgram(), EndTurn()) * 2
    assert refusal(play(start(EXAMPLE), *both_play_it), Place(1, only_five)) == Reason.NO_SUCH_CARD


def test_an_editions_boats_cannot_be_retold():
    assert refusal(start(EXAMPLE), TellBoat(0, limit=9)) == Reason.BOAT_KNOWN
