"""Finds round tokens lying loose on a table.

Nothing is assumed of the table or the art. Places where edges run in a ring are proposed at
every size, `vision.loose.rims` fits an ellipse to each, and the tokens are picked from those.
"""

import itertools
import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Picture
from vision.loose.faces import cut_face, islands_of_print, print_share, without_dots
from vision.loose.rims import (
    EXACT,
    INSIDE,
    NEAR,
    OUTSIDE,
    TRIM,
    WIDE,
    Disc,
    Pyramid,
    Search,
    fit_rim,
    overlap,
)
from vision.loose.rings import MIN_RADIUS_PIXELS, propose_circles, propose_gaps, rank
from vision.loose.sizes import of_one_size

__all__ = ["CLEAR_SUPPORT", "Disc", "Survey", "cut_face", "find_discs", "overlap", "survey"]

SIZE_BANDS = (1 / 26, 1 / 40, 1 / 62, 0.0)
"""Least radii, as shares of a picture's long side. Small rings cost most to seek, so they come last."""
CLEAR_RING = 0.3
"""The vote of a proposal that is worth fitting before smaller ones have been sought."""
MAX_CIRCLES, PATIENCE = 260, 30
"""After so many proposals, or so many in a row that give no rim, the rest is texture."""
MANY_ACROSS = 10
"""A clear rim whose radius goes this often into the picture is no plate, so its inside is skipped."""
MIN_SUPPORT = 0.62
"""Share of a token's rim that must show as an edge. Texture reaches about half by chance."""
CLEAR_SUPPORT = 0.85
"""A rim that nobody would doubt."""
CHANCE_SUPPORT = 0.78
"""More than texture ever reaches. It is asked of rims that settle the tokens' size, and of cropped ones."""
WEAK_SUPPORT = 0.42
"""Below this a rim is not even worth trying against the designs."""
FELLOW_SUPPORT = 0.52
MAX_FELLOWS = 60
"""Places that are tried for a faint token. The less convincing rest is the table's grain."""
FELLOW_SHAPE = 0.1
"""A rim needs less support if it is within this many radii of its neighbor's size and shape."""
CROP_SIZES, CROP_SHIFTS = (1.05, 1.2), ((0, 0), (0.1, 0), (-0.1, 0), (0, 0.1), (0, -0.1))
"""Where a rim is sought that the crop cuts on several sides, in halves of the picture."""
WALL_SUPPORT = 0.22
"""How much less clear than the outline a face's own edge may be, where it meets its wall or shadow."""
SIZE_SPREAD = 1.45
"""How far perspective takes a token's size from the typical one in its photo, as a factor."""
ART_SIZE = 0.7
"""A ring within a token and under this share of its radius is art, not another view of its rim."""
CONCENTRIC = 0.06
"""Radii by which the gap between a printed border and the rim may vary. A side wall's varies more."""
PLATEFUL = 6
"""This many equal discs inside a larger one are tokens on a plate, not art."""


@dataclass(frozen=True)
class Survey:
    tokens: list[Disc]
    """The likeliest outline of each token's top face, from the top of the picture down."""
    rims: list[Disc]
    """Every ellipse that might be a token's rim, faint ones and rings within the art included."""


def survey(picture: Picture) -> Survey:
    pyramid = Pyramid(picture)
    circles: list[Disc] = []
    rims: list[Disc] = []
    bands = [share * max(picture.shape) for share in (1, *SIZE_BANDS)]
    for smallest, band in zip(bands[1:], propose_circles(pyramid, bands), strict=True):
        circles += band
        rims = _fit_rims(pyramid, [it for it in band if it.support > CLEAR_RING], rims)
        if _shows_twins(picture, [rim for rim in rims if rim.radius > 1.2 * smallest]):
            break
    else:
        rims = _fit_rims(pyramid, sorted((it for it in circles if it.support <= CLEAR_RING), key=rank), rims)
        rims += _cropped_rim(pyramid, rims)
    tokens = _commonest_size(picture, _outermost(rims) or islands_of_print(picture, rims))
    tokens += _faint_fellows(pyramid, tokens, [*rims, *sorted(circles, key=rank)])
    tokens += _faint_fellows(pyramid, tokens, list(propose_gaps(tokens)))
    tops = [_top_face(pyramid, token) for token in tokens]
    faces = without_dots(picture, of_one_size(pyramid, tops, rims))
    rims += [face for face in dict.fromkeys(tops + faces) if face not in rims]
    return Survey(sorted(faces, key=lambda face: face.center[::-1]), rims)


