"""Photos as people save them in; upright 8-bit sRGB pictures out. The content decides the format."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from basics.errors import InputError
from basics.files import MEGABYTE, check_size, read_bytes
from basics.messages import msg
from vision.arrays import Array, Picture
from vision.box import FACE_SIZE

MAX_PHOTO_BYTES = 400 * MEGABYTE
"""Above 48 megapixels of uncompressed 16-bit color."""
MAX_PIXELS = 120_000_000
"""Above a phone's 108-megapixel mode."""
MAX_SIDE = 32_000
"""Pixels. OpenCV's warps stop at 32,767."""
PHOTO_SUFFIXES = frozenset(
    {".avif", ".bmp", ".heic", ".heif", ".hif", ".jfif", ".jpe", ".jpeg", ".jpg", ".png", ".tif", ".tiff"}
    | {".webp"}
)

_SIGNATURES = {
    ".jpg": rb"\xff\xd8\xff",
    ".png": rb"\x89PNG",
    ".webp": rb"RIFF....WEBP",
    ".avif": rb"....ftypavif",
    ".heic": rb"....ftyp(hei.|hev.|mif1|msf1)",
    ".tif": rb"II\*\0|MM\0\*",
    ".bmp": rb"BM....\0\0\0\0",
}
_LEAST_SIDE = 8
"""Pixels. A mere strip of a picture, once scaled, still has a middle and a border."""


@dataclass(frozen=True, eq=False)
class Photo:
    """A picture that may have been shrunk, and the upright (width, height) that it had before."""

    picture: Picture
    size: tuple[int, int]

    @property
    def to_original(self) -> Array:
        """(3, 3): from pixels of `picture` to pixels of the original."""
        across, down = self.size[0] / self.picture.shape[1], self.size[1] / self.picture.shape[0]
        return np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2], [0, 0, 1]])


def suffix_of(data: bytes) -> str | None:
    """The usual file ending for a photo that starts with these 12 or more bytes."""
    return next((suffix for suffix, start in _SIGNATURES.items() if re.match(start, data, re.DOTALL)), None)


def decode_photo(
    data: bytes, name: object, longest_side: int | None = None, max_pixels: int = MAX_PIXELS
) -> Photo:
    """Shrinks to `longest_side` if the photo is larger; a JPEG is then never held at full size."""
    if not data:
        raise InputError(msg("{name}: is empty.", name=name))
    check_size(name, len(data), MAX_PHOTO_BYTES)

    def check(size: tuple[int, int]) -> None:
        if size[0] * size[1] > max_pixels or max(size) > MAX_SIDE:
            words = msg(
                "{name}: has too many pixels. The limit is {most} megapixels and {side} pixels a side."
            )
            raise InputError(words.fill(name=name, most=f"{max_pixels / 1e6:g}", side=f"{MAX_SIDE:,}"))

    try:
        return Photo(*_decoder()(data, suffix_of(data), name, longest_side, check))
    except InputError:
        raise
    except MemoryError:
        words = msg("{name}: is too large for this device's memory. Save a smaller copy.", name=name)
        raise InputError(words) from None
    except Exception as error:  # Each decoder has its own errors for damaged data.
        words = msg("{name}: is cut short or damaged. Copy it again, or take it again.", name=name)
        raise InputError(words) from error


@cache
def _decoder() -> Callable[..., tuple[Picture, tuple[int, int]]]:
    """A browser has no Pillow."""
    try:
        from calibration.pillow_photos import decode
    except ImportError:
        from calibration.opencv_photos import decode
    return decode


def decode_picture(data: bytes, name: object) -> Picture:
    return decode_photo(data, name).picture


def decode_face(data: bytes, name: object) -> Picture:
    """A token's face as it is stored in a box or a problem report."""
    face = decode_photo(data, name, max_pixels=FACE_SIZE**2).picture
    if face.shape[:2] != (FACE_SIZE, FACE_SIZE):
        raise InputError(
            msg("{name}: is not a token's face of {side} by {side} pixels.", name=name, side=FACE_SIZE)
        )
    return face


def read_photo(path: Path, longest_side: int | None = None) -> Photo:
    return decode_photo(read_bytes(path, MAX_PHOTO_BYTES), path, longest_side)


def read_picture(path: Path) -> Picture:
    return read_photo(path).picture


def scaled_to(picture: Picture, longest_side: int) -> Picture:
    factor = longest_side / max(picture.shape[:2])
    width, height = (max(_LEAST_SIDE, round(side * factor)) for side in picture.shape[1::-1])
    return cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)


def encode_jpeg(picture: Picture, quality: int = 95) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def encode_png(picture: Picture) -> bytes:
    """The Paeth filter makes a photo an eighth smaller than OpenCV's default does, in about the same time."""
    return cv2.imencode(".png", picture, [cv2.IMWRITE_PNG_FILTER, cv2.IMWRITE_PNG_FILTER_PAETH])[1].tobytes()
