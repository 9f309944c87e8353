"""The first page."""

import pkgutil
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.app import dialogs, theme
from companion.app.page import Page
from companion.app.widgets import (
    Column,
    Grid,
    Icon,
    ListItem,
    PictureView,
    Row,
    Scroll,
    Spacer,
    Split,
    Tappable,
    Text,
    TextButton,
    Tile,
    art,
)
from companion.library.library import Library
from companion.library.listing import Listing

PLAY_PAGES = {
    "finding-nessie": "companion.app.nessie.play:PlayPage",
    "true-identity": "companion.app.true_identity.play:PlayPage",
    "yakatabune": "companion.app.yakatabune.play:PlayPage",
}
"""Each takes a `Game` that is under way."""

MOST_TO_RESUME = 8
"""Older unfinished games are found under the house games."""


def play_page(game_id: str) -> Page:
    """The page on which a saved game goes on."""
    game = Library().resume(game_id)
    page: Page = pkgutil.resolve_name(PLAY_PAGES[game.rules.key])(game)
    return page


class HomePage(Page):
    title = "Nessie Companion"

    def __init__(self) -> None:
        super().__init__()
        self._unfinished: list[Listing] = []

    def header(self) -> None:
        return None

    def build(self) -> Widget:
        name = Text(
            self.title, "title", color=theme.DEEP, align="center", font_size=dp(44 if self.app.roomy else 30)
        )
        hero = Column(PictureView(art("nessie")), name, fill=True, spacing=0)
        choices = Scroll(
            self._new_game(), self._resume_button(), self._tiles(), self._other_games(), widest=dp(520)
        )
        if not self.app.roomy:
            return Split(hero, choices, 0.4, 0.26)
        choices.size_hint_y = None
        choices.column.bind(height=choices.setter("height"))
        hero.size_hint_y, hero.height = None, dp(440)
        if self.app.wide:
            return Row(hero, choices, fill=True, spacing=dp(24), padding=dp(16))
        return Column(Spacer(size_hint_y=0.1), hero, choices, Spacer(size_hint_y=0.2), fill=True)

    def on_show(self) -> None:
        self.app.worker.submit(_look_in_library, self._offer_resume)

    def on_rotate(self) -> None:
        self.refresh()

    def _new_game(self) -> Widget:
        words = Column(Text("New game", "title"), Text("Finding Nessie"), spacing=0)
        row = Row(Icon("play", 52), words, padding=[dp(8), dp(2)])
        return Tappable(
            row, name="New game", on_tap=partial(self.app.open, "finding-nessie"), color=theme.SUN
        )

    def _resume_button(self) -> Widget | None:
        return TextButton("Resume", self._resume, icon="again", kind="good") if self._unfinished else None

    def _tiles(self) -> Widget:
        places = [
            ("video", theme.CORAL, "Demo", "demo"),
            ("book", theme.HEATHER, "How to play", "how-to"),
            ("box", theme.WATER, "My boxes", "boxes"),
            ("trophy", theme.REED, "House games", "history"),
        ]
        size = 64 if self.app.roomy else 36
        tiles = [
            Tile(Icon(icon, size, color), words, partial(self.app.open, route))
            for icon, color, words, route in places
        ]
        return Grid(*tiles, cell=140, most=2, spacing=dp(8))

    def _other_games(self) -> Widget:
        games = [("mask", "True Identity", "true-identity"), ("boat", "Yakatabune", "yakatabune")]
        buttons = [
            TextButton(words, partial(self.app.open, route), icon=icon) for icon, words, route in games
        ]
        settings = TextButton("Settings", partial(self.app.open, "settings"), icon="settings", kind="quiet")
        return Column(Grid(*buttons, cell=160, most=2, spacing=dp(8)), settings, spacing=dp(8))

    def _offer_resume(self, found: tuple[list[Listing], str | None]) -> None:
        had_some = bool(self._unfinished)
        self._unfinished, notice = found
        if had_some != bool(self._unfinished):
            self.refresh()
        if notice:
            dialogs.tell("The house games were damaged", notice, icon="warning")

    def _resume(self) -> None:
        if len(self._unfinished) == 1:
            self._go_on(self._unfinished[0].id)
            return
        dialog = dialogs.Dialog("Which game?", buttons=[dialogs.cancel_button()], icon="again")
        for game in self._unfinished[:MOST_TO_RESUME]:
            names = ", ".join(player.name for player in game.players)
            detail = f"{game.title}, {game.when}"
            go_on = dialog.closing(partial(self._go_on, game.id))
            dialog.content.add(ListItem("play", names, go_on, detail=detail, color=theme.FOAM))
        dialog.open()

    def _go_on(self, game_id: str) -> None:
        self.app.push(play_page(game_id))


def _look_in_library() -> tuple[list[Listing], str | None]:
    library = Library()
    return library.unfinished(), library.take_notice()
