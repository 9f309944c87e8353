"""Choosing who plays, for all three games."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial

from basics.messages import msg
from companion.flows.core import prompts
from companion.flows.core.blocks import (
    Block,
    Button,
    Column,
    Icon,
    IconButton,
    Row,
    TapCard,
    Text,
    badge,
    blocks,
)
from companion.flows.core.commands import Command
from companion.flows.core.looks import LOOKS
from companion.flows.core.session import Session
from companion.flows.play.naming import ColorPicker, NamePicker
from companion.games.colors import player_name
from companion.games.protocol import Player


class SeatKey(StrEnum):
    ADD = "add"
    NAME = "name"
    COLOR = "color"
    MORE = "more"


@dataclass(frozen=True)
class TapSeat(Command):
    key: SeatKey
    index: int = 0


def _own_name(player: Player) -> str:
    return "" if player.name == player.color.capitalize() else player.name


def remember_players(session: Session, players: Sequence[Player], *, line_up: bool = False) -> None:
    """Their names are offered next time. With `line_up`, the next game of Finding Nessie starts from them."""
    settings = session.settings.remembering([name for name in map(_own_name, players) if name])
    session.keep(replace(settings, line_up=tuple(players)) if line_up else settings)


class LineUp:
    """Players in clockwise order, each with a name and a color, and one of them to start.

    Its flow shows `block` and passes each `TapSeat` on to `handle`. `starter_words` says what the starter
    is in this game, such as "Starts". Without it, nobody is marked.
    """

    def __init__(
        self,
        session: Session,
        fewest: int,
        most: int,
        starter_words: str | None = None,
        last_time: Sequence[Player] = (),
    ) -> None:
        self.starter = 0
        self._session, self._fewest, self._most, self._starter_words = session, fewest, most, starter_words
        self._colors = list(LOOKS)
        colors = {player.color for player in last_time} - {""}
        names = {player.name for player in last_time}
        self._colors_picked = fewest <= len(colors) == len(names) == len(last_time) <= most
        self._seats = [Player("", color) for color in self._colors[:fewest]]
        self._as_last_time = self._colors_picked
        if self._colors_picked:
            self._seats = [Player(_own_name(player), player.color) for player in last_time]

    @property
    def players(self) -> tuple[Player, ...]:
        """Whoever gave no name goes by their color."""
        return tuple(replace(seat, name=seat.name or seat.color.capitalize()) for seat in self._seats)

    @property
    def colors(self) -> tuple[str, ...]:
        return tuple(seat.color for seat in self._seats)

    def offer_colors(self, colors: Sequence[str]) -> None:
        """The first of them are handed out, unless the players have already picked from these."""
        self._colors = list(colors)
        if not (self._colors_picked and set(self.colors) <= set(colors)):
            self._seats = [
                replace(seat, color=color) for seat, color in zip(self._seats, colors, strict=False)
            ]

    def take_colors(self, seen: Sequence[str]) -> tuple[str, ...]:
        """Players whose diver is not among `seen` take the spare ones. Any still left get a new seat."""
        spare = [color for color in dict.fromkeys(seen) if color not in self.colors]
        for index, seat in enumerate(self._seats):
            if spare and seat.color not in seen:
                self._seats[index] = replace(seat, color=spare.pop(0))
        self._seats += [Player("", color) for color in spare[: self._most - len(self._seats)]]
        self._colors_picked = True
        return self.colors

    def seat(self, name: str, color: str = "") -> bool:
        """Gives a newcomer the first nameless seat, or a new one. False if they have one or there is none.

        The first to come clears away last time's players, unless somebody has edited those.
        """
        if self._as_last_time:
            self._seats = [Player("", seat.color) for seat in self._seats[: self._fewest]]
            self._as_last_time = False
        if any(seat.name == name for seat in self._seats):
            return False
        if all(seat.name for seat in self._seats):
            self._add()
        index = next((index for index, seat in enumerate(self._seats) if not seat.name), None)
        if index is None:
            return False
        self._rename(index, name)
        if color in self._colors and not any(seat.name and seat.color == color for seat in self._seats):
            self._recolor(index, color)
        return True

    def block(self) -> Block:
        add = Button(msg("Add a player"), TapSeat(SeatKey.ADD), "plus", "plain")
        rows = [self._row(index) for index in range(len(self._seats))]
        return Column(blocks(*rows, add if len(self._seats) < self._most else None), gap=8)

    def handle(self, tap: TapSeat) -> None:
        if tap.index not in range(len(self._seats)):
            return
        seat, session, self._as_last_time = self._seats[tap.index], self._session, False
        if tap.key is SeatKey.ADD:
            self._add()
        elif tap.key is SeatKey.NAME:
            taken = [other.name for other in self.players if other.color != seat.color]
            session.push(NamePicker(session, seat.name, taken, partial(self._rename, tap.index)))
        elif tap.key is SeatKey.COLOR:
            session.push(ColorPicker(session, self._colors, seat.color, partial(self._recolor, tap.index)))
        else:
            self._offer_more(tap.index)

    def _row(self, index: int) -> Block:
        seat, number = self._seats[index], index + 1
        starts = None
        if self._starter_words and index == self.starter:
            starts = Row((Icon("flag", 16, "coral"), Text(self._starter_words, "small")), gap=4)
        words = Column(
            blocks(Text(player_name(seat.name, seat.color), "strong", one_line=True), starts), gap=0
        )
        return Row(
            (
                TapCard(
                    msg("Color of player {number}", number=number),
                    TapSeat(SeatKey.COLOR, index),
                    (badge(seat.color),),
                    width=56,
                ),
                TapCard(
                    msg("Name of player {number}", number=number),
                    TapSeat(SeatKey.NAME, index),
                    (Row((words, Icon("edit", 20, "muted")), height=40),),
                ),
                IconButton(
                    msg("More for player {number}", number=number), TapSeat(SeatKey.MORE, index), "more"
                ),
            ),
            gap=6,
        )

    def _rename(self, index: int, name: str) -> None:
        self._seats[index] = replace(self._seats[index], name=name)

    def _recolor(self, index: int, color: str) -> None:
        """Whoever had that color gets this player's in exchange."""
        old = self._seats[index].color
        swap, self._colors_picked = {old: color, color: old}, True
        self._seats = [replace(seat, color=swap.get(seat.color, seat.color)) for seat in self._seats]

    def _offer_more(self, index: int) -> None:
        options = [
            prompts.Option("up", msg("Sit earlier"), partial(self._exchange, index, index - 1)),
            prompts.Option("down", msg("Sit later"), partial(self._exchange, index, index + 1)),
        ]
        if self._starter_words:
            options.insert(0, prompts.Option("flag", self._starter_words, partial(self._let_start, index)))
        if len(self._seats) > self._fewest:
            options.append(prompts.Option("trash", msg("Leave the game"), partial(self._remove, index)))
        seat = self._seats[index]
        prompts.menu(self._session, player_name(seat.name, seat.color), options)

    def _let_start(self, index: int) -> None:
        self.starter = index

    def _exchange(self, first: int, second: int) -> None:
        second %= len(self._seats)
        self._seats[first], self._seats[second] = self._seats[second], self._seats[first]
        self.starter = {first: second, second: first}.get(self.starter, self.starter)

    def _add(self) -> None:
        if len(self._seats) < self._most:
            self._seats.append(Player("", next(color for color in self._colors if color not in self.colors)))

    def _remove(self, index: int) -> None:
        del self._seats[index]
        self.starter = 0 if self.starter == index else self.starter - (self.starter > index)
