"""The household's boxes: the files in the data folder, the built-in sample, and which one is chosen."""

import json
import logging
import re
import secrets
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from shutil import copyfile, copytree, rmtree

from basics.callbacks import Progress, quietly
from basics.errors import InputError
from basics.files import atomic_path, make_folder, write_bytes
from basics.json_files import check_format, read_json
from basics.messages import message_of, msg
from basics.wording import one_line
from calibration import box_file
from calibration.manifest import MAX_LESSONS
from calibration.photos import encode_png
from calibration.source import MAX_NAME_LENGTH, Lesson, PhotoFile, Source
from companion.household.home import home, sample_folder
from vision.arrays import Picture
from vision.box import Box

SAMPLE_NAME = msg("Sample box")
USUAL_NAME, TAUGHT_SAMPLE_NAME = msg("Our box"), msg("My sample box")
LONGEST_FILE_NAME = 50
"""Characters. At four bytes each, they still fit any file system."""

_CHOICE_FORMAT, _CHOICE_VERSION = "nessie-box-choice", 1
_LEARNING_AGAIN = msg("Learning the box again from its photos.")
_LEARNING_EACH_TIME = msg(
    "Learning the box again from its photos. To do this only once: nessie calibrate OLD.box --out NEW.box"
)
_editing = threading.Lock()
"""Each edit reads a box file and writes it back, so two at once would lose one."""


@dataclass(frozen=True)
class ShelvedBox:
    path: Path
    name: str
    sample: bool = False
    problem: str | None = None
    """Why the file cannot be opened. It stays on the shelf until the user deletes it."""


def folder() -> Path:
    return home() / "boxes"


def sample_path() -> Path:
    return sample_folder() / "sample.box"


def folder_of_tests(path: Path) -> Path:
    """Where the pictures that a box was tested on are kept. It may not exist yet."""
    return home() / "test-sets" / path.stem


def new_path() -> Path:
    """An unused place on the shelf. A box's name is inside its file, so any name is safe."""
    make_folder(folder())
    return folder() / f"{secrets.token_hex(6)}.box"


def _own_paths() -> list[Path]:
    return sorted(path for path in folder().glob("*.box") if not path.name.startswith("."))


def shown_name(name: str) -> str:
    """A name that the app gave is stored in English, and shown in the reader's language."""
    return next((usual for usual in (SAMPLE_NAME, USUAL_NAME, TAUGHT_SAMPLE_NAME) if usual == name), name)


def describe(path: Path) -> ShelvedBox:
    try:
        return ShelvedBox(path, shown_name(box_file.read_source(path).name))
    except InputError as error:
        return ShelvedBox(path, path.name, problem=message_of(error))


def list_boxes() -> list[ShelvedBox]:
    """The household's own by name, then the sample."""
    own = sorted(map(describe, _own_paths()), key=lambda box: box.name.casefold())
    return [*own, ShelvedBox(sample_path(), SAMPLE_NAME, sample=True)]


def chosen_name() -> str | None:
    """The chosen box's file name. None stands for the sample."""
    path = folder() / "chosen.json"
    if not path.exists():
        return None
    choice = read_json(path)
    check_format(choice, _CHOICE_FORMAT, _CHOICE_VERSION, path)
    return next((box.name for box in _own_paths() if box.name == choice.get("file")), None)


def choose(path: Path) -> None:
    make_folder(folder())
    name = path.name if path in _own_paths() else None
    choice = {"format": _CHOICE_FORMAT, "version": _CHOICE_VERSION, "file": name}
    write_bytes(folder() / "chosen.json", json.dumps(choice).encode())


def box_path(path: Path | None = None) -> Path:
    """The given box, else the chosen one, else the sample."""
    if path is not None:
        return path
    try:
        name = chosen_name()
    except InputError as error:
        words = msg("{problem} The sample box is used until a box is chosen.", problem=message_of(error))
        logging.getLogger(__name__).warning(words)
        name = None
    return folder() / name if name else sample_path()


