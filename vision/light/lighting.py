"""Measures the light on the lake against its known surface, so that colors can be compared anywhere.

A picture is modelled as `gain * surface + veil`, both varying smoothly: the gain is lamp color and
shadow, the veil is glare. Whatever no such light explains is lying on the surface or above it.
"""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.light.glare import fit_hump, hump_at
from vision.ranks import median, percentile

CELLS = 32
"""The light is measured on a grid with this many cells along the lake's long side."""
SAMPLES, FEWEST = 3000, 70
"""Pixels of the surface that are enough to measure the light, and its lamp."""
SMOOTHING, FILLING = 0.9, 3.0
"""Cells: the usual reach of a measurement, and its reach across what is hidden."""
BRIDGING = 1.3
"""Cells. Makes the light run smoothly across an opening, from one side's measurement to the other's."""
GAINS = (0.3, 2.4)
"""The least and most light, against the lake's median, that a shadow or a lamp gives."""
UNDER_GLARE = 0.7
"""The least light, against the median, where there is glare. A camera flattens highlights, like a shadow."""
LEAST_VEIL = 0.8
"""Share of its level by which a pixel may be more vivid than most, as the reference may have had glare."""
OFF_COLOR = 0.16
"""Share of a pixel's level by which it may differ from what light explains."""
NOISE = 4.0
"""Gray levels that never count as a difference."""
VEIL_RELUCTANCE = 0.004
"""Prefers gain to veil on a gray surface, where the two look alike."""
REFLECTION = 25.0
"""Gray levels of veil from which it is worth asking where a reflection has its peak."""
SKIN_TINT = 0.25
"""Spread of a veil's channels. One so colored that also blots out the print is a hand."""

_SUM = np.ones((1, 3), np.float32)


@dataclass(frozen=True, eq=False)
class Light:
    gain: Array
    """(rows, columns, 3) over the lake, on the grid of cells."""
    veil: Array
    lamp: Array
    """(3,) the color and strength of the light as a whole."""
    peak: tuple[Array, Array] | None = None
    """The part of the gain and of the veil that was worked out from a reflection's flanks."""

    def removed_from(self, picture: Picture) -> Picture:
        """A picture of the whole lake, of any size, as it would look under the reference's light."""
        size = picture.shape[1::-1]
        unveiled = cv2.subtract(picture, cv2.resize(self.veil, size), dtype=cv2.CV_32F)
        return cv2.multiply(unveiled, cv2.resize(1 / self.gain, size), dtype=cv2.CV_8U)

    def without_old_glare(self) -> "Light | None":
        """The light that adds none of the reference's own glare to a picture. None if there is none."""
        if (least := self.veil.min()) >= -REFLECTION:
            return None
        usual = np.clip(median(self.veil[::2, ::2].ravel()), -REFLECTION, 0)
        return replace(self, veil=self.veil.clip(usual)) if least < usual - REFLECTION else None


def channel_sum(image: Array) -> Array:
    return cv2.transform(image, _SUM)


