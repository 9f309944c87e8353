"""Steps of the two small games that the tests of the flows, the Kivy app and the web page share."""

import random

from companion.games.yakatabune import RULES
from companion.games.yakatabune.moves import DrawProgram, Flip, MoorBoats, Place, PlayProgram, Shift, Swap
from companion.games.yakatabune.river import Spot
from companion.games.yakatabune.scoring import settle
from companion.games.yakatabune.setup import Setup
from companion.games.yakatabune.state import Phase
from tests.games.yakatabune.playing import EXAMPLE, PLAYERS, legal_move

SHORT_GAME = 4
"""The seed of a game that has every kind of move."""


def tap(hands, *targets):
    """Buttons, and spots on the river. Row 0 stands for a whole column."""
    for target in targets:
        if isinstance(target, Spot):
            hands.tap_region(f"{target.column},{target.row}")
        else:
            hands.tap(str(target))


def _taps_for(move):
    match move:
        case MoorBoats(names):
            return names
        case Place(column, firework):
            return Spot(column, 0), f"{firework.value} {firework.effect}"
        case Swap() | Shift() | Flip():
            return vars(move).values()
        case DrawProgram():
            return ("Draw a program",)
        case PlayProgram(program):
            return "Play a program", program.name
    return ("End the turn",)


def example_game(seed):
    """Each move of a random game with the example cards, its taps, and the state after them."""
    chance, state = random.Random(seed), RULES.start(Setup(PLAYERS, EXAMPLE))
    while state.phase is not Phase.OVER:
        move, tokens = legal_move(state, chance), state.tokens_placed
        state = RULES.apply(state, move)
        state = settle(state) if state.can_only_end_turn else state
        applause = ["OK"] if state.tokens_placed > tokens and not state.ending else []
        yield move, [*_taps_for(move), *applause], state
