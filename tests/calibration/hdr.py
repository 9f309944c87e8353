"""Ordinary colors coded as HDR, by the formulas of ITU-R BT.2100 with white paper as in BT.2408."""

import numpy as np

_COLORS = [[(181, 64, 129), (44, 44, 214), (31, 203, 245)], [(225, 225, 225), (200, 140, 60), (50, 50, 50)]]
PATCHES = np.array(_COLORS, np.uint8).repeat(32, 0).repeat(32, 1)
_TO_BT2020 = np.array([[0.6274, 0.3293, 0.0433], [0.0691, 0.9195, 0.0114], [0.0164, 0.0880, 0.8956]])


def as_hdr(picture, transfer):
    """16-bit BGR. `transfer` is FFmpeg's name for PQ or HLG."""
    light = (((picture[..., ::-1] / 255 + 0.055) / 1.055) ** 2.4 @ _TO_BT2020.T)[..., ::-1]
    if transfer == "smpte2084":
        power = (light * 0.0203) ** (2610 / 16384)
        signal = ((3424 / 4096 + 2413 / 128 * power) / (1 + 2392 / 128 * power)) ** (2523 / 32)
    else:
        light = light * 0.265
        upper = 0.17883277 * np.log(np.maximum(12 * light - 0.28466892, 1e-6)) + 0.55991073
        signal = np.where(light <= 1 / 12, np.sqrt(3 * light), upper)
    return np.rint(signal * 0xFFFF).astype("<u2")
