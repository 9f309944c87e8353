"""The table: seven boats in a row, and each player's fireworks on their own bank.

Columns count from 0 at the starting player's left. Row 0 is the boats. The starting player (seat 0) has
rows 1, 2, 3 and on, and the other (seat 1) has rows -1, -2, -3 and on. A bank has no last row.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from itertools import count
from typing import Self

from companion.games.yakatabune.cards import BLANK_BOAT, COLUMNS, STARTER, Boat, Firework

SEATS = (0, 1)


@dataclass(frozen=True, order=True)
class Spot:
    column: int
    row: int

    @classmethod
    def on_bank(cls, seat: int, column: int, depth: int) -> Self:
        """`depth` is 1 beside the boats."""
        return cls(column, -depth if seat else depth)

    @property
    def seat(self) -> int | None:
        """Whose bank this is; None among the boats."""
        return None if self.row == 0 else int(self.row < 0)

    def neighbors(self, diagonal: bool) -> tuple["Spot", ...]:
        """The spaces next to this one on the same bank, or the boats next to this boat."""
        steps = [(-1, 0), (1, 0), (0, -1), (0, 1)]
        if diagonal:
            steps += [(-1, -1), (1, -1), (-1, 1), (1, 1)]
        near = (Spot(self.column + across, self.row + down) for across, down in steps)
        return tuple(spot for spot in near if 0 <= spot.column < COLUMNS and spot.seat == self.seat)


@dataclass(frozen=True)
class Laid:
    """A firework on the table."""

    firework: Firework
    face_up: bool = True


@dataclass(frozen=True)
class Applause:
    """A token on a boat. Nobody wins a tied boat."""

    winner: int | None
    awe: int


@dataclass(frozen=True)
class Mooring:
    """A boat on the table, with its token once it has been scored."""

    boat: Boat = BLANK_BOAT
    applause: Applause | None = None


@dataclass(frozen=True)
class River:
    """Every change returns a new river; `cards` is never written to."""

    moorings: tuple[Mooring, ...]
    cards: Mapping[Spot, Laid]

    @classmethod
    def at_start(cls) -> Self:
        """Starters alternate, so the starting player has three and the other has four."""
        spots = (Spot.on_bank(1 - column % 2, column, 1) for column in range(COLUMNS))
        return cls((Mooring(),) * COLUMNS, dict.fromkeys(spots, Laid(STARTER)))

    def holds(self, spot: Spot) -> bool:
        return spot in self.cards or (spot.row == 0 and 0 <= spot.column < COLUMNS)

    def nearest_free(self, seat: int, column: int) -> Spot:
        spots = (Spot.on_bank(seat, column, depth) for depth in count(1))
        return next(spot for spot in spots if spot not in self.cards)

    def crowd(self, column: int) -> int:
        """How many cards surround a boat, on both banks and either way up."""
        return sum(spot.column == column for spot in self.cards)

    def total(self, seat: int, column: int, count_face_down: bool) -> int:
        return sum(
            laid.firework.value
            for spot, laid in self.cards.items()
            if spot.column == column and spot.seat == seat and (laid.face_up or count_face_down)
        )

    def with_card(self, spot: Spot, laid: Laid) -> Self:
        return replace(self, cards={**self.cards, spot: laid})

    def with_mooring(self, column: int, mooring: Mooring) -> Self:
        return replace(self, moorings=(*self.moorings[:column], mooring, *self.moorings[column + 1 :]))

    def exchanged(self, one: Spot, other: Spot) -> Self:
        """Two boats or two spaces trade what they hold. With an empty space, that is a shift."""
        if one.row == 0:
            moved = self.with_mooring(one.column, self.moorings[other.column])
            return moved.with_mooring(other.column, self.moorings[one.column])
        trade = {one: other, other: one}
        return replace(self, cards={trade.get(spot, spot): laid for spot, laid in self.cards.items()})

    def flipped(self, spot: Spot) -> Self:
        if spot.row != 0:
            laid = self.cards[spot]
            return self.with_card(spot, replace(laid, face_up=not laid.face_up))
        mooring = self.moorings[spot.column]
        boat = mooring.boat
        turned = replace(boat, face=boat.back or boat.face, back=boat.face)
        return self.with_mooring(spot.column, replace(mooring, boat=turned))

    def turned_down(self, seat: int, column: int | None) -> Self:
        """One player's fireworks turn face down: those of one column, or with None all of them."""
        turned = {
            spot: replace(laid, face_up=False)
            for spot, laid in self.cards.items()
            if spot.seat == seat and column in (None, spot.column)
        }
        return replace(self, cards={**self.cards, **turned})
