"""The app's typeface, and other fonts for the scripts that it lacks."""

import os
import unicodedata
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

REGULAR = str(Path(__file__).with_name("Fredoka-Medium.ttf"))
BOLD = str(Path(__file__).with_name("Fredoka-SemiBold.ttf"))

_SYSTEM_FOLDERS = (
    "/system/fonts",
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    os.environ.get("WINDIR", "C:/Windows") + "/Fonts",
)
_NEVER_A_LETTER = "\U0010ffff"
_RIGHT_TO_LEFT = ("R", "AL")
_SCRIPT_TAGS = {
    "ARABIC": "Arab",
    "BENGALI": "Beng",
    "DEVANAGARI": "Deva",
    "GUJARATI": "Gujr",
    "GURMUKHI": "Guru",
    "HEBREW": "Hebr",
    "KANNADA": "Knda",
    "KHMER": "Khmr",
    "LAO": "Laoo",
    "MALAYALAM": "Mlym",
    "MYANMAR": "Mymr",
    "ORIYA": "Orya",
    "SINHALA": "Sinh",
    "SYRIAC": "Syrc",
    "TAMIL": "Taml",
    "TELUGU": "Telu",
    "THAANA": "Thaa",
    "THAI": "Thai",
    "TIBETAN": "Tibt",
}
"""ISO 15924 tags of the scripts whose letters join or reorder, by the first word of a letter's name."""


class Face(NamedTuple):
    """How to draw a stretch of text. The fields are named as Kivy's text options are."""

    font_name_r: str
    font_script_name: str = "Latn"
    font_direction: str = "ltr"


@cache
def _kivy_fonts(bold: bool) -> list[str]:
    """They have Cyrillic and Greek. Found without importing Kivy, because the terminal draws names too."""
    kivy = find_spec("kivy")
    folders = kivy.submodule_search_locations or () if kivy else ()
    names = ("Roboto-Bold.ttf" if bold else "Roboto-Regular.ttf", "DejaVuSans.ttf")
    return [str(Path(folder, "data", "fonts", name)) for folder in folders for name in names]


@cache
def _system_fonts() -> list[str]:
    """Plain sans-serif faces come first."""
    found = [
        path
        for folder in _SYSTEM_FOLDERS
        for path in Path(folder).rglob("*")
        if path.suffix.lower() in (".ttf", ".otf", ".ttc")
    ]
    found.sort(key=lambda path: ("Sans" not in path.name, "Regular" not in path.name, path.name))
    return [str(path) for path in found]


def _has_letter(font_path: str, letter: str) -> bool:
    """A font lacks a letter if it draws the same box for it as for a code point that is no letter."""
    try:
        font = ImageFont.truetype(font_path, 24, layout_engine=ImageFont.Layout.BASIC)
        return bytes(font.getmask(letter)) != bytes(font.getmask(_NEVER_A_LETTER))
    except OSError:
        return False


@cache
def _face_of(letter: str, preferred: str) -> Face:
    if letter.isascii():
        return Face(preferred)
    font = next(
        (path for path in (preferred, *_kivy_fonts(preferred == BOLD)) if _has_letter(path, letter)), None
    )
    font = font or next((path for path in _system_fonts() if _has_letter(path, letter)), preferred)
    script = _SCRIPT_TAGS.get(unicodedata.name(letter, "").partition(" ")[0], "Latn")
    return Face(font, script, "rtl" if unicodedata.bidirectional(letter) in _RIGHT_TO_LEFT else "ltr")


@lru_cache(maxsize=1024)
def runs(text: str, preferred: str) -> list[tuple[Face, str]]:
    """Cuts a line where its font or direction changes, and lists the stretches from left to right."""
    faces: list[Face] = []
    for index, letter in enumerate(text):
        following = text[index:].lstrip(" ")[:1]
        joins = unicodedata.category(letter) in ("Mn", "Mc", "Cf") or (
            letter == " " and following != "" and faces[-1:] == [_face_of(following, preferred)]
        )
        faces.append(faces[-1] if joins and faces else _face_of(letter, preferred))
    grouped = groupby(zip(faces, text, strict=True), key=lambda pair: pair[0])
    stretches = [(face, "".join(letter for _, letter in pairs)) for face, pairs in grouped]
    directions = set(map(unicodedata.bidirectional, text))
    if "L" in directions or directions.isdisjoint(_RIGHT_TO_LEFT):
        return stretches
    return [(face, run if face.font_direction == "rtl" else _turned(run)) for face, run in stretches[::-1]]


def _turned(run: str) -> str:
    """Numbers and signs in a right-to-left line swap places, but each is still read from the left."""
    return " ".join(run.split(" ")[::-1])


def font_for(text: str) -> str:
    """One font for a whole text, for the text box, which cannot mix them."""
    others = [face.font_name_r for face, _ in runs(text, REGULAR) if face.font_name_r != REGULAR]
    return others[-1] if others else REGULAR


def lettering(text: str, size: int) -> Image.Image:
    """One bold line as a mask. Pillow joins Arabic and Indic letters only where the system has FriBiDi."""
    sized = [(ImageFont.truetype(face.font_name_r, size), run) for face, run in runs(text, BOLD)]
    mask = Image.new("L", (round(sum(font.getlength(run) for font, run in sized)) + 2, round(size * 1.4)))
    left = 0.0
    for font, run in sized:
        ImageDraw.Draw(mask).text((left, size), run, 255, font, anchor="ls")
        left += font.getlength(run)
    return mask
