"""The house games: their list, the players' standings, and files."""

from enum import StrEnum
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.app import dialogs, theme
from companion.app.history.bars import charts
from companion.app.history.game import GamePage
from companion.app.history.transfer import transfer_items
from companion.app.page import Page
from companion.app.widgets import (
    Choice,
    Column,
    DiverBadge,
    Grid,
    Icon,
    IconButton,
    Notice,
    PictureView,
    Row,
    Scroll,
    Tappable,
    Text,
    TextButton,
    art,
)
from companion.games.registry import GAMES, rules_for
from companion.library.library import Library
from companion.library.listing import Listing
from companion.library.statistics import standings

LISTED_AT_ONCE = 20
"""Each row takes time to draw, and a library may hold thousands."""

ICONS = {"finding-nessie": "nessie", "true-identity": "mask", "yakatabune": "boat"}


class Tab(StrEnum):
    GAMES = "Games"
    WINNERS = "Winners"
    FILES = "Files"


def _read_library() -> tuple[list[Listing], str | None]:
    library = Library()
    return library.games(), library.take_notice()


def _nothing_yet(words: str) -> list[Widget]:
    return [PictureView(art("nessie"), height=160), Notice(words)]


class HistoryPage(Page):
    title = "House games"

    def __init__(self) -> None:
        super().__init__()
        self._games: list[Listing] | None = None
        self._tab, self._first, self._kind = Tab.GAMES, 0, GAMES[0]

    def on_show(self) -> None:
        self._load()

    def _load(self) -> None:
        self.app.worker.submit(_read_library, self._loaded)

    def _loaded(self, found: tuple[list[Listing], str | None]) -> None:
        games, notice = found
        if games != self._games:
            self._games, self._first = games, self._first if self._first < len(games) else 0
            self.refresh()
        if notice:
            dialogs.tell("The house games were damaged", notice, icon="warning")

    def build(self) -> Widget:
        tabs = Choice({tab: tab.value for tab in Tab}, self._tab, self._choose_tab)
        content = {Tab.GAMES: self._list, Tab.WINNERS: self._winners, Tab.FILES: self._files}[self._tab]
        scroll = Scroll(*([] if self._games is None else content(self._games)))
        return Column(tabs, scroll, fill=True, widest=theme.READING_WIDTH)

    def _choose_tab(self, tab: Tab) -> None:
        self._tab = tab
        self.refresh()

    def _list(self, games: list[Listing]) -> list[Widget]:
        if not games:
            return _nothing_yet("No games yet. Every game that you play is kept here.")
        last = self._first + LISTED_AT_ONCE
        rows = [self._row(game) for game in games[self._first : last]]
        if self._first:
            rows.insert(0, TextButton("Newer games", partial(self._turn_page, -1), icon="up", kind="plain"))
        if last < len(games):
            rows.append(TextButton("Older games", partial(self._turn_page, 1), icon="down", kind="plain"))
        return rows

    def _turn_page(self, by: int) -> None:
        self._first += by * LISTED_AT_ONCE
        self.refresh()

    def _row(self, game: Listing) -> Widget:
        names = ", ".join(player.name for player in game.players)
        words = Column(
            Text(game.verdict, "strong", one_line=True),
            Text(names, "small", one_line=True),
            Text(f"{game.when}, {game.title}", "small", color=theme.MUTED, one_line=True),
            spacing=0,
        )
        if game.winners:
            mark = DiverBadge(game.winners[0].color, 36)
        else:
            mark = Icon("help" if game.over else "pause", 36, theme.MUTED)
        row = Row(Icon(ICONS[game.kind], 36, theme.WATER), words, mark, spacing=dp(8))
        return Tappable(row, name=game.verdict, on_tap=lambda: self.app.push(GamePage(game)))

    def _winners(self, games: list[Listing]) -> list[Widget]:
        kinds = [kind for kind in GAMES if any(game.over and game.kind == kind for game in games)]
        if not kinds:
            return _nothing_yet("Finish a game, and its winner shows here.")
        kind = self._kind if self._kind in kinds else kinds[0]
        buttons = [
            IconButton(
                ICONS[each], rules_for(each).title, partial(self._choose_kind, each), selected=each == kind
            )
            for each in kinds
        ]
        heading = Row(
            Text(rules_for(kind).title, "strong"), *(buttons if len(kinds) > 1 else ()), spacing=dp(6)
        )
        return [heading, Grid(*charts(standings([game for game in games if game.kind == kind])), cell=300)]

    def _choose_kind(self, kind: str) -> None:
        self._kind = kind
        self.refresh()

    def _files(self, games: list[Listing]) -> list[Widget]:
        return transfer_items(games, self._load)
