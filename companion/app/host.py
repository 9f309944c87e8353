"""What the Kivy app does for the flows."""

import time
import webbrowser
from collections.abc import Callable, Collection
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kivy.clock import Clock

from basics.errors import InputError
from basics.languages import system_language
from basics.messages import msg
from companion.android import ON_ANDROID
from companion.app.sounds import play_sound
from companion.cameras.source import FrameSource
from companion.flows.core import prompts
from companion.flows.core.host import Action, JobQueue
from companion.flows.core.session import PHONE, VIDEO, Session
from companion.hosts.desktop_speech import DesktopSpeech
from companion.hosts.job_threads import JobThreads
from companion.hosts.voice import Engine, Voice
from companion.household.home import home

if TYPE_CHECKING:
    from companion.web.server.phone_page import PhoneSwitch


class KivyHost:
    """What needs OpenCV or a server is imported when first wanted, which keeps start-up short."""

    has_cameras = True

    def __init__(self, changed: Action, toast: Callable[[str], object]) -> None:
        self._changed, self._toast, self._jobs = changed, toast, JobThreads()
        self._voice: Voice | None = None
        self.phones: PhoneSwitch | None = None
        self.language = system_language()
        self.pages = [] if ON_ANDROID else ["phone"]
        self.data_place: str = msg("Boxes and games are kept in {folder}", folder=home())
        self.session = Session(self)

    def close(self) -> None:
        if self._voice:
            self._voice.close()
        self._jobs.close()
        if self.phones:
            self.phones.close()

    def open_page(self, route: str, **arguments: Any) -> None:
        from companion.web.server.phone_page import PhonePage, PhoneSwitch

        self.phones = self.phones or PhoneSwitch(self.session)
        self.session.push(PhonePage(self.session, self.phones, **arguments))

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
        self.session.post(lambda: self.session.tell_no_voice(advice))

    def toast(self, text: str) -> None:
        self._toast(text)

    def pick_files(
        self, title: str, suffixes: Collection[str], then: Callable[[list[Path]], object], many: bool
    ) -> None:
        if ON_ANDROID:
            from companion.app.android_files import pick

            pick(self.session, suffixes, then, many)
        else:
            from companion.flows.desktop.files import OpenFile, OpenFiles

            self.session.push((OpenFiles if many else OpenFile)(self.session, title, suffixes, then))

    def save_file(self, title: str, name: str, write: Callable[[Path], object]) -> None:
        if ON_ANDROID:
            from companion.app.android_files import share

            share(self.session, title, name, write)
        else:
            from companion.flows.desktop.files import SaveFile

            self.session.push(SaveFile(self.session, title, name, write))

    def open_link(self, address: str) -> None:
        if not webbrowser.open(address):
            prompts.tell(self.session, msg("No browser was found"), address, icon="link")

    def choose_camera(self, then: Callable[[FrameSource, str], object]) -> None:
        """Android has no permission for the network, and its OpenCV reads no video."""
        from companion.flows.desktop.cameras import CameraPicker

        self.session.push(CameraPicker(self.session, then, only_own=ON_ANDROID))

    def open_camera(self, address: str, start_s: float = 0.0) -> FrameSource:
        from companion.cameras import choices, footage

        if address.startswith(VIDEO):
            return footage.Playback(footage.open_footage(Path(address.removeprefix(VIDEO))), start_s=start_s)
        if address != PHONE:
            return choices.open_camera(address)
        if not (self.phones and self.phones.server):
            raise InputError(msg("Phones are switched off."))
        return self.phones.link.open_camera()

    def take_photo(self, then: Callable[[bytes], object]) -> None:
        from calibration.photos import encode_jpeg

        camera = self.session.camera
        frame = camera.latest() if camera and not camera.problem else None
        if frame is None:
            raise InputError((camera and camera.problem) or msg("Wait for the camera's picture."))
        self.session.run(lambda: encode_jpeg(frame.picture), then)
