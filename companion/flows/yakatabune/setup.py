"""Setting up Yakatabune: who plays, and with which cards."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from basics.files import write_bytes
from basics.messages import message_of, msg
from companion.flows.core import prompts
from companion.flows.core.blocks import Blocks, Button, Grid, Icon, Item, Notice, Text, blocks
from companion.flows.core.commands import Command
from companion.flows.core.flow import handles
from companion.flows.small_games.setup import SmallSetup
from companion.flows.yakatabune.editor import CardEditor
from companion.flows.yakatabune.play import Yakatabune, no_cards
from companion.games.protocol import Player
from companion.games.yakatabune.cards import Edition, PartialEdition
from companion.games.yakatabune.edition import example_text, parse_edition
from companion.games.yakatabune.edition_writer import edition_text
from companion.games.yakatabune.setup import HouseRules, Setup
from companion.household.editions import add_edition, keep_edition, own_edition, read_edition, spare_editions

Cards = Literal["ask", "own", "example"]


@dataclass(frozen=True)
class Choose(Command):
    cards: Cards


@dataclass(frozen=True)
class Manage(Command):
    deed: Literal["edit", "load", "save"]


@dataclass(frozen=True)
class Swap(Command):
    file: str


class NewYakatabune(SmallSetup):
    page = Yakatabune
    player_counts = range(2, 3)
    introduction = msg("Play with your real cards. Tap what you play, and the app keeps the score.")
    house_rules = HouseRules()
    _own: Edition | None = None
    _spares: tuple[tuple[Path, Edition], ...] = ()
    _trouble = ""
    _chosen: Cards = "ask"

    def on_show(self) -> None:
        """The cards may have been edited on a page that covered this one."""
        self.run(own_edition, self._take, lambda error: setattr(self, "_trouble", message_of(error)))
        self.run(spare_editions, lambda spares: setattr(self, "_spares", tuple(spares.items())))

    def choices(self) -> Blocks:
        def offer(cards: Cards, icon: str, name: str, detail: str) -> Item:
            return Item(name, Choose(cards), Icon(icon), detail, selected=cards == self._chosen)

        whole, made_up = self._whole, msg("To try the app. These are not the publisher's cards.")
        asking = msg("Nothing to prepare") if whole else msg("The app remembers each card that you enter.")
        save = msg("Save your cards as a file") if self._own else msg("Save the example to edit")
        files = (
            Button(msg("Load an edition file"), Manage("load"), "import", "plain"),
            Button(save, Manage("save"), "export", "plain"),
        )
        return blocks(
            Text(msg("Your cards"), "heading"),
            offer("own", "cards", whole.name, msg("Your own edition")) if whole else None,
            offer("ask", "help", msg("Ask as we play"), asking),
            offer("example", "firework", msg("Example (made-up cards)"), made_up),
            *(
                Item(spare.name, Swap(path.name), Icon("again"), msg("Tap to swap it with the one in use"))
                for path, spare in self._spares
            ),
            Notice(self._trouble, tone="warning")
            if self._trouble
            else Button(msg("See and edit your cards"), Manage("edit"), "edit", "plain"),
            Grid(files, 280),
        )

    def setup(self, players: tuple[Player, ...], starter: int) -> Setup:
        edition = {"ask": None, "own": self._whole, "example": parse_edition(example_text())}[self._chosen]
        return Setup((players[starter], players[1 - starter]), edition, self.house_rules)

    @property
    def _whole(self) -> Edition | None:
        return None if isinstance(self._own, PartialEdition) else self._own

    def _take(self, own: Edition | None) -> None:
        changed, self._own, self._trouble = own != self._own, own, ""
        if changed:
            self._chosen = "own" if self._whole else "ask"

    def _load(self, path: Path) -> None:
        def take(edition: Edition) -> None:
            keep = partial(self.run, partial(keep_edition, path), self._take)
            if self._own in (None, edition) and not self._trouble:
                keep()
            else:
                words = msg(
                    "The app keeps one edition of your own. {name} will take its place.", name=path.name
                )
                prompts.confirm(self.session, msg("Replace your edition?"), words, msg("Replace"), keep)

        self.run(partial(read_edition, path), take)

    @handles
    def _choose(self, command: Choose) -> None:
        self._chosen = command.cards

    @handles
    def _swap(self, command: Swap) -> None:
        for path in (path for path, _ in self._spares if path.name == command.file):
            self.run(partial(add_edition, path, use=True), lambda _: self.on_show())

    @handles
    def _manage(self, command: Manage) -> None:
        session = self.session
        if command.deed == "load":
            session.pick_file(msg("Edition file"), (".toml", ".txt"), self._load)
        elif command.deed == "save":
            data = (edition_text(self._own) if self._own else example_text()).encode()
            session.host.save_file(
                msg("Edition file"), "my-yakatabune.toml", lambda path: write_bytes(path, data)
            )
        elif not self._trouble:
            session.push(CardEditor(session, self._own or no_cards(session)))
