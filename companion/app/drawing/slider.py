"""A bar with a knob to drag."""

from typing import Any

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.app import theme
from companion.app.drawing.painter import Painter
from companion.app.widgets.shapes import Slab
from companion.flows.core import blocks

KNOB, TRACK = dp(32), dp(12)


class DragBar(Widget):
    """It shows the block's value, so the knob follows the finger in whole steps.

    Kivy would give a class called `Slider` the look of its own.
    """

    def __init__(self, block: blocks.Slider, painter: Painter) -> None:
        super().__init__(size_hint_y=None, height=theme.TARGET)
        self.block, self._painter = block, painter
        with self.canvas:
            self._slabs = (
                Slab(theme.faded(theme.DEEP, 0.14)),
                Slab(theme.DEEP),
                Slab(theme.DEEP),
                Slab(theme.SUN),
            )
        self.bind(pos=self._place, size=self._place)

    def take(self, block: blocks.Slider) -> bool:
        self.block = block
        self._place()
        return True

    def on_touch_down(self, touch: Any) -> bool:
        if self.collide_point(*touch.pos):
            touch.grab(self)
        return self._follow(touch) if self.collide_point(*touch.pos) else False

    def on_touch_move(self, touch: Any) -> bool:
        return touch.grab_current is self and self._follow(touch)

    def _follow(self, touch: Any) -> bool:
        share = (touch.x - self.x - KNOB / 2) / max(self.width - KNOB, 1)
        self._painter.send(self.block.command, value=round(min(max(share, 0), 1) * self.block.most))
        return True

    def _place(self, *_: object) -> None:
        track, filled, rim, knob = self._slabs
        along, middle = (
            (self.width - KNOB) * self.block.value / max(self.block.most, 1),
            self.y + self.height / 2,
        )
        track.place((self.x, middle - TRACK / 2), (self.width, TRACK))
        filled.place((self.x, middle - TRACK / 2), (along + KNOB / 2, TRACK))
        for slab, across in ((rim, KNOB), (knob, KNOB - dp(6))):
            slab.place((self.x + along + (KNOB - across) / 2, middle - across / 2), (across, across), across)
