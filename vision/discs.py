"""Finds round tokens lying loose on a table, and cuts out their faces.

Nothing is assumed of the table or the art. Places where edges run in a ring are proposed at
every size, `vision.rims` fits an ellipse to each, and the tokens are picked from those.
"""

import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.box import FACE_SIZE
from vision.rims import EXACT, NEAR, OUTSIDE, WIDE, Disc, Pyramid, fit_rim

__all__ = ["Disc", "choose_tokens", "cut_face", "find_discs", "find_rims"]

MIN_RADIUS_PIXELS = 10.0
MIN_RADIUS_SHARE = 1 / 110
"""Of the picture's long side. A box's tokens spread over a whole photo are twice this size."""
SIZE_STEP = 2**0.25
RING_RADIUS = 6
"""Pixels. Rings are sought at this size, where a tilted token is still nearly a circle."""
MIN_RING_VOTE = 0.22
MAX_PROPOSALS = 260
"""Enough for a box's tokens and the round things in their art."""
MIN_SUPPORT = 0.62
"""Share of a token's rim that must show as an edge. Texture reaches about half by chance."""
CLEAR_SUPPORT = 0.85
"""A rim that nobody would doubt."""
WEAK_SUPPORT = 0.42
"""Below this a rim is not even worth trying against the designs."""
SIZE_SPREAD = 1.45
"""How far perspective takes a token's size from the typical one in its photo, as a factor."""
ART_SIZE = 0.7
"""A ring within a token and under this share of its radius is art, not another view of its rim."""
CONCENTRIC = 0.06
"""Radii by which the gap between a printed border and the rim may vary. A side wall's varies more."""
PLATEFUL = 6
"""This many equal discs inside a larger one are tokens on a plate, not art."""
PLAIN_SPREAD = 6.0
"""Levels of 255. A face that varies less has no print, like a dot on a tablecloth."""


def find_discs(picture: Picture) -> list[Disc]:
    """The tokens' top faces, from the top of the picture down."""
    return choose_tokens(picture, find_rims(picture))


def cut_face(picture: Picture, disc: Disc) -> Picture:
    """The disc seen from straight above, laid out like `Design.face`."""
    oversampling = int(np.clip(math.ceil(2 * disc.radius / FACE_SIZE), 1, 8))
    size = FACE_SIZE * oversampling
    to_disc = np.array([[2 / size, 0, 1 / size - 1], [0, 2 / size, 1 / size - 1], [0, 0, 1]])
    flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
    face = cv2.warpAffine(picture, disc.to_picture @ to_disc, (size, size), None, flags, cv2.BORDER_REPLICATE)
    return cv2.resize(face, (FACE_SIZE, FACE_SIZE), interpolation=cv2.INTER_AREA)


def find_rims(picture: Picture) -> list[Disc]:
    """Every ellipse that might be a token's rim, faint ones and rings within the art included."""
    pyramid = Pyramid(picture)
    rims: list[Disc] = []
    for guess in _proposals(pyramid):
        rough = fit_rim(pyramid, guess, WIDE)
        if rough is None or rough.support < MIN_SUPPORT or _is_among(rough, rims):
            continue
        rim = _settle(pyramid, fit_rim(pyramid, rough, NEAR))
        while rim is not None and not _is_among(rim, rims):
            rims.append(rim)
            rim = _settle(pyramid, fit_rim(pyramid, rim, OUTSIDE)) if rim.support >= MIN_SUPPORT else None
    return rims


def choose_tokens(picture: Picture, rims: Sequence[Disc]) -> list[Disc]:
    """One rim for each token, leaving out art, shadows and round things of another size."""
    clear = [rim for rim in rims if rim.support >= MIN_SUPPORT]
    tokens: list[Disc] = []
    for rim in sorted(clear, key=lambda rim: -rim.support):
        rivals = [token for token in tokens if _overlap(rim, token)]
        if all(_is_rim_around(rim, rival) for rival in rivals) and not _is_plate(rim, clear):
            tokens = [token for token in tokens if token not in rivals] + [rim]
    return sorted(_of_one_size(picture, tokens), key=lambda token: token.center[::-1])


def _settle(pyramid: Pyramid, rough: Disc | None) -> Disc | None:
    if rough is None or rough.support < WEAK_SUPPORT:
        return None
    rim = fit_rim(pyramid, rough, EXACT)
    return rim if rim and rim.support >= WEAK_SUPPORT and rim.radius >= 0.8 * MIN_RADIUS_PIXELS else None


