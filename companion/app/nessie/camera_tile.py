"""A player's camera tile."""

from collections.abc import Collection, Mapping
from typing import Any

from kivy.graphics import Color, Rectangle
from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.app import theme
from companion.app.widgets import art, diver_color
from companion.app.widgets.pictures import to_texture
from companion.app.widgets.shapes import Slab, draw_icon, middle
from companion.games.finding_nessie.setup import PARTS
from vision.arrays import Array


class CameraTile(Widget):
    """Six squares, filled in where `parts` has their label. It fits its room, or is `height` dp tall.

    `squares` gives each part's picture. Without it, the app's own Nessie is shown.
    """

    def __init__(
        self,
        color: str,
        parts: Collection[str] = (),
        squares: Mapping[str, Array] | None = None,
        *,
        columns: int = 3,
        height: float | None = None,
        **options: Any,
    ) -> None:
        super().__init__(**options)
        if height:
            self.size_hint_y, self.height = None, dp(height)
        self.color, self.parts, self._squares = color, frozenset(parts), squares
        self._columns = columns
        self._textures: dict[tuple[str, int], Any] = {}
        self.bind(pos=self._draw, size=self._draw)

    def show(self, parts: Collection[str]) -> None:
        self.parts = frozenset(parts)
        self._draw()

    def _texture(self, part: str, side: float) -> Any:
        key = part, int(side).bit_length()
        if key not in self._textures:
            self._textures[key] = to_texture(
                self._squares[part] if self._squares else art(part), 2 ** key[1] * 0.7
            )
        return self._textures[key]

    def _draw(self, *_: object) -> None:
        rim, columns, rows = dp(4), self._columns, len(PARTS) // self._columns
        side = max(1, int(min((self.width - 2 * rim) / columns, (self.height - 2 * rim) / rows)))
        left, top = round(middle(self)[0] - side * columns / 2), round(middle(self)[1] + side * rows / 2)
        self.canvas.clear()
        with self.canvas:
            outer = side * columns + 2 * rim, side * rows + 2 * rim
            Slab(diver_color(self.color)).place((left - rim, top + rim - outer[1]), outer, 2 * rim)
            for index, part in enumerate(PARTS):
                x, y = left + index % columns * side, top - (index // columns + 1) * side
                if part in self.parts:
                    Color(*theme.WHITE)
                    Rectangle(texture=self._texture(part, side), pos=(x, y), size=(side, side))
                else:
                    Color(*theme.mix(theme.INK, theme.WATER, 0.45 if index % 2 else 0.25))
                    Rectangle(pos=(x, y), size=(side, side))
                    draw_icon(
                        "help", (x + side / 2, y + side / 2), side * 0.5, theme.faded(theme.WHITE, 0.25)
                    )
