"""Ways to enter and to show a value."""

from typing import Any

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.uix.textinput import TextInput
from kivy.uix.widget import Widget

from companion.app import theme
from companion.app.widgets.buttons import Action
from companion.app.widgets.layout import Backing
from companion.app.widgets.shapes import Slab
from companion.app.widgets.words import in_words
from companion.art import fonts


class TextBox(TextInput):
    """One line of typing. `hint` shows while it is empty, and is its `name`."""

    def __init__(
        self, text: str = "", *, hint: str, on_enter: Action | None = None, longest: int = 200, **options: Any
    ) -> None:
        self.name, self._longest = hint, longest
        super().__init__(
            text=text,
            hint_text=in_words(hint),
            multiline=False,
            write_tab=False,
            font_name=fonts.font_for(text or in_words(hint)),
            font_size=theme.TEXT_SIZES["strong"],
            size_hint_y=None,
            height=dp(52),
            padding=[dp(14), dp(13), dp(14), 0],
            background_color=theme.CLEAR,
            foreground_color=theme.INK,
            hint_text_color=theme.faded(theme.MUTED, 0.7),
            cursor_color=theme.CORAL,
            **options,
        )
        self._put_slab_behind()
        self.bind(text=lambda _, typed: setattr(self, "font_name", fonts.font_for(typed or self.hint_text)))
        if on_enter:
            self.bind(on_text_validate=lambda _: Clock.schedule_once(lambda _: on_enter()))

    def _put_slab_behind(self) -> None:
        """Kivy's own drawing must come last, because it ends by choosing the color of the text."""
        own = list(self.canvas.before.children)
        self.canvas.before.clear()
        self._backing = Backing(self, dp(14), lip=0)
        self._backing.paint(theme.WHITE, theme.SHALLOWS)
        for instruction in own:
            self.canvas.before.add(instruction)

    def insert_text(self, substring: str, from_undo: bool = False) -> None:
        super().insert_text(substring[: max(0, self._longest - len(self.text))], from_undo)


class Meter(Widget):
    """A bar filled to a share between 0 and 1."""

    def __init__(self, share: float = 0.0, color: theme.Color = theme.WATER, **options: Any) -> None:
        super().__init__(size_hint_y=None, height=dp(16), **options)
        with self.canvas:
            self._track, self._filled = Slab(theme.faded(theme.DEEP, 0.14)), Slab(color)
        self.bind(pos=self._place, size=self._place)
        self.show(share)

    def show(self, share: float, color: theme.Color | None = None) -> None:
        self.share = min(max(share, 0.0), 1.0)
        self._filled.tint.rgba = theme.faded(color or self._filled.tint.rgba, 1 if self.share else 0)
        self._place()

    def _place(self, *_: object) -> None:
        self._track.place(self.pos, self.size)
        self._filled.place(self.pos, (max(self.width * self.share, self.height), self.height))