def _overlap(one: Disc, other: Disc) -> bool:
    """Tokens may touch, and in perspective even seem to overlap a little."""
    return math.dist(one.center, other.center) < 0.7 * (one.radius + other.radius)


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
    if any(other.radius > ART_SIZE * rim.radius and not _overlap(rim, other) for other in rims):
        return False
    held: list[Disc] = []
    for other in sorted(rims, key=lambda other: -other.radius):
        if other.radius < rim.radius / 4 and other.support > CLEAR_SUPPORT and _overlap(rim, other):
            held += [] if any(_overlap(other, larger) for larger in held) else [other]
    sizes = np.log([other.radius for other in held])
    return len(held) >= PLATEFUL and bool(np.mean(np.abs(sizes - np.median(sizes)) < 0.1) > 0.8)


def _of_one_size(picture: Picture, discs: Sequence[Disc]) -> list[Disc]:
    """The discs whose size accounts for the most printed, clearly outlined area."""
    if not discs:
        return []
    sizes = np.log([disc.radius for disc in discs])
    weights = np.array([disc.radius**2 * disc.support**4 * _print_share(picture, disc) for disc in discs])
    alike = np.abs(sizes[:, None] - sizes) < math.log(SIZE_SPREAD)
    closeness = np.exp(-(((sizes[:, None] - sizes) / math.log(SIZE_SPREAD)) ** 2))
    typical = (closeness @ weights).argmax()
    return [disc for disc, keep in zip(discs, alike[typical], strict=True) if keep]


def _print_share(picture: Picture, disc: Disc) -> float:
    """Near 0 for a plain disc and near 1 for a printed one."""
    spread = float(cv2.meanStdDev(cut_face(picture, disc.scaled(0.6)))[1].max())
    return 0.01 + spread**4 / (spread**4 + PLAIN_SPREAD**4)


def _proposals(pyramid: Pyramid) -> list[Disc]:
    """Circles along which edges run, the most convincing first."""
    votes = np.array(list(_ring_votes(pyramid))).reshape(-1, 4)
    votes = votes[np.argsort(-votes[:, 0])]
    circles: list[Disc] = []
    while len(votes) and len(circles) < MAX_PROPOSALS:
        _, x, y, radius = votes[0]
        circles.append(Disc.circle((x, y), radius))
        apart = np.hypot(votes[:, 1] - x, votes[:, 2] - y) > 0.35 * radius
        votes = votes[apart | (np.abs(np.log(votes[:, 3] / radius)) > 1.5 * math.log(SIZE_STEP))]
    return circles


def _ring_votes(pyramid: Pyramid) -> Iterator[tuple[float, float, float, float]]:
    """Vote, x, y and radius of each place where the edges around it face it."""
    shape = pyramid.levels[0].shape[:2]
    radius = max(MIN_RADIUS_PIXELS, MIN_RADIUS_SHARE * max(shape))
    directions: dict[int, Array] = {}
    kernels = _ring_kernels()
    while radius < 0.62 * min(shape):
        level = int(np.clip(math.log2(radius / (2 * RING_RADIUS)), 0, len(pyramid.levels) - 1))
        if level not in directions:
            directions[level] = _edge_directions(pyramid.levels[level])
        shrink = RING_RADIUS * 2**level / radius
        field = cv2.resize(directions[level], None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
        vote = cv2.add(
            *(
                cv2.filter2D(part, -1, kernel, borderType=cv2.BORDER_CONSTANT)
                for part, kernel in zip(cv2.split(field), kernels, strict=True)
            )
        )
        peaks = (vote > MIN_RING_VOTE) & (vote >= cv2.dilate(vote, np.ones((5, 5), np.uint8)))
        for row, column in np.argwhere(peaks):
            x, y = ((np.array([column, row]) + 0.5) / shrink - 0.5) * 2**level
            yield float(vote[row, column]), x, y, radius
        radius *= SIZE_STEP


def _edge_directions(picture: Picture) -> Array:
    """(height, width, 2): cosine and sine of twice each edge's angle, fading where there is none."""
    dx = cv2.Sobel(picture, cv2.CV_32F, 1, 0, scale=1 / 8)
    dy = cv2.Sobel(picture, cv2.CV_32F, 0, 1, scale=1 / 8)
    xx, yy, xy = (cv2.transform(a * b, np.ones((1, 3))) for a, b in ((dx, dx), (dy, dy), (dx, dy)))
    energy = xx + yy
    scale = energy + 0.1 * cv2.blur(energy, (7, 7)) + 4.0
    return cv2.merge([(xx - yy) / scale, 2 * xy / scale])


def _ring_kernels() -> tuple[Array, Array]:
    y, x = np.mgrid[-RING_RADIUS - 2 : RING_RADIUS + 3, -RING_RADIUS - 2 : RING_RADIUS + 3]
    ring = np.exp(-0.5 * ((np.hypot(x, y) - RING_RADIUS) / 0.7) ** 2)
    angle = 2 * np.arctan2(y, x)
    ring /= ring.sum()
    return (ring * np.cos(angle)).astype(np.float32), (ring * np.sin(angle)).astype(np.float32)
