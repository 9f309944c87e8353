"""Adding a game that was played without the app."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from basics.errors import InputError
from basics.messages import msg
from companion.flows.core.blocks import Button, Field, Grid, IconButton, Page, Row, Scroll, Text, Toggle
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.saving import Saver
from companion.flows.core.session import Session
from companion.flows.history.album import ICONS
from companion.flows.play.lineup import LineUp, TapSeat, remember_players
from companion.game import Game
from companion.games import reported
from companion.games.registry import GAMES, rules_for

MOST_PLAYERS = 8
EARLIEST = date(1971, 1, 1)
"""A record's dates begin a year before."""
NOON = time(12)
"""Of a past day, so that its date is the same in the time zones around."""


@dataclass(frozen=True)
class PickGame(Command):
    kind: str


@dataclass(frozen=True)
class TypeDay(Command):
    value: str = ""


@dataclass(frozen=True)
class StepDay(Command):
    days: int


@dataclass(frozen=True)
class Won(Command):
    name: str
    value: bool = False


@dataclass(frozen=True)
class AddIt(Command):
    pass


class AddGame(Flow):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._line_up = LineUp(session, 2, MOST_PLAYERS, last_time=session.settings.line_up)
        self._kind, self._typed_day = GAMES[0], str(session.host.today())
        self._won: set[str] = set()

    def view(self) -> Page:
        kinds = (
            Button(rules_for(kind).title, PickGame(kind), ICONS[kind], "quiet", selected=kind == self._kind)
            for kind in GAMES
        )
        day = (
            IconButton(msg("A day earlier"), StepDay(-1), "back"),
            Field(msg("Date"), self._typed_day, TypeDay(), longest=10),
            IconButton(msg("A day later"), StepDay(1), "next"),
        )
        content = (
            Grid(tuple(kinds), 230, 3, gap=6),
            Text(msg("When was it?"), "strong"),
            Row(day, gap=6),
            Text(msg("Who played?"), "strong"),
            self._line_up.block(),
            Text(msg("Who won?"), "strong"),
            *(Toggle(one.shown_name, Won(one.name), one.name in self._won) for one in self._line_up.players),
        )
        add = Button(msg("Add the game"), AddIt(), "check", "primary", enabled=bool(self._winners()))
        return Page(msg("Add a game"), Scroll(content), footer=(add,))

    def _winners(self) -> frozenset[int]:
        return frozenset(seat for seat, one in enumerate(self._line_up.players) if one.name in self._won)

    def _day(self) -> date:
        today = self.session.host.today()
        try:
            day = date.fromisoformat(self._typed_day.strip())
        except ValueError:
            day = date.min
        if not EARLIEST <= day <= today:
            raise InputError(
                msg("Write the date as year, month and day, up to today: {today}", today=str(today))
            )
        return day

    @handles
    def _pick_game(self, command: PickGame) -> None:
        if command.kind in GAMES:
            self._kind = command.kind

    @handles
    def _type_day(self, command: TypeDay) -> None:
        self._typed_day = command.value

    @handles
    def _step_day(self, command: StepDay) -> None:
        step = timedelta(1 if command.days > 0 else -1)
        self._typed_day = str(min(self._day() + step, self.session.host.today()))

    @handles
    def _tap_seat(self, command: TapSeat) -> None:
        self._line_up.handle(command)

    @handles
    def _mark_winner(self, command: Won) -> None:
        self._won = self._won | {command.name} if command.value else self._won - {command.name}

    @handles
    def _add(self, _command: AddIt) -> None:
        day, players = self._day(), self._line_up.players
        started = None if day == self.session.host.today() else datetime.combine(day, NOON)
        Game.start(
            reported.RULES,
            reported.Report(self._kind, players, self._winners()),
            Saver(self.session),
            started=started,
        )
        remember_players(self.session, players)
        self.close()
