"""A host with no screen, thread or real time, and a user who reads its views and taps on them."""

import dataclasses
import heapq
import itertools
import json
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator
from datetime import date
from pathlib import Path
from typing import Any, TypeVar

from basics.errors import InputError
from basics.languages import ENGLISH, translate
from calibration.photos import encode_jpeg
from companion.cameras.source import Frame, FrameSource, Wants, every_frame
from companion.flows.core import blocks, wire
from companion.flows.core.base import BaseFlow
from companion.flows.core.commands import Back, Command
from companion.flows.core.figure import Region
from companion.flows.core.host import Action, JobQueue
from companion.flows.core.session import Session

Kind = TypeVar("Kind")


class StagedCamera:
    """A camera whose frames come from `User.film`."""

    name = "Staged camera"

    def __init__(self) -> None:
        self.problem: str | None = None
        self.finished = False
        self.frame: Frame | None = None

    def read(self, wants: Wants = every_frame) -> Frame | None:
        return None

    def latest(self) -> Frame | None:
        return self.frame

    def close(self) -> None:
        self.finished = True


class StagedHost:
    """Jobs and posted actions wait in `queue` until the user settles. What it was asked to do is listed."""

    data_place = "Kept in a test's folder"
    has_cameras = True

    def __init__(self, language: str = ENGLISH) -> None:
        self.language = language
        self.pages: Collection[str] = ()
        self.time_s = 0.0
        self.queue: deque[Action] = deque()
        self.timers: list[tuple[float, int, Action]] = []
        self.sounds: list[str] = []
        self.spoken: list[str] = []
        self.hushes = 0
        self.toasts: list[str] = []
        self.links: list[str] = []
        self.opened: list[tuple[str, float]] = []
        """The cameras opened by address, each with the time to start at."""
        self.camera, self.camera_address = StagedCamera(), "camera:0"
        self.picking: Callable[[list[Path]], object] | None = None
        self.saving: tuple[str, Callable[[Path], object]] | None = None
        self._numbers = itertools.count()

    def open_page(self, route: str, **arguments: object) -> None:
        raise LookupError(f"No flow is called {route}")

    def changed(self) -> None:
        pass

    def now_s(self) -> float:
        return self.time_s

    def today(self) -> date:
        return date(2026, 1, 1)

    def post(self, action: Action, delay_s: float = 0.0) -> None:
        if delay_s:
            heapq.heappush(self.timers, (self.time_s + delay_s, next(self._numbers), action))
        else:
            self.queue.append(action)

    def run(self, job: Action, queue: JobQueue) -> None:
        self.queue.append(job)

    def sound(self, name: str) -> None:
        self.sounds.append(name)

    def speak(self, text: str, language: str, urgent: bool) -> None:
        self.spoken.append(text)

    def hush(self) -> None:
        self.hushes += 1

    def toast(self, text: str) -> None:
        self.toasts.append(text)

    def pick_files(
        self, title: str, suffixes: Collection[str], then: Callable[[list[Path]], object], many: bool
    ) -> None:
        self.picking = then

    def save_file(self, title: str, name: str, write: Callable[[Path], object]) -> None:
        self.saving = name, write

    def open_link(self, address: str) -> None:
        self.links.append(address)

    def choose_camera(self, then: Callable[[FrameSource, str], object]) -> None:
        self.camera = StagedCamera()
        self.post(lambda: then(self.camera, self.camera_address))

    def open_camera(self, address: str, start_s: float = 0.0) -> FrameSource:
        self.opened.append((address, start_s))
        self.camera = StagedCamera()
        return self.camera

    def take_photo(self, then: Callable[[bytes], object]) -> None:
        if self.camera.frame is None:
            raise InputError("Wait for the camera's picture.")
        then(encode_jpeg(self.camera.frame.picture))


def walk(value: Any) -> Iterator[Any]:
    """A view and all that it holds, in reading order, without the commands."""
    yield value
    if isinstance(value, tuple):
        for item in value:
            yield from walk(item)
    elif dataclasses.is_dataclass(value) and not isinstance(value, Command):
        for field in dataclasses.fields(value):
            yield from walk(getattr(value, field.name))


