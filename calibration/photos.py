"""Photos as people save them in; upright 8-bit sRGB pictures out. The content decides the format."""

import io
import math
import re
import warnings
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import ExifTags, Image, UnidentifiedImageError

from basics.errors import InputError
from basics.files import MEGABYTE, check_size, read_bytes
from vision.arrays import Array, Picture
from vision.box import FACE_SIZE

MAX_PHOTO_BYTES = 400 * MEGABYTE
"""Above 48 megapixels of uncompressed 16-bit color."""
MAX_PIXELS = 120_000_000
"""Above a phone's 108-megapixel mode."""
MAX_SIDE = 32_000
"""Pixels. OpenCV's warps stop at 32,767."""
PHOTO_SUFFIXES = frozenset(
    {".avif", ".bmp", ".heic", ".heif", ".hif", ".jfif", ".jpe", ".jpeg", ".jpg", ".png", ".tif", ".tiff"}
    | {".webp"}
)

_FORMATS = ("JPEG", "PNG", "WEBP", "TIFF", "BMP", "AVIF", "HEIF")
"""Pillow knows many more, some of which start other programs."""
_SIGNATURES = {
    ".jpg": rb"\xff\xd8\xff",
    ".png": rb"\x89PNG",
    ".webp": rb"RIFF....WEBP",
    ".avif": rb"....ftypavif",
    ".heic": rb"....ftyp(hei.|hev.|mif1|msf1)",
    ".tif": rb"II\*\0|MM\0\*",
    ".bmp": rb"BM....\0\0\0\0",
}
_LEAST_SIDE = 8
"""Pixels. A mere strip of a picture, once scaled, still has a middle and a border."""
_SEE_THROUGH = 16
"""Alpha, of 255, below which a pixel's stored color means nothing."""
_TO_UPRIGHT = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
_SIDEWAYS = (5, 6, 7, 8)

Image.MAX_IMAGE_PIXELS = MAX_PIXELS
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.")  # Remarks on odd metadata.


@dataclass(frozen=True, eq=False)
class Photo:
    """A picture that may have been shrunk, and the upright (width, height) that it had before."""

    picture: Picture
    size: tuple[int, int]

    @property
    def to_original(self) -> Array:
        """(3, 3): from pixels of `picture` to pixels of the original."""
        across, down = self.size[0] / self.picture.shape[1], self.size[1] / self.picture.shape[0]
        return np.array([[across, 0, (across - 1) / 2], [0, down, (down - 1) / 2], [0, 0, 1]])


def suffix_of(data: bytes) -> str | None:
    """The usual file ending for a photo that starts with these 12 or more bytes."""
    return next((suffix for suffix, start in _SIGNATURES.items() if re.match(start, data, re.DOTALL)), None)


def _open(data: bytes, name: object, max_pixels: int) -> Image.Image:
    """Reads only the header, so an outsize picture costs nothing."""
    if not data:
        raise InputError(f"{name}: is empty.")
    check_size(name, len(data), MAX_PHOTO_BYTES)
    suffix = suffix_of(data)
    if suffix == ".heic":
        _enable_heic(name)
    elif suffix not in (".jpg", ".png"):
        Image.init()  # Loads every plug-in, which the two common formats do not need.
    Image.preinit()
    image = Image.open(io.BytesIO(data), formats=[kind for kind in _FORMATS if kind in Image.OPEN])
    if image.width * image.height > max_pixels or max(image.size) > MAX_SIDE:
        raise Image.DecompressionBombError
    return image


def _enable_heic(name: object) -> None:
    try:
        import pi_heif
    except ImportError:
        raise InputError(f"{name}: HEIC cannot be read on this device. Save the photo as JPEG.") from None
    pi_heif.register_heif_opener()


def _orientation(image: Image.Image) -> int:
    """Damaged metadata is no reason to refuse good pixels."""
    with suppress(Exception):
        return int(image.getexif().get(ExifTags.Base.Orientation, 1))
    return 1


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


def _plain_jpeg(image: Image.Image, data: bytes) -> Picture | None:
    """OpenCV is over twice as quick, but knows no profiles and pads a file that is cut short."""
    whole = image.format == "JPEG" and data.endswith(b"\xff\xd9")
    if whole and image.mode == "RGB" and "icc_profile" not in image.info and _orientation(image) == 1:
        return cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_COLOR | cv2.IMREAD_IGNORE_ORIENTATION)
    return None


def _decode(image: Image.Image, data: bytes, longest_side: int | None) -> Photo:
    size = image.size
    scale = min(1.0, longest_side / max(size)) if longest_side else 1.0
    if scale == 1 and (plain := _plain_jpeg(image, data)) is not None:
        return Photo(plain, size)
    if scale < 1 and image.format in ("JPEG", "MPO"):
        image.draft(None, (math.ceil(size[0] * scale), math.ceil(size[1] * scale)))
        image.load()
    else:
        image.load()  # A TIFF turns itself upright here.
        size = image.size
    orientation, profile = _orientation(image), image.info.get("icc_profile")
    image = _eight_bit(image)
    if scale < 1:
        smaller = (max(1, round(size[0] * scale)), max(1, round(size[1] * scale)))
        image = image.resize(smaller, Image.Resampling.HAMMING)
    image = _srgb(image, profile)
    if orientation in _TO_UPRIGHT:
        image = image.transpose(_TO_UPRIGHT[orientation])
    picture = cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR)
    return Photo(picture, (size[1], size[0]) if orientation in _SIDEWAYS else size)


def decode_photo(
    data: bytes, name: object, longest_side: int | None = None, max_pixels: int = MAX_PIXELS
) -> Photo:
    """Shrinks to `longest_side` if the photo is larger; a JPEG is then never held at full size."""
    try:
        return _decode(_open(data, name, max_pixels), data, longest_side)
    except InputError:
        raise
    except Image.DecompressionBombError:
        limit = f"{max_pixels / 1e6:g} megapixels and {MAX_SIDE:,} pixels a side"
        raise InputError(f"{name}: has too many pixels. The limit is {limit}.") from None
    except UnidentifiedImageError:
        raise InputError(f"{name}: is not a picture. Use a JPEG, HEIC, PNG, WebP or TIFF file.") from None
    except MemoryError:
        raise InputError(f"{name}: is too large for this device's memory. Save a smaller copy.") from None
    except Exception as error:  # Each decoder has its own errors for damaged data.
        raise InputError(f"{name}: is cut short or damaged. Copy it again, or take it again.") from error


def decode_picture(data: bytes, name: object) -> Picture:
    return decode_photo(data, name).picture


def decode_face(data: bytes, name: object) -> Picture:
    """A token's face as it is stored in a box or a problem report."""
    face = decode_photo(data, name, max_pixels=FACE_SIZE**2).picture
    if face.shape[:2] != (FACE_SIZE, FACE_SIZE):
        raise InputError(f"{name}: is not a token's face of {FACE_SIZE} by {FACE_SIZE} pixels.")
    return face


def read_photo(path: Path, longest_side: int | None = None) -> Photo:
    return decode_photo(read_bytes(path, MAX_PHOTO_BYTES), path, longest_side)


def read_picture(path: Path) -> Picture:
    return read_photo(path).picture


def scaled_to(picture: Picture, longest_side: int) -> Picture:
    factor = longest_side / max(picture.shape[:2])
    width, height = (max(_LEAST_SIDE, round(side * factor)) for side in picture.shape[1::-1])
    return cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)


def encode_jpeg(picture: Picture, quality: int = 95) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()


def encode_png(picture: Picture) -> bytes:
    return cv2.imencode(".png", picture)[1].tobytes()
