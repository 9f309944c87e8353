"""A box in the making. On disk it is a box file without a cache, under the name it will have on the shelf."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from basics.callbacks import Progress, quietly
from basics.errors import InputError
from basics.files import make_folder
from basics.labels import PARTS
from basics.messages import msg
from calibration import box_file
from calibration.calibrate import Calibration, Learner
from calibration.designs import Face, Group
from calibration.names import GAME_LABELS
from calibration.sorting import sort_spreads
from calibration.source import Mark, PhotoFile, Source
from companion.evaluation.kept import KeptSet
from companion.flows.boxes.dependents import remember_parts
from companion.games.colors import color_name
from companion.household import shelf
from vision.box import Box, Lake

LAKE_TITLES = {
    "lake-empty": msg("The empty lake"),
    "lake-open": msg("The open lake"),
    "lake-closed": msg("The closed lake"),
}

unfinished = shelf.drafts


def token_title(index: int) -> str:
    return msg("Token photo {number}", number=index + 1)


def diver_title(color: str) -> str:
    return msg("Diver: {color}", color=color_name(color))


def _titled(source: Source) -> Source:
    """So that messages speak of photos as the wizard does."""
    return replace(
        source,
        lake={name: replace(photo, title=LAKE_TITLES[name]) for name, photo in source.lake.items()},
        divers={color: replace(photo, title=diver_title(color)) for color, photo in source.divers.items()},
        tokens=tuple(
            replace(tokens, photo=replace(tokens.photo, title=token_title(index)))
            for index, tokens in enumerate(source.tokens)
        ),
    )


def _new_numbers(old: Source, new: Source) -> dict[str, str]:
    """For each part of the old box, the part that its tokens are now."""
    now = {(index, mark.center): mark.label for index, each in enumerate(new.tokens) for mark in each.marks}
    return {
        mark.label: label
        for index, each in enumerate(old.tokens)
        for mark in each.marks
        if mark.label in PARTS
        and (label := now.get((index, mark.center), "")) in PARTS
        and label != mark.label
    }


class Draft:
    """`source` is changed only by the flows. The methods that read photos or write files are for jobs."""

    def __init__(self, target: Path, source: Source) -> None:
        self.target, self.source, self._saved = target, source, source
        self.path = shelf.draft_of(target)
        self.is_shelved, self.learner = target.exists(), Learner()
        self._groups: dict[tuple[PhotoFile, ...], list[Group]] = {}

    @classmethod
    def new(cls) -> "Draft":
        return cls(shelf.new_path(), Source(shelf.unused_name()))

    @classmethod
    def open(cls, path: Path) -> "Draft":
        """Takes a draft, or a shelved box to change. The box stays as it is until `shelve`."""
        begun = shelf.draft_of(path)
        return cls(shelf.folder() / path.name, box_file.read_source(begun if begun.exists() else path))

    def save(self) -> None:
        source = self.source
        if source is not self._saved:
            make_folder(self.path.parent)
            self.write(self.path)
            self._saved = source

    def write(self, path: Path) -> None:
        box_file.save_box(path, replace(self.source, lessons=()), None, overwrite=True)

    def groups(self, progress: Progress) -> list[Group]:
        """The designs in all token photos."""
        photos = tuple(tokens.photo for tokens in self.source.tokens)
        if photos not in self._groups:
            spreads = [
                self.learner.spread(photo).renamed(token_title(index)) for index, photo in enumerate(photos)
            ]
            self._groups = {photos: sort_spreads(spreads, progress)}
        return self._groups[photos]

    def marks_on(self, groups: Sequence[Group]) -> dict[Face, str]:
        """The labels that the owner has given to their faces."""
        photos = {token_title(index): tokens for index, tokens in enumerate(self.source.tokens)}
        faces = (face for group in groups for face in group.faces)
        labels = {face: photos[face.photo].label_at(face.center, face.radius) or "" for face in faces}
        return {face: label for face, label in labels.items() if label in GAME_LABELS}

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

    def lake(self, source: Source) -> Lake:
        return self.learner.lake(_titled(source))

    def learn_ahead(self) -> None:
        """Does as much of `learn` as there are photos for, so that the owner need not wait for it later."""
        source = _titled(self.source)
        with suppress(InputError):
            if len(source.lake) == len(LAKE_TITLES):
                self.learn(quietly)
            else:
                self.learner.tokens(source)

    def learn(self, progress: Progress) -> Calibration:
        return self.learner.calibrate(_titled(replace(self.source, lessons=())), progress)

    def shelve(self, box: Box) -> Box:
        """Stores the learned box, and gives it back with what the old one was taught. A new one is chosen."""
        old, is_new = Source(""), not self.target.exists()
        if not is_new:
            old = box_file.read_source(self.target)
            remember_parts(self.target)
        numbers = _new_numbers(old, self.source)
        lessons = (replace(lesson, label=numbers.get(lesson.label, lesson.label)) for lesson in old.lessons)
        parts = {numbers.get(label, label): look for label, look in old.parts.items()}
        source = replace(self.source, lessons=tuple(lessons), parts=parts)
        make_folder(shelf.folder())
        box_file.save_box(self.target, source, box, overwrite=True)
        if numbers:
            KeptSet(shelf.folder_of_tests(self.target), GAME_LABELS).relabel(numbers)
        if is_new:
            shelf.choose(self.target)
        self._saved = self.source
        self.path.unlink(missing_ok=True)
        return box_file.with_lessons(box, source)
