"""Lays pictures side by side under their captions."""

from collections.abc import Mapping

import cv2
import numpy as np

from vision.arrays import Array, Picture

HEIGHT, CAPTION = 384, 26
"""Pixels: of each picture, and of the strip above it."""


def sheet(pictures: Mapping[str, Picture]) -> Picture:
    panels = []
    for caption, picture in pictures.items():
        size = max(1, round(HEIGHT * picture.shape[1] / picture.shape[0])), HEIGHT
        panel = np.pad(
            cv2.resize(picture, size, interpolation=cv2.INTER_CUBIC), ((CAPTION, 0), (0, 4), (0, 0))
        )
        cv2.putText(
            panel, caption, (4, CAPTION - 8), cv2.FONT_HERSHEY_SIMPLEX, 0.55, (255,) * 3, 1, cv2.LINE_AA
        )
        panels.append(panel)
    return np.hstack(panels)


def heat(values: Array) -> Picture:
    """A map of values from 0 to 1, from black to yellow."""
    return np.asarray(cv2.applyColorMap(np.clip(255 * values, 0, 255).astype(np.uint8), cv2.COLORMAP_INFERNO))
