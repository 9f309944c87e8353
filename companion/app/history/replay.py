"""A saved game of any kind, one turn at a time."""

import pkgutil
from dataclasses import replace
from functools import partial

from kivy.uix.widget import Widget

from calibration.photos import encode_jpeg
from companion.app import theme
from companion.app.history import lake
from companion.app.history.finds import finds_of
from companion.app.page import Page
from companion.app.widgets import (
    Card,
    Column,
    IconButton,
    Meter,
    Notice,
    Scroll,
    Split,
    Text,
    TextButton,
)
from companion.flows.play.boxes import OpenBox, box_for
from companion.game import Game
from companion.games import finding_nessie
from companion.games.protocol import Passage
from companion.household.box_pictures import own_pictures
from companion.library.library import Library

BOARDS = {
    "true-identity": "companion.app.true_identity.board:Board",
    "yakatabune": "companion.app.yakatabune.board:Board",
}
"""Each draws one state of its game."""


class ReplayPage(Page):
    """An unfinished game is only told in the rules' own words, which keep its places and secrets."""

    def __init__(self, game_id: str) -> None:
        super().__init__()
        library = Library()
        self._game = Game.resume(library.record(game_id))
        self._passages = self._game.describe()
        self._on_lake = self._game.rules.key == finding_nessie.RULES.key
        self._finds = finds_of(self._game.steps, library.pictures(game_id)) if self._on_lake else []
        self._pictures = own_pictures()
        self._go_to(0)
        if self._on_lake and self._game.summary.finished:
            self.app.worker.submit(partial(box_for, self._game.setup), self._take_box)

    def _take_box(self, box: OpenBox | None) -> None:
        """The box's own tile and tokens replace the app's drawings."""
        if box:
            self._pictures = box.pictures
            faces = {label: encode_jpeg(face) for label, face in box.pictures.tokens.items()}
            self._finds = [replace(each, jpeg=each.jpeg or faces.get(each.label)) for each in self._finds]
            self.refresh()

    def _go_to(self, index: int) -> None:
        self._index = max(0, min(index, len(self._passages) - 1))
        turn = self._passages[self._index].turn if self._passages else 0
        self.title = f"Turn {turn} of {self._passages[-1].turn}" if turn else "Set-up"

    def _move(self, by: int) -> None:
        self._go_to(self._index + by)
        self.refresh()

    def build(self) -> Widget:
        if not self._passages:
            return Scroll(Notice("Nothing has happened in this game yet."))
        passage = self._passages[self._index]
        words = Card(Text(passage.text))
        if not self._game.summary.finished:
            body = Scroll(words, Notice("Places and secrets stay hidden until the game is over.", "lock"))
        elif self._on_lake:
            words.add(lake.turn_finds(self._finds, passage.turn))
            beside = Scroll(words, lake.camera_tiles(self._game.state, passage.turn, self._pictures))
            body = Split(lake.lake_after(self._game.steps, self._finds, passage.turn), beside, 0.55, 0.48)
        else:
            body = Split(self._board(passage), Scroll(words), 0.6, 0.62)
        return Column(body, Meter((self._index + 1) / len(self._passages), theme.DEEP), fill=True)

    def _board(self, passage: Passage) -> Widget:
        return pkgutil.resolve_name(BOARDS[self._game.rules.key])(self._game.steps[passage.steps[-1]].state)

    def actions(self) -> list[Widget]:
        return [IconButton("lake", "Map of the finds", self._open_map)] if self._finds else []

    def _open_map(self) -> None:
        self.app.push(lake.FindsPage(self._game.state, self._finds))

    def footer(self) -> list[Widget]:
        count = len(self._passages)
        first, last = self._index == 0, self._index >= count - 1
        return [
            IconButton("to-start", "First turn", partial(self._move, -count), disabled=first),
            IconButton("back", "Turn before", partial(self._move, -1), disabled=first),
            TextButton("Next", partial(self._move, 1), icon="next", kind="primary", disabled=last),
            IconButton("to-end", "Last turn", partial(self._move, count), disabled=last),
        ]
