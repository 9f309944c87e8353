"""The words for players' colors."""

from basics.messages import msg, msg_in

_WORDS = {
    "red": (msg("Red"), msg_in("a color, in a list of colors", "red")),
    "orange": (msg("Orange"), msg_in("a color, in a list of colors", "orange")),
    "yellow": (msg("Yellow"), msg_in("a color, in a list of colors", "yellow")),
    "green": (msg("Green"), msg_in("a color, in a list of colors", "green")),
    "teal": (msg("Teal"), msg_in("a color, in a list of colors", "teal")),
    "blue": (msg("Blue"), msg_in("a color, in a list of colors", "blue")),
    "purple": (msg("Purple"), msg_in("a color, in a list of colors", "purple")),
    "pink": (msg("Pink"), msg_in("a color, in a list of colors", "pink")),
    "brown": (msg("Brown"), msg_in("a color, in a list of colors", "brown")),
    "white": (msg("White"), msg_in("a color, in a list of colors", "white")),
    "gray": (msg("Gray"), msg_in("a color, in a list of colors", "gray")),
    "black": (msg("Black"), msg_in("a color, in a list of colors", "black")),
}


def color_name(color: str) -> str:
    """`Red`: on a button, or for a player with no other name. An owner's own word is not translated."""
    return _WORDS[color][0] if color in _WORDS else color.capitalize()


def color_word(color: str) -> str:
    """`red`: inside a sentence."""
    return _WORDS[color][1] if color in _WORDS else color


def player_name(name: str, color: str) -> str:
    """Whoever goes by their color does so in the reader's language."""
    return color_name(color) if name in ("", color.capitalize()) else name
