"""Short ways to reach a position."""

import pytest

from companion.games.protocol import Player, RefusedError
from companion.games.true_identity import RULES
from companion.games.true_identity.moves import ChooseSecret, GiveHint, Guess, Judge, Point, Verdict
from companion.games.true_identity.setup import HouseRules, Setup

FAR, CLOSE, RIGHT = Verdict
COLORS = ("red", "blue", "yellow", "green", "purple", "orange", "pink", "white", "black")


def setup_for(count=4, match=False, first_witness=0, **house_rules):
    players = tuple(Player(color.title(), color) for color in COLORS[:count])
    return Setup(players, first_witness, match, HouseRules(**house_rules))


def play(state, *moves):
    for move in moves:
        state = RULES.apply(state, move)
    return state


def begun(count=4, **options):
    return play(RULES.start(setup_for(count, **options)), ChooseSecret("teapot"))


def guessed(state):
    """A hint, and a fresh guess from every fanatic."""
    number = len(state.mystery.rounds)
    guesses = (Guess(fanatic, f"guess {number} {fanatic}") for fanatic in state.mystery.fanatics)
    return play(state, GiveHint(f"hint{number}"), *guesses)


def after_round(state, *verdicts):
    """Verdicts that are not given are FAR."""
    padding = (FAR,) * (len(state.mystery.fanatics) - len(verdicts))
    return play(guessed(state), Judge((*verdicts, *padding)))


def pointing(state, *targets):
    return play(state, *map(Point, state.mystery.fanatics, targets))


def refusal(state, move):
    with pytest.raises(RefusedError) as refused:
        RULES.apply(state, move)
    return refused.value.reason
