"""An evaluation's result in words that a parent understands."""

from dataclasses import dataclass
from enum import Enum, auto

from basics.messages import msg, msg_n
from companion.evaluation.results import Results, Thresholds

ENOUGH_TOKENS = 20
"""Whole tokens. With fewer, one miss in twenty, which is the bar, cannot show."""


class Grade(Enum):
    UNTESTED = auto()
    GOOD_SO_FAR = auto()
    GOOD = auto()
    POOR = auto()


@dataclass(frozen=True)
class PlainResult:
    grade: Grade
    verdict: str
    facts: tuple[str, ...]


_VERDICTS = {
    Grade.UNTESTED: msg("Not tested yet. Open a lid, and show the camera some tokens."),
    Grade.GOOD_SO_FAR: msg("Good so far. A few more pictures would make it sure."),
    Grade.GOOD: msg("Your box is ready to referee."),
    Grade.POOR: msg("Your box makes mistakes that would show in a game."),
}


def _grade(results: Results) -> Grade:
    if Thresholds().failures(results) or results.lake_mistakes:
        return Grade.POOR
    if not results.outcomes:
        return Grade.UNTESTED
    return Grade.GOOD if results.overall.tokens >= ENOUGH_TOKENS else Grade.GOOD_SO_FAR


def in_plain_words(results: Results) -> PlainResult:
    """By the same bars as `nessie evaluate`, and any mistake about the lake counts too."""
    score, awards, lakes = results.overall, results.false_awards, len(results.lake_mistakes)
    facts: list[str] = []
    if score.tokens:
        facts.append(
            msg_n(
                "It named {right} of {n} whole token rightly.",
                "It named {right} of {n} whole tokens rightly.",
                score.tokens,
                right=score.right,
            )
        )
    if awards:
        facts.append(
            msg_n(
                "It would have given {n} part or lucky fish that nobody found.",
                "It would have given {n} parts or lucky fish that nobody found.",
                awards,
            )
        )
    elif results.outcomes:
        facts.append(msg("It gave no part or lucky fish that nobody found."))
    if lakes:
        facts.append(
            msg_n(
                "It misread the lake or its lids in {n} picture.",
                "It misread the lake or its lids in {n} pictures.",
                lakes,
            )
        )
    grade = _grade(results)
    return PlainResult(grade, _VERDICTS[grade], tuple(facts))
