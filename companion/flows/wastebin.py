"""The bin, and the questions that come before a game or a box goes into it."""

from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path

from basics.messages import joined, listed, msg, msg_n
from companion.flows.boxes.dependents import games_with, remember_parts
from companion.flows.core import prompts
from companion.flows.core.blocks import Block, Button, Icon, Item, Notice, Page, Scroll
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.host import Action, JobQueue
from companion.games.registry import GAMES, rules_for
from companion.household import box_tests, shelf
from companion.library import wastebin
from companion.library.library import Library
from companion.library.listing import Listing
from companion.library.wastebin import KEPT_DAYS, Deleted

_UNDOABLE = msg("You can bring it back from the bin for {days} days.", days=KEPT_DAYS)


@dataclass(frozen=True)
class BringBack(Command):
    folder: str


@dataclass(frozen=True)
class EmptyBin(Command):
    pass


def _ask(flow: Flow, title: str, facts: list[str], delete: Action, then: Action) -> None:
    def done(_nothing: object) -> None:
        flow.session.toast(msg("It is in the bin."))
        then()

    work = partial(
        prompts.wait_for, flow.session, msg("Saving"), lambda _: delete(), done, queue=JobQueue.DISK
    )
    words = joined([*facts, _UNDOABLE], "\n\n")
    prompts.confirm(flow.session, title, words, msg("Delete"), work, danger=True, no=msg("Keep"))


def ask_to_delete_game(flow: Flow, game: Listing, then: Action) -> None:
    fact = msg("The game of {when} is not finished, and cannot be resumed.", when=game.when)
    if game.over:
        names = listed(player.shown_name for player in game.players)
        fact = msg("The game of {when} will no longer count for {names}.", when=game.when, names=names)
    _ask(flow, msg("Delete this game?"), [fact], partial(wastebin.delete_game, Library(), game), then)


def ask_to_delete_box(flow: Flow, path: Path, then: Action) -> None:
    def delete() -> None:
        remember_parts(path)
        wastebin.delete_box(path)

    flow.run(
        partial(_depending_on, path), lambda facts: _ask(flow, msg("Delete this box?"), facts, delete, then)
    )


def _depending_on(path: Path) -> list[str]:
    games, tests = games_with(path), len(box_tests.pictures_in(shelf.folder_of_tests(path)))
    unfinished = sum(not game.over for game in games)
    counted = [
        msg_n(
            "{n} unfinished game uses it, and will lose its camera and its token pictures.",
            "{n} unfinished games use it, and will lose their camera and their token pictures.",
            unfinished,
        ),
        msg_n(
            "{n} finished game is kept, without this box's pictures.",
            "{n} finished games are kept, without this box's pictures.",
            len(games) - unfinished,
        ),
        msg_n("{n} test picture goes with it.", "{n} test pictures go with it.", tests),
    ]
    facts: list[str] = [fact for fact in counted if fact.values["n"]]
    if shelf.draft_of(path).exists():
        facts.append(msg("The change that you began goes with it."))
    if shelf.box_path() == path:
        name = shelf.describe(wastebin.successor_of(path)).name
        facts.append(msg("New games will use this box instead: {name}.", name=name))
    return facts


def _item(folder: Path, deleted: Deleted) -> Block:
    left = msg_n("{n} day left", "{n} days left", deleted.days_left)
    if deleted.game not in GAMES:
        return Item(shelf.shown_name(deleted.name), BringBack(folder.name), Icon("box"), left)
    when = f"{datetime.fromisoformat(deleted.started).astimezone():%Y-%m-%d %H:%M}"
    about = joined([when, rules_for(deleted.game).title, left], ", ")
    return Item(deleted.name, BringBack(folder.name), Icon("people"), about)


class Bin(Flow):
    _contents: dict[Path, Deleted] | None = None

    def on_show(self) -> None:
        self.run(wastebin.contents, partial(setattr, self, "_contents"))

    def view(self) -> Page:
        if not self._contents:
            return Page(
                msg("Bin"), Scroll(() if self._contents is None else (Notice(msg("The bin is empty.")),))
            )
        how = Notice(msg("Tap one to bring it back."), "undo")
        items = (_item(folder, deleted) for folder, deleted in self._contents.items())
        empty = Button(msg("Empty the bin"), EmptyBin(), "trash", "danger")
        return Page(msg("Bin"), Scroll((how, *items)), footer=(empty,))

    def _do(self, work: Action, done: str) -> None:
        def tell(_nothing: object) -> None:
            self.session.toast(done)
            self.on_show()

        prompts.wait_for(self.session, msg("Saving"), lambda _: work(), tell, queue=JobQueue.DISK)

    @handles
    def _bring_back(self, command: BringBack) -> None:
        if folder := next((each for each in self._contents or () if each.name == command.folder), None):
            self._do(partial(wastebin.bring_back, Library(), folder), msg("It is back."))

    @handles
    def _empty(self, _command: EmptyBin) -> None:
        empty = partial(self._do, wastebin.empty, msg("The bin is empty."))
        words = msg("All that is in it will be gone for good.")
        prompts.confirm(self.session, msg("Empty the bin?"), words, msg("Empty the bin"), empty, danger=True)
