"""The photos that the wizard asks for: what to lay out, where each goes in the source, and its check."""

from dataclasses import dataclass, replace
from typing import Protocol

import cv2
import numpy as np

from basics.errors import InputError
from basics.wording import counted
from calibration.calibrate import cause_of, faces_in
from calibration.divers import learn_diver
from calibration.lake import LakeError, check_lake_photo
from calibration.lake_edits import LakeEdits
from calibration.names import LAKE_PHOTOS
from calibration.photos import Photo
from calibration.quality import TOKEN_COUNTS, check_photo
from calibration.source import PhotoFile, Source, Tile, TokenPhoto
from companion.app.wizard.draft import Draft
from vision.arrays import Picture
from vision.geometry import project_point

SIDES = 2
ALL_TOKENS = sum(TOKEN_COUNTS.values())
_RING = (90, 255, 60)


@dataclass(frozen=True, eq=False)
class Verdict:
    picture: Picture
    words: str
    usable: bool = True
    doubts: tuple[str, ...] = ()


class Shot(Protocol):
    @property
    def title(self) -> str: ...

    @property
    def words(self) -> str:
        """What to lay out."""

    @property
    def example(self) -> str:
        """A picture within the sample's folder."""

    def taken(self, source: Source) -> PhotoFile | None: ...

    def put(self, source: Source, file: PhotoFile) -> Source:
        """Also drops whatever the owner had marked on the photo that it replaces."""

    def check(self, draft: Draft, file: PhotoFile, photo: Photo) -> Verdict:
        """Slow."""


@dataclass(frozen=True)
class TokenShot:
    index: int

    @property
    def title(self) -> str:
        return ("Tokens, one side", "Tokens, other side", "More tokens")[min(self.index, SIDES)]

    @property
    def words(self) -> str:
        return (
            "Spread all the round tokens on a plain table, not touching. Photograph them from above.",
            "Turn every token over, and photograph them all again.",
            "Spread out the tokens, or the sides, that are in no photo yet.",
        )[min(self.index, SIDES)]

    @property
    def example(self) -> str:
        return f"unsorted/side-{'ab'[self.index % SIDES]}.jpg"

    def taken(self, source: Source) -> PhotoFile | None:
        return source.tokens[self.index].photo if self.index < len(source.tokens) else None

    def put(self, source: Source, file: PhotoFile) -> Source:
        return replace(
            source, tokens=(*source.tokens[: self.index], TokenPhoto(file), *source.tokens[self.index + 1 :])
        )

    def check(self, draft: Draft, file: PhotoFile, photo: Photo) -> Verdict:
        faces, findings = faces_in("", photo)
        doubts = tuple(map(str, findings))
        if not faces:
            return Verdict(photo.picture, " ".join(doubts), usable=False)
        draft.faces[file] = faces
        ringed, shrink = photo.picture.copy(), np.linalg.inv(photo.to_original)
        for face in faces:
            center = np.round(project_point(shrink, face.center)).astype(int).tolist()
            cv2.circle(
                ringed,
                center,
                round(face.radius * shrink[0, 0] * 1.08),
                _RING,
                1 + max(ringed.shape) // 220,
                cv2.LINE_AA,
            )
        if len(faces) < ALL_TOKENS and self.index < SIDES:
            doubts += (
                f"The game has {ALL_TOKENS}. If one has no ring, retake. "
                "If they did not all fit, add more photos after the second.",
            )
        return Verdict(ringed, f"Found {counted(len(faces), 'token')}.", doubts=doubts)


_LAKE_STEPS = {
    "lake-empty": ("The empty lake", "Put the lake surface in the box, with no tokens and no lids."),
    "lake-open": ("The open lake", "Put the tokens in and the surface back, turned as before. No lids yet."),
    "lake-closed": ("The closed lake", "Put all the lids on, but no divers."),
}


@dataclass(frozen=True)
class LakeShot:
    name: str

    @property
    def title(self) -> str:
        return _LAKE_STEPS[self.name][0]

    @property
    def words(self) -> str:
        return f"{_LAKE_STEPS[self.name][1]} Photograph the whole box from above."

    @property
    def example(self) -> str:
        return f"photos/{self.name}.jpg"

    def taken(self, source: Source) -> PhotoFile | None:
        return source.lake.get(self.name)

    def put(self, source: Source, file: PhotoFile) -> Source:
        corners = {name: found for name, found in source.lake_edits.corners.items() if name != self.name}
        areas = None if self.name == "lake-closed" else source.lake_edits.areas
        return replace(source, lake={**source.lake, self.name: file}, lake_edits=LakeEdits(corners, areas))

    def check(self, draft: Draft, file: PhotoFile, photo: Photo) -> Verdict:
        source, doubts = draft.source, tuple(map(str, check_photo("", photo.picture)))
        by_hand = {
            name for name in source.lake_edits.corners if source.lake.get(name) == file or name != self.name
        }
        if by_hand & {self.name, "lake-empty"}:
            return Verdict(photo.picture, "This lake is being marked by hand.", doubts=doubts)
        before = LAKE_PHOTOS[: LAKE_PHOTOS.index(self.name)]
        earlier = {name: source.lake[name].open().picture for name in before if name in source.lake}
        try:
            check_lake_photo(self.name, photo.picture, earlier)
        except LakeError as error:
            return Verdict(photo.picture, explain(error), usable=False, doubts=doubts)
        return Verdict(photo.picture, "The lake was found.", doubts=doubts)


def explain(error: LakeError) -> str:
    """In the wizard's words, where photos have no file names."""
    cause = (
        cause_of(error)
        .replace("the lake of lake-empty", "the lake")
        .replace("Swap their names", "Retake both")
    )
    for name, (title, _) in _LAKE_STEPS.items():
        cause = cause.replace(name, title.lower())
    return f"The photo of {_LAKE_STEPS[error.photo][0].lower()} will not do: {cause}"


@dataclass(frozen=True)
class DiverShot:
    color: str
    example = "photos/divers/red.jpg"

    @property
    def title(self) -> str:
        return f"The {self.color} diver"

    @property
    def words(self) -> str:
        return f"Put the {self.color} diver alone on the table. Photograph it from above, in the middle."

    def taken(self, source: Source) -> PhotoFile | None:
        return source.divers.get(self.color)

    def put(self, source: Source, file: PhotoFile) -> Source:
        return replace(source, divers={**source.divers, self.color: file})

    def check(self, draft: Draft, file: PhotoFile, photo: Photo) -> Verdict:
        try:
            diver = learn_diver(self.color, photo.picture)
        except InputError as error:
            return Verdict(photo.picture, f"In this photo {error}", usable=False)
        border = max(photo.picture.shape) // 16
        framed = cv2.copyMakeBorder(
            photo.picture, border, border, border, border, cv2.BORDER_CONSTANT, value=diver.bgr
        )
        return Verdict(framed, "The frame shows the color that was found. Retake if it is not the diver's.")


@dataclass(frozen=True)
class TileShot:
    title = "The camera tile"
    words = "Put six square tokens on a camera tile, so that Nessie is whole. Photograph it from above."
    example = "tile.jpg"

    def taken(self, source: Source) -> PhotoFile | None:
        return source.tile.photo if source.tile else None

    def put(self, source: Source, file: PhotoFile) -> Source:
        return replace(source, tile=Tile(file))

    def check(self, draft: Draft, file: PhotoFile, photo: Photo) -> Verdict:
        return Verdict(
            photo.picture,
            "Next, mark the picture's corners.",
            doubts=tuple(map(str, check_photo("", photo.picture))),
        )
