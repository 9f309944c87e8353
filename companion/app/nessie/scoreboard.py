"""Everyone's camera tile."""

from collections.abc import Sequence

from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.uix.gridlayout import GridLayout

from companion.app.drawing.figure import FigureView
from companion.app.drawing.painter import Painter
from companion.app.widgets import DiverBadge, Row, Tappable, Text
from companion.flows.play.blocks import Seat


class SeatCard(Tappable):
    def __init__(self, seat: Seat, painter: Painter, large: bool) -> None:
        self.seat, self.tile = seat, FigureView(seat.tile, painter)
        self._words = Text(seat.name, "heading" if large else "small", one_line=True, shorten_from="center")
        self._full_width = self._words.natural_width
        self.label = Row(DiverBadge(seat.badge.color, 32 if large else 22), self._words, spacing=dp(3))
        super().__init__(
            self.label,
            self.tile,
            name=seat.label,
            on_tap=painter.sender(seat.command),
            selected=seat.to_play,
            fill=True,
            spacing=dp(2),
            padding=[dp(5), dp(5), dp(5), dp(7)],
        )
        self._words.bind(width=self._fit)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        return self.tile.on_touch_down(touch) or bool(super().on_touch_down(touch))

    def _fit(self, *_: object) -> None:
        self._words.say(self.seat.name if self._full_width <= self._words.width else self.seat.short_name)


class Scoreboard(GridLayout):
    """In as many columns as makes the tiles largest."""

    def __init__(self, painter: Painter) -> None:
        super().__init__(cols=2, spacing=dp(6))
        self._painter = painter
        self._cards: list[SeatCard] = []
        self._built_for: object = None
        self.bind(size=self._arrange)

    def present(self, seats: Sequence[Seat], large: bool) -> None:
        needs = [(seat.name, seat.short_name, seat.badge) for seat in seats], large
        if needs != self._built_for:
            self._built_for, self._cards = needs, [SeatCard(seat, self._painter, large) for seat in seats]
            self.clear_widgets()
            for card in self._cards:
                self.add_widget(card)
            self._arrange()
        for card, seat in zip(self._cards, seats, strict=True):
            if seat != card.seat:
                card.seat = seat
                card.tile.take(seat.tile)
                card.select(seat.to_play)

    def _arrange(self, *_: object) -> None:
        count = max(1, len(self._cards))

        def tile_height(columns: int) -> float:
            rows = -(-count // columns)
            return float(min(self.width / columns / 1.5, self.height / rows - dp(40)))

        self.cols = max(range(1, count + 1), key=tile_height)
