"""Tells lids, tokens and the bare lakebed apart in the lake's photos, before any of them is known."""

from collections.abc import Sequence

import cv2
import numpy as np

from calibration.lake_outlines import BLACK
from vision.arrays import Array, Picture
from vision.geometry import blur, centroid, depth_inside, filled, project, resizing, sample
from vision.locating.surface import opening_radius

RADIUS = 30
"""Pixels per opening radius at which photos are compared."""
CHANGED = 14.0
"""Lab levels by which a pixel differs once something else shows there."""
INSIDE, OUTSIDE = np.array([0.85, 0.88, 0.91]), np.array([1.08, 1.11])
"""Shares of the way to an outline at which the two sides of its edge are read."""
EDGE_GONE, BED_GONE = 0.4, 0.75
"""Lids leave less of the step at the openings' edges, or change more of what they show, than tokens do."""
TOKENS_COVER = 0.91
"""The most of a bed that discs side by side can hide. Up to here, a photo may be of a crowded open lake."""
NO_TOKENS = 0.02
"""Share of the openings that noise and light change."""
BUSIER = 1.3
"""How many times more detail tells the photo with tokens from the one without."""
PEEKHOLE = (0.01, 0.15)
"""Its least and greatest share of a lid."""
NEARLY_ALL = 0.8


class Openings:
    """Judges pictures that are aligned with the empty lake's."""

    def __init__(self, empty: Picture, outlines: Sequence[Array]) -> None:
        self._factor = RADIUS / opening_radius(list(outlines))
        self._outlines = [project(resizing(self._factor), outline) for outline in outlines]
        self._empty = empty
        self._inside = depth_inside(filled(self._outlines, self._shrunk(empty).shape)) > 0.15 * RADIUS

    def shows_lids(self, picture: Picture, crowded: bool = False) -> bool:
        """With `crowded`, tokens get the benefit of the doubt.

        Light tokens on a dark lakebed reverse the step at an opening's edge, so only its size then counts.
        """
        known, seen = self._steps(self._empty), self._steps(picture)
        if crowded:
            known, seen = ([np.linalg.norm(step, axis=-1) for step in steps] for steps in (known, seen))
        kept = np.median(
            [(one * other).sum() / (one * one).sum() for one, other in zip(known, seen, strict=True)]
        )
        bed_gone = self.changed(picture) > (TOKENS_COVER if crowded else BED_GONE)
        return bool(kept < EDGE_GONE or bed_gone or self.shows_peekholes(picture))

    def shows_peekholes(self, picture: Picture) -> bool:
        """Whether nearly every opening is of one color but for one small patch, clear of its edge."""
        lab, count = self._lab(picture), 0
        for outline in self._outlines:
            left, top, width, height = cv2.boundingRect(np.maximum(outline, 0).astype(np.float32))
            patch = lab[top : top + height, left : left + width]
            depth = depth_inside(filled([outline - (left, top)], patch.shape)) / RADIUS
            odd = (np.linalg.norm(patch - np.median(patch[depth > 0], 0), axis=2) > CHANGED) & (depth > 0.15)
            solid = cv2.morphologyEx(odd.view(np.uint8), cv2.MORPH_OPEN, np.ones((5, 5), np.uint8))
            _, labels, stats, _ = cv2.connectedComponentsWithStats(solid)
            sizes = stats[:, cv2.CC_STAT_AREA] / (np.pi * RADIUS**2)
            sizes[np.append(labels[depth < 0.2], 0)] = 0
            count += PEEKHOLE[0] < sizes.max() < PEEKHOLE[1] and sizes.max() > 0.6 * solid.sum() / (
                np.pi * RADIUS**2
            )
        return count >= NEARLY_ALL * len(self._outlines)

    def changed(self, picture: Picture, other: Picture | None = None) -> float:
        """The share of the openings that looks different from `other`, or else from the empty lake."""
        difference = self._lab(picture) - self._lab(self._empty if other is None else other)
        return float((np.linalg.norm(difference[self._inside], axis=1) > CHANGED).mean())

    def plainer_than_empty(self, picture: Picture) -> bool:
        empty, other = (
            np.linalg.norm((lab - blur(lab, 2))[self._inside], axis=1).mean()
            for lab in (self._lab(self._empty), self._lab(picture))
        )
        return bool(empty > BUSIER * other)

    def _shrunk(self, picture: Picture) -> Picture:
        return cv2.resize(picture, None, fx=self._factor, fy=self._factor, interpolation=cv2.INTER_AREA)

    def _lab(self, picture: Picture) -> Array:
        return blur(cv2.cvtColor(self._shrunk(picture), cv2.COLOR_BGR2Lab).astype(np.float32), 0.6)

    def _steps(self, picture: Picture) -> list[Array]:
        logs = np.log(self._shrunk(picture) + np.float32(BLACK))

        def ring(outline: Array, shares: Array) -> Array:
            center = np.array(centroid(outline))
            return np.asarray(sample(logs, center + (outline - center) * shares[:, None, None]).mean(0))

        return [ring(outline, INSIDE) - ring(outline, OUTSIDE) for outline in self._outlines]
