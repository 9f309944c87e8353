"""Labels that wrap, show any script and never read markup."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from kivy.core.text import Label as CoreLabel
from kivy.core.text.text_sdl2 import _SurfaceContainer
from kivy.uix.label import Label

from basics.messages import Message
from companion.app import theme
from companion.app.widgets.words import in_words
from companion.art import fonts

SMALLEST_SHARE = 0.7
"""Of its style's size: how far a translation is shrunk before it is broken or cut."""
MARGIN_OF_ERROR = 1.04
"""Small letters are a little wider than in proportion."""


class _AnyScript(CoreLabel):
    """Draws each stretch of a line in a font that has its letters, all on one baseline."""

    def _stretches(self, text: str) -> Iterator[str]:
        """Yields each stretch while its font is the chosen one."""
        before = {name: self.options[name] for name in fonts.Face._fields}
        try:
            for face, stretch in fonts.runs(text, before["font_name_r"]):
                self.options.update(face._asdict())
                yield stretch
        finally:
            self.options.update(before)

    def get_extents(self, text: str) -> tuple[int, int]:
        measure = super().get_extents
        if text.isascii():
            width, height = measure(text)
            return width, height
        width, depth, ascent = 0, -self.get_descent(), self.get_ascent()
        for stretch in self._stretches(text):
            # Kivy tells a font its script only when drawing, and Arabic is far wider unjoined.
            _SurfaceContainer(1, 1).render(self, " ", 0, 0)
            # Marks above the font's own height push a stretch down, which only its measured height tells.
            across, down = measure(stretch)
            width, depth = width + across, max(depth, down - self.get_ascent())
        return width, ascent + depth + 1

    def _render_text(self, text: str, x: int, y: int) -> None:
        baseline = y + self.get_ascent()
        for stretch in self._stretches(text):
            super()._render_text(stretch, x, baseline - self.get_ascent())
            x += super().get_extents(stretch)[0]


@lru_cache(maxsize=4096)
def _size_of(text: str, font_name: str, font_size: float) -> tuple[int, int]:
    return _AnyScript(font_name=font_name, font_size=font_size).get_extents(text)


class Text(Label):
    """`style` is a key of `theme.TEXT_SIZES`.

    It wraps, unless `one_line` ends it with dots when too long, or `compact` makes it as wide as its words.
    """

    font_size: float
    width: float

    def __init__(
        self,
        text: str = "",
        style: str = "body",
        *,
        color: theme.Color = theme.INK,
        align: str = "left",
        one_line: bool = False,
        compact: bool = False,
        **options: Any,
    ) -> None:
        options.setdefault("font_size", theme.TEXT_SIZES[style])
        options.setdefault("size_hint_x", None if compact else 1)
        options.setdefault("shorten_from", "right")
        super().__init__(
            text=in_words(text),
            font_name=fonts.REGULAR if style in ("small", "body") else fonts.BOLD,
            color=color,
            disabled_color=color,
            halign=align,
            shorten=one_line,
            size_hint_y=None,
            **options,
        )
        self.message, self._compact, self._full_size = text, compact, self.font_size
        self.bind(width=self._wrap, texture_size=self._fit)
        self._wrap()

    def say(self, text: str) -> None:
        self.message, self.text = text, in_words(text)
        self._wrap()

    @property
    def natural_width(self) -> int:
        """Its width if it were all on one line, and not shrunk."""
        return _size_of(self.text, self.font_name, self._full_size)[0]

    def _create_label(self) -> None:
        self._label = _AnyScript(**{name: getattr(self, name) for name in self._font_properties})

    def _wrap(self, *_: object) -> None:
        if self._compact:
            return
        if self.text != self.message and isinstance(self.message, Message):
            self._shrink_to_fit()
        self.text_size = (max(self.width, self.font_size), None)

    def _shrink_to_fit(self) -> None:
        """A translation may have a longer word than the layout has room for."""
        pieces = [self.text] if self.shorten else sorted(self.text.split(" "), key=len)[-3:]
        needed = max(_size_of(piece, self.font_name, self._full_size)[0] for piece in pieces) + 2
        share = min(1.0, max(self.width / (MARGIN_OF_ERROR * needed), SMALLEST_SHARE))
        self.font_size = self._full_size if needed <= self.width else int(self._full_size * share)

    def _fit(self, *_: object) -> None:
        """Shrinking never makes it lower: a scroll bar that narrows it would then come and go for ever."""
        height = self.texture_size[1]
        if self.font_size < self._full_size:
            sizes = self._full_size, self.font_size
            full, shrunk = (_size_of(self.text, self.font_name, size)[1] for size in sizes)
            height = round(height * full / max(shrunk, 1))
        self.height = height
        if self._compact:
            self.width = self.texture_size[0]
