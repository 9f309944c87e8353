"""Which parts of an opening move, and for how long the others have lain still."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.geometry import around, blur, ring_kernels
from vision.openings.closeup import TOKEN_RADIUS
from vision.openings.edges import channel_mean, edge_directions
from vision.ranks import median, percentile

STEP = 4
"""Pixels of the close-up for one of its thumbnail."""
SOFT = 0.6
"""Token radii. Light that changes over a greater distance is exposure or a soft shadow, not movement."""
FLOOR = 16.0
"""Gray levels added before the logarithm, to keep noise in check."""
CHANGE, NOISE_MARGIN = 0.05, 3.0
"""A pixel has changed once its logarithm differs by this, plus so many times the usual difference."""
QUIETEST = 30
"""Percentile of the differences that is usual. So much of an opening is taken to be unchanged."""
SWAY = 0.07
"""Token radii by which everything may seem to shift when the camera sways."""
MOVED = 0.06
"""Share of a token's size that must change to count as movement."""
PRINT, PRINT_WORTH = 0.3, 3.0
"""Print is detail finer than so many token radii. Its spread in hue counts as so many times as much rim."""
WORTH_A_LOOK = 0.4
"""Share of a rim that must show in the thumbnail, print included, for a look amid movement."""
WALL = 0.15
"""Token radii inside the opening's outline that are left out."""

_RADIUS = TOKEN_RADIUS // STEP
_TOKEN = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * _RADIUS - 1,) * 2).astype(np.float32)
_TOKEN /= _TOKEN.sum()
_RING_COS, _RING_SIN = ring_kernels(_RADIUS, 0.6)
_NEAR = np.ones((3, 3), np.uint8)


class Motion:
    """Each pixel is compared with its look when it last changed, so that a slow slide adds up."""

    def __init__(self, depth: Array) -> None:
        """`depth` is `Framing.depth`."""
        self.shape = depth.shape[0] // STEP, depth.shape[1] // STEP
        self.depth = depth[STEP // 2 :: STEP, STEP // 2 :: STEP][: self.shape[0], : self.shape[1]]
        self._inside = self.depth > WALL
        self._reference: Array | None = None
        self._previous: Array = np.zeros(0)
        self._moved_s = np.zeros(self.shape)
        self._time_s = 0.0

    @property
    def rest(self) -> float:
        """Seconds since anything moved."""
        return self._time_s - float(self._moved_s.max())

    @property
    def moving(self) -> bool:
        return self.rest == 0

    def rest_of_tokens(self) -> Array:
        """Seconds for which a token centered on each pixel would have lain still."""
        return self._time_s - self._moved_s

    def token_like(self, hand: Array) -> Array:
        """A mask of the places around which the thumbnail shows something of a rim, or colored print.

        `hand` is `Closeup.hand`. Skin is not taken for print.
        """
        assert self._reference is not None
        edges = edge_directions(self._reference, self.depth, 0.5) * self._inside[..., None]
        rims = around(edges[..., 0], _RING_COS) + around(edges[..., 1], _RING_SIN)
        hues = self._reference - channel_mean(self._reference)[..., None]
        detail = channel_mean(np.square(hues - blur(hues, PRINT * _RADIUS))) * (self.depth > SOFT)
        detail *= cv2.dilate(cv2.resize(hand, self.shape[::-1]), _NEAR, iterations=2) < 0.5
        return np.asarray(rims + PRINT_WORTH * np.sqrt(np.abs(around(detail, _TOKEN))) > WORTH_A_LOOK)

    def see(self, thumbnail: Array, time_s: float) -> None:
        logs = cv2.log(thumbnail + np.float32(FLOOR))
        previous, self._previous = self._previous, logs
        if self._reference is None or time_s <= self._time_s:
            self._reference, self._moved_s[:], self._time_s = logs, time_s, time_s
            return
        self._time_s = time_s
        change, light = self._difference(logs, self._reference)
        steepness = channel_mean(cv2.morphologyEx(logs, cv2.MORPH_GRADIENT, _NEAR)) / 2
        # A push can change all of an opening. Then only the next frame tells that from noise.
        # So can a sleeve in a single frame, which only its going gives away.
        changes = change, self._difference(logs, previous)[0]
        noise, change = (
            min(float(percentile(each[self._inside], QUIETEST)) for each in changes),
            cv2.max(*changes),
        )
        changed = self._inside & (change > CHANGE + NOISE_MARGIN * noise + SWAY * _RADIUS * steepness)
        moved = cv2.filter2D(changed.astype(np.float32), -1, _TOKEN) > MOVED
        self._moved_s[moved] = time_s
        if moved.any():
            near = changed | (cv2.dilate(moved.view(np.uint8), _NEAR) > 0)
            self._reference = np.where(near[..., None], logs, self._reference + light)

    def _difference(self, logs: Array, earlier: Array) -> tuple[Array, Array]:
        """At each pixel, what no change of light explains; and the change of light as a whole."""
        change = logs - earlier
        light = median(change[self._inside])
        change -= light
        return channel_mean(np.abs(change - blur(change, SOFT * _RADIUS))), light
