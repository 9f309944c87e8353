"""Things to tap. Each has a `name`, which is what it says or, for a picture, what it would say."""

from collections.abc import Callable
from typing import Any, TypeAlias

from kivy.metrics import dp
from kivy.uix.behaviors import ButtonBehavior
from kivy.uix.widget import Widget

from companion.app import theme
from companion.app.widgets.layout import LIP, Card, Column, Row, Spacer
from companion.app.widgets.pictures import Icon
from companion.app.widgets.text import Text

Action: TypeAlias = Callable[[], object]

KINDS = {
    "primary": theme.SUN,
    "normal": theme.WATER,
    "plain": theme.WHITE,
    "quiet": theme.FOAM,
    "good": theme.REED,
    "danger": theme.CORAL,
}


class Tappable(ButtonBehavior, Card):
    """A card that can be tapped, holding anything."""

    def __init__(
        self,
        *children: Widget | None,
        name: str,
        on_tap: Action,
        color: theme.Color = theme.WHITE,
        selected: bool = False,
        **options: Any,
    ) -> None:
        options.setdefault("padding", [dp(8), dp(8), dp(8), dp(8) + LIP])
        super().__init__(color=color, **options)
        self.name, self.action, self._color, self.selected = name, on_tap, color, selected
        self.add(*children)
        self.bind(state=self._repaint, disabled=self._repaint)
        self._repaint()

    def select(self, selected: bool) -> None:
        self.selected = selected
        self._repaint()

    def on_release(self) -> None:
        self.action()

    def _repaint(self, *_: object) -> None:
        color = self._color
        if theme.readable_on(color) == theme.INK:  # Faded over the water, yellow would turn olive.
            color = theme.PALE_SUN if self.selected else theme.WHITE if self.disabled else color
        color = theme.mix(color, theme.DEEP, 0.2) if self.state == "down" else color
        self.backing.paint(color, theme.DEEP if self.selected else None)
        self.opacity = 0.45 if self.disabled else 1


class TextButton(Tappable):
    """`kind` is a key of `KINDS`. With `compact` it is only as wide as its words."""

    def __init__(
        self,
        text: str,
        on_tap: Action,
        *,
        icon: str | None = None,
        kind: str = "normal",
        compact: bool = False,
        **options: Any,
    ) -> None:
        ink = theme.readable_on(KINDS[kind])
        self.label = Text(text, "strong", color=ink, align="center", compact=compact)
        strut = Spacer(size_hint=(None, None), size=(0, theme.TARGET - dp(12)))
        row = Row(strut, Icon(icon, 26, ink) if icon else None, self.label, spacing=dp(4), compact=compact)
        padding = [dp(8), dp(6), dp(12), dp(6) + LIP]
        super().__init__(row, name=text, on_tap=on_tap, color=KINDS[kind], padding=padding, **options)
        if compact:
            self.size_hint_x = None
            self.bind(minimum_width=lambda _, width: setattr(self, "width", max(width, theme.TARGET)))
        else:
            self._row = row
            row.bind(width=self._gather)
            self.label.bind(text=self._gather)

    def _gather(self, *_: object) -> None:
        """Keeps the icon beside its words on a wide button."""
        self._row.padding = [max(0, (self._row.width - self.label.natural_width - dp(48)) / 2), 0]


class IconButton(Tappable):
    def __init__(self, icon: str, name: str, on_tap: Action, *, kind: str = "plain", **options: Any) -> None:
        self.picture = Icon(icon, 26, theme.readable_on(KINDS[kind]))
        super().__init__(
            Spacer(),
            self.picture,
            Spacer(),
            name=name,
            on_tap=on_tap,
            color=KINDS[kind],
            size_hint_x=None,
            width=theme.TARGET,
            height=theme.TARGET,
            padding=[0, 0, 0, LIP],
            spacing=0,
            **options,
        )


class Tile(Tappable):
    """A big picture with a few words under it."""

    def __init__(self, picture: Widget, text: str, on_tap: Action, **options: Any) -> None:
        words = Text(text, "body", align="center") if text else None
        super().__init__(picture, words, name=text, on_tap=on_tap, spacing=dp(4), **options)


class ListItem(Tappable):
    """A picture, a line of text and a smaller one under it."""

    def __init__(
        self, picture: Widget, text: str, on_tap: Action, *, detail: str, arrow: bool = True, **options: Any
    ) -> None:
        words = Column(
            Text(text, "strong"), Text(detail, "small", color=theme.MUTED) if detail else None, spacing=0
        )
        row = Row(picture, words, Icon("next", 18, theme.MUTED) if arrow else None)
        super().__init__(row, name=text, on_tap=on_tap, **options)
