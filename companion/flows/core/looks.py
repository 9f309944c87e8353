"""The colors of every screen, and each diver's color and shape."""

import colorsys
import zlib

import webcolors

PALETTE = {
    "ink": "#12384d",
    "muted": "#47697b",
    "white": "#ffffff",
    "foam": "#e6f8f7",
    "shallows": "#a9e3ea",
    "water": "#13809e",
    "deep": "#0d5675",
    "sun": "#ffcb3d",
    "pale-sun": "#ffe48f",
    "sand": "#fff3cf",
    "lakebed": "#f3e2b3",
    "coral": "#d2453a",
    "blush": "#ffe3dc",
    "reed": "#26854d",
    "mint": "#d9f5dc",
    "heather": "#7d56c2",
}

LOOKS = {
    "red": ("#e5433b", "heart"),
    "blue": ("#2668dd", "square"),
    "yellow": ("#ffcd2e", "star"),
    "green": ("#2c9c4e", "triangle"),
    "purple": ("#8a4fd0", "moon"),
    "orange": ("#f7892b", "diamond"),
    "pink": ("#f58fc0", "cross"),
    "white": ("#eeeeee", "circle"),
    "black": ("#2b2b33", "sun"),
    "brown": ("#8a5a36", "fish"),
}
"""Each color has a shape of its own, for players who cannot tell the colors apart."""
_SPARE_SHAPES = ("bubbles", "flag", "boat", "waves", "firework", "mask")


def look_of(color: str) -> tuple[str, str]:
    """Paint and shape. An owner may call a diver anything: an unknown word always gets the same look."""
    word = color.casefold()
    if word in LOOKS:
        return LOOKS[word]
    number = zlib.crc32(word.encode(errors="replace"))
    shape = _SPARE_SHAPES[number % len(_SPARE_SHAPES)]
    for name in (word.replace(" ", "").replace("-", ""), *word.split()):
        if name in webcolors.names():
            return webcolors.name_to_hex(name), shape
    shares = colorsys.hls_to_rgb(number % 360 / 360, 0.45, 0.6)
    return "#" + bytes(round(255 * share) for share in shares).hex(), shape


def _channels(color: str) -> bytes:
    return bytes.fromhex(PALETTE.get(color, color)[1:7])


def mix(first: str, second: str, share: float) -> str:
    """`first`, moved by `share` toward `second`."""
    pairs = zip(_channels(first), _channels(second), strict=True)
    return "#" + bytes(round(one + (other - one) * share) for one, other in pairs).hex()


def faded(color: str, opacity: float) -> str:
    return f"#{_channels(color).hex()}{round(255 * opacity):02x}"


def readable_on(color: str) -> str:
    """Ink on a light color, white on a dark one."""
    red, green, blue = _channels(color)
    return "ink" if 0.3 * red + 0.59 * green + 0.11 * blue > 0.55 * 255 else "white"
