"""A box in the making. On disk it is a box file without a cache, under the name it will have on the shelf."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from basics.callbacks import Progress
from basics.files import make_folder
from calibration import box_file
from calibration.calibrate import Calibration, calibrate, faces_in
from calibration.designs import Face, Group, group_faces
from calibration.source import Mark, PhotoFile, Source
from companion.household import shelf
from companion.household.home import home

USUAL_NAME = "Our box"


def _folder() -> Path:
    return home() / "drafts"


def unfinished() -> list[Path]:
    """The latest first."""
    return sorted(_folder().glob("*.box"), key=lambda path: -path.stat().st_mtime)


def token_title(index: int) -> str:
    return f"Token photo {index + 1}"


def _titled(source: Source) -> Source:
    """So that messages speak of photos as the wizard does."""
    return replace(
        source,
        lake={name: replace(photo, title=f"The {name[5:]} lake") for name, photo in source.lake.items()},
        divers={color: replace(photo, title=f"The {color} diver") for color, photo in source.divers.items()},
        tokens=tuple(
            replace(tokens, photo=replace(tokens.photo, title=token_title(index)))
            for index, tokens in enumerate(source.tokens)
        ),
    )


class Draft:
    """`source` belongs to the UI thread. `save`, `groups` and `finish` are slow, and run on the worker."""

    def __init__(self, target: Path, source: Source) -> None:
        self.target, self.source, self._saved = target, source, source
        self.path = _folder() / target.name
        self.faces: dict[PhotoFile, list[Face]] = {}
        self._groups: dict[tuple[PhotoFile, ...], list[Group]] = {}

    @classmethod
    def new(cls) -> "Draft":
        return cls(shelf.new_path(), Source(USUAL_NAME))

    @classmethod
    def open(cls, path: Path) -> "Draft":
        """Takes a draft, or a shelved box to change. The box stays as it is until `finish`."""
        begun = _folder() / path.name
        return cls(shelf.folder() / path.name, box_file.read_source(begun if begun.exists() else path))

    def save(self) -> None:
        source = self.source
        if source is not self._saved:
            make_folder(_folder())
            box_file.save_box(self.path, replace(source, lessons=()), None, overwrite=True)
            self._saved = source

    def groups(self, progress: Progress) -> list[Group]:
        """The designs in all token photos."""
        photos = tuple(tokens.photo for tokens in self.source.tokens)
        if photos not in self._groups:
            faces = []
            for index, photo in enumerate(photos):
                if photo not in self.faces:
                    self.faces[photo] = faces_in("", photo.open())[0]
                faces += [replace(face, photo=token_title(index)) for face in self.faces[photo]]
            self._groups = {photos: group_faces(faces, progress)}
        return self._groups[photos]

    def label_of(self, group: Group) -> str | None:
        """A photo that was taken later gets its labels from the copies in earlier ones."""
        photos = {token_title(index): tokens for index, tokens in enumerate(self.source.tokens)}
        return next(
            filter(None, (photos[face.photo].label_at(face.center, face.radius) for face in group.faces)),
            None,
        )

    def labelled(self, labels: Mapping[Group, str]) -> Source:
        """The source with a mark on every token of these groups, and no other marks."""
        marks: dict[str, list[Mark]] = {}
        for group, label in labels.items():
            for face in group.faces:
                center = round(float(face.center[0]), 1), round(float(face.center[1]), 1)
                marks.setdefault(face.photo, []).append(Mark(center, label))
        tokens = (
            replace(each, marks=tuple(marks.get(token_title(index), ())))
            for index, each in enumerate(self.source.tokens)
        )
        return replace(self.source, tokens=tuple(tokens))

    def finish(self, progress: Progress) -> Calibration:
        """Calibrates, shelves and chooses the box. What the old one was taught in play is kept."""
        calibration = calibrate(_titled(replace(self.source, lessons=())), progress)
        lessons = box_file.read_source(self.target).lessons if self.target.exists() else ()
        make_folder(shelf.folder())
        box_file.save_box(self.target, replace(self.source, lessons=lessons), calibration.box, overwrite=True)
        shelf.choose(self.target)
        self.path.unlink(missing_ok=True)
        return calibration
