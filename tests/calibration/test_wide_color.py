import struct
import zlib

import cv2
import numpy as np
import pytest

from calibration.photos import decode_picture, read_picture
from calibration.wide_color import HLG, PQ
from tests.calibration.hdr import PATCHES, as_hdr
from tests.calibration.test_photos import FIXTURES


def error(picture):
    return np.abs(picture.astype(int) - PATCHES)[16::32, 16::32].max()


@pytest.mark.parametrize("name", ["hlg.heic", "pq.heic", "pq.avif"])
def test_an_hdr_photo_shows_the_ordinary_colors(name):
    assert error(read_picture(FIXTURES / name)) < 12


@pytest.mark.parametrize(("transfer", "code"), [("arib-std-b67", HLG), ("smpte2084", PQ)])
def test_so_does_an_hdr_png(transfer, code):
    png, chunk = (
        cv2.imencode(".png", as_hdr(PATCHES, transfer))[1].tobytes(),
        b"cICP" + bytes([9, code, 0, 1]),
    )
    stated = png[:33] + struct.pack(">I8sI", 4, chunk, zlib.crc32(chunk)) + png[33:]
    assert error(decode_picture(stated, "a.png")) < 12
    assert error(decode_picture(png, "a.png")) > 40
