"""A saved game of any kind, one turn at a time."""

from dataclasses import dataclass
from functools import partial
from typing import Any

from basics.messages import msg
from companion.flows.core.blocks import (
    Block,
    Blocks,
    Button,
    Card,
    Column,
    IconButton,
    Meter,
    Notice,
    Page,
    Scroll,
    Split,
    Text,
)
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.host import JobQueue
from companion.flows.core.session import Session
from companion.flows.history.lake import FindsFlow, Souvenirs
from companion.flows.play.boxes import box_for
from companion.flows.small_games.saved import board
from companion.game import Game
from companion.games import finding_nessie
from companion.games.protocol import Passage
from companion.library.library import Library


@dataclass(frozen=True)
class GoTo(Command):
    index: int


@dataclass(frozen=True)
class OpenMap(Command):
    pass


@dataclass(frozen=True)
class Saved:
    game: Game[Any, Any, Any]
    passages: list[Passage]
    finished: bool
    souvenirs: Souvenirs | None


def _read(game_id: str) -> Saved:
    library = Library()
    game = Game.resume(library.record(game_id))
    finished = game.summary.finished
    on_lake = finished and game.rules.key == finding_nessie.RULES.key
    return Saved(
        game, game.describe(), finished, Souvenirs(game.steps, library.pictures(game_id)) if on_lake else None
    )


class Replay(Flow):
    """An unfinished game is only told in the rules' own words, which keep its places and secrets."""

    def __init__(self, session: Session, game_id: str) -> None:
        super().__init__(session)
        self.saved: Saved | None = None
        self._index = 0
        self.run(partial(_read, game_id), self._take, self._give_up)

    def view(self) -> Page:
        saved = self.saved
        if saved is None or not saved.passages:
            return Page(
                msg("Replay"),
                Scroll((Notice(msg("Nothing has happened in this game yet.")),) if saved else ()),
            )
        passage, count = saved.passages[self._index], len(saved.passages)
        title = msg("Turn {turn} of {turns}", turn=passage.turn, turns=saved.passages[-1].turn)
        body = Column((self._body(saved, passage), Meter((self._index + 1) / count, "deep")), fill=True)
        has_map = saved.souvenirs and saved.souvenirs.finds
        actions = (IconButton(msg("Map of the finds"), OpenMap(), "lake"),) if has_map else ()
        return Page(
            title if passage.turn else msg("Set-up"), body, actions=actions, footer=self._footer(count)
        )

    def _body(self, saved: Saved, passage: Passage) -> Block:
        words = Text(passage.text)
        if not saved.finished:
            return Scroll(
                (
                    Card((words,)),
                    Notice(msg("Places and secrets stay hidden until the game is over."), "lock"),
                )
            )
        if kept := saved.souvenirs:
            beside = Card((words, *kept.seen_in(self, passage.turn))), kept.camera_tiles(self, passage.turn)
            return Split((kept.lake_after(self, passage.turn), Scroll(beside)), 0.55, 0.48)
        return Split((board(saved.game.steps[passage.steps[-1]].state), Scroll((Card((words,)),))), 0.6, 0.62)

    def _footer(self, count: int) -> Blocks:
        index = self._index
        earlier, later = index > 0, index < count - 1
        return (
            IconButton(msg("First turn"), GoTo(0), "to-start", enabled=earlier),
            IconButton(msg("Turn before"), GoTo(index - 1), "back", enabled=earlier),
            Button(msg("Next"), GoTo(index + 1), "next", "primary", enabled=later),
            IconButton(msg("Last turn"), GoTo(count - 1), "to-end", enabled=later),
        )

    def _take(self, saved: Saved) -> None:
        self.saved = saved
        if souvenirs := saved.souvenirs:
            self.run(
                partial(box_for, saved.game.record), partial(setattr, souvenirs, "box"), queue=JobQueue.LONG
            )

    def _give_up(self, error: Exception) -> None:
        self.close()
        self.session.complain(error)

    @handles
    def _go_to(self, command: GoTo) -> None:
        if self.saved and 0 <= command.index < len(self.saved.passages):
            self._index = command.index

    @handles
    def _open_map(self, _command: OpenMap) -> None:
        if self.saved and self.saved.souvenirs:
            self.session.push(FindsFlow(self.session, self.saved.souvenirs))
