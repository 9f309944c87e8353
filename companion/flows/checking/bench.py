"""A box with its test set. Whatever reads a picture or writes a file is slow, and runs in a job."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from basics.callbacks import Progress
from basics.errors import InputError
from basics.files import read_bytes
from basics.messages import message_of
from calibration.box_file import read_source
from calibration.photos import (
    MAX_PHOTO_BYTES,
    decode_photo,
    decode_picture,
    encode_jpeg,
    encode_png,
    scaled_to,
)
from calibration.source import WORKING_SIDE
from companion.evaluation.judging import Judge
from companion.evaluation.kept import KeptSet
from companion.evaluation.labels import Scene
from companion.evaluation.learned import lesson_id
from companion.evaluation.results import Outcome, Results, is_named
from companion.flows.checking.taking import THUMBNAIL_SIDE
from companion.household import shelf
from vision.arrays import Picture
from vision.observation import Observation


def as_kept(data: bytes, name: object) -> bytes:
    """Upright, of a modest size and without its metadata, which may say where it was taken."""
    return encode_jpeg(decode_photo(data, name, WORKING_SIDE).picture)


@dataclass(frozen=True, eq=False)
class Seen:
    """A picture, and what the box makes of it."""

    path: Path
    jpeg: bytes
    picture: Picture
    observation: Observation
    learned_from: bool
    scene: Scene | None
    """What the owner said about it before."""


@dataclass(frozen=True, eq=False)
class Checked:
    """A kept picture, judged."""

    scene: Scene
    results: Results
    thumbnail: bytes | None = None
    """Of the first token that was misread, or else of the whole picture."""

    @property
    def teachable(self) -> list[Outcome]:
        """Whole tokens whose face was cut out, but not given its label. Nothing else can be taught."""
        if self.results.learned_from:
            return []
        return [
            it for it in self.results.mistakes if it.is_face and is_named(it.real) and it.picture is not None
        ]


class Bench:
    def __init__(self, path: Path, progress: Progress) -> None:
        self.path, source = path, read_source(path)
        self.name = shelf.shown_name(source.name)
        self.box = shelf.open_box(path, progress)
        self._judge = Judge(self.box, source)
        self.kept = KeptSet(shelf.folder_of_tests(path), self.box.labels)

    def check_all(self, progress: Progress) -> list[Checked]:
        scenes, checked = self.kept.scenes(), list[Checked]()
        for scene in scenes:
            progress(len(checked) / len(scenes))
            try:
                checked.append(self._checked(scene, self.open(scene)))
            except InputError as error:
                checked.append(Checked(scene, Results(unreadable=[message_of(error)])))
        return checked

    def open(self, scene: Scene) -> Seen:
        return self._see(scene.path, read_bytes(scene.path, MAX_PHOTO_BYTES), scene)

    def see(self, jpeg: bytes) -> Seen:
        """Takes a picture `as_kept`, so that it is read now as `nessie evaluate` will read it."""
        path = self.kept.path_for(jpeg)
        return self._see(
            path, jpeg, next((scene for scene in self.kept.scenes() if scene.path == path), None)
        )

    def keep(self, seen: Seen, scene: Scene) -> Checked:
        self.kept.keep(scene, seen.jpeg)
        return self._checked(scene, seen)

    def teach(self, checked: Sequence[Checked]) -> Path:
        """Returns the box that has learned the mistakes, which for the sample is a copy."""
        faces = {
            each: [(str(it.real), encode_png(it.picture)) for it in each.teachable if it.picture is not None]
            for each in checked
            if each.teachable
        }
        for each, lessons in faces.items():
            ids = (*each.scene.lessons, *(lesson_id(png) for _, png in lessons))
            self.kept.keep(replace(each.scene, lessons=tuple(dict.fromkeys(ids))))
        return shelf.teach_all(self.path, [lesson for lessons in faces.values() for lesson in lessons])

    def _see(self, path: Path, jpeg: bytes, scene: Scene | None) -> Seen:
        picture = decode_picture(jpeg, path.name)
        learned_from = self._judge.learned.include(picture, scene.lessons if scene else ())
        observation = self._judge.read(picture, scene.lake if scene else None)
        return Seen(path, jpeg, picture, observation, learned_from, scene)

    def _checked(self, scene: Scene, seen: Seen) -> Checked:
        """A picture that was said to show the lake is not read for loose tokens."""
        lost = scene.lake and not seen.observation.lake_found
        observation = self._judge.read(seen.picture, scene.lake) if lost else seen.observation
        results = self._judge.judge_scene(scene.path.name, seen.picture, scene, observation)
        shown = next((it.picture for it in results.mistakes if it.picture is not None), seen.picture)
        return Checked(scene, results, encode_jpeg(scaled_to(shown, THUMBNAIL_SIDE), 80))
