"""What is fixed before the first secret: who plays, for how long, and the house rules."""

from dataclasses import dataclass, field
from typing import ClassVar

from basics.messages import msg
from companion.games.house_rules import NUMBERS, house_rule
from companion.games.protocol import Player, RefusedError

PLAYER_COUNTS = range(3, 9)
"""A witness and two or more fanatics. Eight is this app's limit: what a phone can list."""


@dataclass(frozen=True)
class HouseRules:
    no_repeats: bool = house_rule(True, msg("A guess cannot be made twice"))
    no_telling: bool = house_rule(True, msg("A hint cannot be the secret itself"))
    fanatic_points: int = house_rule(2, msg("Points for each fanatic when the fanatics win"))
    witness_points: int = house_rule(3, msg("Points for the witness when the witness wins"))
    guesser_points: int = house_rule(1, msg("Extra points for a right guess, whoever wins"))

    FIXED: ClassVar = (
        msg("If several guesses are right, pointing at any of them counts."),
        msg("Players level at the top of a match share the win, unless nobody scored."),
    )


@dataclass(frozen=True)
class Setup:
    players: tuple[Player, ...]
    first_witness: int = 0
    match: bool = False
    """Everyone is the witness once, in the order of `players`, and points decide the winner."""
    house_rules: HouseRules = field(default_factory=HouseRules)
    spoken: bool = False
    """Nothing is typed: the witness judges the guesses by ear."""


def check_setup(setup: Setup) -> None:
    if len(setup.players) not in PLAYER_COUNTS:
        raise RefusedError(
            "player-count", msg("This game is for 3 to 8 players, not {count}.", count=len(setup.players))
        )
    if setup.first_witness not in range(len(setup.players)):
        raise RefusedError("starter", msg("One of the players must be the witness."))
    rules = setup.house_rules
    if not {rules.fanatic_points, rules.witness_points, rules.guesser_points} <= set(NUMBERS):
        raise RefusedError("house-rules", msg("Points go from 0 to {numbers}.", numbers=NUMBERS[-1]))
