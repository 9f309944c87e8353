"""What the two hosts of the page have in common: the browser is their speaker, camera and file dialog."""

import json
import logging
import os
import re
import shutil
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from datetime import date
from functools import partial
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory, mkdtemp
from typing import Any

from basics.errors import InputError
from basics.languages import ENGLISH
from basics.messages import msg
from companion.cameras.source import FrameSource
from companion.flows.core import prompts
from companion.flows.core.aliases import without_names
from companion.flows.core.host import Action, JobQueue
from companion.flows.core.session import PHONE, VIDEO, Session
from companion.hosts.voice import plain_speech
from companion.household import diagnostics
from companion.web.effects import Effects
from companion.web.file_dialogs import OfferFile, OfferLink, PickFiles

PHOTO_PATIENCE_S = 30.0


class PageHost(ABC):
    """A `Host`, but for its loop and its cameras."""

    pages: Collection[str] = ()
    has_cameras = False
    data_place: str

    def __init__(self, effects: Effects) -> None:
        self.language = ENGLISH
        self.session = Session(self)
        self.awaited_photo: Callable[[bytes], object] | None = None
        self.effects = effects
        self._scratch = TemporaryDirectory(prefix="nessie-", ignore_cleanup_errors=True)
        self._picked = Path(self._scratch.name, "picked")
        self._picked_folders: list[Path] = []
        """The deepest first."""

    @abstractmethod
    def post(self, action: Action, delay_s: float = 0.0) -> None: ...

    @abstractmethod
    def run(self, job: Action, queue: JobQueue) -> None: ...

    @abstractmethod
    def changed(self) -> None: ...

    @abstractmethod
    def open_phone_camera(self) -> FrameSource: ...

    @abstractmethod
    def open_video(self, path: Path, start_s: float) -> FrameSource: ...

    def survive(self, action: Action) -> None:
        """A bug in one action must not end the game."""
        try:
            action()
        except Exception as error:
            logging.getLogger(__name__).exception("An action failed.")
            diagnostics.note_error(error)
            words = msg("The cause was: {cause}", cause=repr(error))
            self.session.act(
                lambda: prompts.tell(self.session, msg("That did not work"), words, icon="warning")
            )

    def now_s(self) -> float:
        return time.monotonic()

    def today(self) -> date:
        return date.today()

    def open_page(self, route: str, **arguments: object) -> None:
        raise InputError(msg("That needs the app on a computer or on Android."))

    def sound(self, name: str) -> None:
        self._effect("sound", key=f"sound:{name}")

    def speak(self, text: str, language: str, urgent: bool) -> None:
        """The page has `nameless` for a voice that may send its text to a server."""
        nameless = plain_speech(without_names(text, self.session.flows, language))
        self._effect("speak", text=plain_speech(text), nameless=nameless, language=language, urgent=urgent)

    def hush(self) -> None:
        self._effect("hush")

    def toast(self, text: str) -> None:
        self._effect("toast", text=text)

    def pick_files(
        self, title: str, suffixes: Collection[str], then: Callable[[list[Path]], object], many: bool
    ) -> None:
        def receive(files: list[tuple[str, bytes]]) -> None:
            self.session.run(partial(self._keep_picked, files), then, queue=JobQueue.LONG)

        self.session.push(PickFiles(self.session, title, tuple(sorted(suffixes)), many, receive))

    def save_file(self, title: str, name: str, write: Callable[[Path], object]) -> None:
        def make(_progress: object) -> bytes:
            with TemporaryDirectory(dir=self._scratch.name) as folder:
                path = Path(folder, _plain_name(name))
                write(path)
                return path.read_bytes()

        session = self.session
        prompts.wait_for(
            session, title, make, lambda data: session.push(OfferFile(session, title, name, data))
        )

    def open_link(self, address: str) -> None:
        self.session.push(OfferLink(self.session, address))

    def choose_camera(self, then: Callable[[FrameSource, str], object]) -> None:
        then(self.open_phone_camera(), PHONE)

    def open_camera(self, address: str, start_s: float = 0.0) -> FrameSource:
        """Whichever camera the app used last, the page has only its own."""
        if address.startswith(VIDEO):
            return self.open_video(Path(address.removeprefix(VIDEO)), start_s)
        return self.open_phone_camera()

    def take_photo(self, then: Callable[[bytes], object]) -> None:
        def deliver(data: bytes) -> None:
            self.awaited_photo = None
            then(data)

        def give_up() -> None:
            if self.awaited_photo is deliver:
                self.awaited_photo = None

        if self.session.camera is None or self.session.camera.problem:
            raise InputError(msg("Wait for the camera's picture."))
        self.awaited_photo = deliver
        self._effect("photo")
        self.post(give_up, PHOTO_PATIENCE_S)

    def as_picked(self, value: Any) -> Any:
        """JSON in which a picked file is called by its name, and not by its place in the scratch folder."""
        if not self._picked_folders:
            return value
        folders = (json.dumps(f"{folder}{os.sep}")[1:-1] for folder in self._picked_folders)
        return json.loads(re.sub("|".join(map(re.escape, folders)), "", json.dumps(value)))

    def _effect(self, kind: str, **details: object) -> None:
        self.effects.add(kind, **details)
        self.changed()

    def _keep_picked(self, files: list[tuple[str, bytes]]) -> list[Path]:
        """They stay until the next are picked. Only those that share a name get a folder of their own."""
        shutil.rmtree(self._picked, ignore_errors=True)
        self._picked.mkdir()
        paths = []
        for name, data in files:
            path = self._picked / _plain_name(name)
            paths.append(Path(mkdtemp(dir=self._picked), path.name) if path.exists() else path)
            paths[-1].write_bytes(data)
        self._picked_folders = sorted({path.parent for path in paths}, reverse=True)
        return paths


def _plain_name(name: str) -> str:
    """A name from a browser leads to no other folder, on any system."""
    last = PurePosixPath(name.replace("\\", "/")).name
    return "".join("_" if char in ':*?"<>|' or char < " " else char for char in last).strip(". ") or "file"
