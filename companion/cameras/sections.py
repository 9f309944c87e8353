"""Finds where a video's picture changes size, as it does when the phone is turned while filming.

OpenCV keeps to the first size that it meets, and does not tell. So the file's packets are watched beside the
decoder, and from a change on, each section is copied to a file of its own, which OpenCV opens afresh.
"""

import itertools
import re
import struct
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2

_SIZE_FIELDS = {
    "h264": ("h264", rb"\0\0\x01[\x27\x47\x67](.{12})"),
    "hevc": ("hevc", rb"\0\0\x01\x42\x01(.{28})"),
    "VP80": ("ivf", rb"^...\x9d\x01\x2a(....)"),
    "VP90": ("ivf", rb"^.\x49\x83\x42(.....)"),
    "MJPG": ("ivf", rb"\xff[\xc0\xc2]\0\x11\x08(....)"),
}
"""By OpenCV's name of a codec: the simplest file for it, and where a key frame holds the size."""
_HEVC_SETTINGS = re.compile(rb"(?:\0\0\0\x01[\x40\x42\x44]\x01(?:(?!\0\0[\0\x01]).)*){3}", re.DOTALL)
"""The three parameter sets that precede a key frame."""
_HEADER_BYTES = 4096
_ROUNDING_S = 0.001


class Sections:
    def __init__(self, packets: cv2.VideoCapture) -> None:
        """`packets` is the file opened for reading without decoding."""
        self._packets = packets
        self._codec = (
            int(packets.get(cv2.CAP_PROP_FOURCC)).to_bytes(4, "little", signed=True).decode("latin-1")
        )
        self._form, pattern = _SIZE_FIELDS.get(self._codec, ("", b""))
        self._pattern, self._size = re.compile(pattern, re.DOTALL), list[bytes]()
        self._time_s, self._changed, self._first_settings = 0.0, False, b""
        self._more = bool(self._form) and self._advance()

    def changed_by(self, time_s: float) -> bool:
        """Whether the frame at this time lies beyond the first section."""
        while self._more and not self._changed and self._time_s <= time_s:
            self._more = self._advance()
        return self._changed and self._time_s <= time_s + _ROUNDING_S

    def later_ones(self) -> Iterator[tuple[Path, list[float]]]:
        """Each as a file that lasts until the next is asked for, with the times of its frames."""
        with TemporaryDirectory() as scratch:
            while self._more and self._changed:
                path = Path(scratch, f"section.{self._form}")
                yield path, sorted(self._copy_section(path))

    def _copy_section(self, path: Path) -> Iterator[float]:
        """Packets are simply strung together, or in IVF each follows its length and its number."""
        self._changed, is_ivf = False, self._form == "ivf"
        with path.open("wb") as file:
            file.write(struct.pack("<4sHH4s4xII8x", b"DKIF", 0, 32, self._codec.encode(), 30, 1) * is_ivf)
            for number in itertools.count():
                packet = self._packet()
                file.write(struct.pack("<Iq", len(packet), number) * is_ivf + packet)
                yield self._time_s
                self._more = self._advance()
                if self._changed or not self._more:
                    return

    def _packet(self) -> bytes:
        """FFmpeg adds the file's first HEVC settings to each key frame, even to one that brings its own."""
        found, array = self._packets.retrieve()
        packet = array.tobytes() if found else b""
        settings = _HEVC_SETTINGS.findall(packet[:_HEADER_BYTES]) if self._codec == "hevc" else []
        self._first_settings = self._first_settings or b"".join(settings[:1])
        return packet.replace(self._first_settings, b"", 1) if len(settings) > 1 else packet

    def _advance(self) -> bool:
        if not self._packets.grab():
            return False
        self._time_s = self._packets.get(cv2.CAP_PROP_POS_MSEC) / 1000
        is_key = self._packets.get(cv2.CAP_PROP_LRF_HAS_KEY_FRAME)
        if is_key and (size := self._pattern.findall(self._packet()[:_HEADER_BYTES])[-1:]):
            self._changed, self._size = self._size not in ([], size), size
        return True
