"""Decodes every kind of photo, with its rotation and its color profile."""

import io
import math
import re
import warnings
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from typing import Any

import cv2
import numpy as np
from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from basics.errors import InputError
from basics.messages import msg
from calibration.wide_color import ColorCoding, to_srgb
from vision.arrays import Picture

_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "AVIF", "HEIF")
"""Pillow knows many more, some of which start other programs."""
_SEE_THROUGH = 16
"""Alpha, of 255, below which a pixel's stored color means nothing."""
_SIDEWAYS = (5, 6, 7, 8)
"""EXIF orientations that swap width and height."""
_STATED_CODING = {"AVIF": rb"colr(?:nclx\0(.)\0(.)|prof|rICC)", "PNG": rb"\0\0\0\x04cICP(.)(.)|IDAT"}
"""Pillow does not pass these on. The first match counts: later ones describe a gain map or are chance."""

Image.MAX_IMAGE_PIXELS = None  # Our own limit is checked before any pixel is decoded.
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.")  # Remarks on odd metadata.


def _open(data: bytes, suffix: str | None, name: object) -> Image.Image:
    """Reads only the header, so an outsize picture costs nothing."""
    if suffix == ".heic":
        _enable_heic(name)
    elif suffix not in (".jpg", ".png"):
        Image.init()  # Loads every plug-in, which the two common formats do not need.
    Image.preinit()
    try:
        return Image.open(io.BytesIO(data), formats=[kind for kind in _FORMATS if kind in Image.OPEN])
    except UnidentifiedImageError:
        words = msg("{name}: is not a picture. Use a JPEG, HEIC, PNG, WebP or TIFF file.", name=name)
        raise InputError(words) from None


def _enable_heic(name: object) -> None:
    try:
        import pi_heif
    except ImportError:
        words = msg("{name}: HEIC cannot be read on this device. Save the photo as JPEG.", name=name)
        raise InputError(words) from None
    pi_heif.register_heif_opener()


def _orientation(image: Image.Image) -> int:
    """Damaged metadata is no reason to refuse good pixels."""
    with suppress(Exception):
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    return 1


def _upright(image: Image.Image, orientation: int) -> Image.Image:
    """The rest of the metadata is dropped first, as Pillow would write it anew and trip over any damage."""
    bare = image.copy()
    bare.info = {}
    bare.getexif()[ExifTags.Base.Orientation] = orientation
    ImageOps.exif_transpose(bare, in_place=True)
    return bare


def _coding(image: Image.Image, data: bytes) -> ColorCoding:
    if stated := image.info.get("nclx_profile"):
        return ColorCoding(stated["color_primaries"], stated["transfer_characteristics"])
    pattern = _STATED_CODING.get(image.format or "")
    found = re.search(pattern, data, re.DOTALL) if pattern else None
    return ColorCoding(ord(found[1]), ord(found[2])) if found and found[1] else ColorCoding(0, 0)


def _eight_bit(image: Image.Image) -> Image.Image:
    """RGB, gray or CMYK without alpha. Pillow itself would clip 16-bit gray to white."""
    if image.mode.startswith("I"):
        return Image.fromarray((np.clip(np.asarray(image), 0, 0xFFFF) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        colors = np.array(image.convert("RGBA"))
        colors[colors[..., 3] < _SEE_THROUGH] = 255
        return Image.fromarray(colors).convert("RGB")
    return image if image.mode in ("RGB", "L", "CMYK") else image.convert("RGB")


@lru_cache(maxsize=4)
def _color_transform(profile: bytes, mode: str) -> Any:
    """None where the profile is damaged, or where Pillow was built without color management."""
    try:
        from PIL import ImageCms

        source = ImageCms.ImageCmsProfile(io.BytesIO(profile))
        return ImageCms.buildTransform(source, ImageCms.createProfile("sRGB"), mode, "RGB")
    except Exception:
        return None


def _srgb(image: Image.Image, profile: object) -> Image.Image:
    transform = _color_transform(profile, image.mode) if isinstance(profile, bytes) and profile else None
    if transform is not None:
        image = transform.apply(image)
    return image if image.mode == "RGB" else image.convert("RGB")


def decode(
    data: bytes,
    suffix: str | None,
    name: object,
    longest_side: int | None,
    check: Callable[[tuple[int, int]], None],
) -> tuple[Picture, tuple[int, int]]:
    """The upright picture, and its size before any shrinking. `check` is given the size first."""
    image = _open(data, suffix, name)
    check(size := image.size)
    scale = min(1.0, longest_side / max(size)) if longest_side else 1.0
    if scale < 1 and image.format in ("JPEG", "MPO"):
        image.draft(None, (math.ceil(size[0] * scale), math.ceil(size[1] * scale)))
        image.load()
    else:
        image.load()  # A TIFF turns itself upright here.
        size = image.size
    orientation, profile, coding = _orientation(image), image.info.get("icc_profile"), _coding(image, data)
    image = _eight_bit(image)
    if scale < 1:
        smaller = (max(1, round(size[0] * scale)), max(1, round(size[1] * scale)))
        image = image.resize(smaller, Image.Resampling.HAMMING)
    image = _srgb(image, None if coding.is_wide else profile)
    if orientation != 1:
        image = _upright(image, orientation)
    picture = to_srgb(cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR), coding)
    return picture, (size[1], size[0]) if orientation in _SIDEWAYS else size