def find_discs(picture: Picture) -> list[Disc]:
    """The tokens' top faces, from the top of the picture down."""
    return survey(picture).tokens


def _shows_twins(picture: Picture, rims: Sequence[Disc]) -> bool:
    """Two clear, printed discs of one size are tokens. Then nothing much smaller or larger is one."""
    clear = [rim for rim in _outermost(rims) if rim.support > CHANCE_SUPPORT]
    sizes = np.sort(np.log([rim.radius for rim in clear if print_share(picture, rim) > 0.5]))
    return bool((np.diff(sizes) < 2 * FELLOW_SHAPE).any())


def _fit_rims(pyramid: Pyramid, circles: Sequence[Disc], known: Sequence[Disc]) -> list[Disc]:
    """The known rims, and those that the circles lead to."""
    largest_of_many = min(pyramid.levels[0].shape[:2]) / MANY_ACROSS
    rims = list(known)
    tokens = [rim for rim in rims if rim.support > CLEAR_SUPPORT and rim.radius < largest_of_many]
    fruitless = 0
    for guess in circles[:MAX_CIRCLES]:
        if fruitless == PATIENCE:
            break
        if any(_is_accounted_for(guess, token) for token in tokens):
            continue
        fruitless += 1
        rough = fit_rim(pyramid, guess, WIDE, MIN_SUPPORT)
        if rough is None or _is_among(rough, rims):
            continue
        clear = rough.support > CLEAR_SUPPORT and pyramid.holds(rough.outline[None]).all()
        rim = _settle(pyramid, rough, EXACT if clear else NEAR)
        while rim is not None and not _is_among(rim, rims):
            if rim.support > MIN_SUPPORT:
                fruitless = 0
            if rim.support > CLEAR_SUPPORT and rim.radius < largest_of_many:
                tokens.append(rim)
            rims.append(rim)
            rim = _settle(pyramid, rim, OUTSIDE) if rim.support >= MIN_SUPPORT else None
    return rims


def _is_accounted_for(guess: Disc, token: Disc) -> bool:
    return math.dist(guess.center, token.center) + guess.radius < 1.2 * token.radius


def _cropped_rim(pyramid: Pyramid, rims: Sequence[Disc]) -> list[Disc]:
    """The rim of a token that overfills the picture. Too little of it shows to be proposed as a ring."""
    half = np.array(pyramid.levels[0].shape[1::-1]) / 2
    guesses = [
        Disc(np.column_stack([np.diag(axes) * size, half * (1 + np.array(shift))]))
        for axes in (half, [half.mean()] * 2)
        for size in CROP_SIZES
        for shift in CROP_SHIFTS
    ]
    fitted = (_settle(pyramid, guess, NEAR) for guess in guesses)
    best = max(filter(None, fitted), key=lambda rim: rim.support, default=None)
    return [best] if best and best.support >= CHANCE_SUPPORT and not _is_among(best, rims) else []


def _outermost(rims: Sequence[Disc]) -> list[Disc]:
    """One rim for each token, leaving out its art and its shadow."""
    clear = [rim for rim in rims if rim.support >= MIN_SUPPORT]
    tokens: list[Disc] = []
    for rim in sorted(clear, key=lambda rim: -rim.support):
        rivals = [token for token in tokens if overlap(rim, token)]
        if all(_is_rim_around(rim, rival) for rival in rivals) and not _is_plate(rim, clear):
            tokens = [token for token in tokens if token not in rivals] + [rim]
    return tokens


