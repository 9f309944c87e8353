"""One saved game: its result, and everything that can be done with it."""

from functools import partial

from kivy.uix.widget import Widget

from basics.wording import counted
from companion.app import dialogs, files, theme
from companion.app.history import transfer
from companion.app.history.replay import ReplayPage
from companion.app.history.winner import WinnerPage
from companion.app.page import Page
from companion.app.resuming import play_page
from companion.app.widgets import Card, Grid, Icon, ListItem, PlayerChip, Row, Scroll, Text, TextButton
from companion.library import exports
from companion.library.library import Library
from companion.library.listing import Listing, Result


def _player_row(player: Result) -> Widget:
    cup = Icon("trophy", 28, theme.REED) if player.winner else None
    return Row(PlayerChip(player.name, player.color), cup, Text(str(player.score), "heading", compact=True))


class GamePage(Page):
    def __init__(self, game: Listing) -> None:
        super().__init__()
        self._game, self.title = game, game.title

    def build(self) -> Widget:
        game = self._game
        about = f"{game.when}, {counted(game.turns, 'turn')}, {game.minutes} min"
        result = Card(
            Text(game.verdict, "heading"),
            Text(about, "small", color=theme.MUTED),
            *map(_player_row, game.players),
        )
        items = [
            ("picture", "Winner's picture", self._show_winner, bool(game.winners)),
            ("export", "Export", self._export, True),
            ("link", "Send to BG Stats", self._send, game.over),
            ("edit", "Correct this game", self._go_on, game.over),
            ("trash", "Delete", self._ask_to_delete, True),
        ]
        choices = [ListItem(icon, words, action) for icon, words, action, offered in items if offered]
        return Scroll(result, Grid(*choices, cell=280, most=2))

    def footer(self) -> list[Widget]:
        over = self._game.over
        replay = TextButton("Replay", self._replay, icon="video", kind="primary" if over else "normal")
        return [replay] if over else [replay, TextButton("Resume", self._go_on, icon="play", kind="primary")]

    def _replay(self) -> None:
        self.app.push(ReplayPage(self._game.id))

    def _show_winner(self) -> None:
        self.app.push(WinnerPage(self._game))

    def _go_on(self) -> None:
        self.app.go_home(play_page(self._game.id))

    def _export(self) -> None:
        with_pictures = partial(transfer.export_games, [self._game], f"{exports.file_stem(self._game)}.zip")
        record_only = partial(transfer.export_record, self._game)
        dialogs.menu(
            "Export this game",
            [("picture", "With its pictures", with_pictures), ("file", "The record only", record_only)],
        )

    def _send(self) -> None:
        words = "This opens a link to BG Stats that holds the players' names and scores."
        send = partial(files.open_link, exports.bg_stats_link(self._game))
        dialogs.confirm("Send to BG Stats?", words, "Send", send)

    def _ask_to_delete(self) -> None:
        words = f"The game of {self._game.when} and its pictures will be gone for good."
        dialogs.confirm("Delete this game?", words, "Delete", self._delete, danger=True, no="Keep")

    def _delete(self) -> None:
        Library().delete(self._game.id)
        self.app.pop()
