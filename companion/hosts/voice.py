"""Says sentences aloud, one at a time, without ever holding up the game or falling behind it."""

import threading
import time
import unicodedata
from collections import deque
from collections.abc import Callable
from typing import NamedTuple, Protocol

from basics.languages import LANGUAGES
from basics.messages import joined, message_of, msg

STALE_S = 4.0
"""A sentence that has waited this long is about something left behind, unless it is the newest."""
MOST_WAITING = 2
"""A find and the next player's turn."""

_MARKUP = frozenset("<>[]{}&\\")
"""What the engines of Windows, macOS and Linux take for the start of a tag or a command."""


class NoVoiceError(Exception):
    """Its message says how to get one."""


class Engine(Protocol):
    def say(self, text: str, language: str) -> None:
        """Returns once it has been said. Raises NoVoiceError."""

    def hush(self) -> None:
        """Ends the sentence that is being said, if there is one."""

    def close(self) -> None: ...


class _Sentence(NamedTuple):
    text: str
    language: str
    since_s: float


def plain_speech(text: str) -> str:
    """Only words and punctuation, so that a player's name cannot steer the engine."""
    kept = (" " if char in _MARKUP or unicodedata.category(char)[0] == "C" else char for char in text)
    return " ".join("".join(kept).split())


def no_voice(language: str, cure: str) -> NoVoiceError:
    missing = msg("No voice is installed for this language: {language}.", language=LANGUAGES[language])
    return NoVoiceError(joined([missing, cure]))


class Voice:
    """`missing` is told once for each language that has no voice, from another thread."""

    def __init__(
        self, engine: Engine, missing: Callable[[str], object], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._engine, self._missing, self._clock = engine, missing, clock
        self._waiting: deque[_Sentence] = deque(maxlen=MOST_WAITING)
        self._silent: set[str] = set()
        self._news = threading.Condition()
        self._closed = False
        threading.Thread(target=self._run, name="voice", daemon=True).start()

    def speak(self, text: str, language: str, urgent: bool = False) -> None:
        with self._news:
            if urgent:
                self._waiting.clear()
            self._waiting.append(_Sentence(plain_speech(text), language, self._clock()))
            self._news.notify()

    def hush(self) -> None:
        with self._news:
            self._waiting.clear()
        self._engine.hush()

    def close(self) -> None:
        with self._news:
            self._closed = True
            self._news.notify()
        self._engine.close()

    def _run(self) -> None:
        while sentence := self._next():
            stale = self._waiting and self._clock() - sentence.since_s > STALE_S
            if stale or sentence.language in self._silent:
                continue
            try:
                self._engine.say(sentence.text, sentence.language)
            except NoVoiceError as error:
                self._silent.add(sentence.language)
                if not self._closed:
                    self._missing(message_of(error))

    def _next(self) -> _Sentence | None:
        with self._news:
            self._news.wait_for(lambda: self._waiting or self._closed)
            return None if self._closed else self._waiting.popleft()
