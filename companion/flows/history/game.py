"""One saved game: its result, and everything that can be done with it."""

from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from basics.messages import joined, msg, msg_n
from companion.flows.core import prompts
from companion.flows.core.blocks import (
    Block,
    Button,
    Card,
    Grid,
    Icon,
    Item,
    Page,
    Row,
    Scroll,
    Text,
    badge,
    blocks,
)
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.host import Action
from companion.flows.core.session import Session
from companion.flows.history import transfer
from companion.flows.home import can_resume, resume
from companion.flows.play.ending import send_to_bg_stats
from companion.flows.story.replay import Replay
from companion.flows.story.sharing import Sharing
from companion.flows.wastebin import ask_to_delete_game
from companion.library.listing import Listing, Result


class Deed(StrEnum):
    REPLAY = "replay"
    GO_ON = "go-on"
    SHARE = "share"
    EXPORT = "export"
    SEND = "send"
    DELETE = "delete"


@dataclass(frozen=True)
class Do(Command):
    deed: Deed


def _player_row(player: Result, scored: bool) -> Block:
    cup = Icon("trophy", 28, "reed") if player.winner else None
    score = Text(str(player.score), "heading", compact=True) if scored else None
    return Row(blocks(badge(player.color, 36), Text(player.shown_name, "strong"), cup, score))


class GameFlow(Flow):
    def __init__(self, session: Session, game: Listing) -> None:
        super().__init__(session)
        self._game = game

    def view(self) -> Page:
        game, resumable = self._game, can_resume(self.session, self._game)
        about = [
            game.when,
            msg_n("{n} turn", "{n} turns", game.turns),
            msg("{minutes} min", minutes=game.minutes),
        ]
        if game.reported:
            about[1:] = [msg("Played without the app")]
        about += [msg("House rules")] * game.house_rules
        heading = Text(game.verdict, "heading"), Text(joined(about, ", "), "small", color="muted")
        items = [
            ("share", msg("Send this game"), Deed.SHARE, game.over),
            ("export", msg("Export"), Deed.EXPORT, True),
            ("link", msg("Send to BG Stats"), Deed.SEND, game.over),
            ("edit", msg("Correct this game"), Deed.GO_ON, game.over and resumable and not game.reported),
            ("trash", msg("Delete"), Deed.DELETE, True),
        ]
        choices = tuple(Item(words, Do(deed), Icon(icon)) for icon, words, deed, offered in items if offered)
        footer = blocks(
            Button(msg("Replay"), Do(Deed.REPLAY), "video", "primary" if game.over else "normal")
            if not game.reported
            else None,
            Button(msg("Resume"), Do(Deed.GO_ON), "play", "primary") if resumable and not game.over else None,
        )
        result = Card((*heading, *(_player_row(player, not game.reported) for player in game.players)))
        return Page(game.title, Scroll((result, Grid(choices, 280, 2))), footer=footer)

    @handles
    def _do(self, command: Do) -> None:
        actions: dict[Deed, Action] = {
            Deed.REPLAY: lambda: self.session.push(Replay(self.session, self._game.id)),
            Deed.GO_ON: self._go_on,
            Deed.SHARE: lambda: self.session.push(Sharing(self.session, self._game.id)),
            Deed.EXPORT: self._export,
            Deed.SEND: partial(send_to_bg_stats, self.session, self._game),
            Deed.DELETE: partial(ask_to_delete_game, self, self._game, self.close),
        }
        actions[command.deed]()

    def _go_on(self) -> None:
        if can_resume(self.session, self._game):
            self.session.go_home()
            resume(self.session, self._game)

    def _export(self) -> None:
        options = [
            prompts.Option(
                "picture", msg("With its pictures"), partial(transfer.export_game, self.session, self._game)
            ),
            prompts.Option(
                "file", msg("The record only"), partial(transfer.export_record, self.session, self._game)
            ),
        ]
        prompts.menu(self.session, msg("Export this game"), options)
