"""What setting up either game involves: players, house rules and the Start button."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar

from basics.errors import InputError
from basics.messages import msg
from companion.flows.core.blocks import Blocks, Button, Icon, IconButton, Item, Page, Scroll, Text
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.looks import LOOKS
from companion.flows.core.session import Session
from companion.flows.play.lineup import LineUp, TapSeat, remember_players
from companion.flows.small_games.house_rules import HouseRulesPage
from companion.flows.small_games.play import SmallGame
from companion.games.protocol import Player, Rules
from companion.household.settings import Settings
from companion.library.library import Library
from companion.library.people import named_now


@dataclass(frozen=True)
class Start(Command):
    pass


@dataclass(frozen=True)
class Explain(Command):
    pass


@dataclass(frozen=True)
class EditHouseRules(Command):
    pass


def _last_setup(rules: Rules[Any, Any, Any], settings: Settings) -> Any:
    """An old game that cannot be read is no reason to refuse a new one."""
    try:
        library = Library()
        games = library.games(rules.key)
        if not games:
            return None
        setup = rules.setup_from_json(library.record(games[0].id).header.setup)
    except InputError:
        return None
    return replace(setup, players=named_now(setup.players, games[0].started, settings.renamings))


def _family(settings: Settings, last_time: Sequence[Player], counts: range) -> list[Player]:
    """Who last played this game by name, or else Finding Nessie. Other known names fill the empty seats."""
    named = any(player.name != player.color.capitalize() for player in last_time)
    players = list(last_time if named or not settings.line_up else settings.line_up)[: counts[-1]]
    names = iter([name for name in settings.names if all(name != each.name for each in players)])
    colors = [color for color in LOOKS if all(color != each.color for each in players)]
    return players + [
        Player(next(names, color.capitalize()), color) for color in colors[: max(0, counts[0] - len(players))]
    ]


class SmallSetup(Flow):
    """It opens with the choices of the last game of its kind, which the library has kept."""

    page: ClassVar[type[SmallGame[Any, Any]]]
    player_counts: ClassVar[range]
    introduction: ClassVar[str]
    starter_words: ClassVar[str] = msg("Starts")
    house_rules: Any

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._line_up: LineUp | None = None
        self.run(partial(_last_setup, self.page.rules, session.settings), self._fill_in)

    def choices(self) -> Blocks:
        """What only this game asks."""
        raise NotImplementedError

    def setup(self, players: tuple[Player, ...], starter: int) -> Any:
        raise NotImplementedError

    def take_over(self, last_setup: Any) -> None:
        self.house_rules = last_setup.house_rules

    def view(self) -> Page:
        if self._line_up is None:
            return Page(self.page.title, Scroll(()))
        changed = self.house_rules != type(self.house_rules)()
        detail = msg("Changed for this house") if changed else msg("Where the published rules are silent")
        house_rules = Item(msg("House rules"), EditHouseRules(), Icon("home"), detail)
        return Page(
            self.page.title,
            Scroll((Text(self.introduction), self._line_up.block(), *self.choices(), house_rules)),
            actions=(IconButton(msg("How to play"), Explain(), "help"),),
            footer=(Button(msg("Start"), Start(), "play", "primary"),),
        )

    def _fill_in(self, last_setup: Any) -> None:
        counts = self.player_counts
        if last_setup:
            self.take_over(last_setup)
        family = _family(self.session.settings, last_setup.players if last_setup else (), counts)
        self._line_up = LineUp(self.session, counts[0], counts[-1], self.starter_words, family)

    @handles
    def _tap_seat(self, command: TapSeat) -> None:
        if self._line_up:
            self._line_up.handle(command)

    @handles
    def _explain(self, _command: Explain) -> None:
        self.page.explain(self.session)

    @handles
    def _edit_house_rules(self, _command: EditHouseRules) -> None:
        self.session.push(
            HouseRulesPage(self.session, self.house_rules, partial(setattr, self, "house_rules"))
        )

    @handles
    def _start(self, _command: Start) -> None:
        if line_up := self._line_up:
            page = self.page.begin(self.session, self.setup(line_up.players, line_up.starter))
            remember_players(self.session, line_up.players)
            self.session.replace(self, page)
