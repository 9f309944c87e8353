"""Decodes JPEG and PNG where there is no Pillow. Rotation is honored; color profiles are not."""

import struct
from collections.abc import Callable

import cv2
import numpy as np

from basics.errors import InputError
from basics.messages import msg
from vision.arrays import Picture

_REDUCED = {
    8: cv2.IMREAD_REDUCED_COLOR_8,
    4: cv2.IMREAD_REDUCED_COLOR_4,
    2: cv2.IMREAD_REDUCED_COLOR_2,
    1: cv2.IMREAD_COLOR,
}
_FRAME_MARKERS = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}


def _jpeg_size(data: bytes) -> tuple[int, int]:
    """Also refuses a file that is cut short, which OpenCV would pad with gray."""
    start = 2
    while data[start + 1] not in _FRAME_MARKERS:
        start += 1 if data[start + 1] == 0xFF else 2 + int.from_bytes(data[start + 2 : start + 4])
    data.index(b"\xff\xd9", data.index(b"\xff\xda", start))
    height, width = struct.unpack_from(">HH", data, start + 5)
    return width, height


def decode(
    data: bytes,
    suffix: str | None,
    name: object,
    longest_side: int | None,
    check: Callable[[tuple[int, int]], None],
) -> tuple[Picture, tuple[int, int]]:
    """The upright picture, and its size before any shrinking. `check` is given the size first."""
    if suffix not in (".jpg", ".png"):
        raise InputError(msg("{name}: only JPEG and PNG pictures can be read on this device.", name=name))
    width, height = _jpeg_size(data) if suffix == ".jpg" else struct.unpack_from(">II", data, 16)
    check((width, height))
    scale = min(1.0, longest_side / max(width, height)) if longest_side else 1.0
    flags = next(flags for factor, flags in _REDUCED.items() if factor * scale <= 1)
    picture = cv2.imdecode(np.frombuffer(data, np.uint8), flags)
    if picture is None:
        raise ValueError("OpenCV cannot decode it.")
    if (picture.shape[1] > picture.shape[0]) != (width > height):
        width, height = height, width
    if scale < 1:
        smaller = max(1, round(width * scale)), max(1, round(height * scale))
        picture = cv2.resize(picture, smaller, interpolation=cv2.INTER_AREA)
    return picture, (width, height)
