"""Hides from FFmpeg that a video is HDR, so that its colors can be converted here.

The FFmpeg in OpenCV 4.12 does not convert them. Later ones do, but take seconds over the first frame and
five times as long over the others. OpenCV has no setting for either, so the file is read through a stream
in which each statement of its colors says "unspecified". Nothing on disk changes.
"""

import io
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from calibration.wide_color import BT2020, HLG, PQ, ColorCoding, to_srgb
from companion.cameras.mp4 import boxes
from vision.arrays import Picture

INDEX_BYTES, START_BYTES = 8_000_000, 64_000
"""How much is searched for the video's description: of an MP4's index, or of another file's start."""

_UNSPECIFIED, _BT2020_SDR = 2, 14
_HIDDEN = (_UNSPECIFIED,) * 3
_PREFERRED_TRANSFER = b"\x4e\x01\x93\x01%c"
"""A message in HEVC that overrules the parameter set, which may then claim not to be HDR."""
_MATROSKA, _MATROSKA_TRANSFER = b"\x1a\x45\xdf\xa3", b"\x55\xba\x81%c"
_MATROSKA_PRIMARIES_AND_MATRIX = b"\x55\xbb\x81%c", b"\x55\xb1\x81%c"
_PARAMETER_SET = re.compile(
    rb"(?:(?:[\x21\xa1]\0\x01\0.|\0\0\x01)(?=\x42\x01)|(?:\xff\xe1\0.|\0\0\x01)(?=[\x27\x67]\x6e))(.{1,200})",
    re.DOTALL,
)
"""A sequence parameter set of HEVC or of 10-bit H.264, in an index or in a plain stream, and what follows."""
_FROM_BT601 = np.array([[1.0547, -0.0362, -0.0185], [0.0782, 0.8807, 0.0411], [-0.0059, -0.0304, 1.0363]])
"""On BGR. Told nothing, FFmpeg unmixes brightness and color by BT.601, where BT.2020 is right."""


@dataclass(frozen=True)
class Disguise:
    coding: ColorCoding
    """As it really is."""
    swaps: Mapping[bytes, bytes]
    """Each with another of the same length."""

    def true_colors(self, picture: Picture) -> Picture:
        return to_srgb(cv2.transform(picture, _FROM_BT601), self.coding, quickly=True)


def disguise_for(path: Path) -> Disguise | None:
    """None for a video that is not HDR."""
    index = ((start, min(size, INDEX_BYTES)) for kind, start, size in boxes(path) if kind == b"moov")
    start, size = next(index, (0, START_BYTES))
    with path.open("rb") as file:
        file.seek(start)
        header = file.read(size)
    for transfer in (HLG, PQ):
        if swaps := _container_swaps(header, transfer) | _codec_swaps(header, transfer):
            swaps |= _codec_swaps(header, _BT2020_SDR)
            swaps[_PREFERRED_TRANSFER % transfer] = _PREFERRED_TRANSFER % _UNSPECIFIED
            return Disguise(ColorCoding(BT2020, transfer), swaps)
    return None


def _container_swaps(header: bytes, transfer: int) -> dict[bytes, bytes]:
    """MP4, MOV and Matroska each have their own form."""
    forms = (b"colrnclx\0%c\0%c\0%c", b"colrnclc\0%c\0%c\0%c")
    swaps = {form % (BT2020, transfer, BT2020): form % _HIDDEN for form in forms}
    if header.startswith(_MATROSKA) and (at := header.find(_MATROSKA_TRANSFER % transfer)) > 0:
        # With its surroundings, this short statement cannot turn up in the pictures by chance.
        stated = header[at - 16 : at + 20]
        hidden = stated.replace(_MATROSKA_TRANSFER % transfer, _MATROSKA_TRANSFER % _UNSPECIFIED)
        for form in _MATROSKA_PRIMARIES_AND_MATRIX:
            hidden = hidden.replace(form % BT2020, form % _UNSPECIFIED)
        swaps[stated] = hidden
    return {old: new for old, new in swaps.items() if old in header}


def _codec_swaps(header: bytes, transfer: int) -> dict[bytes, bytes]:
    """Primaries, transfer and matrix follow a flag, and need not start at a byte."""
    stated, hidden = (f"1{a:08b}{b:08b}{c:08b}" for a, b, c in ((BT2020, transfer, BT2020), _HIDDEN))
    found = _PARAMETER_SET.search(header)
    bits = "".join(f"{byte:08b}" for byte in found[1]) if found else ""
    if not found or stated not in bits:
        return {}
    length = -(-(bits.index(stated) + len(stated)) // 8)
    return {found[1][:length]: int(bits.replace(stated, hidden, 1)[: 8 * length], 2).to_bytes(length)}


class DisguisedFile(io.BufferedReader):
    """Swaps are made wherever they occur, since a stream may repeat its description at every key frame."""

    def __init__(self, path: Path, swaps: Mapping[bytes, bytes]) -> None:
        super().__init__(io.FileIO(path))
        self._swaps, self._margin = swaps, max(map(len, swaps))

    def read(self, size: int | None = -1, /) -> bytes:
        """A margin is read on both sides, for a swap that is only partly within what was asked for."""
        assert size is not None and size >= 0
        start = self.tell()
        lead = start - self.seek(max(0, start - self._margin))
        data = super().read(lead + size + self._margin)
        for old, new in self._swaps.items():
            data = data.replace(old, new)
        data = data[lead : lead + size]
        self.seek(start + len(data))
        return data
