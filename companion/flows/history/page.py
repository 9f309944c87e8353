"""The house games: their list, the players' standings, and files."""

from dataclasses import dataclass
from enum import StrEnum

from basics.messages import joined, listed, msg
from companion.flows.core import prompts
from companion.flows.core.blocks import (
    Block,
    Blocks,
    Button,
    Column,
    Grid,
    Icon,
    IconButton,
    Image,
    Notice,
    Page,
    Row,
    Scroll,
    TapCard,
    Text,
    badge,
    blocks,
)
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.pictures import art
from companion.flows.core.session import Session
from companion.flows.history import transfer
from companion.flows.history.adding import AddGame
from companion.flows.history.album import ICONS, OpenGame
from companion.flows.history.game import GameFlow
from companion.flows.history.player import OpenPlayer, PlayerFlow, player_rows
from companion.flows.history.standings import charts
from companion.games.registry import GAMES, rules_for
from companion.library.library import Library
from companion.library.listing import Listing
from companion.library.people import house_games
from companion.library.statistics import standings

LISTED_AT_ONCE = 20
"""Each row takes time to draw, and a library may hold thousands."""


class Tab(StrEnum):
    GAMES = "games"
    WINNERS = "winners"
    PLAYERS = "players"
    FILES = "files"


_TAB_WORDS = {
    Tab.GAMES: msg("Games"),
    Tab.WINNERS: msg("Winners"),
    Tab.PLAYERS: msg("Players"),
    Tab.FILES: msg("Files"),
}


@dataclass(frozen=True)
class ShowTab(Command):
    tab: Tab


@dataclass(frozen=True)
class ListFrom(Command):
    first: int


@dataclass(frozen=True)
class ShowKind(Command):
    kind: str


@dataclass(frozen=True)
class AddOne(Command):
    pass


def _read_library() -> tuple[list[Listing], str | None]:
    library = Library()
    return house_games(library), library.take_notice()


def _nothing_yet(words: str) -> Blocks:
    return Image(art("nessie"), height=160), Notice(words)


def _row(game: Listing) -> Block:
    words = (
        Text(game.verdict, "strong", one_line=True),
        Text(listed(player.shown_name for player in game.players), "small", one_line=True),
        Text(
            joined([game.when, game.title, *[msg("House rules")] * game.house_rules], ", "),
            "small",
            color="muted",
            one_line=True,
        ),
    )
    mark = (
        badge(game.winners[0].color, 36)
        if game.winners
        else Icon("help" if game.over else "pause", 36, "muted")
    )
    row = Row((Icon(ICONS[game.kind]), Column(words, gap=0), mark), gap=8)
    return TapCard(game.verdict, OpenGame(game.id), (row,))


class History(Flow):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._games: list[Listing] | None = None
        self._tab, self._first, self._kind = Tab.GAMES, 0, GAMES[0]

    def view(self) -> Page:
        tabs = [Button(_TAB_WORDS[tab], ShowTab(tab), kind="quiet", selected=tab is self._tab) for tab in Tab]
        content = () if self._games is None else self._content(self._games)
        pairs = (Row(tuple(tabs[:2]), gap=6), Row(tuple(tabs[2:]), gap=6))
        return Page(
            msg("House games"),
            Scroll((Grid(pairs, 280, 2, gap=6), *content), key=f"{self._tab} {self._first}"),
            actions=(IconButton(msg("Add a game"), AddOne(), "plus"),),
        )

    def on_show(self) -> None:
        self.run(_read_library, self._loaded)

    def _loaded(self, found: tuple[list[Listing], str | None]) -> None:
        self._games, notice = found
        if self._first >= len(self._games):
            self._first = 0
        if notice:
            prompts.tell(self.session, msg("The house games were damaged"), notice, icon="warning")

    def _content(self, games: list[Listing]) -> Blocks:
        if self._tab is Tab.FILES:
            return transfer.ITEMS
        if self._tab is Tab.WINNERS:
            return self._winners(games)
        if not games:
            return _nothing_yet(msg("No games yet. Every game that you play is kept here."))
        return player_rows(games) if self._tab is Tab.PLAYERS else self._list(games)

    def _list(self, games: list[Listing]) -> Blocks:
        first, last = self._first, self._first + LISTED_AT_ONCE
        return blocks(
            Button(msg("Newer games"), ListFrom(first - LISTED_AT_ONCE), "up", "plain") if first else None,
            *map(_row, games[first:last]),
            Button(msg("Older games"), ListFrom(last), "down", "plain") if last < len(games) else None,
        )

    def _winners(self, games: list[Listing]) -> Blocks:
        kinds = [kind for kind in GAMES if any(game.over and game.kind == kind for game in games)]
        if not kinds:
            return _nothing_yet(msg("Finish a game, and its winner shows here."))
        kind = self._kind if self._kind in kinds else kinds[0]
        buttons = [
            IconButton(rules_for(each).title, ShowKind(each), ICONS[each], selected=each == kind)
            for each in kinds
        ]
        heading = Row((Text(rules_for(kind).title, "strong"), *(buttons if len(kinds) > 1 else ())), gap=6)
        return heading, Grid(charts(standings([game for game in games if game.kind == kind])), 300)

    @handles
    def _add_one(self, _command: AddOne) -> None:
        self.session.push(AddGame(self.session))

    @handles
    def _show_tab(self, command: ShowTab) -> None:
        self._tab = command.tab

    @handles
    def _list_from(self, command: ListFrom) -> None:
        self._first = max(0, command.first)

    @handles
    def _show_kind(self, command: ShowKind) -> None:
        self._kind = command.kind

    @handles
    def _open_game(self, command: OpenGame) -> None:
        if game := next((game for game in self._games or () if game.id == command.id), None):
            self.session.push(GameFlow(self.session, game))

    @handles
    def _open_player(self, command: OpenPlayer) -> None:
        self.session.push(PlayerFlow(self.session, command.name))

    @handles
    def _transfer(self, command: transfer.Transfer) -> None:
        transfer.begin(self.session, command.errand, self.on_show)
