"""The buttons with which players say what a real card shows."""

from collections.abc import Callable
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from basics.messages import joined, msg, msg_in, msg_n
from companion.app import theme
from companion.app.widgets import Column, Grid, Icon, Row, Spacer, Tappable, Text
from companion.app.widgets.buttons import Action
from companion.app.yakatabune.river import NIGHT, spark_color
from companion.games.yakatabune.cards import LARGEST_NUMBER, Effect, Firework, Need, Program

EFFECT_ICONS = {Effect.SWAP: "swap", Effect.SHIFT: "move", Effect.FLIP: "again"}

_EFFECT_WORDS = {
    Effect.SWAP: msg_in("a firework's effect, on a tiny key", "swap"),
    Effect.SHIFT: msg_in("a firework's effect, on a tiny key", "shift"),
    Effect.FLIP: msg_in("a firework's effect, on a tiny key", "flip"),
    None: msg_in("a firework's effect, on a tiny key", "plain"),
}
_KEYS_A_PAGE = 11
"""With the key for more, two rows on a phone."""


def _key(words: str, on_tap: Action, name: str = "") -> Widget:
    label = Text(words, "heading", align="center")
    return Tappable(
        Spacer(), label, Spacer(), name=name or words, on_tap=on_tap, height=dp(52), padding=0, spacing=0
    )


class NumberPad(Grid):
    """One tap for a small number. A further key turns to the larger ones, and round again."""

    def __init__(self, then: Callable[[int], object], least: int = 0) -> None:
        super().__init__(cell=48, most=6, spacing=dp(4))
        self._then, self._least = then, least
        self._turn_to(least)

    def _turn_to(self, first: int) -> None:
        numbers = range(first, min(first + _KEYS_A_PAGE, LARGEST_NUMBER + 1))
        following = numbers.stop if numbers.stop <= LARGEST_NUMBER else self._least
        more = _key("...", partial(self._turn_to, following), msg("Other numbers"))
        self.show(*(_key(str(number), partial(self._then, number)) for number in numbers), more)


def firework_key(firework: Firework, on_tap: Action) -> Widget:
    color = spark_color(firework.value)
    face = Row(
        Text(str(firework.value), "heading", color=color, compact=True),
        Icon(EFFECT_ICONS[firework.effect], 20, theme.WHITE) if firework.effect else None,
        compact=True,
        spacing=dp(4),
    )
    words = Text(_EFFECT_WORDS[firework.effect], "small", color=theme.WHITE, align="center")
    name = f"{firework.value} {_EFFECT_WORDS[firework.effect]}"
    return Tappable(
        face, words, name=name, on_tap=on_tap, color=NIGHT, spacing=0, padding=[0, dp(2), 0, dp(7)]
    )


def _space(need: str) -> Widget:
    if need.isdigit():
        return Text(need, "strong", align="center", size_hint_x=None, width=dp(22))
    icon = {Need.ANY: "off", Need.UP: "firework", Need.DOWN: "moon", Need.NOTHING: "off"}[Need(need)]
    return Icon(icon, 22, theme.CLEAR if need == Need.NOTHING else theme.HEATHER)


def program_key(program: Program, on_tap: Action) -> Widget:
    """Shows the pattern as its player sees it: the boats are above."""
    rows = (Row(*map(_space, row.split()), spacing=0, compact=True) for row in program.pattern)
    width = dp(22) * max(len(row.split()) for row in program.pattern)
    gains = [msg("{awe} awe", awe=program.awe)]
    if program.shifts:
        gains.append(msg_n("{n} bonus shift", "{n} bonus shifts", program.shifts))
    words = Column(
        Text(program.name, "strong"),
        Text(joined(gains, ", "), "small"),
        spacing=0,
    )
    pattern = Column(*rows, spacing=0, size_hint_x=None, width=width)
    return Tappable(
        Row(words, pattern, padding=[dp(4), 0]), name=program.name, on_tap=on_tap, color=theme.FOAM
    )
