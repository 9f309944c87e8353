"""A page for each player: an album of what they have done, whether or not they won, and their name."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from basics.messages import msg, msg_n
from companion.flows.core import prompts
from companion.flows.core.blocks import (
    Block,
    Blocks,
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
from companion.flows.core.host import JobQueue
from companion.flows.core.session import Session
from companion.flows.history.album import LEAVES_AT_ONCE, OpenGame, find_boxes, leaf, read_stories
from companion.flows.history.game import GameFlow
from companion.flows.play.boxes import OpenBox
from companion.flows.story.story import Story
from companion.household.settings import LONGEST_NAME, Renaming
from companion.library.library import Library
from companion.library.listing import Listing, Result, key_of
from companion.library.people import house_games, with_renaming, without_renaming

MOST_PLAYERS = 60
"""Of those who played last. Each row takes time to draw."""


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


@dataclass(frozen=True)
class TurnPage(Command):
    first: int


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


def _deeds(games: Sequence[Listing], key: str) -> list[tuple[str, str]]:
    """Each an icon and a true thing. What the player has not done yet is left out."""
    own = [(game, seat) for game in games for seat, player in enumerate(game.players) if player.key == key]
    tallies = [dict(game.players[seat].tally) for game, seat in own]
    parts, fish, dives = (sum(tally.get(name, 0) for tally in tallies) for name in ("parts", "fish", "dives"))
    best = max((tally.get("parts", 0) for tally in tallies), default=0)
    played = len({game.id for game, _ in own})
    wins = len({game.id for game, seat in own if game.players[seat].winner})
    deeds = [
        (played, "people", msg_n("{n} game played", "{n} games played", played)),
        (parts, "nessie", msg_n("{n} part of Nessie found", "{n} parts of Nessie found", parts)),
        (best, "star", msg_n("Best game: {n} part", "Best game: {n} parts", best)),
        (fish, "fish", msg_n("{n} lucky fish", "{n} lucky fish", fish)),
        (dives, "mask", msg_n("{n} dive", "{n} dives", dives)),
        (wins, "trophy", msg_n("{n} game won", "{n} games won", wins)),
    ]
    return [(icon, words) for count, icon, words in deeds if count]


@dataclass(frozen=True)
class _Album:
    games: list[Listing]
    """Everyone's."""
    people: list[Result]
    deeds: list[tuple[str, str]]
    stories: list[Story]
    """Of the player's finished games that are on this page."""
    has_older: bool


def _read_album(key: str, first: int) -> _Album:
    games, last = house_games(Library()), first + LEAVES_AT_ONCE
    own = [game for game in games if any(player.key == key for player in game.players)]
    over = [game for game in own if game.over]
    return _Album(games, _people(games), _deeds(own, key), read_stories(over[first:last]), last < len(over))


class PlayerFlow(Flow):
    def __init__(self, session: Session, name: str) -> None:
        super().__init__(session)
        self._name, self._first = name, 0
        self._album = _Album([], [], [], [], False)

    def view(self) -> Page:
        album, key, first = self._album, key_of(self._name), self._first
        player = next((one for one in album.people if one.key == key), None)
        if player is None:
            return Page(self._name, Scroll(()))
        deeds = tuple(Row((Icon(icon, 28), Text(words, "small")), gap=6) for icon, words in album.deeds)
        content = blocks(
            Card(
                (Row((badge(player.color, 56), Text(player.shown_name, "title"))), Grid(deeds, 140, 3, gap=6))
            ),
            Button(msg("Newer games"), TurnPage(first - LEAVES_AT_ONCE), "up", "plain") if first else None,
            *(leaf(self, story, key) for story in album.stories),
            Button(msg("Older games"), TurnPage(first + LEAVES_AT_ONCE), "down", "plain")
            if album.has_older
            else None,
            Grid(self._choices(), 280, 2),
        )
        return Page(player.shown_name, Scroll(content, key=str(first)))

    def on_show(self) -> None:
        self.run(partial(_read_album, key_of(self._name), self._first), partial(self._take, self._name))

    def _take(self, name: str, album: _Album) -> None:
        def take_boxes(boxes: list[OpenBox | None]) -> None:
            for story, box in zip(album.stories, boxes, strict=True):
                story.box = box

        if name == self._name:
            self._album = album
            self.run(partial(find_boxes, album.stories), take_boxes, queue=JobQueue.LONG)

    @handles
    def _turn_page(self, command: TurnPage) -> None:
        self._first = max(0, command.first)
        self.on_show()

    @handles
    def _open_game(self, command: OpenGame) -> None:
        if story := next((story for story in self._album.stories if story.listing.id == command.id), None):
            self.session.push(GameFlow(self.session, story.listing))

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
        return [one for one in self._album.people if one.key != key_of(self._name)]

    def _last_renaming(self) -> Renaming | None:
        renamings = reversed(self.session.settings.renamings)
        return next((each for each in renamings if key_of(each.new) == key_of(self._name)), None)

    def _call(self, name: str) -> None:
        latest = max(game.started for game in self._album.games)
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
        elif name != self._name and self._album.games:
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
