"""The river at night, seen from the starting player's chair: boats, fireworks and each column's sums."""

import math
from collections.abc import Callable, Collection
from dataclasses import dataclass

from kivy.clock import Clock
from kivy.input import MotionEvent
from kivy.metrics import dp

from companion.app import theme
from companion.app.touch_games.drawing import Scene, draw_slab
from companion.app.widgets import diver_color
from companion.app.widgets.badges import draw_badge
from companion.app.widgets.shapes import Slab, draw_icon, draw_words, middle
from companion.games.yakatabune.cards import COLUMNS
from companion.games.yakatabune.river import SEATS, Laid, Spot
from companion.games.yakatabune.state import State
from vision.arrays import Point

NIGHT = theme.from_hex("#1b1f4e")
_CARD = theme.from_hex("#343a82")
_HULL = theme.from_hex("#8a5a36")
_SPARKS = tuple(map(theme.from_hex, ("#ffd9a0", "#8fe3ff", "#ff9ecb", "#a9f5a0", "#ffe45c", "#d3b0ff")))

_FEWEST_ROWS = 2
_BOAT_ROWS, _SUM_ROWS = 1.3, 0.5
"""Heights, in rows of fireworks."""
_TALLEST_ROW = 1.15
"""In column widths: about the shape of a card."""
_RIM: float = dp(6)


def spark_color(value: int) -> theme.Color:
    return _SPARKS[value % len(_SPARKS)]


@dataclass(frozen=True)
class Invitation:
    """What may be tapped now. With `by_column`, a tap anywhere in a lit spot's column counts."""

    lit: Collection[Spot] = ()
    on_spot: Callable[[Spot], object] | None = None
    chosen: Spot | None = None
    by_column: bool = False

    @property
    def by_card(self) -> bool:
        return bool(self.lit) and not self.by_column


