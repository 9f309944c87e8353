"""The QR code on a player card, with which a child who cannot type joins a game."""

import re
from functools import cache
from types import ModuleType
from urllib.parse import quote, unquote

import cv2
import numpy as np
import segno

from basics.errors import InputError
from basics.messages import msg
from basics.wording import one_line
from companion.games.protocol import Player
from companion.household.settings import LONGEST_NAME
from vision.arrays import Array, Picture

VERSION = 1

_CARD = re.compile(r"nessie-player:([0-9]{1,4}):(.*)", re.DOTALL)


def card_text(player: Player) -> str:
    """Plain ASCII, because QR readers guess at any other encoding."""
    return f"nessie-player:{VERSION}:{quote(player.color, safe='')}:{quote(player.name, safe='')}"


def card_code(player: Player) -> Array:
    """The code with its quiet zone, one pixel for each module: 0 is black and 255 white."""
    dark = np.array(list(segno.make_qr(card_text(player), error="m").matrix_iter(border=4)))
    return np.where(dark, 0, 255).astype(np.uint8)


def parse_card(text: str) -> Player | None:
    """None for a QR code that is not a player card."""
    card = _CARD.fullmatch(text)
    if card is None:
        return None
    if int(card[1]) > VERSION:
        raise InputError(
            msg("This player card comes from a newer version of Nessie Companion. Update to use it.")
        )
    color, _, name = (unquote(part) for part in card[2].partition(":"))
    name = one_line(name.replace("\0", " "))[:LONGEST_NAME]
    return Player(name, color.lower()) if name else None


@cache
def _zbar() -> ModuleType | None:
    """pyzbar needs the system's libzbar, and on Windows a C runtime, which may be missing."""
    try:
        from pyzbar import pyzbar
    except (ImportError, OSError):
        return None
    module: ModuleType = pyzbar
    return module


def read_cards(picture: Picture) -> list[Player]:
    gray = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
    if zbar := _zbar():
        codes = zbar.decode(gray, symbols=[zbar.ZBarSymbol.QRCODE])
        texts = [code.data.decode(errors="replace") for code in codes]
    else:
        texts = list(cv2.QRCodeDetectorAruco().detectAndDecodeMulti(gray)[1])
    return [player for player in map(parse_card, texts) if player]
