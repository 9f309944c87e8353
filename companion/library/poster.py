"""The winner's picture. It needs no window, so that the terminal can make it too."""

from collections.abc import Callable
from pathlib import Path

from PIL import Image

import companion
from basics.errors import InputError
from basics.languages import translate
from basics.messages import msg, msg_in, msg_n
from basics.wording import one_line
from companion.art import fonts
from companion.library.listing import Listing

WIDTH, MARGIN = 1080, 60
"""Pixels: the width that messaging apps keep without scaling."""
LONGEST_NAME = 48
"""Characters. A longer name would have to be shrunk until nobody could read it."""

_WATER, _WHITE, _SUN = "#0d5675", "#ffffff", "#ffcb3d"
_FRAME = 24

Lettering = Callable[[str, int], Image.Image]
"""Draws one line of text at a size in pixels, as a mask. The app passes its own, which joins more scripts."""


def _shortened(name: str) -> str:
    name = one_line(name) or "?"
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 3]}..."


def _photo() -> Image.Image:
    """Nessie in a white frame, a little askew, like a print on a table."""
    with Image.open(Path(companion.__file__).with_name("art") / "portrait.png") as portrait:
        framed = Image.new("RGBA", (portrait.width + 2 * _FRAME, portrait.height + 2 * _FRAME), _WHITE)
        framed.paste(portrait.convert("RGB"), (_FRAME, _FRAME))
    padded = Image.new("RGBA", (framed.width + 4, framed.height + 4), _WATER)
    padded.paste(framed, (2, 2))
    return padded.rotate(2, Image.Resampling.BICUBIC, expand=True, fillcolor=_WATER)


def draw_poster(game: Listing, language: str, lettering: Lettering = fonts.lettering) -> Image.Image:
    """As tall as the winners' names need."""
    if not game.winners:
        raise InputError(msg("The game {id} has no winner, so there is no winner's picture.", id=game.id))
    turns, date = game.winners[0].turns, f"{game.started.astimezone():%Y-%m-%d}"
    lines = [
        *(
            (_shortened(translate(winner.shown_name, language)), 120 if len(game.winners) == 1 else 80, _SUN)
            for winner in game.winners
        ),
        (msg_in("a poster, under the winners' names", "won {game}", game=game.title), 64, _WHITE),
        (msg_n("in {n} turn, on {date}", "in {n} turns, on {date}", turns, date=date), 44, _WHITE),
    ]
    masks = [(lettering(translate(text, language), size), color) for text, size, color in lines]
    for mask, _ in masks:
        mask.thumbnail((WIDTH - 2 * MARGIN, mask.height), Image.Resampling.LANCZOS)
    photo = _photo()
    top = MARGIN + photo.height + _FRAME
    poster = Image.new("RGB", (WIDTH, top + sum(mask.height for mask, _ in masks) + MARGIN), _WATER)
    poster.paste(photo, ((WIDTH - photo.width) // 2, MARGIN))
    for mask, color in masks:
        poster.paste(color, ((WIDTH - mask.width) // 2, top), mask)
        top += mask.height
    return poster
