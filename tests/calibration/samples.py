"""Tiny pictures, sources and boxes for tests of files, which need no real recognition."""

import io
import zipfile

import cv2
import numpy as np
from PIL import Image

from calibration.lake_edits import AreaEdit, LakeEdits
from calibration.names import LAKE_PHOTOS
from calibration.photos import encode_jpeg, encode_png
from calibration.source import Lesson, Mark, PhotoFile, Source, Tile, TokenPhoto
from vision.box import FACE_SIZE, Area, Box, Design, Diver, Lake
from vision.geometry import circle, rectangle


def patches(seed=0, width=64, height=48):
    """Twelve flat patches of color: no turn or flip leaves them the same."""
    colors = np.random.default_rng(seed).integers(40, 216, (3, 4, 3), np.uint8)
    return cv2.resize(colors, (width, height), interpolation=cv2.INTER_NEAREST)


def face(seed=0):
    return patches(seed, FACE_SIZE, FACE_SIZE)


def photo(seed=0):
    return PhotoFile(data=encode_jpeg(patches(seed), 50))


def saved(image, kind, **options):
    stream = io.BytesIO()
    image.save(stream, kind, **options)
    return stream.getvalue()


def pillow(picture):
    return Image.fromarray(picture[..., ::-1])


def tiny_source():
    """Uses every field of the format."""
    corners = ((2.0, 3.0), (60.0, 2.0), (61.0, 44.0), (3.0, 45.0))
    areas = (
        AreaEdit(1, (16.0, 24.0), 10.0, frozenset({2}), True),
        AreaEdit(2, (48.0, 24.0), 10.0, frozenset({1}), False),
    )
    return Source(
        name="Tiny 湖",
        lake={name: photo(seed) for seed, name in enumerate(LAKE_PHOTOS)},
        tokens=(TokenPhoto(photo(3), "part-1"), TokenPhoto(photo(4), marks=(Mark((9.0, 8.5), "nothing"),))),
        divers={"red": photo(5)},
        tile=Tile(photo(6), corners),
        lake_edits=LakeEdits({"lake-empty": corners}, areas),
        lessons=(Lesson(1, "lucky-fish", PhotoFile(data=encode_png(face(7)))),),
    )


def tiny_box():
    areas = tuple(
        Area(edit.id, edit.center, circle(edit.center, edit.radius, 8), edit.neighbors, edit.edge)
        for edit in tiny_source().lake_edits.areas
    )
    lake = Lake(patches(0), patches(1), patches(2), rectangle(63, 47), areas, 4.0, np.diag([2.0, 2.0, 1.0]))
    designs = (Design("part-1", face(3), 2), Design("nothing", face(4)))
    return Box(designs, lake, (Diver("red", (20, 30, 200)),))


def members_of(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def write_zip(path, members, compression=zipfile.ZIP_STORED):
    with zipfile.ZipFile(path, "w", compression) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return path