class LightMeter:
    """`surface` is the lake from above as float32; `mask` is set where its print always shows."""

    def __init__(self, surface: Array, mask: Array) -> None:
        height, width = mask.shape
        self._cells = round(CELLS * width / max(width, height)), round(CELLS * height / max(width, height))
        self._places = np.flatnonzero(mask)
        self._places = self._places[:: max(1, len(self._places) // SAMPLES)]
        rows, columns = np.unravel_index(self._places, mask.shape)
        cells = rows * self._cells[1] // height * self._cells[0] + columns * self._cells[0] // width
        self._places = self._places[np.argsort(cells, kind="stable")]
        self._occupied, self._firsts = np.unique(np.sort(cells), return_index=True)
        rows, columns = np.unravel_index(self._places, mask.shape)
        self._in_cells = (np.stack([columns, rows], 1) + 0.5) * self._cells / (width, height) - 0.5
        self._grid = np.indices(self._cells).T
        self._known = np.ascontiguousarray(surface.reshape(-1, 3)[self._places].T) + 2
        self._squares, self._sums = (self._known**2).sum(0), self._known.sum(0)

    def measure(self, image: Picture, usable: Array | None = None, earlier: Light | None = None) -> Light:
        """The light in a picture like `surface`, judged where `usable` is set.

        Passing the light of a moment ago saves working out its lamp and its reflection again.
        """
        seen = np.ascontiguousarray(image.reshape(-1, 3).take(self._places, 0).T, np.float32) + 1
        allowed = np.ones(len(self._places), bool) if usable is None else usable.ravel()[self._places] > 0
        lamp = self._lamp(seen, allowed) if earlier is None else earlier.lamp
        seen /= lamp[:, None]
        products, totals = (seen * self._known).sum(0), seen.sum(0)
        gain, veil = _solve(self._squares, self._sums, 3, products, totals)
        allowance = OFF_COLOR * totals / 3 + NOISE / lamp.mean()
        fits = np.abs(seen - gain * self._known - veil).max(0) < allowance
        fits &= allowed
        haze = 3 * veil / totals
        usual_gain, usual_haze = median(gain[fits]).clip(min=1), median(haze[fits]).clip(max=0)
        trusted = fits & (gain > GAINS[0]) & (gain < GAINS[1] * usual_gain) & (haze > usual_haze - LEAST_VEIL)
        moments = [self._squares, self._sums, products, totals]
        terms = self._spread([*moments, *seen, *self._known], trusted)
        gain, veil = _solve(terms[..., 0], terms[..., 1], 3, terms[..., 2], terms[..., 3])
        glaring = np.clip(6 * veil / terms[..., 3], 0, 1)
        least = np.maximum(GAINS[0] / 2, UNDER_GLARE * glaring * median(gain.ravel()))
        gain = np.maximum(gain, least)[..., None]
        veil = (terms[..., 3:4] - gain * terms[..., 1:2]) / (3 * (1 + VEIL_RELUCTANCE))
        predicted = np.maximum(gain * terms[..., 7:] + veil, 1)
        glare = np.clip(2 * veil / predicted, 0, 1)
        veil = veil + glare * (terms[..., 4:7] - predicted)
        tint = np.clip(terms[..., 4:7] / np.maximum(gain * terms[..., 7:] + veil, 1), 0.7, 1.4) * lamp
        peak = None
        if veil.max() > REFLECTION:
            peak = self._peak(gain, veil, moments, trusted) if earlier is None else earlier.peak
        if peak:
            gain, veil = np.maximum(gain + peak[0], UNDER_GLARE * gain), veil + peak[1]
        return Light((gain * tint).astype(np.float32), (veil * tint).astype(np.float32), lamp, peak)

    def _peak(
        self, gain: Array, veil: Array, moments: list[Array], trusted: Array
    ) -> tuple[Array, Array] | None:
        """What smoothing took off a reflection, above all where no surface lies under it."""
        sums = np.add.reduceat(np.array([*moments, *self._in_cells.T, trusted]) * trusted, self._firsts, 1)
        measured = sums[-1] > 0
        counts = sums[-1, measured]
        if not len(counts):
            return None
        means = sums[:, measured] / counts
        veils = _solve(means[0], means[1], 3, means[2], means[3])[1]
        hump = fit_hump(veil.mean(2), veils, means[4:6].T, counts)
        if hump is None:
            return None
        smoothed = self._spread([hump_at(hump, self._in_cells)], trusted)
        lost = hump_at(hump, self._grid)[..., None] - smoothed
        top = np.unravel_index(smoothed.argmax(), smoothed.shape)[:2]
        color = veil[top] / max(1, veil[top].mean())
        there, usual = gain[top][0], median(gain.ravel())
        if np.ptp(color) > SKIN_TINT and there < usual / 2:
            return None
        dimming = min(0, there - usual) / smoothed.max()
        return dimming * lost, color * lost

    def _lamp(self, seen: Array, allowed: Array) -> Array:
        """The light's color and strength. Of gray world and two white patches, the mildest color is taken.

        A camera balances its white, and gray world takes a more vivid picture of a lake for a blue lamp.
        """
        some = np.flatnonzero(allowed) if allowed.sum() > FEWEST else np.arange(len(allowed))
        both = np.stack([seen, self._known]).take(some, 2)
        palest = both.take(np.argsort(both[1].min(0))[-len(some) // 10 :], 2)
        ratios = [median((both[0] / both[1]).T)]
        ratios += [np.divide(*percentile(pixels.T, rank).T) for pixels, rank in ((both, 99), (palest, 85))]
        color = min((ratio / ratio.mean() for ratio in ratios), key=np.std)
        return np.asarray(color * np.mean(ratios[0] / color), np.float32)

    def _spread(self, values: list[Array], trusted: Array) -> Array:
        """(rows, columns, len(values)) smooth local means of the trusted pixels' values."""
        width, height = self._cells
        weights = trusted + np.float32(1e-6)
        sums = np.add.reduceat(np.array([*values, np.ones_like(weights)]) * weights, self._firsts, 1)
        grid = np.zeros((height, width, len(sums)), np.float32)
        grid.reshape(height * width, -1)[self._occupied] = sums.T
        near, far = cv2.GaussianBlur(grid, (5, 5), SMOOTHING), cv2.GaussianBlur(grid, (15, 15), FILLING)
        spread = near + 0.06 * far + 1e-4 * sums.sum(1) / (width * height)
        means = spread[..., :-1] / spread[..., -1:]
        measured = np.minimum(1, 2 * grid[..., -1:] / grid[..., -1].max())
        bridged = cv2.GaussianBlur(means, (7, 7), BRIDGING).reshape(means.shape)
        return np.asarray(measured * means + (1 - measured) * bridged)


def _solve(squares: Array, sums: Array, count: float, products: Array, totals: Array) -> tuple[Array, Array]:
    """Least-squares gain and veil, from sums over the three channels."""
    count *= 1 + VEIL_RELUCTANCE
    determinant = squares * count - sums * sums
    return (products * count - sums * totals) / determinant, (
        squares * totals - sums * products
    ) / determinant
