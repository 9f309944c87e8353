"""Outlines a lake that is nearly all of one color, where a patterned cloth drowns out its straight edges."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.geometry import blur, project, resizing
from vision.locating.quads import clockwise

WORKING_SIZE = 360
"""Pixels on the picture's long side. Lengths below are in these pixels."""
LIKEST = 0.1
"""Share of the picture, nearest to the lake's tint, that tells how this camera and light show it."""
TOLERANCES = (0.2, 0.4)
"""Log levels by which a pixel's tint may differ from that."""
NARROWEST = 15
"""Anything narrower is a stripe of the cloth, or a lid that lies beside the box."""
CORNER_SLACK = np.geomspace(0.005, 0.1, 12)
"""Shares of its length by which an outline is simplified until four corners are left."""


def tint_of(colors: Array) -> Array:
    """Color without its brightness, so that a shadow does not change it."""
    logs = np.log(colors + np.float32(12))
    return np.asarray(logs - logs.mean(-1, keepdims=True))


def find_patches(picture: Picture, tint: Array) -> Iterator[Array]:
    """(4, 2) clockwise corners of the largest patch of about this tint, once for each tolerance."""
    factor = WORKING_SIZE / max(picture.shape[:2])
    tints = tint_of(cv2.resize(picture, None, fx=factor, fy=factor, interpolation=cv2.INTER_AREA))
    unlike = np.linalg.norm(tints - tint, axis=-1)
    as_shown = np.median(tints[unlike <= np.quantile(unlike, LIKEST)], 0)
    unlike = blur(np.linalg.norm(tints - as_shown, axis=-1), 0.8)
    disc = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (NARROWEST, NARROWEST))
    for tolerance in TOLERANCES:
        outlines = _outlines((unlike < tolerance).view(np.uint8))
        solid = cv2.drawContours(np.zeros(unlike.shape, np.uint8), outlines, -1, (1,), cv2.FILLED)
        core = max(_outlines(cv2.erode(solid, disc)), key=cv2.contourArea, default=None)
        if core is None:
            continue
        # A square brush gives the corners back, which the disc wore away.
        grown = cv2.dilate(cv2.fillPoly(np.zeros_like(solid), [core], (1,)), np.ones_like(disc), iterations=2)
        hull = cv2.convexHull(max(_outlines(cv2.bitwise_and(grown, solid)), key=cv2.contourArea))
        shapes = (cv2.approxPolyDP(hull, slack * cv2.arcLength(hull, True), True) for slack in CORNER_SLACK)
        quad = next((shape for shape in shapes if len(shape) == 4), None)
        if quad is not None:
            yield clockwise(project(resizing(1 / factor), quad[:, 0]))


def _outlines(mask: Array) -> list[Array]:
    return list(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])
