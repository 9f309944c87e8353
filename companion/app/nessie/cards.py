"""Player cards: printing them, and joining a game by showing one."""

from collections.abc import Sequence
from pathlib import Path

from kivy.uix.widget import Widget
from PIL import Image, ImageDraw

from basics.files import atomic_write
from companion.app import theme
from companion.app.camera import CameraView, Lookout
from companion.app.page import Page
from companion.app.players import PlayerChooser
from companion.app.widgets import Card, Column, Notice, PlayerChip, Scroll, Split, TextButton
from companion.app.widgets.badges import look_of
from companion.art import fonts
from companion.art.masks import icon_mask
from companion.cameras.source import FrameSource
from companion.games.protocol import Player
from companion.household.player_cards import card_code, read_cards

DOTS_PER_INCH = 200
CARD = (740, 960)
"""Dots. Two by two of them fit on A4 and on Letter paper."""

_MARGIN = 30
_CODE_SIDE = 620
_BADGE_SIDE = 150
_NAME_SIZE = 80


def _ink(color: theme.Color) -> tuple[int, ...]:
    return tuple(round(255 * level) for level in color[:3])


def draw_card(player: Player) -> Image.Image:
    (width, height), (paint, shape) = CARD, look_of(player.color)
    card = Image.new("RGB", CARD, "white")
    pen = ImageDraw.Draw(card)
    pen.rounded_rectangle(
        (_MARGIN, _MARGIN, width - _MARGIN, height - _MARGIN), 50, outline=_ink(paint), width=16
    )
    for name, side, color in (("disc", _BADGE_SIDE, paint), (shape, 96, theme.readable_on(paint))):
        card.paste(_ink(color), ((width - side) // 2, 140 - side // 2), icon_mask(name, side))
    code = Image.fromarray(card_code(player))
    side = _CODE_SIDE // code.width * code.width
    card.paste(code.resize((side, side), Image.Resampling.NEAREST), ((width - side) // 2, 600 - side // 2))
    name_mask = fonts.lettering(player.name, _NAME_SIZE)
    name_mask.thumbnail((width - 5 * _MARGIN, name_mask.height), Image.Resampling.LANCZOS)
    card.paste(_ink(theme.INK), ((width - name_mask.width) // 2, 264 - name_mask.height // 2), name_mask)
    return card


def write_cards(players: Sequence[Player], path: Path) -> None:
    """One sheet to print, as a PNG file."""
    sheet = Image.new("RGB", (2 * CARD[0], 2 * CARD[1]), "white")
    for index, player in enumerate(players):
        sheet.paste(draw_card(player), (index % 2 * CARD[0], index // 2 * CARD[1]))
    with atomic_write(path) as stream:
        sheet.save(stream, "PNG", dpi=(DOTS_PER_INCH, DOTS_PER_INCH))


class ScanPage(Page):
    """Seats whoever shows a card. It closes the source."""

    title = "Show your card"

    def __init__(self, chooser: PlayerChooser, source: FrameSource) -> None:
        super().__init__()
        self._chooser, self._source, self._joined = chooser, source, Column()
        self._lookout = Lookout(source, lambda frame: read_cards(frame.picture), self._welcome)

    def build(self) -> Widget:
        hint = Notice("Hold your card up to the camera, one after another, going clockwise.", "qr")
        return Split(CameraView(self._source), Scroll(self._joined, hint), 0.6, 0.45)

    def footer(self) -> list[Widget]:
        return [TextButton("Everyone is in", self.app.pop, icon="check", kind="primary")]

    def on_close(self) -> None:
        self._lookout.stop()
        self._source.close()

    def _welcome(self, cards: list[Player]) -> None:
        for card in cards:
            if self._chooser.seat(card.name, card.color):
                place = next(
                    place for place, player in enumerate(self._chooser.players) if player.name == card.name
                )
                self._joined.add(
                    Card(PlayerChip(card.name, self._chooser.players[place].color, size=44), color=theme.MINT)
                )
                self.app.sound(f"turn-{place + 1}")