class RiverView(Scene):
    def __init__(self, state: State, invitation: Invitation) -> None:
        super().__init__()
        self.state, self.invitation = state, invitation
        rows = [spot.row for spot in (*state.river.cards, *invitation.lit)]
        self._near, self._far = max(_FEWEST_ROWS, *rows), -min(-_FEWEST_ROWS, *rows)

    @property
    def least_height(self) -> float:
        """Cards that are tapped one by one must each be a full target."""
        return self._rows * theme.TARGET + _RIM if self.invitation.by_card else 0

    @property
    def _rows(self) -> float:
        return self._near + self._far + _BOAT_ROWS + 2 * _SUM_ROWS

    @property
    def _cell(self) -> Point:
        width = self.width / COLUMNS
        return width, min((self.height - _RIM) / self._rows, _TALLEST_ROW * width)

    def place_of(self, spot: Spot) -> Point:
        (x, y), (width, height) = middle(self), self._cell
        clear_of_boats = math.copysign(_BOAT_ROWS / 2 + _SUM_ROWS - 0.5, spot.row) if spot.row else 0
        rows_down = spot.row + clear_of_boats + (self._far - self._near) / 2
        return x + (spot.column - COLUMNS // 2) * width, y - rows_down * height

    def on_touch_down(self, touch: MotionEvent) -> bool:
        """A tap goes to the nearest lit spot within reach."""
        invitation = self.invitation
        if not (invitation.on_spot and self.collide_point(*touch.pos)) or touch.is_mouse_scrolling:
            return False

        def distance(spot: Spot) -> float:
            x, y = self.place_of(spot)
            return float(max(abs(touch.x - x), 0 if invitation.by_column else abs(touch.y - y)))

        nearest, act = min(invitation.lit, key=distance, default=None), invitation.on_spot
        if nearest and distance(nearest) <= max(*self._cell, theme.TARGET) / 2:
            Clock.schedule_once(lambda _: act(nearest))
        return True

    def draw(self) -> None:
        height = self._cell[1]
        Slab(NIGHT).place(self.pos, self.size, dp(12))
        water = (self.width, (_BOAT_ROWS + 2 * _SUM_ROWS) * height)
        draw_slab(self.place_of(Spot(COLUMNS // 2, 0)), water, theme.DEEP, 1)
        for column in range(COLUMNS):
            for row in range(-self._far, self._near + 1):
                self._draw_spot(Spot(column, row))
            for seat in SEATS:
                self._draw_sum(seat, column)

    def _draw_spot(self, spot: Spot) -> None:
        center, (width, height) = self.place_of(spot), self._cell
        size = (
            (width * 0.94, height * _BOAT_ROWS)
            if spot.row == 0
            else (min(width, 1.2 * height) * 0.92, height * 0.94)
        )
        inner, rounding = (size[0] - dp(5), size[1] - dp(5)), min(size) / 5
        laid, chosen = self.state.river.cards.get(spot), spot == self.invitation.chosen
        if lit := chosen or spot in self.invitation.lit:
            draw_slab(center, size, theme.WHITE if chosen else theme.SUN, rounding + dp(2))
        paper = theme.DEEP if spot.row == 0 else _CARD if laid else theme.mix(NIGHT, _CARD, 0.3)
        draw_slab(center, inner, theme.mix(paper, theme.HEATHER, 0.9) if chosen else paper, rounding)
        if spot.row == 0:
            self._draw_boat(spot.column, center, min(width, height * _BOAT_ROWS))
        elif laid:
            _draw_firework(laid, center, min(inner))
        elif lit:
            draw_icon("plus", center, min(inner) / 2, theme.WHITE if chosen else theme.SUN)

    def _draw_boat(self, column: int, center: Point, size: float) -> None:
        """The cabin shows the cards around the boat over its limit, and the hull its number."""
        (x, y), state = center, self.state
        token, limit = state.river.moorings[column].applause, state.face(column).limit
        draw_slab((x, y + 0.06 * size), (0.7 * size, 0.44 * size), theme.PALE_SUN, 0.04 * size)
        draw_slab((x, y + 0.31 * size), (0.82 * size, 0.13 * size), theme.CORAL, 0.07 * size)
        draw_slab((x, y - 0.26 * size), (0.86 * size, 0.27 * size), _HULL, 0.14 * size)
        draw_words(str(column + 1), (x, y - 0.26 * size), 0.25 * size, theme.WHITE)
        if token is None:
            crowd = f"{state.river.crowd(column)}/{limit or '?'}"
            draw_words(crowd, (x, y + 0.06 * size), size * min(0.32, 1.1 / len(crowd)), theme.INK)
        elif token.winner is None:
            draw_icon("hand", (x, y + 0.06 * size), 0.36 * size, theme.MUTED)
        else:
            draw_badge(state.setup.players[token.winner].color, (x, y + 0.15 * size), 0.62 * size)

    def _draw_sum(self, seat: int, column: int) -> None:
        """The leading sum of an open boat is on its player's color; a won boat shows its awe instead."""
        state, (width, height) = self.state, self._cell
        x, y = self.place_of(Spot(column, 0))
        center = x, y + (1 if seat else -1) * height * (_BOAT_ROWS + _SUM_ROWS) / 2
        size, token = height * _SUM_ROWS * 0.9, state.river.moorings[column].applause
        if token is None:
            total = state.total(seat, column)
            paper = (
                diver_color(state.setup.players[seat].color)
                if total > state.total(1 - seat, column)
                else theme.DEEP
            )
            draw_slab(center, (min(0.8 * width, 2 * size), size), paper, size / 2)
            draw_words(str(total), center, 0.9 * size, theme.readable_on(paper))
        elif token.winner == seat:
            draw_icon("star", (x - 0.5 * size, center[1]), 0.8 * size, theme.SUN)
            draw_words(str(token.awe), (x + 0.45 * size, center[1]), 0.9 * size, theme.SUN)


def _draw_firework(laid: Laid, center: Point, size: float) -> None:
    if not laid.face_up:
        draw_icon("moon", center, 0.45 * size, theme.faded(theme.WHITE, 0.4))
        return
    draw_icon("burst", center, size, spark_color(laid.firework.value))
    draw_words(str(laid.firework.value), center, 0.46 * size, theme.WHITE)
