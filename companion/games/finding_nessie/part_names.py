"""What the players call a token. A name from the list is stored in English, and translated when shown."""

from collections.abc import Sequence

from basics.labels import LOOKALIKE, LUCKY_FISH, NOTHING, PARTS
from basics.messages import msg, msg_in

USUAL_NAMES = {
    "head": (msg_in("a part of Nessie", "Head"), msg_in("what somebody finds", "the head")),
    "neck": (msg_in("a part of Nessie", "Neck"), msg_in("what somebody finds", "the neck")),
    "back": (msg_in("a part of Nessie", "Back"), msg_in("what somebody finds", "the back")),
    "hump": (msg_in("a part of Nessie", "Hump"), msg_in("what somebody finds", "the hump")),
    "belly": (msg_in("a part of Nessie", "Belly"), msg_in("what somebody finds", "the belly")),
    "flipper": (msg_in("a part of Nessie", "Flipper"), msg_in("what somebody finds", "the flipper")),
    "foot": (msg_in("a part of Nessie", "Foot"), msg_in("what somebody finds", "the foot")),
    "tail": (msg_in("a part of Nessie", "Tail"), msg_in("what somebody finds", "the tail")),
}
"""Each as a caption, and as the object of a sentence."""

_OTHERS = {
    LUCKY_FISH: (msg("Lucky fish"), msg_in("what somebody finds", "a lucky fish")),
    LOOKALIKE: (msg("Look-alike"), msg_in("what somebody finds", "a look-alike")),
    NOTHING: (msg_in("a token", "Nothing"), msg_in("what somebody finds", "nothing")),
}


def given_name(label: str, names: Sequence[str]) -> str:
    """Empty if it has none. `names` are in the order of the parts."""
    return dict(zip(PARTS, names, strict=False)).get(label, "")


def with_name(names: Sequence[str], label: str, name: str) -> tuple[str, ...]:
    return tuple(name if part == label else given_name(part, names) for part in PARTS)


def token_name(label: str, names: Sequence[str] = ()) -> str:
    """A token's caption."""
    return _words(label, names)[0]


def label_words(label: str, names: Sequence[str] = ()) -> str:
    """A token as the object of a sentence."""
    return _words(label, names)[1]


def _words(label: str, names: Sequence[str]) -> tuple[str, str]:
    if name := given_name(label, names):
        return USUAL_NAMES.get(name, (name, msg_in("a typed name, in a sentence", "{name}", name=name)))
    if label in PARTS:
        number = PARTS.index(label) + 1
        return msg("Part {number}", number=number), msg_in(
            "what somebody finds", "part {number}", number=number
        )
    return _OTHERS.get(label, (label.replace("-", " ").capitalize(), label.replace("-", " ")))
