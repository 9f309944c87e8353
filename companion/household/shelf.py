"""The household's boxes: the files in the data folder, the built-in sample, and which one is chosen."""

import json
import logging
import re
import secrets
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, count
from pathlib import Path
from shutil import copytree

from basics.callbacks import Progress, Warn, quietly
from basics.errors import InputError
from basics.files import atomic_write, make_folder, write_bytes
from basics.json_files import check_format, read_json
from basics.messages import joined, message_of, msg, renamed
from basics.wording import one_line
from calibration import box_file
from calibration.manifest import MAX_LESSONS
from calibration.photos import encode_png
from calibration.source import Lesson, PartLook, PhotoFile, Source
from calibration.values import MAX_NAME_LENGTH
from companion.household.home import home, sample_folder
from vision.arrays import Picture
from vision.box import Box

SAMPLE_NAME = msg("Sample box")
USUAL_NAME, TAUGHT_SAMPLE_NAME = msg("Our box"), msg("My sample box")
_FROM_BACKUP = msg("{name} (from a backup)")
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
    has_lake: bool = False


def folder() -> Path:
    return home() / "boxes"


def sample_path() -> Path:
    return sample_folder() / "sample.box"


def folder_of_tests(path: Path) -> Path:
    """Where the pictures that a box was tested on are kept. It may not exist yet."""
    return home() / "test-sets" / path.stem


def drafts() -> list[Path]:
    """The latest first."""
    return sorted((home() / "drafts").glob("[!.]*.box"), key=lambda path: -path.stat().st_mtime)


def draft_of(path: Path) -> Path:
    """Where a box is kept while it is being taught or changed. It may not exist."""
    return home() / "drafts" / path.name


def new_path() -> Path:
    """An unused place on the shelf. A box's name is inside its file, so any name is safe."""
    make_folder(folder())
    return folder() / f"{secrets.token_hex(6)}.box"


def _own_paths() -> list[Path]:
    return sorted(path for path in folder().glob("*.box") if not path.name.startswith("."))


def shown_name(name: str) -> str:
    """A name that the app gave is stored in English, and shown in the reader's language."""
    if (stem := name.removesuffix(_FROM_BACKUP.fill(name=""))) != name:
        return _FROM_BACKUP.fill(name=shown_name(stem))
    if (numbered := re.fullmatch(r"(.+) (\d+)", name)) and numbered[1] == USUAL_NAME:
        return joined([USUAL_NAME, numbered[2]])
    return next((usual for usual in (SAMPLE_NAME, USUAL_NAME, TAUGHT_SAMPLE_NAME) if usual == name), name)


def describe(path: Path) -> ShelvedBox:
    try:
        source = box_file.read_source(path)
        return ShelvedBox(path, shown_name(source.name), has_lake=bool(source.lake))
    except InputError as error:
        return ShelvedBox(path, path.name, problem=message_of(error))


def own_boxes() -> list[ShelvedBox]:
    return sorted(map(describe, _own_paths()), key=lambda box: box.name.casefold())


def unused_name() -> str:
    """The usual name for a new box, with a number if a box or a draft has it already."""
    taken = {describe(path).name for path in (*_own_paths(), *drafts())}
    numbered = (f"{USUAL_NAME} {number}" for number in range(2, len(taken) + 2))
    return next(name for name in (USUAL_NAME, *numbered) if name not in taken)


def list_boxes() -> list[ShelvedBox]:
    return [*own_boxes(), ShelvedBox(sample_path(), SAMPLE_NAME, sample=True, has_lake=True)]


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


def choose_if_first(path: Path) -> None:
    """A box that arrives is used only where nobody has chosen one."""
    if not (folder() / "chosen.json").exists() and describe(path).has_lake:
        choose(path)


def forget_choice() -> None:
    (folder() / "chosen.json").unlink(missing_ok=True)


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


