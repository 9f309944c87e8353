"""Which tokens have lain still and wholly in view during one search. Each fresh look is one vote."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from calibration.photos import encode_jpeg
from companion.games.finding_nessie.setup import COPIES, LABELS, LOOKALIKE, PARTS
from vision.arrays import Point
from vision.box import UNKNOWN, Box
from vision.observation import Observation, TokenSighting

SAME_SPOT = 0.3
"""In token radii. A token that is sighted within this of where it lay has not moved."""

STILL_S = 0.1
"""Between the first and last sighting of a token. Vision lists none until the area has come to rest,
so a hitch in a clearing push does not get this far."""

CREEP_S = 1.0
"""A token that is named this soon after a doubt, within a radius of it, is that one come into view."""

OVERLOOKED_S = 0.22
"""A token may be left out of a reading for this long and still be the same one."""

AGREEMENT = 0.7
"""Share of the votes at one spot that must give the same label, and say that the token is whole."""

LIKE_A_DESIGN, SURE = 0.5, 0.8
"""Confidences: from which a token is one of its candidates, and at which a look needs no second one."""

NO_LOOKALIKE = 0.85
"""Confidence that no untaught look-alike was seen to reach as a part."""

MAYBE_WHOLE, SURELY_WHOLE = 0.35, 0.8
"""The wholeness from which a token is worth a question, and from which it counts."""

LOOKALIKES = 6
"""In the game's box."""

ASK_AFTER_S = 2.5
"""A token that has lain unnamed for this long is asked about without waiting for the lid."""


@dataclass(frozen=True)
class Token:
    """One that lay still in an open area, and may have been whole."""

    label: str | None
    """None if it is in doubt."""
    candidates: tuple[str, ...]
    strange: bool
    """No design has fitted it well, so it may be none of its candidates."""
    ripe: bool
    """It has lain in doubt for so long that a better look is not worth waiting for."""
    spot: "Spot"


class Spot:
    """The looks at one token while it lay in one place."""

    def __init__(self, token: TokenSighting, time_s: float) -> None:
        self.place = place_of(token)
        self.first_s = self.last_s = time_s
        self.untouched = False
        self.one_too_many = False
        """More tokens of its label were in view at once than the box holds."""
        self._face = token.face
        self._whole: list[TokenSighting] = []
        self._cut_off, self._confidence = 0, 0.0
        self._guesses: Counter[str] = Counter()

    def vote(self, token: TokenSighting, touched: bool) -> None:
        """A finger that covers part of a token says nothing against it, nor does a look that cannot tell."""
        if is_whole(token):
            self._whole.append(token)
        elif not touched and not _may_be_whole(token):
            self._cut_off += 1
        if _may_be_whole(token):
            self._confidence = max(self._confidence, token.confidence)
            sure = token.label in LABELS and token.confidence >= SURE
            guesses = dict.fromkeys((token.label, *(() if sure else token.candidates)))
            for rank, label in enumerate((label for label in guesses if label in LABELS), 1):
                self._guesses[label] += len(LABELS) // rank

    @cached_property
    def jpeg(self) -> bytes | None:
        """The token as it was first seen."""
        return None if self._face is None else encode_jpeg(self._face)

    @property
    def candidates(self) -> tuple[str, ...]:
        return tuple(label for label, _ in self._guesses.most_common())

    @property
    def label(self) -> str | None:
        """Unless the votes are split, or there is only a weak one. A look that could not tell abstains."""
        votes = Counter(token.label for token in self._whole if token.label in LABELS)
        if not votes or self.one_too_many:
            return None
        [(label, count)] = votes.most_common(1)
        agreed = count >= AGREEMENT * (votes.total() + self._cut_off)
        sure = any(token.label == label and token.confidence >= SURE for token in self._whole)
        return label if agreed and (count > 1 or sure) else None

    def token(self) -> Token:
        label, ripe = self.label, self.last_s - self.first_s >= ASK_AFTER_S
        strange = not (label or (self._guesses and self._confidence >= LIKE_A_DESIGN))
        return Token(label, (label,) if label else self.candidates, strange, ripe and not label, self)


