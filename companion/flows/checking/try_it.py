"""Try it: the owner opens a lid, and sees and hears what the camera makes of it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from basics.messages import msg
from calibration.photos import PHOTO_SUFFIXES, read_photo, scaled_to
from calibration.source import WORKING_SIDE
from companion.cameras.source import Frame
from companion.flows.checking.sights import Sight, sight_of
from companion.flows.checking.taking import SHOWN_SIDE, ChooseCamera, ChooseFiles
from companion.flows.core import prompts
from companion.flows.core.blocks import (
    Block,
    Button,
    Card,
    Grid,
    IconButton,
    Image,
    Notice,
    Page,
    Scroll,
    Split,
    Text,
    blocks,
)
from companion.flows.core.commands import Back, Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.host import Action
from companion.flows.core.marks import MarkedPicture, Pin
from companion.flows.core.pictures import art
from companion.flows.core.session import Session
from companion.flows.play.tokens import token_name
from vision.arrays import Picture
from vision.box import UNKNOWN, Box
from vision.observation import Observation
from vision.recognizer import Recognizer
from vision.watcher import Watcher

STEADY_S = 0.4
"""How long a sight must last before it is told, so that a passing hand is not."""


@dataclass(frozen=True)
class NewBox:
    """The wizard has just learned the box."""

    advice: tuple[str, ...]
    for_game: bool
    """A new game's set-up lies under this page."""


@dataclass(frozen=True)
class Play(Command):
    pass


class _Watching:
    def __init__(self, box: Box, seen: Callable[[Observation, float], object]) -> None:
        self._box, self._seen = box, seen

    @cached_property
    def _watcher(self) -> Watcher:
        """Made where the frames are read, since it takes a moment."""
        return Watcher(self._box, [diver.color for diver in self._box.divers])

    def wants(self, time_s: float) -> bool:
        return self._watcher.wants(time_s)

    def look(self, frame: Frame) -> Action:
        return partial(self._seen, self._watcher.see(frame.picture, frame.time_s), frame.time_s)


class TryIt(Flow):
    def __init__(self, session: Session, box: Box, new: NewBox | None = None) -> None:
        super().__init__(session)
        self._box, self._new, self._recognizer = box, new, Recognizer(box)
        self._sight: Sight | None = None
        self._coming: tuple[Sight | None, float] = None, 0.0
        self._still: tuple[Picture, tuple[float, float]] | None = None
        self.on_camera()

    def on_camera(self) -> None:
        if self.session.camera is None:
            self.frame_reader = None
        elif self.frame_reader is None and self._box.lake:
            self.frame_reader, self._sight, self._still = _Watching(self._box, self._seen), None, None

    def on_close(self) -> None:
        self.session.use_camera(None)

    def view(self) -> Page:
        sight, new = self._sight, self._new
        ready = Notice(msg("Your box is ready. New games will use it."), tone="good")
        invitation = Notice(msg("Point the camera at the box, and open a lid."), "eye")
        camera = Button(
            msg("Another camera") if self.session.camera else msg("Camera"), ChooseCamera(), "camera"
        )
        advice = (Notice(words, tone="warning") for words in (new.advice if new else ()))
        better = Text(msg("It could be better. To fix these, tap the box in My boxes and then Change."))
        rows = blocks(
            ready if new and sight is None else None,
            Notice(sight.words, "speech", sight.tone) if sight else invitation if self._box.lake else None,
            Grid(self._tokens(sight), 100, 4, gap=6) if sight and sight.tokens else None,
            camera if self._box.lake and (self.session.host.has_cameras or not self.session.camera) else None,
            better if new and new.advice else None,
            *advice,
        )
        footer = blocks(
            Button(msg("Done"), Back(), "check", "quiet"),
            Button(msg("New game"), Play(), "play", "primary") if new and self._box.lake else None,
        )
        file = IconButton(msg("From a file"), ChooseFiles(), "folder")
        return Page(
            msg("Try it"), Split((self._stage(), Scroll(rows)), 0.6, 0.42), actions=(file,), footer=footer
        )

    def _stage(self) -> Block:
        if self._still:
            tokens = self._sight.tokens if self._sight else ()
            rings = tuple(Pin(*it.center, color="sun", radius=1.2 * float(it.radius)) for it in tokens)
            return MarkedPicture(self.picture(self._still[0]), self._still[1], rings)
        return self.session.camera_block() if self.session.camera else Image(art("nessie"))

    def _tokens(self, sight: Sight) -> tuple[Block, ...]:
        return tuple(
            Card(
                blocks(
                    None
                    if token.face is None
                    else Image(self.picture(token.face), height=72, tablet_height=100, circle=True),
                    Text(
                        msg("Not sure") if token.label == UNKNOWN else token_name(token.label),
                        "small",
                        align="center",
                    ),
                ),
                gap=2,
            )
            for token in sight.tokens
        )

    def _seen(self, observation: Observation, time_s: float) -> None:
        sight = sight_of(observation)
        if sight != self._coming[0] or time_s < self._coming[1]:
            self._coming = sight, time_s
        elif sight and time_s - self._coming[1] >= STEADY_S:
            if sight != self._sight:
                self._tell(sight)
            elif _labels(sight) != _labels(self._sight):
                self._sight = sight

    def _tell(self, sight: Sight) -> None:
        self._sight = sight
        if sight.sound:
            self.session.sound(sight.sound)
        self.session.say(sight.words, urgent=True)

    def _read_file(self, path: Path) -> None:
        def read(_progress: object) -> tuple[Picture, Picture, Observation]:
            picture = read_photo(path, WORKING_SIDE).picture
            return picture, scaled_to(picture, SHOWN_SIDE), self._recognizer.recognize(picture)

        def show(picture: Picture, shown: Picture, observation: Observation) -> None:
            self.session.use_camera(None)
            self._still = shown, (picture.shape[1], picture.shape[0])
            self._tell(sight_of(observation) or Sight(msg("A hand is in the way. Try another picture.")))

        prompts.wait_for(self.session, msg("Looking at the photo"), read, lambda found: show(*found))

    @handles
    def _choose_camera(self, _command: ChooseCamera) -> None:
        self.session.choose_camera()

    @handles
    def _choose_file(self, _command: ChooseFiles) -> None:
        self.session.pick_file(msg("Choose a photo"), PHOTO_SUFFIXES, self._read_file)

    @handles
    def _play(self, _command: Play) -> None:
        """Players who were named before the wizard was opened keep their seats."""
        self.close()
        if not (self._new and self._new.for_game):
            self.session.go_home()
            self.session.open("finding-nessie")


def _labels(sight: Sight) -> list[str]:
    return sorted(token.label for token in sight.tokens)