class User:
    """Sees and taps only what is in front. Views and commands pass through JSON, as they do for a browser."""

    def __init__(self, language: str = ENGLISH) -> None:
        self._launch(language)

    def _launch(self, language: str) -> None:
        self.host = StagedHost(language)
        self.session = Session(self.host)
        self.session.start()
        self.settle()

    def restart(self) -> None:
        """Quits, and opens a new session on the same data folder."""
        self.session.stop()
        self.settle()
        self._launch(self.host.language)

    def settle(self) -> None:
        while self.host.queue:
            self.host.queue.popleft()()
        if self.session.flows:
            json.dumps(wire.to_json(self.view, self.session.language))

    def wait(self, seconds: float) -> None:
        until = self.host.time_s + seconds
        while self.host.timers and self.host.timers[0][0] <= until:
            self.host.time_s, _, action = heapq.heappop(self.host.timers)
            action()
            self.settle()
        self.host.time_s = until

    def film(self, frames: Iterable[Frame], until: Callable[[], object] = bool) -> None:
        """Shows frames to the camera, while time passes as it does in them."""
        for frame in frames:
            camera, reader = self.host.camera, self.session.frame_reader
            self.wait(max(0.0, frame.time_s - camera.frame.time_s) if camera.frame else 0.0)
            camera.frame = frame
            if reader and reader.wants(frame.time_s):
                self.session.look(reader, camera, frame)()
                self.settle()
                if until():
                    return

    @property
    def front(self) -> BaseFlow:
        return self.session.flows[-1]

    @property
    def view(self) -> blocks.Page | blocks.Dialog:
        return self.session.view_of(self.front)

    def all(self, kind: type[Kind]) -> list[Kind]:
        return [each for each in walk(self.view) if isinstance(each, kind)]

    def texts(self) -> list[str]:
        return [translate(text, self.session.language) for text in [*self.all(str), *self.host.toasts[-1:]]]

    def sees(self, words: str) -> bool:
        return any(words in text for text in self.texts())

    def find(self, name: str, nth: int = 0) -> blocks.Control:
        """By its English name, in any language."""
        controls = self.all(blocks.Control)
        named = [control for control in controls if control.text == name]
        assert len(named) > nth, f"No {name!r} among {[each.text for each in controls]}: {self.texts()}"
        return named[nth]

    def send(self, command: Command, **values: object) -> None:
        data = json.loads(json.dumps(wire.to_json(command, ENGLISH) | values))
        arrived = wire.command_from_json(data, self.front)
        assert arrived, f"{type(self.front).__name__} does not handle {command}"
        self.session.send(arrived)
        self.settle()

    def tap(self, name: str, nth: int = 0) -> None:
        control = self.find(name, nth)
        assert control.enabled, f"{name!r} is disabled"
        self.send(
            control.command, **({"value": not control.on} if isinstance(control, blocks.Toggle) else {})
        )

    def tap_region(self, name: str) -> None:
        command = next(region.command for region in self.all(Region) if region.name == name)
        assert command, f"{name!r} cannot be tapped"
        self.send(command)

    def type(self, hint: str, text: str, *, enter: bool = False) -> None:
        field = next(field for field in self.all(blocks.Field) if field.hint == hint)
        self.send(field.command, value=text)
        if enter and field.on_enter:
            self.send(field.on_enter)

    def press_back(self) -> None:
        self.send(Back())

    def open(self, route: str, **arguments: object) -> None:
        self.session.act(lambda: self.session.open(route, **arguments))
        self.settle()

    def choose_files(self, *paths: Path) -> None:
        then, self.host.picking = self.host.picking, None
        assert then, "No file was asked for"
        then(list(paths))
        self.settle()

    def save_into(self, folder: Path) -> Path:
        saving, self.host.saving = self.host.saving, None
        assert saving, "No file was offered"
        saving[1](folder / saving[0])
        return folder / saving[0]
