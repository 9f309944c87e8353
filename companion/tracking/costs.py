"""What a history pays for whatever it has to assume. `python -m benchmarks.costs` fits the numbers."""

from enum import Enum


class Cost(Enum):
    """How unlikely each thing is, in log-odds.

    A foul costs more than its rarity alone would, so that a child has the benefit of the doubt.
    """

    JUMP = 1.0, "a jump"
    SECOND_START = 2.0, "a diver changed its starting area"
    AT_THE_EDGE = -2.0, "a diver is expected at the edge"
    UNDER_WAY = 2.0, "the game is under way already"
    SET_UP = 3.0, "a lid is off for the set-up"
    NO_DIVERS = 4.0, "a dive before any diver was sighted"
    PARKED = 4.5, "the player who is due has only parked their diver"
    NUDGED = 1.0, "a diver fell onto the next lid, or was moved while a lid was off"
    FELL_ON_ANOTHER = 3.0, "a diver fell onto a lid that was taken, where any guest stands off center"
    NOT_SEEN_TO_COME = 3.0, "a diver that nobody saw come is not there"
    STOOD_BY = 3.0, "a dive by a diver that plainly stood on another lid"
    OTHER_LIFTED = 4.0, "a dive for which another diver was plainly lifted"
    SAME_SEARCH = 1.0, "the same lid again, for the same dive or to finish clearing"
    TURN_IN_THE_DARK = 0.5, "a turn while the lake was out of sight"
    UNSEEN_TURN = 3.0, "a turn whose lid or diver was out of sight"
    AT_ODDS = 3.0, "a diver's spot or the time that has passed speaks against its turn, or for one"
    UNLIKELY_TURN = 5.5, "a missed turn of which there is hardly a sign", 1.0
    FISH_IN_QUESTION = 2.0, "an open question hides a lucky fish"
    MISSED_FISH = 4.0, "a lucky fish that the camera missed", 1.0
    FORGONE_TURN = 5.5, "an extra turn that was not taken", 1.0
    ANY_PLAYER = 4.0, "another player's turn, where nobody could know whose it was", 1.0
    WRONG_SEATS = 5.5, "the players were entered in another order than they sit in", 0.5
    NEW_SEATS = 9.0, "the players have changed seats", 2.0
    WRONG_PLACE = 3.5, "the referee had a diver in the wrong place", 1.0
    PLAIN_FOUL = 4.5, "a foul of place"
    OUT_OF_TURN = 6.0, "a move out of turn", 2.0
    FOUL_STANDS = 1.0, "the foul was not put right"
    LOST = 8.0, "the referee has lost track"

    def __init__(self, log_odds: float, reason: str, surprise: float = 0.0) -> None:
        """`surprise` is how much it counts as the table contradicting the game."""
        self.log_odds, self.reason, self.surprise = log_odds, reason, surprise


PATIENCE = 2.0
"""Surprises, less a half for each plain dive since, from which the next one means that track is lost."""
