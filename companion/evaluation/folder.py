"""Finds the labelled pictures in a folder."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from basics.archive import Archive, is_zip
from basics.callbacks import Warn
from basics.errors import InputError
from basics.files import make_folder, write_bytes
from basics.messages import msg
from calibration import names
from calibration.folder import MAX_DEPTH
from calibration.photos import MAX_PHOTO_BYTES, PHOTO_SUFFIXES
from companion.evaluation.labels import FILE_NAMES, Scene, box_label, read_labels
from vision.box import UNKNOWN


@dataclass(frozen=True)
class SortedPicture:
    """A picture from a label's folder: loose tokens, all of that label."""

    path: Path
    label: str


Case = Scene | SortedPicture


@contextmanager
def unzipped(path: Path) -> Iterator[Path]:
    """A zip, such as the app exports, as a scratch folder. Anything else is given back as it is."""
    if not (path.is_file() and is_zip(path)):
        yield path
        return
    with Archive(path) as archive, TemporaryDirectory() as scratch:
        top = Path(scratch, path.name)
        make_folder(top)
        for name in archive.names:
            make_folder((top / name).parent)
            write_bytes(top / name, archive.read(name, MAX_PHOTO_BYTES))
        yield top


def find_cases(path: Path, labels: Sequence[str], warn: Warn) -> list[Case]:
    """The scenes of every labels file at any depth, and the other pictures in label folders."""
    if not path.exists():
        raise InputError(msg("{path}: there is no such folder or file.", path=path))
    if not path.is_dir():
        if path.suffix.lower() in PHOTO_SUFFIXES:
            words = msg("{path}: is one picture. Give a folder of labelled pictures, or a labels file.")
            raise InputError(words.fill(path=path))
        return list(read_labels(path, labels))
    files = list(_files(path))
    scenes = [
        scene for file in files if file.name.lower() in FILE_NAMES for scene in read_labels(file, labels)
    ]
    listed = {scene.path for scene in scenes}
    pictures = [file for file in files if file.suffix.lower() in PHOTO_SUFFIXES and file not in listed]
    in_folders = _in_label_folders(path, pictures, labels, warn)
    if not scenes and not in_folders:
        words = msg(
            "{path}: holds no labelled pictures. Add a {file}, "
            "or sort them into folders named after the box's labels: {labels}."
        )
        raise InputError(words.fill(path=path, file=FILE_NAMES[0], labels=", ".join(labels)))
    if left_out := len(pictures) - len(in_folders):
        words = msg("{path}: pictures left out, being in no label's folder and no labels file: {count}.")
        warn(words.fill(path=path, count=left_out))
    return [*scenes, *in_folders]


def _files(folder: Path, depth: int = 0) -> Iterator[Path]:
    if depth > MAX_DEPTH:
        raise InputError(msg("{path}: lies more than {most} folders deep.", path=folder, most=MAX_DEPTH))
    for item in sorted(folder.iterdir()):
        if not names.is_litter(item.name):
            yield from _files(item, depth + 1) if item.is_dir() else [item]


def _in_label_folders(
    top: Path, pictures: Sequence[Path], labels: Sequence[str], warn: Warn
) -> list[SortedPicture]:
    """A folder beside the label folders that names no label holds tokens that were never taught."""
    by_folder: dict[Path, list[Path]] = {}
    for picture in pictures:
        parts = picture.relative_to(top).parts
        depth = 2 if len(parts) > 2 and names.plain(parts[0]) == "tokens" else 1
        if len(parts) > depth:
            by_folder.setdefault(top.joinpath(*parts[:depth]), []).append(picture)
    meanings = {folder: box_label(folder.name, labels) for folder in by_folder}
    parents = {folder.parent for folder, label in meanings.items() if label}
    cases = []
    for folder, label in meanings.items():
        if folder.parent in parents:
            if label is None:
                words = msg("{path}: the box has no such label, so these tokens must come out as {unknown}.")
                warn(words.fill(path=folder, unknown=UNKNOWN))
            cases += [SortedPicture(picture, label or UNKNOWN) for picture in by_folder[folder]]
    return cases
