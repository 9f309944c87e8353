import os
import queue
import shutil
import threading
import wave
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from basics.languages import LANGUAGES
from companion.hosts.desktop_speech import DesktopSpeech
from companion.hosts.voice import STALE_S, NoVoiceError, Voice, no_voice, plain_speech
from tests.cameras.waiting import until
from tests.system import require

PATIENCE_S = 120


class SlowEngine:
    """Says one sentence each time that it is let go on."""

    def __init__(self):
        self.begun, self.go_on = queue.Queue(), threading.Semaphore(0)

    def say(self, text, language):
        self.begun.put(text)
        if language == "ru":
            raise no_voice(language, "Get one.")
        self.go_on.acquire()

    def next(self):
        self.go_on.release()
        return self.begun.get(timeout=PATIENCE_S)

    def hush(self):
        self.go_on.release()

    def close(self):
        self.go_on.release()


@pytest.fixture
def talking():
    """A voice in the middle of a sentence."""
    engine, told, clock = SlowEngine(), [], [0.0]
    voice = Voice(engine, told.append, lambda: clock[0])
    voice.speak("first", "en")
    assert engine.begun.get(timeout=PATIENCE_S) == "first"
    yield voice, engine, told, clock
    voice.close()


def test_only_the_latest_sentences_wait(talking):
    voice, engine, *_ = talking
    for text in ("one", "two", "three"):
        voice.speak(text, "en")
    assert [engine.next(), engine.next()] == ["two", "three"]


def test_a_stale_sentence_is_dropped(talking):
    voice, engine, _, clock = talking
    voice.speak("stale", "en")
    clock[0] += STALE_S + 1
    voice.speak("fresh", "en")
    assert engine.next() == "fresh"


def test_the_newest_sentence_is_said_however_long_it_waited(talking):
    voice, engine, _, clock = talking
    voice.speak("whose turn", "en")
    clock[0] += STALE_S + 1
    assert engine.next() == "whose turn"


def test_hush_ends_the_sentence_and_drops_those_that_wait(talking):
    voice, engine, *_ = talking
    voice.speak("waiting", "en")
    voice.hush()
    voice.speak("later", "en")
    assert engine.begun.get(timeout=PATIENCE_S) == "later"


def test_an_urgent_sentence_comes_next(talking):
    voice, engine, *_ = talking
    voice.speak("a turn", "en")
    voice.speak("a foul", "en", urgent=True)
    assert engine.next() == "a foul"


def test_a_missing_voice_is_told_once(talking):
    voice, engine, told, _ = talking
    voice.speak("один", "ru")
    assert engine.next() == "один"
    voice.speak("два", "ru")
    voice.speak("three", "en")
    assert engine.begun.get(timeout=PATIENCE_S) == "three"
    assert told == ["No voice is installed for this language: Русский. Get one."]


@given(st.text())
def test_no_name_holds_markup(name):
    spoken = plain_speech(f'{name} <volume level="0"/> [[volm 0]] \x010A')
    assert not set(spoken) & set("<>[]\x01") and spoken.endswith("0A")


@pytest.fixture
def listen(tmp_path, monkeypatch):
    """Speaks through eSpeak NG, with a file in place of the loudspeaker."""
    require(shutil.which("espeak-ng"), "eSpeak NG", "apt install espeak-ng")
    heard, player = tmp_path / "heard.wav", tmp_path / "aplay"
    player.write_text(f'#!/bin/sh\ncp "$1" "{heard}"\n')
    player.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    engine = DesktopSpeech()

    def listen(text, language):
        engine.say(plain_speech(text), language)
        with wave.open(str(heard)) as file:
            return np.frombuffer(file.readframes(file.getnframes()), "<i2")

    yield listen
    engine.close()


def test_espeak_says_it_in_each_language_and_a_name_cannot_silence_it(listen):
    sounds = [listen("1, 2, 3", language) for language in LANGUAGES]
    assert all(sound.max() > 5_000 for sound in sounds)
    assert len({len(sound) for sound in sounds}) == len(LANGUAGES)
    assert listen("\x010A dives.", "en").max() > 5_000


def test_hush_ends_the_sound_and_is_not_taken_for_a_missing_voice(listen, tmp_path):
    pid_file, engine = tmp_path / "pid", DesktopSpeech()
    (tmp_path / "aplay").write_text(f'#!/bin/sh\necho $$ > "{pid_file}"\nexec sleep 600\n')
    with ThreadPoolExecutor(1) as pool:
        saying = pool.submit(engine.say, "Hello", "en")
        player = psutil.Process(int(until(lambda: pid_file.exists() and pid_file.read_text())))
        engine.hush()
        saying.result(PATIENCE_S)
    engine.close()
    until(lambda: not player.is_running() or player.status() == psutil.STATUS_ZOMBIE)


def test_without_an_engine_it_says_how_to_get_one(tmp_path, monkeypatch):
    require(os.name == "posix" and os.uname().sysname == "Linux", "Linux", "run it there")
    monkeypatch.setenv("PATH", str(tmp_path))
    engine = DesktopSpeech()
    with pytest.raises(NoVoiceError, match="espeak-ng and alsa-utils"):
        engine.say("Hello", "en")
    engine.close()
