"""Every color and size of the app. Sizes are pixels, already scaled to the screen's density."""

from typing import TypeAlias

from kivy.metrics import dp
from kivy.utils import get_color_from_hex

from companion.flows.core.looks import PALETTE

Color: TypeAlias = tuple[float, float, float, float]


def from_hex(code: str) -> Color:
    red, green, blue, alpha = get_color_from_hex(code)
    return red, green, blue, alpha


def named(color: str) -> Color:
    """A color as a view gives it."""
    return from_hex(PALETTE.get(color, color))


def mix(first: Color, second: Color, share: float) -> Color:
    """`first`, moved by `share` toward `second`."""
    red, green, blue, alpha = (a + (b - a) * share for a, b in zip(first, second, strict=True))
    return red, green, blue, alpha


def faded(color: Color, alpha: float) -> Color:
    return color[0], color[1], color[2], alpha


def readable_on(color: Color) -> Color:
    """Ink on a light color, white on a dark one."""
    return INK if 0.3 * color[0] + 0.59 * color[1] + 0.11 * color[2] > 0.55 else WHITE


INK = named("ink")
MUTED = named("muted")
WHITE = named("white")
CLEAR: Color = (0.0, 0.0, 0.0, 0.0)
FOAM = named("foam")
SHALLOWS = named("shallows")
WATER = named("water")
DEEP = named("deep")
SUN = named("sun")
PALE_SUN = named("pale-sun")
SAND = named("sand")
LAKEBED = named("lakebed")
CORAL = named("coral")
BLUSH = named("blush")
REED = named("reed")
MINT = named("mint")

TARGET: float = dp(48)
"""The smallest thing that a finger is asked to hit."""
GAP: float = dp(10)
MARGIN: float = dp(12)
ROUNDING: float = dp(18)
ROOMY: float = dp(600)
"""A screen at least this large both ways is a tablet's or a computer's."""
READING_WIDTH: float = dp(760)
"""Scrolling pages grow no wider, so that lines stay short on a tablet."""

TEXT_SIZES: dict[str, float] = {
    "small": dp(14),
    "body": dp(17),
    "strong": dp(18),
    "heading": dp(22),
    "title": dp(30),
    "giant": dp(64),
}
