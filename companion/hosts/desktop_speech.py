"""The speech engine of Windows, macOS or Linux, through pyttsx3.

Each sentence gets a process of its own, started ahead of time. On macOS the engine needs the main thread,
pyttsx3 2.99 often says only a process's first sentence, and a crash must not take the game with it.
"""

import importlib
import locale
import multiprocessing
import os
import re
import shutil
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from basics.messages import msg
from companion.hosts.voice import no_voice

WORDS_A_MINUTE = 160
"""A little slower than talk, for small children."""
PATIENCE_S = 60.0
"""Far longer than any sentence takes."""

_CURES = {
    "win32": msg("Add one in Windows under Settings, Time & language, Speech."),
    "darwin": msg("Add one in System Settings, under Accessibility, Spoken Content."),
}
_LINUX_CURE = msg("Install the packages espeak-ng and alsa-utils.")


def _voices(engine: Any) -> Iterator[tuple[str, str]]:
    """Each voice's id, with each language that it speaks."""
    if sys.platform != "win32":
        yield from ((voice.id, str(tag)) for voice in engine.getProperty("voices") for tag in voice.languages)
        return
    # pyttsx3 lists no voice at all if one has several languages, as in "409;9", or lacks an attribute.
    for token in importlib.import_module("comtypes.client").CreateObject("SAPI.SpVoice").GetVoices():
        with suppress(Exception):
            for code in token.GetAttribute("Language").split(";"):
                yield token.Id, locale.windows_locale.get(int(code, 16), "")


def _voice_for(engine: Any, language: str) -> str | None:
    """The system's own choice if it speaks the language, else the one with the plainest tag."""
    usual = engine.getProperty("voice")
    fitting = [
        (voice != usual, len(tag), voice)
        for voice, tag in _voices(engine)
        if re.split("[-_]", tag.lower())[0] == language
    ]
    return str(min(fitting)[2]) if fitting else None


def _say(pipe: Any) -> None:
    """Answers whether it could be said. A missing engine fails with whatever its loader raises."""
    with suppress(Exception, KeyboardInterrupt):
        if sys.platform == "linux":
            os.setpgid(0, 0)  # eSpeak's sound comes from a child process, which must end with this one.
        import pyttsx3

        engine, said = pyttsx3.init(), threading.Event()
        text, language = pipe.recv()
        voice = _voice_for(engine, language)
        if voice is None or (sys.platform == "linux" and not shutil.which("aplay")):
            return
        engine.connect("finished-utterance", lambda **_: said.set())
        engine.setProperty("voice", voice)
        engine.setProperty("rate", WORDS_A_MINUTE)
        engine.say(text)
        engine.runAndWait()
        pipe.send(said.wait(PATIENCE_S))


class _Speaker:
    def __init__(self) -> None:
        context = multiprocessing.get_context("spawn")
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_say, args=(theirs,), name="speech", daemon=True)
        self._process.start()
        theirs.close()
        self.hushed = False

    def say(self, text: str, language: str) -> bool:
        try:
            self._pipe.send((text, language))
            return bool(self._pipe.poll(PATIENCE_S) and self._pipe.recv())
        except (EOFError, OSError):
            return False
        finally:
            self.close()

    def close(self) -> None:
        if sys.platform == "linux" and self._process.is_alive() and self._process.pid:
            with suppress(ProcessLookupError):  # It has not made its group yet, and has no child.
                os.killpg(self._process.pid, signal.SIGTERM)
        self._process.terminate()


class DesktopSpeech:
    def __init__(self) -> None:
        self._speakers: list[_Speaker] = []
        """The one that is speaking, and the one that stands by."""

    def say(self, text: str, language: str) -> None:
        self._speakers = [self._speakers[-1] if self._speakers else _Speaker(), _Speaker()]
        if not self._speakers[0].say(text, language) and not self._speakers[0].hushed:
            raise no_voice(language, _CURES.get(sys.platform, _LINUX_CURE))

    def hush(self) -> None:
        for speaker in self._speakers[:1]:
            speaker.hushed = True
            speaker.close()

    def close(self) -> None:
        for speaker in self._speakers:
            speaker.close()
