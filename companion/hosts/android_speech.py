"""Android's speech engine as the voice needs it."""

from basics.messages import msg
from companion.android.speech import TextToSpeech
from companion.hosts.voice import no_voice


class AndroidSpeech:
    def __init__(self) -> None:
        self._engine = TextToSpeech()

    def say(self, text: str, language: str) -> None:
        if not self._engine.say(text, language):
            raise no_voice(language, msg("Add one in Android's settings, under Text-to-speech output."))

    def hush(self) -> None:
        self._engine.hush()

    def close(self) -> None:
        self._engine.close()
