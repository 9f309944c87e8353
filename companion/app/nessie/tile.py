"""A player's camera tile."""

from typing import Any

from kivy.graphics import Color, Rectangle
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.app import theme
from companion.app.drawing.painter import Painter
from companion.app.widgets.pictures import to_texture
from companion.app.widgets.shapes import Slab, draw_icon, middle
from companion.app.worker import on_ui_thread
from companion.flows.play import blocks
from vision.arrays import Point

RIM: float = dp(4)


class CameraTile(Widget):
    def __init__(self, block: blocks.CameraTile, painter: Painter) -> None:
        super().__init__()
        self._painter = painter
        self._textures: dict[tuple[str, int], Any] = {}
        self.bind(pos=self._draw, size=self._draw)
        self.take(block)

    @property
    def parts(self) -> set[str]:
        return {square.part for square in self.block.squares if square.picture}

    def take(self, block: blocks.CameraTile) -> bool:
        """Pictures are fetched now, because a key is good only as long as its view."""
        self.block = block
        self._pictures = {
            each.picture: self._painter.picture(each.picture) for each in block.squares if each.picture
        }
        self.size_hint_y = None if block.height else 1
        if block.height:
            self.height = dp(block.height)
        self._draw()
        return True

    @property
    def _shape(self) -> tuple[int, int]:
        return self.block.columns, len(self.block.squares) // self.block.columns

    @property
    def _side(self) -> int:
        columns, rows = self._shape
        return max(1, int(min((self.width - 2 * RIM) / columns, (self.height - 2 * RIM) / rows)))

    def place_of(self, part: str) -> Point:
        """A square's center, in the coordinates of `pos`."""
        (columns, rows), side, (x, y) = self._shape, self._side, middle(self)
        row, column = divmod([square.part for square in self.block.squares].index(part), columns)
        return round(x - side * columns / 2) + (column + 0.5) * side, round(y + side * rows / 2) - (
            row + 0.5
        ) * side

    def on_touch_down(self, touch: MotionEvent) -> bool:
        for square in self.block.squares if not touch.is_mouse_scrolling else ():
            x, y = self.place_of(square.part)
            if square.command and max(abs(touch.x - x), abs(touch.y - y)) <= self._side / 2:
                on_ui_thread(self._painter.sender(square.command))
                return True
        return False

    def _draw(self, *_: object) -> None:
        (columns, rows), side, (x, y) = self._shape, self._side, middle(self)
        outer = side * columns + 2 * RIM, side * rows + 2 * RIM
        self.canvas.clear()
        with self.canvas:
            Slab(theme.named(self.block.paint)).place((x - outer[0] / 2, y - outer[1] / 2), outer, 2 * RIM)
            for index, square in enumerate(self.block.squares):
                center = self.place_of(square.part)
                shape = {"pos": (center[0] - side / 2, center[1] - side / 2), "size": (side, side)}
                if square.picture:
                    Color(*theme.WHITE)
                    Rectangle(texture=self._texture(square.picture, side), **shape)
                else:
                    Color(*theme.mix(theme.INK, theme.WATER, 0.45 if index % 2 else 0.25))
                    Rectangle(**shape)
                    draw_icon("help", center, side * 0.5, theme.faded(theme.WHITE, 0.25))

    def _texture(self, key: str, side: int) -> Any:
        step, picture = side.bit_length(), self._pictures[key]
        if (key, step) not in self._textures and picture is not None:
            self._textures[key, step] = to_texture(picture, 2**step * 0.7)
        return self._textures.get((key, step))
