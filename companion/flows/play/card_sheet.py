"""The sheet of player cards to print."""

from collections.abc import Sequence
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw

from basics.files import atomic_write
from companion.art import fonts
from companion.art.masks import icon_mask
from companion.flows.core.looks import PALETTE, look_of
from companion.games.protocol import Player
from companion.household.player_cards import card_code

DOTS_PER_INCH = 200
CARD = (740, 960)
"""Dots. Two by two of them fit on A4 and on Letter paper."""

_MARGIN = 30
_CODE_SIDE = 620
_BADGE_SIDE = 150
_NAME_SIZE = 80
_PALE = 160
"""The gray level above which a paint needs dark ink on it."""


def draw_card(player: Player) -> Image.Image:
    (width, height), (paint, shape) = CARD, look_of(player.color)
    card = Image.new("RGB", CARD, "white")
    pen = ImageDraw.Draw(card)
    pen.rounded_rectangle((_MARGIN, _MARGIN, width - _MARGIN, height - _MARGIN), 50, outline=paint, width=16)
    gray = ImageColor.getcolor(paint, "L")
    ink = PALETTE["ink" if isinstance(gray, int) and gray > _PALE else "white"]
    for name, side, color in (("disc", _BADGE_SIDE, paint), (shape, 96, ink)):
        card.paste(color, ((width - side) // 2, 140 - side // 2), icon_mask(name, side))
    code = Image.fromarray(card_code(player))
    side = _CODE_SIDE // code.width * code.width
    card.paste(code.resize((side, side), Image.Resampling.NEAREST), ((width - side) // 2, 600 - side // 2))
    name_mask = fonts.lettering(player.name, _NAME_SIZE)
    name_mask.thumbnail((width - 5 * _MARGIN, name_mask.height), Image.Resampling.LANCZOS)
    card.paste(PALETTE["ink"], ((width - name_mask.width) // 2, 264 - name_mask.height // 2), name_mask)
    return card


def write_sheet(players: Sequence[Player], path: Path) -> None:
    """As a PNG file."""
    sheet = Image.new("RGB", (2 * CARD[0], 2 * CARD[1]), "white")
    for index, player in enumerate(players):
        sheet.paste(draw_card(player), (index % 2 * CARD[0], index // 2 * CARD[1]))
    with atomic_write(path) as stream:
        sheet.save(stream, "PNG", dpi=(DOTS_PER_INCH, DOTS_PER_INCH))
