import struct
import zlib
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms

from basics.errors import InputError
from calibration.photos import decode_photo, decode_picture, read_picture
from tests.calibration.samples import patches, pillow, saved
from vision.geometry import project_point

UPRIGHT = patches()
IMAGE = pillow(UPRIGHT)
DEEP = UPRIGHT.astype(np.uint16) * 257
pytestmark = pytest.mark.filterwarnings("ignore:::PIL.Image", "ignore:::PIL.JpegImagePlugin")
FIXTURES = Path(__file__).parents[1] / "fixtures"
AS_STORED = {
    1: UPRIGHT,
    2: UPRIGHT[:, ::-1],
    3: UPRIGHT[::-1, ::-1],
    4: UPRIGHT[::-1],
    5: UPRIGHT.swapaxes(0, 1),
    6: np.rot90(UPRIGHT),
    7: UPRIGHT[::-1, ::-1].swapaxes(0, 1),
    8: np.rot90(UPRIGHT, -1),
}
FORMS = {
    "progressive": saved(IMAGE, "JPEG", progressive=True, quality=95),
    "cmyk": saved(IMAGE.convert("CMYK"), "JPEG", quality=95),
    "two pictures": saved(IMAGE, "MPO", save_all=True, append_images=[pillow(patches(1))], quality=95),
    "alpha": saved(IMAGE.convert("RGBA"), "PNG"),
    "palette": saved(IMAGE.quantize(), "PNG"),
    "webp": saved(IMAGE, "WEBP", quality=95),
    "bmp": saved(IMAGE, "BMP"),
    "16-bit png": cv2.imencode(".png", DEEP)[1].tobytes(),
    "16-bit tiff": cv2.imencode(".tif", DEEP)[1].tobytes(),
    "damaged profile": saved(IMAGE, "PNG", icc_profile=b"nonsense"),
    "damaged exif": saved(IMAGE, "JPEG", exif=b"Exif\0\0nonsense", quality=95),
}


def difference(first, second):
    assert first.shape == second.shape
    return np.abs(first.astype(int) - second).mean()


@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_same_picture(form):
    assert difference(decode_picture(FORMS[form], form), UPRIGHT) < 4


def test_heic_that_is_stored_sideways():
    assert difference(read_picture(FIXTURES / "sideways.heic"), UPRIGHT) < 4


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize("orientation", AS_STORED)
def test_every_orientation_comes_out_upright(kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = saved(pillow(AS_STORED[orientation]), kind, exif=exif)
    assert difference(decode_picture(data, kind), UPRIGHT) < 6
    half = decode_photo(data, kind, longest_side=32)
    assert half.size == (64, 48)
    assert difference(half.picture, UPRIGHT[::2, ::2]) < 10


def test_sixteen_bit_gray_keeps_its_levels():
    gray = decode_picture(cv2.imencode(".png", DEEP[..., 0])[1].tobytes(), "gray")
    assert np.array_equal(gray[..., 1], UPRIGHT[..., 0])


def test_see_through_pixels_are_white():
    assert decode_picture(saved(Image.new("RGBA", (4, 4)), "PNG"), "clear").min() == 255


def test_a_color_profile_is_applied():
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    red_for_blue = srgb.replace(b"rXYZ", b"____").replace(b"bXYZ", b"rXYZ").replace(b"____", b"bXYZ")
    data = saved(pillow(UPRIGHT[..., ::-1]), "PNG", icc_profile=red_for_blue)
    assert difference(decode_picture(data, "profiled"), UPRIGHT) < 1


def test_points_in_a_shrunk_photo_lead_back_to_48_megapixels():
    image = Image.new("L", (8000, 6000))
    image.paste(255, (6000, 1000, 6101, 1101))
    photo = decode_photo(saved(image, "JPEG"), "large", longest_side=900)
    moments = cv2.moments(photo.picture[..., 0])
    center = moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]
    assert photo.picture.shape == (675, 900, 3)
    assert project_point(photo.to_original, center) == pytest.approx((6050, 1050), abs=1)


def test_the_content_decides_not_the_name(tmp_path):
    path = tmp_path / "湖 の 写真.JPG"
    path.write_bytes(FORMS["alpha"])
    assert np.array_equal(read_picture(path), UPRIGHT)


def png_claiming(width, height):
    header = b"IHDR" + struct.pack(">II", width, height) + FORMS["alpha"][24:29]
    return FORMS["alpha"][:12] + header + struct.pack(">I", zlib.crc32(header)) + FORMS["alpha"][33:]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "is empty"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n", "is not a picture"),
        (FORMS["cmyk"][:-60], "cut short"),
        (saved(IMAGE, "JPEG")[:-60], "cut short"),
        (FORMS["cmyk"][:30], "cut short"),
        (FORMS["alpha"][:-40], "cut short"),
        (png_claiming(11_000, 11_000), "too many pixels"),
        (png_claiming(90_000, 90_000), "too many pixels"),
        (png_claiming(40_000, 1), "too many pixels"),
    ],
    ids=range(9),
)
def test_bad_pictures_are_named_with_the_cause(data, cause):
    with pytest.raises(InputError, match=rf"^a\.jpg: .*{cause}"):
        decode_picture(data, "a.jpg")


@given(st.sampled_from(list(FORMS)), st.integers(0, 400), st.binary(min_size=1, max_size=4))
def test_damage_gives_a_picture_or_a_message(form, place, junk):
    data = FORMS[form][:place] + junk + FORMS[form][place + len(junk) :]
    try:
        picture = decode_photo(data, "a.jpg", max_pixels=1_000_000).picture
    except InputError as error:
        assert str(error).startswith("a.jpg: ")
    else:
        assert (picture.dtype, picture.shape[2]) == (np.uint8, 3)
