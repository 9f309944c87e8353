"""Which part of the lake is printed surface that no lid ever covers."""

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.box import Lake
from vision.geometry import blur, filled, radius_of

SEAM = 0.06
"""Opening radii beside an opening that show its wall, its lid's seam or their shadows."""
WIDEST_OVERHANG = 0.3
"""Opening radii by which a lid that rests on top may be larger than its opening."""
RIM = 0.006
"""Share of the lake's size along its rim, where the table bleeds in."""


def opening_radius(outlines: list[Array]) -> float:
    return float(np.median([radius_of(outline) for outline in outlines]))


def surface_around(outlines: list[Array], shape: tuple[int, ...], margin: float) -> Array:
    """A uint8 mask of everything more than `margin` opening radii from an opening."""
    mask = (_outside(outlines, shape) > margin).astype(np.uint8)
    rim = round(RIM * max(shape))
    return np.pad(mask[rim:-rim, rim:-rim], rim)


def lid_overhang(outlines: list[Array], empty: Picture, closed: Picture) -> float:
    """How far the lids reach beyond their openings, in opening radii."""
    outside = _outside(outlines, empty.shape)
    change = blur(cv2.cvtColor(cv2.absdiff(empty, closed), cv2.COLOR_BGR2GRAY), 1)
    usual = change[outside > WIDEST_OVERHANG].mean() if (outside > WIDEST_OVERHANG).any() else change.min()
    step = SEAM / 3
    margins = np.arange(SEAM, WIDEST_OVERHANG, step)
    bins = [len(margins), 256], [SEAM, SEAM + len(margins) * step, 0, 256]
    counts = cv2.calcHist([outside, change.astype(np.float32)], [0, 1], None, *bins)
    means = counts @ np.arange(256) / np.maximum(counts.sum(1), 1)
    return float(
        next((m for m, mean in zip(margins, means, strict=True) if mean < 1.5 * usual + 1), WIDEST_OVERHANG)
    )


def surface_of(lake: Lake) -> Array:
    outlines = [area.outline for area in lake.areas]
    return surface_around(outlines, lake.empty.shape, lid_overhang(outlines, lake.empty, lake.closed))


def _outside(outlines: list[Array], shape: tuple[int, ...]) -> Array:
    """Each pixel's distance from the nearest opening, in opening radii."""
    return cv2.distanceTransform(1 - filled(outlines, shape), cv2.DIST_L2, 3) / opening_radius(outlines)
