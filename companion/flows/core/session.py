"""One running companion: the stack of open flows, its settings and its camera."""

import pkgutil
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from basics.errors import InputError
from basics.files import system_complaint
from basics.languages import LANGUAGES, translate
from basics.messages import message_of, msg
from companion.cameras.source import Frame, FrameSource
from companion.flows.core import prompts
from companion.flows.core.base import BaseFlow, handlers_of
from companion.flows.core.blocks import Camera, Dialog, Page
from companion.flows.core.commands import Back, Command, GoHome, Open, SaveCopy
from companion.flows.core.host import Action, FrameReader, Host, JobQueue
from companion.flows.core.pictures import Pixels
from companion.flows.core.saving import Saving
from companion.flows.routes import ROUTES, needs_a_game
from companion.games.protocol import RefusedError
from companion.household.settings import Settings, load_settings

Result = TypeVar("Result")

VIDEO = "video:"
"""How the address of a video file begins."""
PHONE = "phone"
"""The address of the camera of a phone's browser."""


class Session:
    """The host calls `start`, `send`, `look` and `stop`, and draws the views of `flows`.

    Whatever else it does to a session goes through `act`. The other methods are for the flows.
    """

    def __init__(self, host: Host) -> None:
        self.host = host
        self.flows: list[BaseFlow] = []
        self.settings = Settings()
        self.saving = Saving(self)
        self.camera: FrameSource | None = None
        self.camera_address = ""
        self.given_box: Path | None = None
        """Named on the command line. It stands in for the chosen box until another is chosen."""
        self.pending = 0
        """Jobs whose outcome has not arrived yet."""
        self._shown: BaseFlow | None = None
        self._depth = 0

    def start(self) -> None:
        self.act(lambda: self.open("home"))
        self.act(self.reload_settings)

    def stop(self) -> None:
        """The host then finishes the jobs of the disk's queue. `saving.problem` tells if anything is lost."""
        self._close_from(0)
        self.saving.try_again()
        self.use_camera(None)

    def act(self, action: Action) -> None:
        """Runs something that may change the view. Bad input becomes a dialog."""
        self._depth += 1
        try:
            with self.saving.batch():
                self._attempt(action)
            while self._depth == 1 and self.flows and self._shown is not self.page:
                self._shown = self.page
                self._attempt(self._shown.on_show)
        finally:
            self._depth -= 1
        if not self._depth and self.flows:
            self.host.changed()

    def send(self, command: Command, flow: BaseFlow | None = None) -> None:
        """A command for the flow in front. One meant for another flow came too late, and is dropped."""
        front = self.flows[-1]
        if flow not in (None, front):
            return
        if name := handlers_of(front.__class__).get(type(command)):
            self.act(partial(getattr(front, name), command))
        elif isinstance(command, Back):
            self.act(front.on_back)
        elif isinstance(command, GoHome):
            self.act(self.go_home)
        elif isinstance(command, SaveCopy):
            self.act(self.saving.save_copy)
        elif isinstance(command, Open) and self.offers(command.route) and not needs_a_game(command.route):
            self.act(partial(self.open, command.route))

    def view_of(self, flow: BaseFlow) -> Page | Dialog:
        flow.album.turn_page()
        return self.saving.marked(flow, flow.view())

    def picture(self, key: str) -> Pixels | None:
        return next((found for flow in self.flows if (found := flow.album.find(key)) is not None), None)

    @property
    def page(self) -> BaseFlow:
        return next(flow for flow in reversed(self.flows) if not flow.is_dialog)

    @property
    def dialogs(self) -> list[BaseFlow]:
        """Those over the page, the front one last."""
        return self.flows[self.flows.index(self.page) + 1 :]

    @property
    def frame_reader(self) -> FrameReader | None:
        return next((flow.frame_reader for flow in self.flows[::-1] if flow.frame_reader), None)

    def look(self, reader: FrameReader, camera: FrameSource, frame: Frame) -> Action:
        """Does the vision for a frame, on any thread. The host runs the result on the flows' thread."""
        conclude = reader.look(frame)
        return lambda: self.act(conclude) if self.frame_reader is reader and self.camera is camera else None

    def offers(self, route: str) -> bool:
        return route in ROUTES or route in self.host.pages

    def open(self, route: str, **arguments: object) -> None:
        if route in ROUTES:
            self.push(pkgutil.resolve_name(ROUTES[route])(self, **arguments))
        else:
            self.host.open_page(route, **arguments)

    def push(self, flow: BaseFlow) -> None:
        self.flows = [*self.flows, flow]
        if flow.is_dialog:
            flow.on_show()

    def close(self, flow: BaseFlow) -> None:
        """With all that lies over it. The first page stays."""
        if flow in self.flows[1:]:
            self._close_from(self.flows.index(flow))

    def remove(self, flow: BaseFlow) -> None:
        """Closes it, but leaves what lies over it."""
        if flow in self.flows[1:]:
            self.flows = [other for other in self.flows if other is not flow]
            flow.on_close()

    def replace(self, old: BaseFlow, new: BaseFlow) -> None:
        self.close(old)
        self.push(new)

    def go_home(self) -> None:
        self._close_from(1)

    def post(self, action: Action, delay_s: float = 0.0) -> None:
        """Acts later, on the flows' thread. Any thread may call it."""
        self.host.post(partial(self.act, action), delay_s)

    def run(
        self,
        work: Callable[[], Result],
        done: Callable[[Result], object] | None = None,
        failed: Callable[[Exception], object] | None = None,
        queue: JobQueue = JobQueue.DISK,
    ) -> None:
        """Does `work` as a job, which must not touch a flow. Unless `failed` takes it, an error is told."""

        def deliver(outcome: Action | None) -> None:
            self.pending -= 1
            if outcome:
                outcome()

        def job() -> None:
            outcome: Action | None
            try:
                result = work()
                outcome = partial(done, result) if done else None
            except Exception as error:
                outcome = partial(failed or self.complain, error)
            self.post(partial(deliver, outcome))

        self.pending += 1
        self.saving.afterwards(partial(self.host.run, job, queue))

    def complain(self, error: Exception) -> None:
        """Tells the user what was wrong with their input. Any other error is a bug, and is raised."""
        if isinstance(error, RefusedError):
            prompts.tell(self, msg("Not so fast!"), message_of(error), icon="hand")
        elif isinstance(error, OSError) and error.filename:
            prompts.tell(self, msg("That did not work"), system_complaint(error), icon="warning")
        elif isinstance(error, InputError | OSError):
            prompts.tell(self, msg("That did not work"), message_of(error), icon="warning")
        else:
            raise error

    @property
    def language(self) -> str:
        return self.settings.language if self.settings.language in LANGUAGES else self.host.language

    def reload_settings(self) -> None:
        self.settings = load_settings()

    def keep(self, settings: Settings) -> None:
        """The new settings take effect at once, even if they cannot be saved."""
        if settings != self.settings:
            before, self.settings = self.settings, settings
            self.saving.keep_settings(before)
            if settings.muted > before.muted or settings.voice < before.voice:
                self.hush()

    def sound(self, name: str) -> None:
        if not self.settings.muted:
            self.saving.afterwards(partial(self.host.sound, name))

    def say(self, text: str, *, urgent: bool = False) -> None:
        """Speaks a sentence. An urgent one, such as a foul or a question, goes before all that wait."""
        if self.settings.voice and not self.settings.muted:
            words = translate(text, self.language)
            self.saving.afterwards(partial(self.host.speak, words, self.language, urgent))

    def hush(self) -> None:
        self.saving.afterwards(self.host.hush)

    def tell_no_voice(self, advice: str) -> None:
        """The host has found no voice for the language. That is said once, and the sounds go on."""
        if self.language not in self.settings.voiceless:
            self.keep(replace(self.settings, voiceless=(*self.settings.voiceless, self.language)))
            prompts.tell(self, msg("I cannot speak yet"), advice, icon="speech")

    def toast(self, text: str) -> None:
        self.saving.afterwards(partial(self.host.toast, text))

    def pick_file(self, title: str, suffixes: Collection[str], then: Callable[[Path], object]) -> None:
        self.host.pick_files(title, suffixes, lambda paths: self.act(lambda: then(paths[0])), False)

    def pick_files(self, title: str, suffixes: Collection[str], then: Callable[[list[Path]], object]) -> None:
        self.host.pick_files(title, suffixes, lambda paths: self.act(lambda: then(paths)), True)

    def take_photo(self, then: Callable[[bytes], object]) -> None:
        self.host.take_photo(lambda data: self.act(lambda: then(data)))

    def choose_camera(self, then: Action | None = None) -> None:
        """Lets go of the camera first, because a phone can open only one at a time."""

        def take(camera: FrameSource, address: str) -> None:
            self.use_camera(camera, address)
            if not address.startswith(VIDEO):
                self.keep(replace(self.settings, camera=address))
            if then:
                then()

        self.use_camera(None)
        self.host.choose_camera(lambda camera, address: self.act(partial(take, camera, address)))

    def open_camera(self, address: str, start_s: float = 0.0) -> None:
        self.use_camera(None)
        self.use_camera(self.host.open_camera(address, start_s), address)

    def use_camera(self, camera: FrameSource | None, address: str = "") -> None:
        """Closes the one before. A flow that opened a camera lets go of it in `on_close`."""
        old, self.camera, self.camera_address = self.camera, camera, address
        if old is not camera:
            if old:
                old.close()
            self.camera_changed()

    def camera_changed(self) -> None:
        """The host acts on this when the camera's `problem` or `finished` changes."""
        for flow in self.flows:
            flow.on_camera()

    def camera_block(self, height: float | None = None) -> Camera:
        return Camera((self.camera.problem or "") if self.camera else msg("No camera is chosen."), height)

    def _attempt(self, action: Action) -> None:
        try:
            action()
        except (InputError, RefusedError, OSError) as error:
            self.complain(error)

    def _close_from(self, index: int) -> None:
        while len(self.flows) > index:
            *self.flows, last = self.flows
            last.on_close()
