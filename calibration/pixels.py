"""A photo's picture and nothing else, so that a file can be passed on without its owner's address."""

import re

from calibration.photos import decode_picture, encode_jpeg, encode_png, suffix_of

_LOSSLESS = (".png", ".tif", ".bmp")
_PNG_PICTURE = (b"IHDR", b"PLTE", b"IDAT", b"IEND")
_JPEG_PICTURE = b"\xc0\xc1\xc2\xc4\xda\xdb\xdd"
"""The markers of a frame, its tables and its scans."""
_JFIF = b"\xff\xe0\x00\x10JFIF\x00"
"""A header with no thumbnail."""
_SCAN, _END = b"\xff\xda", b"\xff\xd9"
_SCAN_END = re.compile(rb"\xff[^\x00\xd0-\xd7]|\Z")


def only_pixels(data: bytes, name: object) -> bytes:
    """Decodes the picture, upright and in sRGB, and encodes it anew. Raises InputError if it cannot be read.

    A file that holds nothing else is given back as it is, so a photo is never compressed a second time.
    """
    suffix = suffix_of(data)
    if (suffix == ".jpg" and _is_bare_jpeg(data)) or (suffix == ".png" and _is_bare_png(data)):
        return data
    return (encode_png if suffix in _LOSSLESS else encode_jpeg)(decode_picture(data, name))


def _is_bare_jpeg(data: bytes) -> bool:
    at = 2
    while at + 4 < len(data) and data[at] == 0xFF:
        if data[at + 1] not in _JPEG_PICTURE and not data.startswith(_JFIF, at):
            break
        is_scan = data.startswith(_SCAN, at)
        at += 2 + int.from_bytes(data[at + 2 : at + 4])
        if is_scan and (end := _SCAN_END.search(data, at)):
            at = end.start()
    return at == len(data) - len(_END) and data.endswith(_END)


def _is_bare_png(data: bytes) -> bool:
    """A chunk is its length, its kind, its content and a checksum."""
    at, kind = 8, b""
    while kind != b"IEND" and (kind := data[at + 4 : at + 8]) in _PNG_PICTURE:
        at += 12 + int.from_bytes(data[at : at + 4])
    return kind == b"IEND" and at == len(data)
