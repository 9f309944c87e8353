"""Which tokens have lain still and wholly in view during one dive."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from companion.games.finding_nessie.setup import COPIES, LABELS
from vision.box import UNKNOWN
from vision.observation import TokenSighting

SAME_SPOT = 0.3
"""In token radii. A token that is sighted within this of where it lay has not moved."""

STILL_S = 0.1
"""Between the first and last sighting of a token. Vision lists none until the area has been still
for some 0.15 s, or 0.25 s with a finger in it, so a hitch in a clearing push does not get this far."""

OVERLOOKED_S = 0.22
"""A token may be left out of a reading for this long and still be the same one."""

AGREEMENT = 0.7
"""Share of the sightings at one spot that must give the same label."""

SURE = 0.8
"""Confidence at which a sighting needs no second one, and outweighs where the token should be."""


@dataclass(eq=False)
class Spot:
    """The sightings of one token while it lay in one place."""

    best: TokenSighting
    """The most confident one in which it was whole."""
    first_s: float
    last_s: float
    named: Counter[str] = field(default_factory=Counter)
    """Labels that it was given while whole."""
    guesses: Counter[str] = field(default_factory=Counter)
    cut_off: int = 0
    untouched: int = 0
    one_too_many: bool = False
    """More tokens of its label were in view at once than the box holds."""

    @property
    def lay_still(self) -> bool:
        return self.last_s - self.first_s >= STILL_S and self.named.total() > max(self.cut_off, 1)

    @property
    def label(self) -> str | None:
        """Unless the sightings disagree. One that could not tell counts for neither side."""
        votes = Counter({label: count for label, count in self.named.items() if label != UNKNOWN})
        if not votes or self.one_too_many:
            return None
        [(label, count)] = votes.most_common(1)
        enough = count >= min(2, self.named.total())
        return label if enough and count >= AGREEMENT * (votes.total() + self.cut_off) else None

    @property
    def candidates(self) -> tuple[str, ...]:
        return tuple(label for label, _ in self.guesses.most_common() if label in LABELS)

    def add(self, token: TokenSighting, touched: bool, time_s: float) -> None:
        self.last_s = time_s
        if not token.fully_visible:
            self.cut_off += 1
            return
        self.untouched += not touched
        self.named[token.label if token.label in LABELS else UNKNOWN] += 1
        for rank, label in enumerate(token.candidates if token.label == UNKNOWN else (token.label,), 1):
            self.guesses[label] += len(LABELS) // rank
        if token.confidence > self.best.confidence:
            self.best = token


class Finds:
    def __init__(self, token_radius: float) -> None:
        """`token_radius` is in lake coordinates."""
        self.found: dict[str, Spot] = {}
        self.doubts: list[Spot] = []
        """Tokens that were whole but never named, oldest first."""
        self._reach = SAME_SPOT * token_radius
        self._spots: list[Spot] = []

    def see(self, tokens: Sequence[TokenSighting], touched: bool, time_s: float) -> None:
        """Takes the tokens of an open area that has settled."""
        copies = Counter(token.label for token in tokens if token.fully_visible)
        for token in tokens:
            spot = next((spot for spot in self._spots if self._same_place(spot.best, token)), None)
            if spot is None and token.fully_visible:
                self._spots.append(spot := Spot(token, time_s, time_s))
            if spot:
                spot.add(token, touched, time_s)
                spot.one_too_many |= copies[token.label] > COPIES.get(token.label, len(tokens))
        # A token that a finger hides may still be there. With no finger, it is gone or was never there.
        self._spots = [spot for spot in self._spots if touched or time_s - spot.last_s <= OVERLOOKED_S]
        for spot in self._spots:
            if spot.lay_still:
                self._count(spot, spot.label)

    def disturb(self, last_look_s: float) -> None:
        """The area moves or is hidden. A rest may have been so short that only the last look saw it."""
        for spot in self._spots:
            if spot.last_s == last_look_s and spot.untouched and not spot.lay_still and not spot.cut_off:
                self._count(spot, spot.label if spot.best.confidence >= SURE else None)
        self._spots = []

    def _count(self, spot: Spot, label: str | None) -> None:
        if label:
            self.found.setdefault(label, spot)
            self.doubts = [
                doubt
                for doubt in self.doubts
                if doubt is not spot and not (label in doubt.candidates and doubt.last_s < spot.first_s)
            ]
        elif spot not in self.doubts and spot not in self.found.values():
            self.doubts.append(spot)

    def _same_place(self, one: TokenSighting, other: TokenSighting) -> bool:
        """Compares in the lake, where a swaying camera moves nothing."""
        return math.dist(one.lake_center or one.center, other.lake_center or other.center) <= self._reach
