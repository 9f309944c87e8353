"""What became of each token, and the figures that follow."""

from collections import Counter
from dataclasses import dataclass, field
from enum import Enum

from basics.labels import LUCKY_FISH, PARTS
from vision.arrays import Picture
from vision.box import UNKNOWN


class NoToken(Enum):
    """Stands where a label would, when there is no whole token to have one."""

    CUT_OFF = "(cut off)"
    ABSENT = "(none)"

    def __str__(self) -> str:
        return self.value


Reading = str | NoToken

_REALLY: dict[Reading, str] = {
    UNKNOWN: "an untaught token",
    NoToken.CUT_OFF: "a cut-off token",
    NoToken.ABSENT: "a place with no token",
}
_SEEN_AS: dict[Reading, str] = {
    UNKNOWN: "seen whole but not named",
    NoToken.CUT_OFF: "called cut off",
    NoToken.ABSENT: "missed",
}


def is_named(reading: Reading) -> bool:
    return isinstance(reading, str) and reading != UNKNOWN


@dataclass(frozen=True)
class Outcome:
    source: str
    real: Reading
    seen: Reading
    picture: Picture | None = field(default=None, compare=False, repr=False)
    """The token's face, or a small copy of the whole picture if its place is not known."""
    is_face: bool = False

    @property
    def right(self) -> bool:
        """Refusing a token that was never taught is right, and so is not listing it."""
        if self.real == UNKNOWN:
            return not is_named(self.seen)
        return self.real == self.seen

    @property
    def false_award(self) -> bool:
        return not self.right and self.seen in (*PARTS, LUCKY_FISH)

    def __str__(self) -> str:
        real = _REALLY.get(self.real, f'"{self.real}"')
        seen = _SEEN_AS.get(self.seen, f'taken for "{self.seen}"')
        return f"{real} was {seen}{' (false award)' * self.false_award}"


@dataclass(frozen=True)
class LakeMistake:
    source: str
    problem: str
    picture: Picture = field(compare=False, repr=False)


@dataclass(frozen=True)
class Score:
    tokens: int
    """Whole, taught tokens that were there."""
    named: int
    """Times that a label was given."""
    right: int

    @property
    def precision(self) -> float | None:
        return self.right / self.named if self.named else None

    @property
    def recall(self) -> float | None:
        return self.right / self.tokens if self.tokens else None


@dataclass
class Results:
    pictures: int = 0
    outcomes: list[Outcome] = field(default_factory=list)
    lake_mistakes: list[LakeMistake] = field(default_factory=list)
    unreadable: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    @property
    def mistakes(self) -> list[Outcome]:
        """False awards first."""
        return sorted((it for it in self.outcomes if not it.right), key=lambda it: not it.false_award)

    @property
    def false_awards(self) -> int:
        return sum(outcome.false_award for outcome in self.outcomes)

    @property
    def confusion(self) -> Counter[tuple[Reading, Reading]]:
        return Counter((outcome.real, outcome.seen) for outcome in self.outcomes)

    @property
    def readings(self) -> list[Reading]:
        """The confusion matrix's rows and columns: labels, then what is not one."""
        used = {reading for pair in self.confusion for reading in pair}
        others: list[Reading] = [UNKNOWN, *NoToken]
        return [*sorted(str(it) for it in used if is_named(it)), *(it for it in others if it in used)]

    @property
    def by_label(self) -> dict[str, Score]:
        return {str(label): self._score({label}) for label in self.readings if is_named(label)}

    @property
    def overall(self) -> Score:
        return self._score(set(filter(is_named, self.readings)))

    def _score(self, labels: set[Reading]) -> Score:
        return Score(
            tokens=sum(outcome.real in labels for outcome in self.outcomes),
            named=sum(outcome.seen in labels for outcome in self.outcomes),
            right=sum(outcome.right and outcome.real in labels for outcome in self.outcomes),
        )


@dataclass(frozen=True)
class Thresholds:
    min_precision: float = 0.98
    min_recall: float = 0.95
    max_false_awards: int = 0

    def failures(self, results: Results) -> list[str]:
        """A figure with nothing to count fails no threshold."""
        overall = results.overall
        shares = (
            ("precision", overall.precision, self.min_precision),
            ("recall", overall.recall, self.min_recall),
        )
        failures = [
            f"{name} {share:.1%} is under {least:.1%}"
            for name, share, least in shares
            if share is not None and share < least
        ]
        if results.false_awards > self.max_false_awards:
            failures.append(f"false awards: {results.false_awards}, with {self.max_false_awards} allowed")
        return failures
