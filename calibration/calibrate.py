"""From a box's source to the box: token designs, then divers, then the lake."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from basics.callbacks import Progress, quietly
from basics.errors import InputError
from basics.messages import joined, message_of, msg
from calibration import names
from calibration.cache import MAX_DESIGNS
from calibration.designs import Face, learn_designs
from calibration.divers import learn_diver
from calibration.lake import LakeError, learn_lake
from calibration.lake_edits import LakeEdits
from calibration.marking import is_frame, near_photo, projected
from calibration.photos import Photo
from calibration.quality import Finding, check_box, check_photo
from calibration.sorting import Spread, read_spread
from calibration.source import PhotoFile, Source
from vision.box import Box, Design, Diver, Lake
from vision.geometry import project_point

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


def _between(progress: Progress, start: float, end: float) -> Progress:
    return lambda share: progress(start + share * (end - start))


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


def _labelled_faces(
    source: Source, known: Mapping[PhotoFile, Spread], findings: list[Finding], progress: Progress
) -> dict[str, list[Face]]:
    labelled: dict[str, list[Face]] = {}
    for done, tokens in enumerate(dict.fromkeys(source.tokens), 1):
        file = tokens.photo
        spread = known[file].renamed(file.name) if file in known else read_spread(file.name, file.open())
        findings += spread.findings
        for face in spread.faces:
            if label := tokens.label_at(face.center, face.radius):
                labelled.setdefault(label, []).append(face)
        progress(done / len(source.tokens))
    return labelled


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
        picture = photo.open().picture
        try:
            yield learn_diver(color, picture)
        except InputError as error:
            findings.append(Finding(photo.name, msg("It was left out:"), message_of(error)))


def _check_edits(edits: LakeEdits, photos: Mapping[str, Photo]) -> None:
    """The wizard makes no such edits, but a box file may have come from anywhere."""
    for name, corners in edits.corners.items():
        if not is_frame(corners, photos[name].size):
            raise LakeError(name, msg("The corners that were marked on it do not frame a lake."))
    closed = photos["lake-closed"].size
    if not all(area.radius < max(closed) and near_photo(area.center, closed) for area in edits.areas or ()):
        raise LakeError("lake-closed", msg("An area that was marked on it lies outside it."))


def _shrunk_edits(edits: LakeEdits, photos: Mapping[str, Photo]) -> LakeEdits:
    shrink = {name: np.linalg.inv(photo.to_original) for name, photo in photos.items()}
    corners = {
        name: tuple(project_point(shrink[name], corner) for corner in found)
        for name, found in edits.corners.items()
    }
    return LakeEdits(corners, projected(shrink["lake-closed"], edits.areas or ()) or None)


def find_lake(source: Source, designs: tuple[Design, ...], findings: list[Finding]) -> Lake:
    """Works on shrunk photos; edits and the result are in the originals' pixels. Raises `LakeError`."""
    photos = {name: source.lake[name].open() for name in names.LAKE_PHOTOS}
    for name, photo in photos.items():
        findings += check_photo(source.lake[name].name, photo.picture)
    empty, opened, closed = photos.values()
    _check_edits(source.lake_edits, photos)
    edits = _shrunk_edits(source.lake_edits, photos)
    lake = learn_lake(empty.picture, opened.picture, closed.picture, designs, edits)
    return replace(lake, to_closed_photo=closed.to_original @ lake.to_closed_photo)


def cause_of(error: LakeError) -> str:
    """Its message without the photo's name."""
    return error.detail


def calibrate(
    source: Source, progress: Progress = quietly, spreads: Mapping[PhotoFile, Spread] | None = None
) -> Calibration:
    """Raises InputError that names a missing or unusable photo and says how to retake it.

    `spreads` are token photos that have been read already.
    """
    _check_source(source)
    findings: list[Finding] = []
    tokens_share = 0.7 if source.lake else 1.0
    faces = _labelled_faces(source, spreads or {}, findings, _between(progress, 0, tokens_share / 2))
    _check_labels(source, faces)
    designs = learn_designs(faces, _between(progress, tokens_share / 2, tokens_share))
    if len(designs) > MAX_DESIGNS:
        raise InputError(
            msg(
                "{box}: has too many token designs. The limit is {limit}.",
                box=source.name,
                limit=f"{MAX_DESIGNS:,}",
            )
        )
    divers = tuple(_divers(source, findings))
    try:
        box = Box(designs, find_lake(source, designs, findings) if source.lake else None, divers)
    except LakeError as error:
        raise InputError(joined([source.lake[error.photo].name, cause_of(error)], ": ")) from error
    findings += check_box(box, faces)
    progress(1.0)
    return Calibration(box, tuple(findings))
