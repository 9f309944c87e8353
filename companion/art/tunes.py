"""The sounds, synthesized. A child can tell the events apart with eyes shut."""

import io
import random
import wave
from typing import NamedTuple

import numpy as np

from vision.arrays import Array

RATE_HZ = 22050
PEAK = 0.7
"""Of full scale: loud, with room for two sounds at once."""


class Note(NamedTuple):
    start_s: float
    semitones: float
    """Above middle C."""
    length_s: float = 0.35
    voice: str = "chime"


def _run(pitches: list[int], step_s: float, start_s: float = 0, voice: str = "chime") -> list[Note]:
    return [Note(start_s + step * step_s, pitch, 0.45, voice) for step, pitch in enumerate(pitches)]


_SHUTTER = [Note(0, 0, 0.05, "click"), Note(0.09, 0, 0.07, "click")]

TUNES = {
    "turn-1": _run([7, 12], 0.16),
    "turn-2": _run([16, 12], 0.16),
    "turn-3": _run([9, 9, 14], 0.13),
    "turn-4": _run([19, 16, 19], 0.13),
    "dive": _run([14, 9, 12, 5], 0.07, voice="bubble"),
    "jump": [Note(0, 2, 0.35, "bubble")],
    "photo": _SHUTTER + _run([12, 16, 19, 24], 0.09, start_s=0.22),
    "again": _SHUTTER,
    "lucky": _run([19, 21, 24, 26, 28, 31], 0.06) + _run([24, 28], 0.08, 0.4, "bubble"),
    "so-close": [*_run([11, 10], 0.2, voice="horn"), Note(0.4, 9, 0.6, "horn")],
    "pull": _run([5, 5], 0.2, voice="bubble"),
    "foul": [Note(0, -3, 0.22, "horn"), Note(0.24, -8, 0.45, "horn")],
    "question": [*_run([12, 14], 0.14), Note(0.3, 21, 0.5)],
    "lost": _run([4, 0, -5], 0.18),
    "win": _run([7, 12, 16, 19, 16, 19], 0.15, voice="horn")
    + [Note(0.95, pitch, 1.3) for pitch in (12, 16, 19, 24)],
}


def _wave_of(note: Note) -> Array:
    time = np.arange(int(note.length_s * RATE_HZ)) / RATE_HZ
    progress = time / note.length_s
    phase = 2 * np.pi * 261.63 * 2 ** (note.semitones / 12) * time
    shapes = {
        "chime": np.sin(phase) + 0.3 * np.sin(4 * phase) * np.exp(-12 * progress),
        "horn": np.sin(phase) + 0.5 * np.sin(2 * phase) + 0.25 * np.sin(3 * phase),
        "bubble": np.sin(phase * (1 + progress)),
        "click": np.frombuffer(random.Random(0).randbytes(len(time)), np.int8) * (1.5 / 128),
    }
    envelope = np.minimum(time / 0.005, 1) * (1 - progress) ** (1 if note.voice == "horn" else 3)
    samples: Array = shapes[note.voice] * envelope
    return samples


def synthesize(name: str) -> Array:
    """The tune as 16-bit samples."""
    notes = TUNES[name]
    mixed = np.zeros(int(max(note.start_s + note.length_s for note in notes) * RATE_HZ) + 2)
    for note in notes:
        start, samples = int(note.start_s * RATE_HZ), _wave_of(note)
        mixed[start : start + len(samples)] += samples
    return np.asarray(mixed * (PEAK * 32767 / np.abs(mixed).max()), "<i2")


def wave_file(name: str) -> bytes:
    stream = io.BytesIO()
    with wave.open(stream, "wb") as file:
        file.setparams((1, 2, RATE_HZ, 0, "NONE", ""))
        file.writeframes(synthesize(name).tobytes())
    return stream.getvalue()
