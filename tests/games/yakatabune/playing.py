"""Short ways to reach a position, and a player who moves at random."""

from contextlib import suppress
from dataclasses import replace

import pytest

from companion.games.protocol import Player, RefusedError
from companion.games.yakatabune import RULES
from companion.games.yakatabune.cards import COLUMNS, Boat, BoatFace, Effect, Firework, Program, Target
from companion.games.yakatabune.edition import example_text, parse_edition
from companion.games.yakatabune.effects import allowed_targets, touched, usable_effects
from companion.games.yakatabune.moves import (
    DrawProgram,
    EndTurn,
    Flip,
    MoorBoats,
    Place,
    PlayProgram,
    Shift,
    Swap,
    TellBoat,
)
from companion.games.yakatabune.river import Laid, Mooring, River, Spot
from companion.games.yakatabune.scoring import due_column
from companion.games.yakatabune.setup import HouseRules, Setup
from companion.games.yakatabune.state import Phase

PLAYERS = (Player("Red", "red"), Player("Blue", "blue"))
EXAMPLE = parse_edition(example_text())
BOATS = tuple(Spot(column, 0) for column in range(COLUMNS))
BOAT_NAMES = tuple(boat.name for boat in EXAMPLE.boats)


def play(state, *moves):
    for move in moves:
        state = RULES.apply(state, move)
    return state


def start(edition=None, **house_rules):
    state = RULES.start(Setup(PLAYERS, edition, HouseRules(**house_rules)))
    return play(state, MoorBoats(BOAT_NAMES)) if edition else state


def told(limit=30, targets=tuple(Target), **house_rules):
    """A game with no edition in which every boat is already known: boat n gives n awe."""
    state = start(**house_rules)
    moorings = tuple(Mooring(Boat("", BoatFace(limit, n + 1, targets), BoatFace())) for n in range(COLUMNS))
    return replace(state, river=River(moorings, state.river.cards))


def with_bank(state, seat, *rows):
    """Lays out one bank, nearest row first, from column 0. `-` is empty and `3d` is a 3 face down."""
    cards = {spot: laid for spot, laid in state.river.cards.items() if spot.seat != seat}
    for depth, row in enumerate(rows, 1):
        for column, word in enumerate(row.split()):
            if word != "-":
                cards[Spot.on_bank(seat, column, depth)] = Laid(Firework(int(word[0])), "d" not in word)
    return replace(state, river=replace(state.river, cards=cards))


def turn(column, value=2):
    return Place(column, Firework(value)), DrawProgram(), EndTurn()


def refusal(state, move):
    with pytest.raises(RefusedError) as refused:
        RULES.apply(state, move)
    return refused.value.reason


def _some_touch(state, chance):
    """Tries cards at random, which is far quicker than listing every legal move."""
    spots = [*state.river.cards, *BOATS]
    effect = chance.choice(usable_effects(state))
    for _ in range(6):
        spot = chance.choice(spots)
        if effect is Effect.SHIFT:
            move = Shift(spot, chance.choice(spot.neighbors(diagonal=True)))
        else:
            move = Flip(spot) if effect is Effect.FLIP else Swap(spot, chance.choice(spots))
        with suppress(RefusedError):
            touched(state, move)
            return move
    return None


def _answer(state, chance):
    draw = DrawProgram(last=not state.setup.edition and chance.random() < 0.03)
    if chance.random() < 0.15 or not usable_effects(state):
        return draw
    if not allowed_targets(state):
        return TellBoat(
            state.placed.column,
            targets=tuple(sorted(chance.sample(list(Target), chance.randint(1, 2)), key=list(Target).index)),
        )
    return _some_touch(state, chance) or draw


def _program_move(state, chance):
    if state.shifts and chance.random() < 0.7:
        return _some_touch(state, chance) or EndTurn()
    if state.cards[state.seat].programs_held and chance.random() < 0.25:
        if not state.setup.edition:
            return PlayProgram(Program(chance.randint(1, 5), chance.randint(0, 2)))
        program = chance.choice(state.unplayed_programs())
        if state.matches(program):
            return PlayProgram(program)
    return EndTurn()


def legal_move(state, chance):
    if state.phase is Phase.MOORING:
        return MoorBoats(tuple(chance.sample(BOAT_NAMES, COLUMNS)))
    if state.phase is Phase.PLACING:
        column = chance.choice([column for column in range(COLUMNS) if state.is_open(column)])
        return Place(column, chance.choice(state.unplayed_fireworks() or [Firework(chance.randint(1, 5))]))
    if state.phase is Phase.SCORING:
        column = due_column(state)
        if state.face(column).limit is None:
            return TellBoat(column, limit=chance.randint(3, 6))
        return TellBoat(column, awe=chance.randint(1, 6))
    return (_answer if state.phase is Phase.ANSWERING else _program_move)(state, chance)
