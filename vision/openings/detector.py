"""Finds tokens of any design in a close-up, down to slivers, with a small convolutional network.

`python -m tools.detector` trains it on rendered boxes with random art. It knows nothing of the owner's box
but the print that the photo of the empty lake shows.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array
from vision.network import STRIDE, answers
from vision.openings.closeup import STEP, TOKEN_RADIUS, Closeup, value_at
from vision.openings.edges import channel_mean, edge_directions, log_colors, slipped
from vision.openings.lakebed import BRIGHTNESS_AND_HUE, Lakebed
from vision.ranks import median

WEIGHTS = Path(__file__).with_suffix(".npz")
CELL = STRIDE * STEP
"""Pixels of a close-up for each of the network's answers."""
FAINT = 0.06
"""The logarithm of a contrast up to which the network gets it in proportion."""
SEEN, EXPECTED = slice(3, 6), slice(6, 9)
"""The `features` that hold print."""
UNLIKELY = -4.0
"""Log odds of a token under which a place is not listed."""

_TOKEN = (round(1.75 * TOKEN_RADIUS / STEP),) * 2


class Spot(NamedTuple):
    center: Array
    log_odds: float
    share: float
    """How much of the token shows."""
    printed: float
    """Up to 1: how much of what shows there is the lakebed's own print."""


@dataclass(frozen=True, eq=False)
class Detection:
    spots: tuple[Spot, ...]
    """The likeliest first."""
    tokens: Array
    below: Array
    """For each cell, the probability that it shows a token, and that it shows a token or the lakebed."""
    printed: Array
    """`Spot.printed` at every `STEP`th pixel."""


def prepared(closeup: Closeup, outline: Array, lakebed: Lakebed) -> tuple[Closeup, Array, Array]:
    """The `slipped` close-up, its `edge_directions` and its `features`, for training and for play alike."""
    logs = log_colors(closeup)
    edges = edge_directions(logs, closeup.depth)
    closeup = slipped(closeup, edges, outline)
    return closeup, edges, features(closeup, logs, edges, lakebed)


def features(closeup: Closeup, logs: Array, edges: Array, lakebed: Lakebed) -> Array:
    """At every `STEP`th pixel: colors (3), `Lakebed.compare` (7), `edge_directions` (2) and depth."""
    depth = closeup.depth[::STEP, ::STEP]
    colors = cv2.transform(logs[::STEP, ::STEP], BRIGHTNESS_AND_HUE)
    colors = np.arcsinh((colors - median(colors[depth > 0])) / FAINT) / 2
    layers = colors, *lakebed.compare(closeup, logs), edges[::STEP, ::STEP], np.tanh(2 * depth) + 1
    return np.dstack(layers).astype(np.float32)


def detect(seen: Array) -> Detection:
    """Takes the `features`."""
    outputs = answers(WEIGHTS, seen)
    odds, chances = outputs[..., 0], 0.5 + np.tanh(outputs[..., 3:] / 2) / 2
    peaks = (odds >= cv2.dilate(odds, np.ones((3, 3), np.uint8))) & (odds > UNLIKELY)
    spots, printed = [], _printed(seen)
    for y, x in sorted(np.argwhere(peaks).tolist(), key=lambda peak: -odds[*peak]):
        center = (outputs[y, x, 1:3] + (x, y) + 0.5) * CELL - STEP / 2
        spots.append(Spot(center, float(odds[y, x]), float(chances[y, x, 0]), value_at(printed, center)))
    return Detection(tuple(spots), chances[..., 1], chances[..., 2], printed)


def _printed(maps: Array) -> Array:
    """The Dice coefficient of the print that is seen and the one that is expected, over a token's size."""
    seen, expected = maps[..., SEEN], maps[..., EXPECTED]
    shared, energy = (
        cv2.boxFilter(channel_mean(it), -1, _TOKEN, normalize=False)
        for it in (seen * expected, seen**2 + expected**2)
    )
    return np.asarray(2 * shared / (energy + 1 / 3))