class Finds:
    def __init__(self, token_radius: float) -> None:
        """`token_radius` is in lake coordinates."""
        self.tokens: tuple[Token, ...] = ()
        """In the order in which they came to rest. A doubt that another look has settled is left out."""
        self._radius = token_radius
        self._in_view: list[Spot] = []
        self._rested: list[Spot] = []

    def see(self, tokens: Sequence[TokenSighting], touched: bool, fresh: bool, time_s: float) -> None:
        """Takes the tokens of a settled area. A repeated reading shows only that they lie still."""
        copies = Counter(token.label for token in tokens if is_whole(token))
        for token in tokens:
            spot = next((spot for spot in self._in_view if self.near(spot.place, place_of(token))), None)
            if spot is None and _may_be_whole(token):
                self._in_view.append(spot := Spot(token, time_s))
            if spot is None:
                continue
            if fresh or spot.first_s == time_s:
                spot.vote(token, touched)
            spot.last_s = time_s
            spot.untouched |= not touched
            spot.one_too_many |= copies[token.label] > COPIES.get(token.label, len(tokens))
        # A token that a finger hides may still be there. With no finger, it is gone or was never there.
        self._in_view = [spot for spot in self._in_view if touched or time_s - spot.last_s <= OVERLOOKED_S]
        self._count([spot for spot in self._in_view if spot.last_s - spot.first_s >= STILL_S])

    def disturb(self, last_look_s: float) -> None:
        """The area moves or is hidden. A rest may have been so short that only the last look saw it.

        One look at something that is like no token is not enough: that is how a lid looks as it comes down.
        """
        if self._in_view:
            last = (spot for spot in self._in_view if spot.last_s == last_look_s)
            self._count([spot for spot in last if spot.untouched and spot.candidates])
            self._in_view = []

    def _count(self, spots: list[Spot]) -> None:
        self._rested += [spot for spot in spots if spot not in self._rested]
        named = [spot for spot in self._rested if spot.label]
        self.tokens = tuple(
            spot.token()
            for spot in self._rested
            if spot in named or not any(self._settles(other, spot) for other in named)
        )

    def _settles(self, named: Spot, doubt: Spot) -> bool:
        """Whether the two are one token: it has not moved, or was pulled to where it could be told."""
        if doubt.one_too_many or (named.first_s <= doubt.last_s and doubt.first_s <= named.last_s):
            return False
        crept = 0 < named.first_s - doubt.last_s <= CREEP_S
        return (
            math.dist(named.place, doubt.place) <= (self._radius if crept else SAME_SPOT * self._radius)
            or (named.label,) == doubt.candidates[:1]
            or (named.label in doubt.candidates and doubt.last_s < named.first_s)
        )

    def near(self, one: Point, other: Point) -> bool:
        return math.dist(one, other) <= SAME_SPOT * self._radius


def place_of(token: TokenSighting) -> Point:
    """In the lake, where a swaying camera moves nothing."""
    return token.lake_center or token.center


def lacks_lookalikes(box: Box) -> bool:
    """A token counts once for each side that was photographed, and the parts show how many that is."""
    copies = Counter(design.label for design in box.designs for _ in range(design.copies))
    sides = max(1, min(copies[part] // COPIES[part] for part in PARTS))
    return 0 < copies[LOOKALIKE] < sides * LOOKALIKES


def with_sure_parts_only(seen: Observation) -> Observation:
    """A look-alike that was never taught can pass for its part, though never surely."""
    tokens = (
        replace(token, label=UNKNOWN, candidates=(token.label, LOOKALIKE))
        if token.label in PARTS and token.confidence < NO_LOOKALIKE
        else token
        for token in seen.tokens
    )
    return replace(seen, tokens=tuple(tokens))


def is_whole(token: TokenSighting) -> bool:
    """As the players see it. The near rim may hide some of it from the camera."""
    return token.fully_visible or (token.wholeness or 0.0) >= SURELY_WHOLE


def _may_be_whole(token: TokenSighting) -> bool:
    return token.fully_visible or (token.wholeness or 0.0) >= MAYBE_WHOLE
