"""Tells lids, tokens and the bare lakebed apart in the lake's photos, before any of them is known."""

from collections.abc import Sequence

import numpy as np

from calibration.lake_openings import AREAS
from calibration.lake_outlines import along_rays, log_colors
from vision.arrays import Array, Picture
from vision.geometry import blur, circle, radius_of, sample

RAYS, STEP = 24, 0.05
"""Where each opening is sampled. The step is a share of the way to its outline."""
PEEKHOLE = 0.43
"""Log levels by which a lid is darker somewhere near its middle. A bare lakebed gives up to half as much."""
HIDDEN_EDGES, FAINTER_EDGES = 0.3, 0.75
"""Most lids keep under the first share of the openings' edges, and leave them fainter than the second."""
LIDS_KEEP = 0.72
"""The usual lid keeps less of its opening's edge."""
LIDDED = 0.2
"""The share of its edge that a lid hides, times its share of the usual lid's change. Print gives half."""
LIKE_A_LID = 1.5
"""A lid whose border passes for the edge is so many times nearer to the usual lid than to the lakebed."""
JUMBLED = 0.5
"""Log levels by which the usual spot differs between openings that are full of tokens. Lids differ less."""

_SHARES = np.arange(STEP, 1.12, STEP)
_MIDDLE, _INSIDE, _EDGE = _SHARES < 0.43, _SHARES < 0.87, _SHARES > 0.62


class Contents:
    """What the openings hold in one picture. Pictures that are compared must be aligned and lit alike."""

    def __init__(self, picture: Picture, outlines: Sequence[Array]) -> None:
        smooth, directions = blur(picture, STEP / 3 * radius_of(outlines[0])), circle((0, 0), 1, RAYS)
        rays = (along_rays(outline, np.arange(RAYS) * 2 * np.pi / RAYS) for outline in outlines)
        spots = (center + directions * np.outer(_SHARES, lengths)[..., None] for center, lengths in rays)
        logs = np.array([log_colors(sample(smooth, it)) for it in spots])
        self._inside, self._edges = logs[:, _INSIDE], np.diff(logs[:, _EDGE], axis=1).reshape(len(logs), -1)
        self.detail = float(np.linalg.norm(np.diff(self._inside, axis=1), axis=-1).mean())
        darkest = logs[:, _MIDDLE].mean(-1).min((1, 2))
        self.has_peekholes = np.median(np.median(self._inside.mean(-1), (1, 2)) - darkest) > PEEKHOLE
        outer = logs[:, _INSIDE & ~_MIDDLE]
        self.jumbled = bool(np.median(np.linalg.norm(outer - np.median(outer, 0), axis=-1)) > JUMBLED)

    def change_from(self, other: "Contents") -> Array:
        """In log levels, for each spot of each opening."""
        return np.asarray(
            np.linalg.norm(self._inside - other._inside, axis=-1).reshape(len(self._inside), -1)
        )

    def edges_kept(self, other: "Contents") -> Array:
        """For each opening, the share of the other picture's wall and its shadow that shows in this one."""
        return np.asarray((self._edges * other._edges).sum(1) / (np.square(other._edges).sum(1) + 1e-6))

    def edges_hidden(self, empty: "Contents") -> Array:
        """For each outline, the likeliest first: the measure of a lid that `LIDDED` bounds."""
        change = self.change_from(empty).mean(1)
        changed = np.minimum(change / (np.median(change[:AREAS]) + 1e-6), 1)
        return np.asarray(changed * (1 - self.edges_kept(empty)))

    def lidded(self, empty: "Contents") -> Array:
        """Which outlines, the likeliest first, a lid covers. The others are print, or were left open."""
        unlike_the_rest = np.linalg.norm(self._inside - np.median(self._inside, 0), axis=-1).mean((1, 2))
        like_a_lid = LIKE_A_LID * unlike_the_rest < self.change_from(empty).mean(1)
        return np.asarray((self.edges_hidden(empty) > LIDDED) | like_a_lid)

    def has_lids_unlike(self, other: "Contents") -> bool:
        """Edges that differ but are as strong may be those of shadows that fall another way."""
        own, others = (np.linalg.norm(np.median(it._edges, 0)) for it in (self, other))
        hidden = np.median(self.edges_kept(other)) < HIDDEN_EDGES
        return bool(hidden and (own < FAINTER_EDGES * others or self.has_peekholes))
