"""The pictures that stand for a box's tokens, and the squares of its camera tile."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from importlib.resources import files

import cv2
import numpy as np

from basics.labels import LOOKALIKE, PARTS
from calibration.source import PartLook
from companion.games.finding_nessie.setup import LABELS
from vision.arrays import Array, Picture
from vision.box import FACE_SIZE, Box
from vision.naming.classifier import Classifier

SQUARE_SIDE = 300
"""Pixels: enough for the winner's tile on a tablet."""

PROFILE_RINGS = 12


_WATER = (234, 227, 169)
"""Behind a round token on its square."""


@dataclass(frozen=True, eq=False)
class BoxPictures:
    faces: Mapping[str, Picture]
    """For each label, its token as it happened to lie."""
    tile: Mapping[str, Picture] | None = None
    """For each part, its square of the finished picture."""
    columns: int = 3
    """Of the camera tile. The parts fill it row by row."""
    lookalikes: tuple[Picture, ...] = ()
    degrees: Mapping[str, int] = field(default_factory=dict)
    """How far to turn a face clockwise. No photo tells which way is up, so the family does."""
    names: tuple[str, ...] = ()
    """What they call the parts, in order."""

    @cached_property
    def tokens(self) -> Mapping[str, Picture]:
        return {label: _turned(face, self.degrees.get(label, 0)) for label, face in self.faces.items()}

    @cached_property
    def squares(self) -> Mapping[str, Picture]:
        """What goes on the camera tile: without a photo of that, the tokens themselves."""
        return self.tile or {part: on_water(self.token(part)) for part in PARTS}

    def token(self, label: str) -> Picture:
        return self.tokens[label] if label in self.tokens else _drawing(label)

    def numbered(self, numbers: Mapping[str, str]) -> "BoxPictures":
        """With other numbers for some parts. The tile's squares keep their places."""
        names = {numbers.get(part, part): name for part, name in zip(PARTS, self.names, strict=False)}
        return replace(
            self,
            faces={numbers.get(label, label): face for label, face in self.faces.items()},
            degrees={numbers.get(label, label): turn for label, turn in self.degrees.items()},
            names=tuple(names[part] for part in PARTS if part in names),
        )

    def turned(self, label: str, degrees: int) -> "BoxPictures":
        return replace(self, degrees={**self.degrees, label: degrees})


@cache
def _drawing(name: str) -> Picture:
    stored = np.frombuffer((files("companion.art") / f"{name}.png").read_bytes(), np.uint8)
    return np.asarray(cv2.imdecode(stored, cv2.IMREAD_UNCHANGED), np.uint8)


@cache
def own_pictures() -> BoxPictures:
    """The app's own drawings, for a game with no box."""
    return BoxPictures({label: _drawing(label) for label in LABELS}, {part: _drawing(part) for part in PARTS})


def box_pictures(box: Box, tile: Picture | None, looks: Mapping[str, PartLook] | None = None) -> BoxPictures:
    faces = {each.label: each.face if each.close_up is None else each.close_up for each in box.designs[::-1]}
    degrees = {label: look.degrees for label, look in (looks or {}).items()}
    names = tuple(looks.get(part, PartLook()).name for part in PARTS) if looks else ()
    pictures = BoxPictures(faces, lookalikes=_lookalikes(box), degrees=degrees, names=names)
    if tile is None:
        return pictures
    columns = 3 if tile.shape[1] >= tile.shape[0] else 2
    rows = len(PARTS) // columns
    whole = cv2.resize(tile, (columns * SQUARE_SIDE, rows * SQUARE_SIDE), interpolation=cv2.INTER_AREA)
    squares = [square for row in np.vsplit(whole, rows) for square in np.hsplit(row, columns)]
    return replace(pictures, tile=dict(zip(PARTS, squares, strict=True)), columns=columns)


def _turned(face: Picture, degrees: int) -> Picture:
    if not degrees:
        return face
    turn = cv2.getRotationMatrix2D(((len(face) - 1) / 2,) * 2, -degrees, 1)
    return cv2.warpAffine(face, turn, face.shape[1::-1], None, cv2.INTER_CUBIC, cv2.BORDER_REPLICATE)


def _lay(ground: Picture, picture: Picture, corner: int, side: int, cover: Array | float = 1.0) -> None:
    """Puts a square picture on the ground's diagonal."""
    method = cv2.INTER_AREA if len(picture) > side else cv2.INTER_CUBIC
    picture = cv2.resize(picture, (side, side), interpolation=method)
    opacity = picture[..., 3] / np.float32(255) if picture.shape[2] == 4 else np.ones((side, side))
    share = np.asarray(cover * opacity, np.float32)
    under = ground[corner : corner + side, corner : corner + side]
    under[:] = cv2.blendLinear(under, picture[..., :3], 1 - share, share)


def on_water(token: Picture) -> Picture:
    """A round token on a square, without the table that it was photographed on."""
    square, side = np.full((SQUARE_SIDE, SQUARE_SIDE, 3), _WATER, np.uint8), SQUARE_SIDE - 16
    radii = np.hypot(*(np.indices((side, side)) - (side - 1) / 2))
    _lay(square, token, 8, side, np.clip(0.49 * side - radii, 0, 1))
    return square


def with_nessie(square: Picture, mood: str) -> Picture:
    """She looks in from the corner: `glad`, `surprised` or `cheering`. With no mood she stays away."""
    if not mood:
        return square
    both = np.full((SQUARE_SIDE, SQUARE_SIDE, 3), _WATER, np.uint8)
    _lay(both, square, 0, SQUARE_SIDE * 4 // 5)
    _lay(both, _drawing(f"nessie-{mood}"), SQUARE_SIDE * 9 // 20, SQUARE_SIDE * 11 // 20)
    return both


def likest_face(box: Box, label: str, seen: Picture) -> Picture | None:
    """Of a label's many designs, the one that fits a token best."""
    designs = [design for design in box.designs if design.label == label]
    return designs[Classifier(designs).name_face(seen).design].face if designs else None


def _radial_profile(face: Picture) -> Array:
    """The mean color of each ring, which is the same however a face is turned or mirrored."""
    middle = (FACE_SIZE - 1) / 2
    rings = cv2.warpPolar(face, (PROFILE_RINGS, FACE_SIZE), (middle, middle), middle, cv2.INTER_LINEAR)
    return np.asarray(rings.mean(axis=0)).ravel()


def _lookalikes(box: Box) -> tuple[Picture, ...]:
    """Where a box knows over six faces, such as both sides, farthest-point sampling leaves repeats out."""
    faces = [design.face for design in box.designs if design.label == LOOKALIKE]
    if len(faces) <= len(PARTS):
        return tuple(faces)
    profiles = np.array([_radial_profile(face) for face in faces])
    distances = np.abs(profiles[:, None] - profiles).sum(axis=2)
    chosen = [0]
    while len(chosen) < len(PARTS):
        chosen.append(int(distances[chosen].min(axis=0).argmax()))
    return tuple(faces[index] for index in sorted(set(chosen)))
