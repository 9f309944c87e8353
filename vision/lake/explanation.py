"""Why each lid was taken to be on or off, for the debug option."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array
from vision.lake.overview import Overview
from vision.observation import Evidence

PLAINLY_CLOSED = -6.0
"""Log odds of open under which an area is not worth a line."""

_MAGENTA = (255, 0, 255)


def explain(overview: Overview, priors: Array, ids: Sequence[int]) -> Evidence:
    cues = overview.evidence
    reasons = [
        f"area {number}: log odds of open {cues.total[n] + priors[n]:+.1f} = print {cues.print[n]:+.1f}, "
        f"glance {cues.glance[n]:+.1f}, prior {priors[n]:+.1f}; hand {overview.covered[n]:.0%}"
        for n, number in enumerate(ids)
        if cues.total[n] + priors[n] > PLAINLY_CLOSED
    ]
    hands = cv2.findContours(overview.hand, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]
    outlined = cv2.drawContours(overview.small.copy(), hands, -1, _MAGENTA)
    light = np.clip(128 * overview.light.gain + overview.light.veil, 0, 255).astype(np.uint8)
    pictures = {
        "hands": outlined,
        "light": cv2.resize(light, outlined.shape[1::-1]),
        "evenly lit": overview.evened,
    }
    return Evidence(tuple(reasons), pictures)
