"""A box's test set: the pictures that its owner labelled in the app, in a folder for `nessie evaluate`."""

import hashlib
import zipfile
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from basics.errors import InputError
from basics.files import atomic_write, make_folder, write_bytes
from basics.messages import msg
from companion.evaluation.labels import Scene, encode_labels, read_labels

LABELS_FILE = "labels.json"
MAX_PICTURES = 200
"""At about a megabyte each, a phone can still hold and share them."""
_NAME_DIGITS = 12


class KeptSet:
    """`labels` are the box's."""

    def __init__(self, folder: Path, labels: Sequence[str]) -> None:
        self._folder, self._labels = folder, labels

    def scenes(self) -> list[Scene]:
        """The oldest first."""
        path = self._folder / LABELS_FILE
        return read_labels(path, self._labels) if path.exists() else []

    def path_for(self, jpeg: bytes) -> Path:
        """Named by its content, so a picture that is given twice is kept once."""
        return self._folder / f"{hashlib.sha256(jpeg).hexdigest()[:_NAME_DIGITS]}.jpg"

    def keep(self, scene: Scene, jpeg: bytes | None = None) -> None:
        """Adds a picture, or replaces its labels."""
        scenes = {each.path: each for each in (*self.scenes(), scene)}
        if len(scenes) > MAX_PICTURES:
            raise InputError(
                msg("The test is full. Remove a picture first. The limit is {most}.", most=MAX_PICTURES)
            )
        make_folder(self._folder)
        if jpeg is not None:
            write_bytes(scene.path, jpeg)
        write_bytes(self._folder / LABELS_FILE, encode_labels(scenes.values()))

    def relabel(self, labels: Mapping[str, str]) -> None:
        """For a box whose parts have been given other numbers."""
        scenes = [
            replace(
                scene, tokens=tuple(replace(it, label=labels.get(it.label, it.label)) for it in scene.tokens)
            )
            for scene in self.scenes()
        ]
        if scenes:
            write_bytes(self._folder / LABELS_FILE, encode_labels(scenes))

    def remove(self, picture: Path) -> None:
        if others := [scene for scene in self.scenes() if scene.path != picture]:
            write_bytes(self._folder / LABELS_FILE, encode_labels(others))
        else:
            (self._folder / LABELS_FILE).unlink(missing_ok=True)
        picture.unlink(missing_ok=True)

    def export(self, target: Path) -> None:
        """As one zip, since a phone cannot share a folder."""
        scenes = [scene for scene in self.scenes() if scene.path.is_file()]
        with atomic_write(target) as stream, zipfile.ZipFile(stream, "w", strict_timestamps=False) as archive:
            archive.writestr(LABELS_FILE, encode_labels(scenes))
            for scene in scenes:
                archive.write(scene.path, scene.path.name)
