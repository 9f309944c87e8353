"""The camera's picture with a figure over it."""

from collections.abc import Callable

from kivy.uix.stencilview import StencilView

from companion.app.drawing.camera import CameraView
from companion.app.drawing.figure import FigureView
from companion.app.drawing.painter import Painter
from companion.flows.core.blocks import Point
from companion.flows.core.figure import Figure
from companion.flows.play import blocks

_NOTHING = Figure((1, 1), ())


class _Overlay(FigureView, StencilView):
    def __init__(self, painter: Painter, to_screen: Callable[[Point], Point]) -> None:
        self._to_screen = to_screen
        super().__init__(_NOTHING, painter)

    def to_screen(self, point: Point) -> Point:
        return self._to_screen(point)


class WatchedLake(CameraView):
    def __init__(self, block: blocks.WatchedLake, painter: Painter) -> None:
        super().__init__(block, painter)
        self.overlay = _Overlay(painter, self.to_screen)
        self.add_widget(self.overlay)
        self.take(block)

    def take(self, block: blocks.WatchedLake) -> bool:
        self.block = block
        if block.focus != self.focus:
            self.focus, self.frame = block.focus, None
        self.on_new_shape()
        return True

    def on_new_shape(self) -> None:
        self.overlay.take(_NOTHING if self.view.picture is None else self.block.marks)