def add_box(
    file: Path, progress: Progress = quietly, warn: Warn = quietly, *, from_backup: bool = False
) -> Path:
    """Shelves what is sound of a box file. A box here that has all of it is given instead, mended from it.

    One `from_backup` is kept whatever its photos yield, and learned when it is first opened.
    """
    source = box_file.read_source(file)
    for box in own_boxes():
        if not box.problem and box_file.covers(box_file.read_source(box.path), source):
            _mend(box.path, source)
            return box.path
    path, name = new_path(), free_name(source.name, from_backup)
    with atomic_write(path, overwrite=False) as stream:
        read = box_file.sparing(PhotoFile.read, warn)
        box_file.copy_box(file, stream, lambda source: replace(source, name=name), read)
    if not from_backup:
        try:
            open_box(path, progress)
        except BaseException as error:
            path.unlink()
            if isinstance(error, InputError):
                raise InputError(renamed(message_of(error), str(path), str(file))) from error
            raise
    return path


def _mend(path: Path, spare: Source) -> None:
    """Replaces photos that are damaged with those of another copy."""
    twins, damage = {photo.member: photo for photo in spare.photos}, list[str]()
    own = box_file.sparing(PhotoFile.read, damage.append)
    for photo in box_file.read_source(path).photos:
        own(photo)
    if damage:
        with _editing, suppress(InputError), atomic_write(path) as stream:
            box_file.copy_box(
                path, stream, read=lambda photo: own(photo) or twins.get(photo.member, photo).read()
            )


def add_draft(file: Path, box: Path | None) -> None:
    """A change to `box`, or a new box. One whose photos are all here already has been finished since."""
    photos = {photo.member for photo in box_file.read_source(file).photos}
    for other in () if box else (*drafts(), *_own_paths()):
        with suppress(InputError):
            if photos <= {photo.member for photo in box_file.read_source(other).photos}:
                return
    make_folder((draft := draft_of(box or new_path())).parent)
    with atomic_write(draft, overwrite=False) as stream:
        box_file.copy_box(file, stream)


def free_name(name: str, from_backup: bool = False) -> str:
    """A name that no box here has, so that boxes can be told apart."""
    taken = {box.name.casefold() for box in list_boxes()}
    if name.casefold() not in taken:
        return name
    stem = name[: MAX_NAME_LENGTH // 2]
    stem = str(_FROM_BACKUP.fill(name=stem)) if from_backup else stem
    names = chain([stem], (f"{stem} {number}" for number in count(2)))
    return next(each for each in names if each.casefold() not in taken)


def file_name(name: str, ending: str) -> str:
    """For a file that is named after a box."""
    return (re.sub(r"[^\w -]", "", name)[:LONGEST_FILE_NAME].strip() or "Nessie") + ending


def export_box(path: Path, target: Path) -> list[str]:
    """Returns a sentence on each photo that is damaged."""
    damage = list[str]()
    with atomic_write(target) as stream:
        box_file.share_box(path, stream, damage.append)
    return damage


def _edit(path: Path, change: Callable[[Source], Source]) -> Path:
    """For changes that leave the cache true. A box from elsewhere becomes a copy on the shelf.

    The sample's copy takes over from it only if the sample was in use.
    """
    with _editing:
        target, name = path, box_file.read_source(path).name
        if path not in _own_paths():
            target, name = new_path(), free_name(TAUGHT_SAMPLE_NAME if path == sample_path() else name)
        with atomic_write(target) as stream:
            box_file.copy_box(path, stream, lambda source: change(replace(source, name=name)))
        if path == sample_path() and folder_of_tests(path).is_dir():
            copytree(folder_of_tests(path), folder_of_tests(target))
        if target != path and box_path() == sample_path():
            choose(target)
        return target


def checked_name(name: str) -> str:
    name = one_line(name)
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise InputError(msg("A box's name needs 1 to {most} characters.", most=MAX_NAME_LENGTH))
    return name


def rename(path: Path, name: str) -> Path:
    """A change that is half done takes the name too, or finishing it would bring the old one back."""
    change = partial(replace, name=checked_name(name))
    if (draft := draft_of(path)).exists():
        with atomic_write(draft) as stream:
            box_file.copy_box(draft, stream, change)
    return _edit(path, change)


def describe_parts(path: Path, looks: Mapping[str, PartLook]) -> Path:
    return _edit(path, lambda source: replace(source, parts=looks))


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
