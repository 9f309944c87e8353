"""Why a move can be refused."""

from enum import StrEnum


class Reason(StrEnum):
    NOT_NOW = "not-now"
    NO_SUCH_COLUMN = "no-such-column"
    NO_SUCH_CARD = "no-such-card"
    OUT_OF_RANGE = "out-of-range"
    BOAT_KNOWN = "boat-known"
    BOAT_SCORED = "boat-scored"
    WRONG_EFFECT = "wrong-effect"
    WRONG_TARGET = "wrong-target"
    OUT_OF_REACH = "out-of-reach"
    NO_BACK = "no-back"
    NO_SHIFTS = "no-shifts"
    NO_PROGRAM = "no-program"
    NO_PATTERN = "no-pattern"
