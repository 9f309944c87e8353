import io
import struct

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import ExifTags, Image

from calibration import box_file
from calibration.location import without_location
from calibration.photos import decode_picture
from calibration.source import PhotoFile, Source, TokenPhoto
from tests.calibration.samples import patches, pillow, saved

XMP = b'<x exif:GPSLatitude="57,19.4N"><exif:GPSLongitude>4,26.5W</exif:GPSLongitude></x>'


def located(kind, order="<", **options):
    exif = Image.Exif()
    exif.endian = order
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {1: "N", 2: (57.0, 19.0, 12345.0)}
    return saved(pillow(patches()), kind, exif=exif.tobytes(), **options)


def position(data):
    return Image.open(io.BytesIO(data)).getexif().get_ifd(ExifTags.IFD.GPSInfo)


@pytest.mark.parametrize("order", "<>")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
def test_the_position_goes_and_the_upright_picture_stays(kind, order):
    data = located(kind, order)
    blanked = without_location(data)
    assert position(data)
    assert not position(blanked)
    assert struct.pack(f"{order}I", 12345) not in blanked
    assert np.array_equal(decode_picture(blanked, kind), decode_picture(data, kind))
    assert without_location(blanked) == blanked


def test_a_position_in_xmp_goes_too():
    blanked = without_location(saved(pillow(patches()), "WEBP", xmp=XMP))
    assert b"GPSLatitude" in blanked
    assert b"19.4N" not in blanked
    assert b"26.5W" not in blanked


def test_a_photo_with_no_position_is_unchanged():
    data = saved(pillow(patches()), "JPEG")
    assert without_location(data) == data


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.integers(8, 87), st.integers(0, 255))
def test_damaged_exif_never_costs_a_pixel(place, value):
    data = bytearray(located("JPEG"))
    data[data.index(b"II*") + place] = value
    assert np.array_equal(decode_picture(without_location(bytes(data)), ""), decode_picture(bytes(data), ""))


def test_a_box_file_holds_no_position(tmp_path):
    source = Source("Box", tokens=(TokenPhoto(PhotoFile(data=located("JPEG")), "coin"),))
    box_file.save_box(tmp_path / "a.box", source, None)
    assert not position(box_file.read_source(tmp_path / "a.box").tokens[0].photo.read())