def open_box(path: Path | None = None, progress: Progress = quietly) -> Box:
    """A shelved box whose cache had to be recomputed is saved with the new one. Others are only read."""
    path = box_path(path)
    source, computed = box_file.read_stored(path)
    if computed is None:
        shelved = path in _own_paths()
        logging.getLogger(__name__).warning(_LEARNING_AGAIN if shelved else _LEARNING_EACH_TIME)
        computed = box_file.learn_again(path, source, progress)
        with _editing, suppress(InputError):  # A full disk must not keep anyone from playing.
            if shelved and box_file.read_source(path) == source:
                box_file.save_box(path, source, computed, overwrite=True)
    return box_file.with_lessons(computed, source)


def add_box(file: Path, progress: Progress = quietly, *, learn: bool = True) -> Path:
    """Checks a box file and shelves a copy. A box that is already there is not added again.

    Without `learn`, a box from an earlier version is kept as it is, and learned when it is first opened.
    """
    source, computed = box_file.read_stored(file)
    for box in list_boxes():
        if (
            not box.problem
            and not box.sample
            and box_file.same_content(source, box_file.read_source(box.path))
        ):
            return box.path
    if computed or learn:
        computed = computed or box_file.learn_again(file, source, progress)
        box_file.with_lessons(computed, source)
    path = new_path()
    box_file.save_box(path, source, computed)
    return path


def file_name(name: str, ending: str) -> str:
    """For a file that is named after a box."""
    return (re.sub(r"[^\w -]", "", name)[:LONGEST_FILE_NAME].strip() or "Nessie") + ending


def export_box(path: Path, target: Path, overwrite: bool = False) -> None:
    with atomic_path(target, overwrite) as scratch:
        copyfile(path, scratch)


def delete(path: Path) -> None:
    """If it was the chosen box, the sample takes its place."""
    if path not in _own_paths():
        raise InputError(msg("{path}: is not one of your boxes.", path=path))
    path.unlink()
    rmtree(folder_of_tests(path), ignore_errors=True)


def _edit(path: Path, change: Callable[[Source], Source]) -> Path:
    """For changes that leave the cache true. A box from elsewhere becomes a chosen copy on the shelf."""
    with _editing:
        source, computed = box_file.read_stored(path)
        if path in _own_paths():
            box_file.save_box(path, change(source), computed, overwrite=True)
            return path
        copy = new_path()
        name = TAUGHT_SAMPLE_NAME if path == sample_path() else source.name
        box_file.save_box(copy, change(replace(source, name=name)), computed)
        if path == sample_path() and folder_of_tests(path).is_dir():
            copytree(folder_of_tests(path), folder_of_tests(copy))
        choose(copy)
        return copy


def checked_name(name: str) -> str:
    name = one_line(name)
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise InputError(msg("A box's name needs 1 to {most} characters.", most=MAX_NAME_LENGTH))
    return name


def rename(path: Path, name: str) -> Path:
    return _edit(path, lambda source: replace(source, name=checked_name(name)))


def teach(path: Path, label: str, face: Picture) -> tuple[Path, int]:
    """Adds a corrected token's face. Returns the box that now holds it, and the id for `unteach`."""
    path = teach_all(path, [(label, encode_png(face))])
    return path, box_file.read_source(path).lessons[-1].id


def teach_all(path: Path, faces: Sequence[tuple[str, bytes]]) -> Path:
    """Takes labels with their faces as PNG, and adds all of them or none."""

    def add(source: Source) -> Source:
        if len(source.lessons) + len(faces) > MAX_LESSONS:
            words = msg("{box}: cannot be taught more than {most} tokens. Unteach one first.")
            raise InputError(words.fill(box=source.name, most=MAX_LESSONS))
        first = max((item.id for item in source.lessons), default=0) + 1
        lessons = [Lesson(n, label, PhotoFile(data=png)) for n, (label, png) in enumerate(faces, first)]
        for lesson in lessons:
            box_file.lesson_face(lesson)
        return replace(source, lessons=(*source.lessons, *lessons))

    return _edit(path, add)


def unteach(path: Path, lesson_id: int) -> Path:
    def remove(source: Source) -> Source:
        return replace(source, lessons=tuple(item for item in source.lessons if item.id != lesson_id))

    return _edit(path, remove)
