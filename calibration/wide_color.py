"""HDR and wide-gamut pictures as ordinary sRGB. Photos and video name their colors alike, by ITU-T H.273."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Picture

BT2020, DISPLAY_P3 = 9, 12
"""Codes of primaries."""
PQ, HLG = 16, 18
"""Codes of transfer functions."""

_TO_SRGB = {
    BT2020: ((1.6605, -0.5876, -0.0728), (-0.1246, 1.1329, -0.0083), (-0.0182, -0.1006, 1.1187)),
    DISPLAY_P3: ((1.2249, -0.2249, 0.0), (-0.0421, 1.0421, 0.0), (-0.0196, -0.0786, 1.0983)),
}
"""On linear red, green and blue."""
_WHITE = {PQ: 203 / 10_000, HLG: 0.265}
"""White paper on each scale of light, by ITU-R BT.2408."""
_SHOULDER = 0.8
"""Light above this share of white paper is eased toward white, so that pale print is not clipped."""
_BAND_ROWS = 16
"""Worked on at a time, so that the floating-point copies stay in the processor's cache."""
_SRGB = 13
_LEVELS = np.linspace(0, 1, 256)


@dataclass(frozen=True)
class ColorCoding:
    primaries: int
    transfer: int

    @property
    def is_wide(self) -> bool:
        return self.primaries in _TO_SRGB or self.transfer in _WHITE


def _light(transfer: int) -> Array:
    """For each 8-bit level, with white paper near 1."""
    if transfer == PQ:
        root = _LEVELS ** (1 / 78.84375)
        light = (np.maximum(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root)) ** (1 / 0.1593017578125)
    elif transfer == HLG:
        upper = (np.exp((_LEVELS - 0.55991073) / 0.17883277) + 0.28466892) / 12
        light = np.where(_LEVELS <= 0.5, _LEVELS**2 / 3, upper)
    else:
        light = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)
        return np.asarray(light)
    light /= _WHITE[transfer]
    eased = _SHOULDER + (1 - _SHOULDER) * np.tanh((light - _SHOULDER) / (1 - _SHOULDER))
    return np.where(light > _SHOULDER, eased, light)


def _squared_srgb(transfer: int) -> Array:
    return np.interp(_light(transfer), _light(_SRGB), _LEVELS) ** 2


_FROM_ROOT = np.rint(255 * np.interp(_LEVELS**2, _light(_SRGB), _LEVELS)).astype(np.uint8)
"""sRGB levels, by the square root of the light. A square root is far quicker than any other power."""


def to_srgb(picture: Picture, coding: ColorCoding, *, quickly: bool = False) -> Picture:
    """Done `quickly`, colors are mixed in squared sRGB and not in light, so vivid ones are a little off."""
    if not coding.is_wide:
        return picture
    matrix = np.array(_TO_SRGB.get(coding.primaries, np.eye(3)))[::-1, ::-1].copy()
    table = (_squared_srgb if quickly else _light)(coding.transfer).astype(np.float32)
    roots = np.empty(picture.shape, np.uint8)
    for top in range(0, len(picture), _BAND_ROWS):
        mixed = cv2.transform(cv2.LUT(picture[top : top + _BAND_ROWS], table), matrix)
        cv2.threshold(mixed, 0, 0, cv2.THRESH_TOZERO, mixed)
        cv2.convertScaleAbs(cv2.sqrt(mixed, mixed), roots[top : top + _BAND_ROWS], 255)
    return roots if quickly else cv2.LUT(roots, _FROM_ROOT)
