"""What became of each token, and the figures that follow."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from enum import Enum

from basics.labels import LUCKY_FISH, PARTS
from basics.messages import Message, joined, msg
from vision.arrays import Picture
from vision.box import UNKNOWN


class NoToken(Enum):
    """Stands where a label would, when there is no whole token to have one."""

    CUT_OFF = msg("(cut off)")
    ABSENT = msg("(none)")

    def __str__(self) -> str:
        return self.value


Reading = str | NoToken

STEADY = 0.9
"""Share of the parts that must be read by one other numbering for that to be the cause."""

_NAMED = ""
"""Stands for any label in the table below."""
_MISTAKES: dict[tuple[Reading, Reading], Message] = {
    (_NAMED, _NAMED): msg('"{real}" was taken for "{seen}"'),
    (_NAMED, UNKNOWN): msg('"{real}" was seen whole but not named'),
    (_NAMED, NoToken.CUT_OFF): msg('"{real}" was called cut off'),
    (_NAMED, NoToken.ABSENT): msg('"{real}" was missed'),
    (UNKNOWN, _NAMED): msg('an untaught token was taken for "{seen}"'),
    (NoToken.CUT_OFF, _NAMED): msg('a cut-off token was taken for "{seen}"'),
    (NoToken.CUT_OFF, UNKNOWN): msg("a cut-off token was seen whole but not named"),
    (NoToken.ABSENT, _NAMED): msg('a place with no token was taken for "{seen}"'),
    (NoToken.ABSENT, UNKNOWN): msg("a place with no token was seen whole but not named"),
}
"""By what was there and what was read. No other pair is a mistake."""


def in_a_table(reading: Reading) -> str:
    return reading.value if isinstance(reading, NoToken) else reading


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

    def describe(self, name_of: Callable[[str], str] = str) -> Message:
        """What went wrong. Only for a mistake."""
        real, seen = (_NAMED if is_named(reading) else reading for reading in (self.real, self.seen))
        words = _MISTAKES[real, seen].fill(real=name_of(str(self.real)), seen=name_of(str(self.seen)))
        return msg("{mistake} (false award)", mistake=words) if self.false_award else words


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
    learned_from: list[str] = field(default_factory=list)
    """The pictures that are no test, since the box has learned from them."""
    renumbered: dict[str, str] = field(default_factory=dict)
    """The box's number for each part that the labels number otherwise."""

    def add(self, other: "Results") -> None:
        self.pictures += other.pictures
        self.outcomes += other.outcomes
        self.lake_mistakes += other.lake_mistakes
        self.unreadable += other.unreadable
        self.notes += other.notes
        self.learned_from += other.learned_from

    def renumber(self) -> None:
        """If the parts were read as each other, one for one, takes the box's numbers for the labels'."""
        pairs = Counter(
            (str(it.real), str(it.seen)) for it in self.outcomes if {it.real, it.seen} <= set(PARTS)
        )
        numbers = dict(pair for pair, _ in reversed(pairs.most_common()))
        moved = {real: seen for real, seen in sorted(numbers.items()) if real != seen}
        steady = sum(pairs[pair] for pair in numbers.items()) >= STEADY * pairs.total()
        if steady and len(moved) > 1 and len(set(numbers.values())) == len(numbers):
            self.renumbered = moved
            self.outcomes = [replace(it, real=moved.get(str(it.real), it.real)) for it in self.outcomes]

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
            (msg("precision {share} is under {least}"), overall.precision, self.min_precision),
            (msg("recall {share} is under {least}"), overall.recall, self.min_recall),
        )
        failures: list[str] = [
            words.fill(share=f"{share:.1%}", least=f"{least:.1%}")
            for words, share, least in shares
            if share is not None and share < least
        ]
        if results.false_awards > self.max_false_awards:
            words = msg("false awards: {count}, with {most} allowed")
            failures.append(words.fill(count=results.false_awards, most=self.max_false_awards))
        if results.renumbered:
            pairs = (
                msg("{label} is the box's {own}", label=real, own=own)
                for real, own in results.renumbered.items()
            )
            words = msg(
                "The parts are numbered differently ({pairs}), so the figures go by the box's numbers"
            )
            failures.append(words.fill(pairs=joined(pairs, ", ")))
        if learned := len(results.learned_from):
            failures.append(
                msg("this is no test: the box has learned from {count} of the pictures", count=learned)
            )
        return failures
