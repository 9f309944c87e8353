"""How much one phone may send."""

import io
import threading
import time
from collections.abc import Callable

from PIL import Image

from basics.errors import InputError
from basics.files import MEGABYTE
from basics.messages import msg
from calibration.photos import decode_picture
from vision.arrays import Picture

MAX_PICTURE_BYTES = 8 * MEGABYTE
MAX_FILE_BYTES = 500 * MEGABYTE
"""A backup with many boxes."""
MAX_ACTION_BYTES = 2000
MAX_COMMAND_BYTES = 20_000
MAX_HEADER_BYTES = 16_000

MAX_PIXELS = 4096 * 4096
"""Above the largest video picture that a browser gives."""

MAX_REQUESTS = 256
"""At one time. A browser makes up to six, and a phone that is locked leaves them open for a few seconds."""

REQUESTS_PER_SECOND = 60
"""From one address. A page makes about 11, and a dozen more as it loads."""


class RateLimit:
    """Counts afresh each second, so it holds nothing for long."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._second = 0
        self._counts: dict[str, int] = {}
        self._lock = threading.Lock()

    def allows(self, address: str) -> bool:
        with self._lock:
            if (second := int(self._clock())) != self._second:
                self._second, self._counts = second, {}
            self._counts[address] = self._counts.get(address, 0) + 1
            return self._counts[address] <= REQUESTS_PER_SECOND


def decode_jpeg(data: bytes) -> Picture:
    """Looks at the size before any pixel is decoded."""
    try:
        width, height = Image.open(io.BytesIO(data), formats=["JPEG"]).size
    except (OSError, ValueError, Image.DecompressionBombError):
        raise InputError(msg("The picture is not a JPEG that can be read.")) from None
    if width * height > MAX_PIXELS:
        raise InputError(msg("The picture has too many pixels."))
    return decode_picture(data, msg("The picture"))
