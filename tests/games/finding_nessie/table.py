"""A lake of four rows of four, in which areas that touch, even at a corner, are neighbors.

1  2  3  4
5  6  7  8
9 10 11 12
13 14 15 16
"""

import random

from companion.game import Game
from companion.games.finding_nessie import RULES
from companion.games.finding_nessie.moves import (
    Answer,
    Ask,
    CallFoul,
    Clearing,
    Dive,
    Doubt,
    DropOut,
    EndDive,
    EndNow,
    Find,
    FoulKind,
    Gap,
    GivePart,
    GiveTurn,
    Jump,
    MoveDiver,
    NamePart,
    Place,
    Recolor,
    Rename,
    Reseat,
    TakePart,
    WithdrawFoul,
)
from companion.games.finding_nessie.setup import LABELS, LakeArea, Setup
from companion.games.finding_nessie.state import Phase
from companion.games.protocol import Player

CELLS = {4 * row + column + 1: (column, row) for row in range(4) for column in range(4)}
LAKE = tuple(
    LakeArea(
        area,
        (100.0 * x, 100.0 * y),
        frozenset(other for other, (u, v) in CELLS.items() if max(abs(u - x), abs(v - y)) == 1),
        edge=bool({x, y} & {0, 3}),
    )
    for area, (x, y) in CELLS.items()
)
STARTS = {"red": 1, "blue": 4, "green": 16, "yellow": 13}


def setup_for(count=2):
    return Setup(tuple(Player(color.capitalize(), color) for color in list(STARTS)[:count]), LAKE)


def new_game(count=2, *moves, sink=None):
    """The divers stand in the corners."""
    game = Game.start(RULES, setup_for(count), sink, clock=lambda: 0.0)
    for move in [*(Place(color, STARTS[color]) for color in game.setup.colors), *moves]:
        game.play(move)
    return game


def dive(player, area, *labels):
    return [Dive(player, area), *map(Find, labels), EndDive(Clearing.CLEAR)]


def fair_move(state, chance: random.Random):
    if state.phase is Phase.SETTING_UP:
        return Place(state.unplaced[0], chance.choice(state.start_areas(state.unplaced[0])))
    if state.phase is Phase.DIVING:
        label = chance.choice(LABELS)
        return Find(label) if label not in state.turns[-1].found and chance.random() < 0.5 else EndDive()
    if state.jump_areas and chance.random() < 0.2:
        return Jump(state.player, chance.choice(state.jump_areas))
    return Dive(state.player, chance.choice(state.dive_areas))


def any_move(state, chance: random.Random):
    """Well formed, and more often than not illegal."""
    player, area = chance.choice([*STARTS, "pink"]), chance.randrange(18)
    label, overruled = chance.choice([*LABELS, "kraken"]), chance.random() < 0.3
    question = state.next_question - chance.randrange(2)
    return chance.choice(
        [
            Place(player, area or None, overruled),
            Dive(player, area, overruled),
            Jump(player, area, overruled),
            Find(label),
            EndDive(chance.choice(list(Clearing))),
            Gap(player, area or None, overruled),
            CallFoul(chance.choice(list(FoulKind)), player),
            Ask(question, chance.choice(list(Doubt)), (label,)),
            Answer(question, (label,)),
            MoveDiver(player, area or None),
            GiveTurn(player),
            GivePart(player, label),
            TakePart(player, label),
            WithdrawFoul(chance.choice(list(FoulKind)), player, area),
            Rename(player, label),
            NamePart(label, player),
            Recolor(player, chance.choice([*STARTS, "pink"])),
            Reseat(tuple(chance.sample(state.playing, len(state.playing)))),
            DropOut(player) if area else EndNow(),
        ]
    )
