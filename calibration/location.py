"""Blanks where a photo was taken, so that a box can be passed on without its owner's address.

The bytes are overwritten in place. No offset moves, so this serves every format and loses no quality.
"""

import re
import struct
import zlib
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import numpy as np

from basics.errors import InputError
from calibration.photos import decode_photo, suffix_of

_EXIF_START = re.compile(rb"II\*\0|MM\0\*")
_XMP_PLACE = re.compile(rb"""(?:GPS|Gps)(?:Dest)?(?:Lat|Long|Longt|Alt)itude(?:=["']|>)([^"'<]{1,40})""")
_GPS_DIRECTORY = 0x8825
_ENTRY_BYTES, _INLINE_BYTES = 12, 4
_BYTES_BY_TYPE = {3: 2, 4: 4, 5: 8, 8: 2, 9: 4, 10: 8, 11: 4, 12: 8}
"""Of one value of each EXIF type. The others take one byte."""
_MOST_STARTS, _MOST_ENTRIES, _LONGEST_VALUE = 32, 512, 1024
"""Far above a camera's. They bound the work on bytes that only look like EXIF."""
_PNG_SIGNATURE_BYTES = 8
_COMPARED_SIDE = 256

Span = tuple[int, int]


def without_location(data: bytes) -> bytes:
    """With its EXIF and XMP position blanked, unless they are so damaged that this would change a pixel."""
    blanked = bytearray(data)
    for match in _XMP_PLACE.finditer(data):
        blanked[match.start(1) : match.end(1)] = b" " * len(match[1])
    for match in islice(_EXIF_START.finditer(data), _MOST_STARTS):
        with suppress(struct.error):
            for start, end in _gps_spans(data, match.start()):
                blanked[start:end] = bytes(len(blanked[start:end]))
    if blanked == data:
        return data
    if suffix_of(data) == ".png":
        _mend_checksums(blanked, data)
    return bytes(blanked) if _same_pixels(data, bytes(blanked)) else data


def _gps_spans(data: bytes, base: int) -> Iterator[Span]:
    """The GPS directory of the EXIF block at `base`, and the values that lie outside it."""
    order = "<" if data[base : base + 2] == b"II" else ">"

    def entries(offset: int) -> list[tuple[int, ...]]:
        (count,) = struct.unpack_from(f"{order}H", data, base + offset)
        places = (base + offset + 2 + n * _ENTRY_BYTES for n in range(count if count <= _MOST_ENTRIES else 0))
        return [struct.unpack_from(f"{order}HHII", data, place) for place in places]

    (first,) = struct.unpack_from(f"{order}I", data, base + 4)
    directory = next((value for tag, _, _, value in entries(first) if tag == _GPS_DIRECTORY), None)
    if directory is None:
        return
    fields = entries(directory)
    yield base + directory, base + directory + 2 + len(fields) * _ENTRY_BYTES
    for _, kind, count, offset in fields:
        if _INLINE_BYTES < (size := count * _BYTES_BY_TYPE.get(kind, 1)) <= _LONGEST_VALUE:
            yield base + offset, base + offset + size


def _mend_checksums(png: bytearray, before: bytes) -> None:
    """A chunk is its length, its kind and content, and a checksum of those two."""
    start = _PNG_SIGNATURE_BYTES
    while (end := start + 8 + int.from_bytes(before[start : start + 4])) + 4 <= len(before):
        if png[start:end] != before[start:end]:
            png[end : end + 4] = zlib.crc32(png[start + 4 : end]).to_bytes(4)
        start = end + 4


def _same_pixels(first: bytes, second: bytes) -> bool:
    try:
        before, after = (decode_photo(data, "", _COMPARED_SIDE).picture for data in (first, second))
    except InputError:
        return False
    return np.array_equal(before, after)
