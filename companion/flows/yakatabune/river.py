"""The river at night, seen from the starting player's chair: boats, fireworks and each column's sums."""

import math
from collections.abc import Iterator, Mapping

from basics.messages import msg
from companion.flows.core.blocks import Block, Column, Icon, Point, Row, Text, badge
from companion.flows.core.commands import Command
from companion.flows.core.figure import Figure, Label, Rect, Region, Shape, Symbol, badge_shapes
from companion.flows.core.looks import faded, look_of, mix, readable_on
from companion.games.yakatabune.cards import COLUMNS
from companion.games.yakatabune.river import SEATS, Spot
from companion.games.yakatabune.state import State

NIGHT, CARD, _HULL = "#1b1f4e", "#343a82", "#8a5a36"
_SPARKS = ("#ffd9a0", "#8fe3ff", "#ff9ecb", "#a9f5a0", "#ffe45c", "#d3b0ff")

_FEWEST_ROWS = 2
_BOAT_ROWS, _SUM_ROWS = 1.2, 0.45
"""Heights. The figure's unit is the side of a firework's space."""
_WATER_ROWS = _BOAT_ROWS + 2 * _SUM_ROWS


def spark_color(value: int) -> str:
    return _SPARKS[value % len(_SPARKS)]


def spot_name(state: State, spot: Spot) -> str:
    if spot.seat is None:
        return msg("Boat {number}", number=spot.column + 1)
    words = msg("{name}: boat {number}, row {row}")
    return words.fill(name=state.name(spot.seat), number=spot.column + 1, row=abs(spot.row))


def _player_line(state: State, seat: int) -> Block:
    """Name, fireworks yet to play, programs in hand, and awe."""
    player, cards = state.setup.players[seat], state.cards[seat]
    line = (
        badge(player.color, 24),
        Text(player.shown_name, "strong", one_line=True),
        Icon("firework", 16, "muted"),
        Text(str(cards.deck + cards.hand), "small", color="muted", compact=True),
        Icon("cards", 16, "muted"),
        Text(str(cards.programs_held), "small", color="muted", compact=True),
        Icon("star", 20, "coral"),
        Text(msg("{awe} awe", awe=state.awe(seat)), "strong", compact=True),
    )
    return Row(line, gap=4)


def _boat(state: State, column: int, center: Point) -> Iterator[Shape]:
    """The cabin shows the cards around the boat over its limit, and the hull its number."""
    (x, y), token = center, state.river.moorings[column].applause
    yield Rect((x, y - 0.06), (0.7, 0.44), "pale-sun", 0.04)
    yield Rect((x, y - 0.31), (0.82, 0.13), "coral", 0.06)
    yield Rect((x, y + 0.28), (0.86, 0.3), _HULL, 0.14)
    yield Label(str(column + 1), (x, y + 0.28), 0.28, "white")
    if token is None:
        crowd = f"{state.river.crowd(column)}/{state.face(column).limit or '?'}"
        yield Label(crowd, (x, y - 0.06), min(0.32, 1.1 / len(crowd)), "ink")
    elif token.winner is None:
        yield Symbol("hand", (x, y - 0.06), 0.36, "muted")
    else:
        yield from badge_shapes(state.setup.players[token.winner].color, (x, y - 0.18), 0.55)


def _sum(state: State, seat: int, column: int, boat: Point) -> Iterator[Shape]:
    """The leading sum of an open boat is on its player's color; a won boat shows its awe instead."""
    x, y = boat[0], boat[1] + (-1 if seat else 1) * (_BOAT_ROWS + _SUM_ROWS) / 2
    token = state.river.moorings[column].applause
    if token is None:
        total = state.total(seat, column)
        paper = (
            look_of(state.setup.players[seat].color)[0] if total > state.total(1 - seat, column) else "deep"
        )
        yield Rect((x, y), (0.8, 0.4), paper, 0.2)
        yield Label(str(total), (x, y), 0.38, readable_on(paper))
    elif token.winner == seat:
        yield Symbol("star", (x - 0.22, y), 0.34, "sun")
        yield Label(str(token.awe), (x + 0.2, y), 0.38, "sun")


def _space(state: State, spot: Spot, center: Point, pitch: float, lit: bool, chosen: bool) -> Iterator[Shape]:
    laid, height = state.river.cards.get(spot), 0.94 if spot.row else _BOAT_ROWS
    if lit or chosen:
        yield Rect(center, (pitch - 0.04, height), "white" if chosen else "sun", 0.22)
    paper = "deep" if spot.row == 0 else CARD if laid else mix(NIGHT, CARD, 0.3)
    yield Rect(center, (pitch - 0.16, height - 0.12), "heather" if chosen else paper, 0.17)
    if spot.row == 0:
        yield from _boat(state, spot.column, center)
    elif laid and laid.face_up:
        yield Symbol("burst", center, 0.82, spark_color(laid.firework.value))
        yield Label(str(laid.firework.value), center, 0.4, "white")
    elif laid:
        yield Symbol("moon", center, 0.4, faded("white", 0.4))
    elif lit or chosen:
        yield Symbol("plus", center, 0.42, "white" if chosen else "sun")


def board(
    state: State,
    lit: Mapping[Spot, Command] | None = None,
    chosen: Spot | None = None,
    by_column: bool = False,
) -> Block:
    """The river between its players. With `by_column`, a tap anywhere in a lit spot's column counts."""
    lit = lit or {}
    rows = [spot.row for spot in (*state.river.cards, *lit)]
    near, far = max(_FEWEST_ROWS, *rows), -min(-_FEWEST_ROWS, *rows)
    height, water = near + far + _WATER_ROWS, far + _WATER_ROWS / 2
    pitch = height / (2 * _FEWEST_ROWS + _WATER_ROWS)  # Deeper, it stays as wide on screen.
    width = COLUMNS * pitch

    def place(spot: Spot) -> Point:
        down = spot.row + math.copysign(_WATER_ROWS / 2 - 0.5, spot.row) if spot.row else 0
        return (spot.column + 0.5) * pitch, water + down

    parts: list[Shape | Region] = [
        Rect((width / 2, height / 2), (width, height), NIGHT, 0.25),
        Rect((width / 2, water), (width, _WATER_ROWS), "deep"),
    ]
    for column in range(COLUMNS):
        for spot in (Spot(column, row) for row in range(-far, near + 1)):
            parts += _space(state, spot, place(spot), pitch, spot in lit, spot == chosen)
        for seat in SEATS:
            parts += _sum(state, seat, column, place(Spot(column, 0)))
    for spot, command in lit.items():
        name = Spot(spot.column, 0) if by_column else spot
        center, extent = ((place(spot)[0], height / 2), height) if by_column else (place(spot), 1)
        parts.append(
            Region(f"{name.column},{name.row}", center, (pitch, extent), (), spot_name(state, name), command)
        )
    river = Figure((width, height), tuple(parts), reach=0.1)
    return Column((_player_line(state, 1), river, _player_line(state, 0)), fill=True, gap=2)
