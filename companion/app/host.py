"""What the Kivy app does for the flows."""

import pkgutil
import time
from collections.abc import Callable, Collection
from datetime import date
from pathlib import Path

from kivy.clock import Clock

from basics.errors import InputError
from basics.languages import system_language
from basics.messages import msg
from companion.android import ON_ANDROID
from companion.app import dialogs, files
from companion.app.running import Shell
from companion.app.sounds import play_sound
from companion.cameras.source import FrameSource
from companion.flows.core.host import Action, JobQueue
from companion.hosts.desktop_speech import DesktopSpeech
from companion.hosts.job_threads import JobThreads
from companion.hosts.voice import Engine, Voice
from companion.household.home import home

PAGES = {
    "true-identity": "companion.app.true_identity.setup:SetupPage",
    "resume-true-identity": "companion.app.resuming:play_page",
    "yakatabune": "companion.app.yakatabune.setup:SetupPage",
    "resume-yakatabune": "companion.app.resuming:play_page",
    "winner": "companion.app.winner:WinnerPage",
    "phone": "companion.app.phone:PhonePage",
}
"""The pages that only this app has. Each is imported when first opened, which keeps start-up short."""


class KivyHost:
    def __init__(self, app: Shell, changed: Action) -> None:
        self._app, self._changed, self._jobs = app, changed, JobThreads()
        self._voice: Voice | None = None
        self.language = system_language()
        self.pages = [route for route in PAGES if not (ON_ANDROID and route == "phone")]
        self.data_place: str = msg("Boxes and games are kept in {folder}", folder=home())

    def close(self) -> None:
        if self._voice:
            self._voice.close()
        self._jobs.close()

    def open_page(self, route: str, **arguments: object) -> None:
        self._app.push(pkgutil.resolve_name(PAGES[route])(**arguments))

    def changed(self) -> None:
        self._changed()

    def now_s(self) -> float:
        return time.monotonic()

    def today(self) -> date:
        return date.today()

    def post(self, action: Action, delay_s: float = 0.0) -> None:
        Clock.schedule_once(lambda _: action(), delay_s)

    def run(self, job: Action, queue: JobQueue) -> None:
        self._jobs.run(job, queue)

    def sound(self, name: str) -> None:
        play_sound(name)

    def speak(self, text: str, language: str, urgent: bool) -> None:
        self._voice = self._voice or Voice(self.speech_engine(), self._tell_no_voice)
        self._voice.speak(text, language, urgent)

    def hush(self) -> None:
        if self._voice:
            self._voice.hush()

    @staticmethod
    def speech_engine() -> Engine:
        if ON_ANDROID:
            from companion.hosts.android_speech import AndroidSpeech

            return AndroidSpeech()
        return DesktopSpeech()

    def _tell_no_voice(self, advice: str) -> None:
        session = self._app.session
        session.post(lambda: session.tell_no_voice(advice))

    def toast(self, text: str) -> None:
        dialogs.toast(text)

    def pick_files(
        self, title: str, suffixes: Collection[str], then: Callable[[list[Path]], object], many: bool
    ) -> None:
        if many:
            files.open_files(title, suffixes, then)
        else:
            files.open_file(title, suffixes, lambda path: then([path]))

    def save_file(self, title: str, name: str, write: Callable[[Path], object]) -> None:
        files.save_file(title, name, write)

    def open_link(self, address: str) -> None:
        files.open_link(address)

    def choose_camera(self, then: Callable[[FrameSource, str], object]) -> None:
        from companion.app.camera import CameraPicker

        picker: CameraPicker = CameraPicker(lambda camera: then(camera, picker.chosen))
        self._app.push(picker)

    def open_camera(self, address: str, start_s: float = 0.0) -> FrameSource:
        from companion.app.camera import open_address

        return open_address(address, start_s)

    def take_photo(self, then: Callable[[bytes], object]) -> None:
        from calibration.photos import encode_jpeg

        camera = self._app.session.camera
        frame = camera.latest() if camera and not camera.problem else None
        if frame is None:
            raise InputError((camera and camera.problem) or msg("Wait for the camera's picture."))
        self._app.session.run(lambda: encode_jpeg(frame.picture), then)
