"""A game calls its parts by number, so it keeps a picture of which token had which when it began."""

from collections.abc import Mapping

import numpy as np

from basics.labels import PARTS
from calibration.photos import decode_picture, encode_jpeg
from companion.records.events import Photo, Record
from vision.arrays import Picture
from vision.box import FACE_SIZE, Box
from vision.naming.classifier import Classifier

PARTS_PHOTO = Photo("parts", dive=0, turn=0, area=0)
_QUALITY = 85
"""Some 15 kB, in which the faces are still named with ease."""


def parts_event(record: Record) -> int | None:
    return next((number for number, event in enumerate(record.events) if event.photo == PARTS_PHOTO), None)


def parts_sheet(box: Box) -> bytes | None:
    """The six faces in a row. None for a box that lacks one."""
    faces = {design.label: design.face for design in reversed(box.designs)}
    if not faces.keys() >= set(PARTS):
        return None
    return encode_jpeg(np.hstack([faces[part] for part in PARTS]), _QUALITY)


def numbers_then(box: Box, sheet: bytes) -> Mapping[str, str]:
    """For each part that the box now numbers otherwise than on the sheet, the number that it had."""
    if sheet == parts_sheet(box):
        return {}
    row: Picture = decode_picture(sheet, "")
    if row.shape[:2] != (FACE_SIZE, FACE_SIZE * len(PARTS)):
        return {}
    classifier = Classifier([design for design in box.designs if design.label in PARTS])
    numbers: dict[str, str] = {}
    for then, face in zip(PARTS, np.hsplit(row, len(PARTS)), strict=True):
        if (now := classifier.name_face(np.ascontiguousarray(face)).label) in PARTS:
            numbers.setdefault(now, then)
    numbers |= {part: part for part in PARTS if part not in (*numbers, *numbers.values())}
    unmatched = [part for part in PARTS if part not in numbers.values()]
    numbers |= zip([part for part in PARTS if part not in numbers], unmatched, strict=True)
    return {now: then for now, then in numbers.items() if now != then}
