"""From a box's source to the box: token designs, then divers, then the lake."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np

from basics.callbacks import Progress, quietly
from basics.errors import InputError
from basics.labels import PARTS
from basics.messages import joined, message_of, msg
from calibration import names
from calibration.cache import MAX_DESIGNS
from calibration.designs import Face, learn_designs
from calibration.divers import WORKING_SIDE as DIVER_SIDE
from calibration.divers import learn_diver
from calibration.lake import CLOSED, EMPTY, OPEN, LakeError, learn_lake
from calibration.lake_edits import Corners, LakeEdits
from calibration.lake_layout import lay_out_by_hand
from calibration.lake_tokens import token_radius
from calibration.marking import is_frame, near_photo
from calibration.photos import Photo
from calibration.quality import Finding, check_box, check_photo, shared_designs
from calibration.sorting import Spread, read_spread
from calibration.source import PhotoFile, Source
from vision.arrays import Picture
from vision.box import CLOSE_UP_SIZE, Box, Design, Diver, Lake
from vision.geometry import project_point
from vision.locating.surface import opening_radius
from vision.loose.discs import cut_face

Result = TypeVar("Result")

USUAL_TOKEN = 0.45
"""Opening radii. Stands in where the owner laid out the lake by hand and no token can be measured."""
_TOKENS_SHARE = 0.6
"""Of the time that a box with a lake takes."""
_GLIMPSE_SIDE = 64
"""Pixels. Decoding a photo this small is quick, and still shows whether it is whole."""
_RETAKE_TOKENS = msg(
    "Lay the tokens apart on a plain table of another color, and photograph them from above."
)


@dataclass(frozen=True)
class Calibration:
    box: Box
    """Without the source's lessons."""
    findings: tuple[Finding, ...]
    """What the quality check advises. None of it stops the box from being used."""


class _Tokens(NamedTuple):
    designs: tuple[Design, ...]
    faces: Mapping[str, Sequence[Face]]
    findings: tuple[Finding, ...]


def _check_source(source: Source) -> None:
    """Whatever can be refused without long work."""
    for name in names.LAKE_PHOTOS:
        if source.lake and name not in source.lake:
            missing = msg("{box}: {photo} is missing.", box=source.name, photo=name)
            raise InputError(joined([missing, names.LAKE_CURES[name]]))
    if not source.tokens:
        raise InputError(joined([msg("{box}: has no token photos.", box=source.name), _RETAKE_TOKENS]))
    for photo in source.photos:
        photo.open(_GLIMPSE_SIDE)


def _check_labels(source: Source, labelled: Mapping[str, Sequence[Face]]) -> None:
    """A game cannot do without any of its labels. A token-only box needs just one."""
    if not source.lake and labelled:
        return
    for label in names.GAME_LABELS if source.lake else [source.tokens[0].label]:
        if label not in labelled:
            photos = [tokens.photo.name for tokens in source.tokens if tokens.label == label]
            where = joined(photos or [source.name], ", ")
            problem = (
                msg("{photos}: no token for {label} was found.", photos=where, label=label)
                if label
                else msg("{photos}: no labelled token was found.", photos=where)
            )
            raise InputError(joined([problem, _RETAKE_TOKENS]))


def _divers(source: Source, findings: list[Finding]) -> Iterator[Diver]:
    """Divers are optional, so a poor photo of one is left out with a warning."""
    for color, photo in source.divers.items():
        picture = photo.open(DIVER_SIDE).picture
        try:
            yield learn_diver(color, picture)
        except InputError as error:
            findings.append(Finding(photo.name, msg("It was left out:"), message_of(error)))


def _check_edits(edits: LakeEdits, photos: Mapping[str, Photo]) -> None:
    """The wizard makes no such edits, but a box file may have come from anywhere."""
    for name, photo in photos.items():
        if name in edits.corners and not is_frame(edits.corners[name], photo.size):
            raise LakeError(name, msg("The corners that were marked on it do not frame a lake."))
    areas, size = ((edits.areas or ()), photos[CLOSED].size) if CLOSED in photos else ((), (0, 0))
    if not all(area.radius < max(size) and near_photo(area.center, size) for area in areas):
        raise LakeError(CLOSED, msg("An area that was marked on it lies outside it."))


def open_lake_photos(source: Source, names: Sequence[str]) -> tuple[dict[str, Photo], Corners]:
    """Shrunk for the work, with the corners that were marked on them in the same pixels."""
    photos = {name: source.lake[name].open() for name in names}
    _check_edits(source.lake_edits, photos)
    return photos, {
        name: tuple(project_point(np.linalg.inv(photos[name].to_original), corner) for corner in corners)
        for name, corners in source.lake_edits.corners.items()
        if name in photos
    }


