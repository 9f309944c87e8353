"""What the names of photos and folders mean, however they were typed."""

import re
import unicodedata
from pathlib import PurePosixPath

from basics.labels import LOOKALIKE, LUCKY_FISH, NOTHING, PARTS
from basics.messages import msg
from calibration.photos import PHOTO_SUFFIXES

LAKE_PHOTOS = ("lake-empty", "lake-open", "lake-closed")
LAKE_CURES = {
    "lake-empty": msg("Photograph the box with the surface on, with no tokens and no lids."),
    "lake-open": msg("Photograph the box with the tokens in and no lids."),
    "lake-closed": msg("Photograph the box with all the lids on."),
}
"""What to do about each photo of the lake when it is missing."""
GAME_LABELS = (*PARTS, LOOKALIKE, LUCKY_FISH, NOTHING)

_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six")
_LABEL_SPELLINGS = {
    **{
        part: rf"(nessie)?parts?(0*{number}|{word})"
        for number, (part, word) in enumerate(zip(PARTS, _NUMBER_WORDS, strict=True), 1)
    },
    LOOKALIKE: "lookalikes?",
    LUCKY_FISH: "luckyfish(es)?",
    NOTHING: "nothings?",
}
_LAKE_SPELLINGS = {
    "lake-empty": "lakeempty|emptylake",
    "lake-open": "lakeopen(ed)?|open(ed)?lake",
    "lake-closed": "lakeclosed|closedlake",
}
_LITTER_NAMES = frozenset({"__macosx", "@eadir", "$recycle.bin", "thumbs.db", "desktop.ini", "icon\r"})
_SIDECAR_SUFFIXES = frozenset({".aae", ".arw", ".cr2", ".cr3", ".dng", ".nef", ".pp3", ".thm", ".xmp"})
"""Kept beside a photo by cameras and editors. Some start like a photo, so they go by name."""


def plain(name: str) -> str:
    """Only a name's letters and digits, in lower case: `Lucky_Fish` is `luckyfish`."""
    return "".join(char for char in unicodedata.normalize("NFKC", name).casefold() if char.isalnum())


def stem(file_name: str) -> str:
    """Without its ending, or both endings where Windows hid the first: `red.jpg.jpg` is `red`."""
    path = PurePosixPath(PurePosixPath(file_name).stem)
    return path.stem if path.suffix.lower() in PHOTO_SUFFIXES else path.name


def _meaning(name: str, spellings: dict[str, str]) -> str | None:
    return next((meaning for meaning, form in spellings.items() if re.fullmatch(form, plain(name))), None)


def game_label(name: str) -> str | None:
    """The game's label that a folder name such as `Part 1` or `look-alikes` stands for."""
    return _meaning(name, _LABEL_SPELLINGS)


def lake_photo(file_name: str) -> str | None:
    """Which of `LAKE_PHOTOS` a file name such as `Lake Closed.JPG` stands for."""
    return _meaning(stem(file_name), _LAKE_SPELLINGS)


def diver_color(file_name: str) -> str:
    """`Red Diver.JPG` is `red`."""
    words = re.split(r"[\s_-]+", unicodedata.normalize("NFC", stem(file_name)).lower())
    return "-".join(word for word in words if word not in ("", "diver", "meeple"))


def is_litter(relative_name: str) -> bool:
    """Whether an operating system, a camera or a photo editor left this file or folder behind."""
    path = PurePosixPath(relative_name.lower())
    hidden = any(part.startswith(".") or part in _LITTER_NAMES for part in path.parts)
    return hidden or path.suffix in _SIDECAR_SUFFIXES
