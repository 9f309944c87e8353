"""A page for each player: what they have done, whether or not they won, and their name."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from basics.labels import LUCKY_FISH
from basics.messages import msg, msg_n
from companion.flows.core import prompts
from companion.flows.core.blocks import (
    Block,
    Blocks,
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
from companion.flows.core.session import Session
from companion.game import Game
from companion.games import finding_nessie
from companion.household.settings import LONGEST_NAME, Renaming
from companion.library.library import Library
from companion.library.listing import Listing, Result, key_of
from companion.library.people import house_games, with_renaming, without_renaming

MOST_PLAYERS = 60
"""Of those who played last. Each row takes time to draw."""
GAMES_REPLAYED = 100
"""The latest, to count dives and fish. Each has to be played through."""


@dataclass(frozen=True)
class OpenPlayer(Command):
    name: str


@dataclass(frozen=True)
class RenamePlayer(Command):
    pass


@dataclass(frozen=True)
class MergePlayer(Command):
    pass


@dataclass(frozen=True)
class UndoRenaming(Command):
    pass


def _people(games: Sequence[Listing]) -> list[Result]:
    """Each as they were in their latest game."""
    latest: dict[str, Result] = {}
    for game in games:
        for player in game.players:
            latest.setdefault(player.key, player)
    return list(latest.values())[:MOST_PLAYERS]


def player_rows(games: Sequence[Listing]) -> Blocks:
    played = Counter(key for game in games for key in {player.key for player in game.players})
    rows = (
        Item(
            one.shown_name,
            OpenPlayer(one.name),
            badge(one.color, 36),
            msg_n("{n} game", "{n} games", played[one.key]),
        )
        for one in _people(games)
    )
    return (Grid(tuple(rows), 280, 2),)


def _deeds(library: Library, games: Sequence[Listing], key: str) -> list[tuple[str, str]]:
    """Each an icon and a true thing. What the player has not done yet is left out."""
    own = [(game, seat) for game in games for seat, player in enumerate(game.players) if player.key == key]
    lake = [(game, seat) for game, seat in own if game.kind == finding_nessie.RULES.key]
    dives = fish = 0
    for game, seat in lake[:GAMES_REPLAYED]:
        state = Game.resume(library.record(game.id)).state
        turns = [turn for turn in state.turns if turn.player == state.setup.colors[seat]]
        dives += sum(turn.dived for turn in turns)
        fish += sum(LUCKY_FISH in turn.found for turn in turns)
    played = len({game.id for game, _ in own})
    wins = len({game.id for game, seat in own if game.players[seat].winner})
    scores = [game.players[seat].score for game, seat in lake]
    parts, best = sum(scores), max(scores, default=0)
    deeds = [
        (played, "people", msg_n("{n} game played", "{n} games played", played)),
        (parts, "nessie", msg_n("{n} part of Nessie found", "{n} parts of Nessie found", parts)),
        (best, "star", msg_n("Best game: {n} part", "Best game: {n} parts", best)),
        (fish, "fish", msg_n("{n} lucky fish", "{n} lucky fish", fish)),
        (dives, "mask", msg_n("{n} dive", "{n} dives", dives)),
        (wins, "trophy", msg_n("{n} game won", "{n} games won", wins)),
    ]
    return [(icon, words) for count, icon, words in deeds if count]


class PlayerFlow(Flow):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__(session)
        self._name = name
        self._games: list[Listing] = []
        self._deeds: list[tuple[str, str]] = []

    def view(self) -> Page:
        player = next((one for one in _people(self._games) if one.key == key_of(self._name)), None)
        if player is None:
            return Page(self._name, Scroll(()))
        deeds = (Row((Icon(icon, 34), Text(words, "strong"))) for icon, words in self._deeds)
        card = Card((Row((badge(player.color, 56), Text(player.shown_name, "title"))), *deeds))
        return Page(player.shown_name, Scroll((card, Grid(self._choices(), 280, 2))))

    def on_show(self) -> None:
        def read(key: str) -> tuple[list[Listing], list[tuple[str, str]]]:
            library = Library()
            return (games := house_games(library)), _deeds(library, games, key)

        def take(found: tuple[list[Listing], list[tuple[str, str]]]) -> None:
            self._games, self._deeds = found

        self.run(partial(read, key_of(self._name)), take)

    def _choices(self) -> tuple[Block, ...]:
        last = self._last_renaming()
        merge = Item(msg("Merge"), MergePlayer(), Icon("people"), msg("For one player under two names"))
        return blocks(
            Item(msg("Rename"), RenamePlayer(), Icon("edit"), msg("In all games so far")),
            merge if self._others() else None,
            Item(msg("Undo"), UndoRenaming(), Icon("undo"), msg("Bring back the name {name}", name=last.old))
            if last
            else None,
        )

    def _others(self) -> list[Result]:
        return [one for one in _people(self._games) if one.key != key_of(self._name)]

    def _last_renaming(self) -> Renaming | None:
        renamings = reversed(self.session.settings.renamings)
        return next((each for each in renamings if key_of(each.new) == key_of(self._name)), None)

    def _call(self, name: str) -> None:
        latest = max(game.started for game in self._games)
        self.session.keep(with_renaming(self.session.settings, self._name, name, latest))
        self._name = name
        self.on_show()

    def _call_unless_taken(self, typed: str) -> None:
        name = " ".join(typed.split())
        if any(one.key == key_of(name) for one in self._others()):
            words = msg("The games of both will count for one player: {name}.", name=name)
            prompts.confirm(
                self.session, msg("Merge these players?"), words, msg("Merge"), partial(self._call, name)
            )
        elif name != self._name and self._games:
            self._call(name)

    @handles
    def _rename(self, _command: RenamePlayer) -> None:
        prompts.ask_text(
            self.session,
            msg("Rename"),
            self._call_unless_taken,
            hint=msg("Name"),
            text=self._name,
            longest=LONGEST_NAME,
        )

    @handles
    def _merge(self, _command: MergePlayer) -> None:
        options = [
            prompts.Option(badge(one.color, 36), one.shown_name, partial(self._call_unless_taken, one.name))
            for one in self._others()
        ]
        prompts.menu(self.session, msg("Who is the same player?"), options, "people")

    @handles
    def _undo(self, _command: UndoRenaming) -> None:
        if last := self._last_renaming():
            self.session.keep(without_renaming(self.session.settings, last))
            self._name = last.old
            self.on_show()