class Learner:
    """Calibrates step by step, and repeats no step whose photos and marks are as before.

    The wizard takes each step as soon as it has the photos for it. Not for two threads at once.
    """

    def __init__(self) -> None:
        self._spreads: dict[PhotoFile, Spread] = {}
        self._latest: dict[str, tuple[object, Any]] = {}

    def _once(self, step: str, given: object, work: Callable[[], Result]) -> Result:
        if step not in self._latest or self._latest[step][0] != given:
            self._latest[step] = given, work()
        return cast(Result, self._latest[step][1])

    def spread(self, file: PhotoFile, photo: Photo | None = None) -> Spread:
        """The tokens in a photo. `photo` is the file, if it is open already."""
        if (spread := self._spreads.get(file)) is None:
            spread = self._spreads[file] = read_spread("", photo or file.open())
        return spread

    def keep_only(self, source: Source) -> None:
        """Lets go of the photos that were refused or retaken."""
        used = {tokens.photo for tokens in source.tokens}
        self._spreads = {file: spread for file, spread in list(self._spreads.items()) if file in used}

    def tokens(self, source: Source, progress: Progress = quietly) -> _Tokens:
        return self._once("tokens", source.tokens, lambda: self._learn_tokens(source, progress))

    def _learn_tokens(self, source: Source, progress: Progress) -> _Tokens:
        findings: list[Finding] = []
        labelled: dict[str, list[Face]] = {}
        close_ups: dict[Face, Picture] = {}
        for done, tokens in enumerate(dict.fromkeys(source.tokens), 1):
            photo = tokens.photo.open()
            spread = self.spread(tokens.photo, photo).renamed(tokens.photo.name)
            findings += spread.findings
            for face in spread.faces:
                if label := tokens.label_at(face.center, face.radius):
                    labelled.setdefault(label, []).append(face)
                if label in PARTS and face.rim:
                    close_ups[face] = cut_face(photo.picture, face.rim, CLOSE_UP_SIZE)
            progress(done / len(source.tokens))
        designs = learn_designs(labelled, close_ups)
        if len(designs) > MAX_DESIGNS:
            words = msg("{box}: has too many token designs. The limit is {limit}.")
            raise InputError(words.fill(box=source.name, limit=f"{MAX_DESIGNS:,}"))
        return _Tokens(designs, labelled, (*findings, *shared_designs(designs)))

    def found_lake(self, source: Source) -> tuple[Lake, list[Finding]]:
        """With the openings that show, whatever the owner made of them. Raises `LakeError`."""

        def work() -> tuple[Lake, list[Finding]]:
            photos, corners = open_lake_photos(source, names.LAKE_PHOTOS)
            findings = [
                it for name in photos for it in check_photo(source.lake[name].name, photos[name].picture)
            ]
            pictures = {name: photo.picture for name, photo in photos.items()}
            lake = learn_lake(pictures, corners, source.lake_edits.areas is None)
            return replace(lake, to_closed_photo=photos[CLOSED].to_original @ lake.to_closed_photo), findings

        return self._once("lake", (source.lake, source.lake_edits.corners), work)

    def lake(self, source: Source) -> Lake:
        """With the owner's corrections, but no token size yet. It may have no areas."""
        lake = self.found_lake(source)[0]
        if (edits := source.lake_edits.areas) is None:
            return lake
        outlines = [area.outline for area in lake.areas]
        return replace(lake, areas=lay_out_by_hand(edits, outlines, np.linalg.inv(lake.to_closed_photo)))

    def _measured_lake(self, source: Source, designs: tuple[Design, ...]) -> Lake:
        try:
            if not (lake := self.lake(source)).areas:
                raise LakeError(EMPTY, msg("No lake was found in it."))
            radius = self._once(
                "size", (source.lake, source.lake_edits, designs), lambda: token_radius(lake, designs)
            )
            if radius is None and source.lake_edits.areas is None:
                raise LakeError(OPEN, msg("None of this box's tokens show in it."))
        except LakeError as error:
            raise InputError(joined([source.lake[error.photo].name, error.detail], ": ")) from error
        return replace(
            lake, token_radius=radius or USUAL_TOKEN * opening_radius([it.outline for it in lake.areas])
        )

    def calibrate(self, source: Source, progress: Progress = quietly) -> Calibration:
        _check_source(source)
        designs, faces, advice = self.tokens(source, lambda done: progress(_TOKENS_SHARE * done))
        _check_labels(source, faces)
        findings = list(advice)
        divers, lake = tuple(_divers(source, findings)), None
        if source.lake:
            lake = self._measured_lake(source, designs)
            findings += self.found_lake(source)[1]
        box = Box(designs, lake, divers)
        progress(1.0)
        return Calibration(box, (*findings, *check_box(box, faces)))


def calibrate(source: Source, progress: Progress = quietly) -> Calibration:
    """Raises InputError that names a missing or unusable photo and says how to retake it."""
    return Learner().calibrate(source, progress)
