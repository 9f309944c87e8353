"""Slides a guess at the lake's position until the print in the picture lies on the print that is known."""

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.geometry import cut_out, project, resizing, sample, scaling

DETAIL, BACKGROUND = 0.9, 2.6
"""Working pixels. Print is what lies between these two blurs, whatever the light."""
TAILS = 2.5
"""Standard deviations at which those blurs are cut off. OpenCV's own 4 take half as long again."""
FAINT_PRINT = 0.012
"""Relative contrast below which print is not told from noise."""
SAMPLES = 2500
SETTLED = 0.03
"""Working pixels. A smaller step ends the fit."""
INERTIA = 6.0
"""Holds the guess where it is in directions that the print says nothing about."""

_LOGS = np.log(np.arange(256, dtype=np.float32) + 6)
_SAME, _INERTIA = np.eye(3), INERTIA * np.eye(8)


class Registration:
    """Compares pictures with one reference where its mask is set, at `size` pixels on the long side.

    Edges that run along the reference's rim are left out within `walls`, a share of that side.
    """

    def __init__(
        self, reference: Picture, mask: Array, size: int, samples: int = SAMPLES, walls: float = 0.0
    ) -> None:
        factor = size / max(reference.shape[:2])
        small = cv2.resize(reference, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA)
        self._to_reference = resizing(1 / factor)
        self._size = small.shape[1], small.shape[0]
        shrunk = cv2.resize(mask.astype(np.float32), self._size, interpolation=cv2.INTER_AREA)
        self._mask = (shrunk > 0.9).astype(np.float32)
        self._weights = [self._mask / (_blur(self._mask, sigma) + 1e-4) for sigma in (DETAIL, BACKGROUND)]
        known = self._print_of(small)
        along_x, along_y = (cv2.Sobel(known, cv2.CV_32F, dx, 1 - dx, scale=1 / 8) for dx in (1, 0))
        rim = round(walls * size)
        across, down = (np.pad(np.ones(max(0, side - 2 * rim)), rim)[:side] for side in self._size)
        strength = np.hypot(along_x * across, along_y * down[:, None])
        strength *= cv2.erode(self._mask, np.ones((3, 3), np.uint8))
        strongest = np.argpartition(-strength, samples, axis=None)[:samples]
        rows, columns = np.unravel_index(strongest[strength.flat[strongest] > 0], strength.shape)
        self._known = known[rows, columns]
        self.richness = float(self._known @ self._known / samples)
        """About 1 for a surface that is printed all over, and 0 for a bare one."""
        self._points = np.stack([columns, rows], 1).astype(np.float32)[None]
        self._unit = scaling(size / 2, np.array(self._size) / 2)
        x, y = project(np.linalg.inv(self._unit), self._points[0]).T
        gx, gy = along_x[rows, columns], along_y[rows, columns]
        outward = -(gx * x + gy * y)
        self._slopes = np.stack([gx * x, gx * y, gx, gy * x, gy * y, gy, outward * x, outward * y]).astype(
            np.float32
        )

    def _print_of(self, small: Picture) -> Array:
        level = cv2.LUT(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), _LOGS) * self._mask
        detail = _blur(level, DETAIL) * self._weights[0] - _blur(level, BACKGROUND) * self._weights[1]
        usual = cv2.blur(detail * detail, (13, 13))
        return cv2.divide(detail, cv2.sqrt(usual + FAINT_PRINT**2))

    def refine(self, picture: Picture, to_picture: Array, steps: int = 12) -> tuple[Array, float]:
        """Improves a map from reference to picture. Also gives the prints' correlation, -1 to 1."""
        if not len(self._known):
            return to_picture, 0.0
        to_picture = to_picture @ self._to_reference
        seen = self._print_of(cut_out(picture, to_picture, self._size))
        warp, values = _SAME, self._known
        terms = np.vstack([self._slopes, values])
        for _ in range(steps):
            values = sample(seen, cv2.perspectiveTransform(self._points, warp))[0]
            errors = terms[-1] = values - self._known
            sums = np.einsum("in,jn->ij", self._slopes * (1 / (1 + errors * errors)), terms).astype(float)
            step = (cv2.solve(sums[:, :-1] + _INERTIA, sums[:, -1:])[1][:, 0] * 1.4).tolist()
            change = self._unit @ (_SAME + np.array([*step, 0]).reshape(3, 3) / self._unit[0, 0])
            warp = warp @ self._unit @ cv2.invert(change)[1]
            if max(map(abs, step)) < SETTLED:
                break
        agreement = values @ self._known / np.sqrt((values @ values) * (self._known @ self._known) + 1e-9)
        refined = to_picture @ warp @ cv2.invert(self._to_reference)[1]
        return refined / refined[2, 2], float(agreement)


def _blur(image: Array, sigma: float) -> Array:
    return cv2.GaussianBlur(image, (2 * round(TAILS * sigma) + 1,) * 2, sigma)
