"""The drawers of the blocks of `companion.flows.play.blocks`."""

from collections.abc import Callable
from typing import Any

from kivy.app import App
from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.app import theme
from companion.app.drawing.painter import Painter
from companion.app.nessie.banner import Banner
from companion.app.nessie.lake import WatchedLake
from companion.app.nessie.scoreboard import Scoreboard
from companion.app.nessie.stage import Stage
from companion.app.widgets import Column, PictureView, Row, Split
from companion.flows.play import blocks


def _screen() -> tuple[bool, bool]:
    """Whether it is wide, and whether it is a tablet's."""
    root = App.get_running_app().root
    return root.width > root.height, min(root.size) >= theme.ROOMY


class Table(Column):
    def __init__(self, block: blocks.Table, painter: Painter) -> None:
        super().__init__(fill=True, spacing=dp(8))
        self._painter = painter
        self.banner, self._stage, self._scores = Banner(painter), Stage(painter), Scoreboard(painter)
        self._controls = Row(spacing=dp(6))
        self._buttons: list[Widget] = []
        self._arranged_for: object = None
        self.bind(size=lambda *_: self.take(self.block))
        self.take(block)

    def take(self, block: blocks.Table) -> bool:
        self.block, (wide, large) = block, _screen()
        self.banner.present(block.prompt, large)
        self._stage.present(block, large)
        self._scores.present(block.seats, large)
        buttons = self._painter.draw_all(block.controls, self._buttons)
        if buttons != self._buttons:
            self._buttons = buttons
            self._controls.show(*buttons)
        if (needs := (wide, large, len(block.seats))) != self._arranged_for:
            self._arranged_for = needs
            self._arrange(*needs)
        return True

    def _arrange(self, wide: bool, large: bool, players: int) -> None:
        self._stage.size_hint_x, self._scores.size_hint_y = 1, 1 if wide else None
        if wide:
            side = Column(self.banner, self._scores, self._controls, fill=True, spacing=dp(8))
            self.show(Split(self._stage, side, 0.6 if large else 0.48))
        else:
            self._scores.height = dp(260 if large else 120 if players == 2 else 92)
            self.show(self.banner, self._stage, self._scores, self._controls)


class Adorned(Column):
    def __init__(self, block: blocks.Adorned, painter: Painter) -> None:
        super().__init__(fill=True)
        self._picture = PictureView(painter.picture(block.picture))
        self._inner: Widget | None = None
        self._large: bool | None = None
        self.bind(size=self._arrange)

    def show(self, *children: Widget | None) -> None:
        (self._inner,), self._large = children, None
        self._arrange()

    def _arrange(self, *_: object) -> None:
        if self._inner is not None and (large := _screen()[1]) != self._large:
            self._large, self._inner.size_hint = large, (1, 1)
            super().show(Split(self._picture, self._inner, 0.42, 0.35) if large else self._inner)


DRAWERS: dict[type, Callable[[Any, Painter], Widget]] = {
    blocks.Table: Table,
    blocks.WatchedLake: WatchedLake,
    blocks.Adorned: Adorned,
}
