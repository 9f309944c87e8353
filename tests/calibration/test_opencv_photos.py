"""Photos as a browser's Python reads them, with no Pillow."""

import io
import subprocess
import sys

import pytest
from PIL import Image

from basics.errors import InputError
from calibration import opencv_photos, photos
from calibration.photos import decode_photo, encode_jpeg, encode_png
from tests.calibration.samples import pillow
from tests.calibration.test_photos import UPRIGHT, difference, png_claiming


@pytest.fixture(autouse=True)
def without_pillow(monkeypatch):
    monkeypatch.setattr(photos, "_decoder", lambda: opencv_photos.decode)


@pytest.mark.parametrize("shrink", [1, 2, 3])
def test_a_sideways_jpeg_comes_out_upright_and_knows_its_full_size(shrink):
    exif, stored = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6
    pillow(UPRIGHT).transpose(Image.Transpose.ROTATE_90).save(stored, "JPEG", exif=exif, quality=95)
    photo = decode_photo(stored.getvalue(), "a.jpg", max(UPRIGHT.shape) // shrink)
    assert photo.size == UPRIGHT.shape[1::-1]
    assert max(photo.picture.shape) == max(UPRIGHT.shape) // shrink
    assert difference(photo.picture, photos.scaled_to(UPRIGHT, max(photo.picture.shape))) < 5


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (encode_jpeg(UPRIGHT)[:-40], "cut short"),
        (encode_png(UPRIGHT)[:-40], "cut short"),
        (png_claiming(20_000, 20_000), "too many pixels"),
        (b"RIFF....WEBP", "only JPEG and PNG"),
    ],
    ids=["jpeg", "png", "huge", "webp"],
)
def test_bad_pictures_are_named_with_the_cause(data, cause):
    with pytest.raises(InputError, match=f"a.jpg: .*{cause}"):
        decode_photo(data, "a.jpg")


def test_the_demo_plays_without_pillow_or_video_in_opencv():
    program = """
import sys, cv2
sys.modules["PIL"] = sys.modules["pi_heif"] = None
for name in [name for name in dir(cv2) if name.startswith(("CAP_", "Video", "videoio"))]:
    delattr(cv2, name)
from companion.cameras.footage import open_footage
from companion.household.demo import demo_footage_path
print(next(open_footage(demo_footage_path()).frames()).picture.shape)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "(720, 1280, 3)"
