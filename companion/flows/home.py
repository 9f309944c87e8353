"""The first page."""

from dataclasses import dataclass
from functools import partial

from basics.messages import joined, listed, msg
from companion.flows.core import prompts
from companion.flows.core.blocks import (
    Block,
    Button,
    Column,
    Grid,
    Icon,
    Image,
    Page,
    Row,
    Scroll,
    Split,
    TapCard,
    Text,
    Tile,
    blocks,
)
from companion.flows.core.commands import Command, Open
from companion.flows.core.flow import Flow, handles
from companion.flows.core.pictures import art
from companion.flows.core.session import Session
from companion.library import wastebin
from companion.library.library import Library
from companion.library.listing import Listing

TITLE = "Nessie Companion"

MOST_TO_RESUME = 8
"""Older unfinished games are found under the house games."""


@dataclass(frozen=True)
class Resume(Command):
    pass


def can_resume(session: Session, game: Listing) -> bool:
    return session.offers(f"resume-{game.kind}")


def resume(session: Session, game: Listing) -> None:
    session.open(f"resume-{game.kind}", game_id=game.id)


def _look_in_library(session: Session) -> tuple[list[Listing], str | None]:
    wastebin.contents()  # Clears out what has had its time.
    return session.saving.unfinished(), Library().take_notice()


class Home(Flow):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._unfinished: list[Listing] = []

    def view(self) -> Page:
        name = Text(TITLE, "title", color="deep", align="center")
        hero = Column((Image(art("nessie")), name), fill=True, gap=0)
        words = Column((Text(msg("New game"), "title"), Text(msg("Finding Nessie"))), gap=0)
        choices = blocks(
            TapCard(msg("New game"), Open("finding-nessie"), (Row((Icon("play", 52, "ink"), words)),), "sun"),
            Button(msg("Resume"), Resume(), "again", "good") if self._unfinished else None,
            self._places(),
            self._other_games(),
            Button(msg("Settings"), Open("settings"), "settings", "quiet"),
        )
        body = Split((hero, Scroll(choices, 520, centered=True, gap=8)), 0.4, 0.26)
        return Page(TITLE, body, bar=False)

    def on_show(self) -> None:
        self.run(partial(_look_in_library, self.session), self._offer_resume)

    def _places(self) -> Block:
        places = [
            ("video", "coral", msg("Demo"), "demo"),
            ("book", "heather", msg("How to play"), "how-to"),
            ("box", "water", msg("My boxes"), "boxes"),
            ("trophy", "reed", msg("House games"), "history"),
        ]
        tiles = (Tile(words, Open(route), Icon(icon, 36, color)) for icon, color, words, route in places)
        return Grid(tuple(tiles), 140, 2, gap=8)

    def _other_games(self) -> Block:
        games = [("mask", msg("True Identity"), "true-identity"), ("boat", msg("Yakatabune"), "yakatabune")]
        return Grid(tuple(Button(words, Open(route), icon) for icon, words, route in games), 160, 2, gap=8)

    def _offer_resume(self, found: tuple[list[Listing], str | None]) -> None:
        games, notice = found
        self._unfinished = [game for game in games if can_resume(self.session, game)]
        if notice:
            prompts.tell(self.session, msg("The house games were damaged"), notice, icon="warning")

    @handles
    def _resume(self, _command: Resume) -> None:
        if len(self._unfinished) == 1:
            resume(self.session, self._unfinished[0])
            return
        options = [
            prompts.Option(
                "play",
                listed(player.shown_name for player in game.players),
                partial(resume, self.session, game),
                joined([game.title, game.when], ", "),
            )
            for game in self._unfinished[:MOST_TO_RESUME]
        ]
        prompts.menu(self.session, msg("Which game?"), options, "again")
