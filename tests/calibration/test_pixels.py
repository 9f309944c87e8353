import io
import zlib

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, PngImagePlugin

from basics.errors import InputError
from calibration import box_file, opencv_photos, photos
from calibration.photos import decode_picture, encode_jpeg, encode_png
from calibration.pixels import only_pixels
from calibration.source import PhotoFile, Source, TokenPhoto
from companion.household import shelf
from companion.household.problem_report import write_report
from companion.library.backup import back_up
from companion.library.library import Library
from companion.library.restore import restore
from tests.calibration.samples import members_of, patches, pillow, saved, tiny_box, tiny_source, write_zip

PLACE = b"Drumnadrochit 57.33N 4.48W"
PICTURE = patches(0, 256, 192)


def segment(marker, content):
    jpeg = encode_jpeg(PICTURE)
    return jpeg[:2] + bytes([0xFF, marker]) + (len(content) + 2).to_bytes(2) + content + jpeg[2:]


def with_exif(kind):
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSAreaInformation: PLACE}
    return saved(pillow(PICTURE), kind, exif=exif.tobytes())


def with_text(key, text, packed):
    chunks = PngImagePlugin.PngInfo()
    chunks.add_text(key, text, packed)
    return saved(pillow(PICTURE), "PNG", pnginfo=chunks)


LOCATED = {
    "JPEG": with_exif("JPEG"),
    "JPEG with IPTC": segment(0xED, b"Photoshop 3.0\0" + PLACE),
    "JPEG with a comment": segment(0xFE, PLACE),
    "JPEG with an unknown segment": segment(0xEB, zlib.compress(PLACE)),
    "JPEG motion photo": encode_jpeg(PICTURE) + b"\0\0\0\x18ftypmp42" + PLACE + b"\xff\xd9",
    "PNG": with_exif("PNG"),
    "PNG with EXIF as text": with_text("Raw profile type exif", f"\nexif\n26\n{PLACE.hex()}", False),
    "PNG with compressed XMP": with_text("XML:com.adobe.xmp", PLACE.decode(), True),
    "PNG with a trailer": encode_png(PICTURE) + PLACE,
    "WEBP": with_exif("WEBP"),
    "TIFF": with_exif("TIFF"),
}
IN_BROWSER = [kind for kind in LOCATED if kind.startswith(("JPEG", "PNG"))]


def check_bare(bare, original):
    image = Image.open(io.BytesIO(bare))
    image.load()
    assert all(key.startswith("jfif") for key in image.info) and not image.getexif()
    assert not any(form in bare for form in (PLACE, PLACE.hex().encode(), zlib.compress(PLACE)))
    before, after = (decode_picture(data, "").astype(int) for data in (original, bare))
    assert np.abs(before - after).mean() < (1.5 if image.format == "JPEG" else 1e-9)
    assert only_pixels(bare, "") == bare


@pytest.mark.parametrize("kind", LOCATED)
def test_only_the_upright_picture_stays_and_it_is_compressed_once(kind):
    check_bare(only_pixels(LOCATED[kind], kind), LOCATED[kind])


@pytest.mark.parametrize("kind", IN_BROWSER)
def test_a_browser_needs_no_pillow_for_it(kind, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(photos, "_decoder", lambda: opencv_photos.decode)
        bare = only_pixels(LOCATED[kind], kind)
    check_bare(bare, LOCATED[kind])


def test_a_photo_that_is_only_pixels_is_unchanged():
    for data in (saved(pillow(PICTURE), "JPEG", progressive=True), encode_png(PICTURE)):
        assert only_pixels(data, "") == data


@given(st.sampled_from(IN_BROWSER), st.integers(0, 700), st.binary(max_size=2))
def test_a_damaged_photo_is_refused_or_cleaned(kind, at, junk):
    data = LOCATED[kind]
    try:
        assert PLACE not in only_pixels(data[:at] + junk + data[at + 1 :], "photo")
    except InputError as error:
        assert str(error).startswith("photo: ")


def test_a_new_box_holds_only_pixels(tmp_path):
    source = Source("Box", tokens=(TokenPhoto(PhotoFile(data=LOCATED["JPEG"]), "coin"),))
    box_file.save_box(tmp_path / "a.box", source, None)
    check_bare(box_file.read_source(tmp_path / "a.box").tokens[0].photo.read(), LOCATED["JPEG"])


def leaves(data):
    """The files in a zip, and in the zips within it."""
    if not data.startswith(b"PK"):
        return [data]
    return [leaf for member in members_of(io.BytesIO(data)).values() for leaf in leaves(member)]


def test_nothing_that_was_stored_earlier_leaves_with_a_place_and_no_export_degrades_it(tmp_path):
    box_file.save_box(path := shelf.new_path(), tiny_source(), tiny_box())
    members = members_of(path)
    names = [name for name in members if name.endswith(".jpg")]
    write_zip(path, members | dict(zip(names, LOCATED.values(), strict=False)))
    for other in (shelf.draft_of(path), shelf.folder_of_tests(path) / "0123456789ab.jpg"):
        other.parent.mkdir(parents=True)
        other.write_bytes(path.read_bytes() if other.suffix == ".box" else LOCATED["JPEG"])
    files = [tmp_path / name for name in ("out.box", "backup.zip", "report.zip")]
    assert shelf.export_box(path, files[0]) == back_up(Library(), files[1]) == []
    write_report(files[2], path, ["red"], [], [])
    for file in files:
        pictures = [data for data in leaves(file.read_bytes()) if photos.suffix_of(data)]
        assert len(pictures) > len(names) and all(only_pixels(data, "") == data for data in pictures)
        assert not any(PLACE in data for data in leaves(file.read_bytes()))
    assert box_file.read_stored(files[0])[1]
    shelf.export_box(files[0], tmp_path / "again.box")
    assert (tmp_path / "again.box").read_bytes() == files[0].read_bytes()
    restore(Library(), files[1])
    assert len(shelf.own_boxes()) == 1
