"""Playing the tunes, each synthesized when first needed."""

import tempfile
from functools import cache
from pathlib import Path
from typing import Any

from companion.art.tunes import wave_file


@cache
def _scratch_folder() -> tempfile.TemporaryDirectory[str]:
    """Kivy plays only from files. The folder goes when the app does."""
    return tempfile.TemporaryDirectory(prefix="nessie-sounds-", ignore_cleanup_errors=True)


@cache
def _load(name: str) -> Any:
    from kivy.core.audio import SoundLoader

    path = Path(_scratch_folder().name, f"{name}.wav")
    path.write_bytes(wave_file(name))
    return SoundLoader.load(str(path))


def play_sound(name: str) -> None:
    """Does nothing on a device with no sound."""
    if sound := _load(name):
        sound.play()
