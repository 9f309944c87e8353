"""Finds what a person would see as broken: clipping, overlap, and targets too small to hit."""

from collections.abc import Iterator
from itertools import combinations

from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.floatlayout import FloatLayout
from kivy.uix.label import Label
from kivy.uix.layout import Layout
from kivy.uix.relativelayout import RelativeLayout
from kivy.uix.scrollview import ScrollView
from kivy.uix.widget import Widget

from companion.app import theme
from companion.app.widgets import Tappable, Text, TextBox

SLACK = 1.5
"""Pixels that rounding may account for."""

LONGEST_WORD = 13
"""Letters. A longer word, such as a path or an unusual name, may be broken across lines."""
LONGEST_TRANSLATED_WORD = 22


def describe(widget: Widget) -> str:
    inner = (getattr(each, "name", "") or getattr(each, "text", "") for each in widget.walk(restrict=True))
    return f"{type(widget).__name__} {next(filter(None, inner), '')!r}"


def _sticks_out(child: Widget, parent: Widget) -> bool:
    if isinstance(parent, ScrollView):
        return bool(
            child.width > parent.width + SLACK or parent.height < min(child.height, theme.TARGET) - SLACK
        )
    left, bottom = (0, 0) if isinstance(parent, RelativeLayout) else parent.pos
    margins = (
        child.x - left,
        child.y - bottom,
        left + parent.width - child.right,
        bottom + parent.height - child.top,
    )
    return bool(min(margins) < -SLACK)


def _overlap(first: Widget, second: Widget) -> bool:
    across = min(first.right, second.right) - max(first.x, second.x)
    down = min(first.top, second.top) - max(first.y, second.y)
    return bool(min(across, down) > SLACK)


def _text_faults(label: Label) -> Iterator[str]:
    if label.texture_size[0] > label.width + SLACK or label.texture_size[1] > label.height + SLACK:
        yield f"{describe(label)} is clipped"
    if isinstance(label, Text) and not label.shorten:
        for word in label.text.split():
            translated = label.text != label.message
            if (
                len(word) <= (LONGEST_TRANSLATED_WORD if translated else LONGEST_WORD)
                and (translated or word.isascii())
                and label._label.get_extents(word)[0] > label.width + SLACK
            ):
                yield f"{describe(label)} is too narrow for the word {word!r}"


def faults(widget: Widget) -> Iterator[str]:
    """Children of a float or anchor layout are meant to lie on one another."""
    if isinstance(widget, Tappable | TextBox) and min(widget.size) < theme.TARGET - 0.5:
        yield f"{describe(widget)} is only {widget.width:.0f} by {widget.height:.0f} dp"
    if isinstance(widget, Label) and widget.text:
        yield from _text_faults(widget)
    children = [child for child in widget.children if child.opacity > 0]
    if isinstance(widget, Layout | ScrollView):
        yield from (
            f"{describe(c)} sticks out of {describe(widget)}" for c in children if _sticks_out(c, widget)
        )
    if isinstance(widget, Layout) and not isinstance(widget, FloatLayout | AnchorLayout):
        yield from (
            f"{describe(a)} overlaps {describe(b)}" for a, b in combinations(children, 2) if _overlap(a, b)
        )
    for child in children:
        yield from faults(child)
