"""Android's own speech engine."""

import threading
import time

from jnius import PythonJavaClass, autoclass, java_method

from companion.android.system import activity

START_PATIENCE_S = 10.0
POLL_S = 0.1
_SUCCESS = _QUEUE_FLUSH = 0


class _Started(PythonJavaClass):  # type: ignore[misc]
    __javainterfaces__ = ("android/speech/tts/TextToSpeech$OnInitListener",)

    def __init__(self) -> None:
        super().__init__()
        self.done, self.works = threading.Event(), False

    @java_method("(I)V", name="onInit")  # type: ignore[untyped-decorator]
    def on_init(self, status: int) -> None:
        self.works = status == _SUCCESS
        self.done.set()


class TextToSpeech:
    """Make it on the main thread."""

    def __init__(self) -> None:
        self._started = _Started()
        self._locale, self._string = autoclass("java.util.Locale"), autoclass("java.lang.String")
        self._engine = autoclass("android.speech.tts.TextToSpeech")(activity, self._started)

    def say(self, text: str, language: str) -> bool:
        """Returns once it has been said. False if there is no voice for the language."""
        self._started.done.wait(START_PATIENCE_S)
        if not self._started.works or self._engine.setLanguage(self._locale(language)) < 0:
            return False
        self._engine.speak(self._string(text), _QUEUE_FLUSH, None, "sentence")
        time.sleep(POLL_S)
        while self._engine.isSpeaking():
            time.sleep(POLL_S)
        return True

    def hush(self) -> None:
        self._engine.stop()

    def close(self) -> None:
        self._engine.shutdown()