def _faint_fellows(pyramid: Pyramid, tokens: Sequence[Disc], circles: Sequence[Disc]) -> list[Disc]:
    """Tokens whose rims are faint, or lost to a ring in their art, known by their neighbor's shape."""
    found = list(tokens)
    typical = statistics.median(token.radius for token in tokens) if tokens else 0.0
    smallest, largest = typical / SIZE_SPREAD, typical * SIZE_SPREAD
    free = (
        it
        for it in circles
        if smallest < it.radius < largest and not any(overlap(it, token) for token in found)
    )
    for circle in itertools.islice(free, MAX_FELLOWS):
        neighbor = min(tokens, key=lambda token: math.dist(token.center, circle.center))
        rim = _settle(pyramid, neighbor.moved_to(circle.center), NEAR)
        if rim is None or rim.support < FELLOW_SUPPORT or any(overlap(rim, token) for token in found):
            continue
        if np.abs(neighbor.moved_to(rim.center).reach(rim.outline) - 1).max() < FELLOW_SHAPE:
            found.append(rim)
    return found[len(tokens) :]


def _top_face(pyramid: Pyramid, token: Disc) -> Disc:
    """Seen at an angle, an outline takes in the side wall. The face shares only its far side."""
    face = _if_within(_settle(pyramid, token, INSIDE), token)
    return _if_within(fit_rim(pyramid, face, TRIM), face)


def _if_within(face: Disc | None, outline: Disc) -> Disc:
    if (
        face is None
        or face.support < max(MIN_SUPPORT, outline.support - WALL_SUPPORT)
        or face.radius > outline.radius
    ):
        return outline
    return face if abs(outline.reach(face.outline).max() - 1) < CONCENTRIC else outline


def _settle(pyramid: Pyramid, guess: Disc, search: Search) -> Disc | None:
    """The rim that a search finds, fitted again exactly."""
    rim = fit_rim(pyramid, guess, search, WEAK_SUPPORT)
    if rim and search is not EXACT:
        rim = (
            guess
            if guess.support > CLEAR_SUPPORT and _is_among(rim, [guess])
            else fit_rim(pyramid, rim, EXACT, WEAK_SUPPORT)
        )
    return rim if rim and rim.radius >= 0.8 * MIN_RADIUS_PIXELS else None


def _is_among(rim: Disc, rims: Sequence[Disc]) -> bool:
    center, reach = rim.center, 0.1 * rim.radius
    near = (other for other in rims if math.dist(center, other.center) < reach)
    return any(np.abs(other.reach(rim.outline) - 1).max() < 0.03 for other in near)


def _is_rim_around(outer: Disc, inner: Disc) -> bool:
    reach = outer.reach(inner.outline)
    if inner.radius < ART_SIZE * outer.radius:
        return bool(reach.mean() < 1)
    return bool(reach.max() < 0.96 and np.ptp(reach) < CONCENTRIC and outer.support > 0.85 * inner.support)


def _is_plate(rim: Disc, rims: Sequence[Disc]) -> bool:
    """A plate or round table has no equal in the photo, and holds many small discs of one size."""
    if any(other.radius > ART_SIZE * rim.radius and not overlap(rim, other) for other in rims):
        return False
    held: list[Disc] = []
    for other in sorted(rims, key=lambda other: -other.radius):
        if other.radius < rim.radius / 4 and other.support > CLEAR_SUPPORT and overlap(rim, other):
            held += [] if any(overlap(other, larger) for larger in held) else [other]
    sizes = np.log([other.radius for other in held])
    return len(held) >= PLATEFUL and bool(np.mean(np.abs(sizes - np.median(sizes)) < 0.1) > 0.8)


def _commonest_size(picture: Picture, discs: Sequence[Disc]) -> list[Disc]:
    """The discs whose size accounts for the most printed, clearly outlined area."""
    if not discs:
        return []
    sizes = np.log([disc.radius for disc in discs])
    weights = np.array([disc.radius**2 * disc.support**4 * print_share(picture, disc) for disc in discs])
    alike = np.abs(sizes[:, None] - sizes) < math.log(SIZE_SPREAD)
    closeness = np.exp(-(((sizes[:, None] - sizes) / math.log(SIZE_SPREAD)) ** 2))
    typical = (closeness @ weights).argmax()
    return [disc for disc, keep in zip(discs, alike[typical], strict=True) if keep]
