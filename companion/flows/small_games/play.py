"""What playing either game involves: the voice, undo and redo, the menu, and the end."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import partial
from typing import Any, ClassVar, Generic, Self

from basics.messages import joined, listed, msg
from companion.flows.core import prompts
from companion.flows.core.blocks import Block, Button, Card, Icon, IconButton, Page, Row, Text, badge, blocks
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.host import Action
from companion.flows.core.saving import Saver
from companion.flows.core.session import Session
from companion.flows.small_games.house_rules import HouseRulesPage
from companion.game import Game
from companion.games.protocol import MoveT, Player, Rules, StateT
from companion.library.people import named_now


class Key(StrEnum):
    UNDO = "undo"
    MUTE = "mute"
    MENU = "menu"
    REPLAY = "replay"
    REMATCH = "rematch"


@dataclass(frozen=True)
class Press(Command):
    key: Key


def addressed_to(player: Player, words: str, *extras: Block | None) -> Block:
    """Says who is to act, by badge as well as name, for a player who cannot read yet."""
    return Row(blocks(badge(player.color, 34), Text(words, "strong"), *extras), gap=8)


def banner(headline: str, *details: Block | None, won: bool = True) -> Block:
    top = Row((Icon("trophy" if won else "help", 40, "coral"), Text(headline, "heading")))
    return Card(blocks(top, *details), "pale-sun", gap=6)


def winners_words(players: Sequence[Player], winners: Sequence[int]) -> str:
    if not winners:
        return msg("Nobody wins.")
    names = listed(players[winner].shown_name for winner in winners)
    return msg("{names} win!", names=names) if len(winners) > 1 else msg("{name} wins!", name=names)


class SmallGame(Flow, Generic[StateT, MoveT]):
    """Subclasses describe `state`, and pass moves to `play`."""

    title: ClassVar[str]
    rules: ClassVar[Rules[Any, Any, Any]]
    how_to: ClassVar[tuple[tuple[str, str], ...]]
    """The game in a few steps, each an icon and a sentence or two."""

    def __init__(self, session: Session, game: Game[Any, StateT, MoveT]) -> None:
        super().__init__(session)
        self.game = game
        self._said = ""
        self.forget_taps()

    @classmethod
    def begin(cls, session: Session, setup: Any) -> Self:
        return cls(session, Game.start(cls.rules, setup, Saver(session), session.host.now_s))

    @classmethod
    def explain(cls, session: Session) -> None:
        steps = tuple(Row((Icon(icon, 32), Text(words))) for icon, words in cls.how_to)
        prompts.tell(session, msg("How to play"), steps, icon="book")

    @property
    def state(self) -> StateT:
        return self.game.state

    @property
    def moment(self) -> int:
        """Differs after every change. A command carries it, so that a late tap makes no move."""
        return len(self.game.record.events)

    def players(self) -> Sequence[Player]:
        return self.rules.summarize(self.state).players

    def body(self) -> Block:
        raise NotImplementedError

    def spoken(self) -> str:
        """What to do now, for all to hear."""
        raise NotImplementedError

    def forget_taps(self) -> None:
        """Drops whatever was tapped or typed toward a move."""
        raise NotImplementedError

    def celebrate(self, before: StateT) -> Sequence[str]:
        """Plays the sounds for what has happened since `before`, and returns the news to say aloud."""
        raise NotImplementedError

    def rematch_setup(self) -> Any:
        """The same game again, with the next player to begin."""
        raise NotImplementedError

    def menu_options(self) -> list[prompts.Option]:
        return []

    def on_change(self) -> None:
        """A move has been played, undone or redone."""

    def view(self) -> Page:
        muted = self.session.settings.muted
        actions = (
            IconButton(msg("Undo"), Press(Key.UNDO), "undo", enabled=self.game.can_undo),
            IconButton(
                msg("Sound on") if muted else msg("Mute"), Press(Key.MUTE), "mute" if muted else "sound"
            ),
            IconButton(msg("More"), Press(Key.MENU), "more"),
        )
        ending = (
            Button(msg("Replay"), Press(Key.REPLAY), "video"),
            Button(msg("Play again"), Press(Key.REMATCH), "again", "primary"),
        )
        return Page(
            self.title, self.body(), actions=actions, footer=ending if self.game.summary.finished else ()
        )

    def on_show(self) -> None:
        """Whoever comes back to the page may not be the one who left it."""
        self.forget_taps()
        self.announce()

    def on_back(self) -> None:
        if self.game.summary.finished:
            self.close()
        else:
            text = self.session.saving.problem or msg("It is saved. Resume it from the home page.")
            prompts.confirm(
                self.session, msg("Leave the game?"), text, msg("Leave"), self.close, no=msg("Stay")
            )

    def on_close(self) -> None:
        self.session.hush()

    def play(self, move: MoveT) -> None:
        before = self.state
        self.game.play(move)
        while (forced := self.forced_move()) is not None:
            self.game.play(forced, joined=True)
        self._follow(*self.celebrate(before))

    def forced_move(self) -> MoveT | None:
        """One that needs no tap, because the players have no choice. It is undone with the move before."""
        return None

    def announce(self, *news: str) -> None:
        """A prompt that has not changed is not said again."""
        words = self.spoken()
        if news or words != self._said:
            self._said = words
            self.session.say(joined([*news, words]), urgent=True)

    def _follow(self, *news: str) -> None:
        self.on_change()
        self.forget_taps()
        self.announce(*news)

    def _travel(self, undo_or_redo: Action) -> None:
        undo_or_redo()
        self._follow()

    @handles
    def _press(self, command: Press) -> None:
        session, finished = self.session, self.game.summary.finished
        if command.key is Key.UNDO:
            self._travel(self.game.undo)
        elif command.key is Key.MUTE:
            session.keep(replace(session.settings, muted=not session.settings.muted))
        elif command.key is Key.MENU:
            self._offer_menu()
        elif command.key is Key.REPLAY and finished:
            session.open("replay", game_id=self.game.id)
        elif finished:
            setup, started = self.rematch_setup(), self.game.record.header.started
            players = named_now(setup.players, started, session.settings.renamings)
            session.replace(self, self.begin(session, replace(setup, players=players)))

    def _offer_menu(self) -> None:
        session = self.session
        redo = prompts.Option("redo", msg("Redo"), partial(self._travel, self.game.redo))
        house_rules = HouseRulesPage(session, self.game.setup.house_rules)
        options = [
            *([redo] if self.game.can_redo else []),
            *self.menu_options(),
            prompts.Option("book", msg("How to play"), partial(self.explain, session)),
            prompts.Option("home", msg("House rules"), partial(session.push, house_rules)),
        ]
        prompts.menu(session, self.rules.title, options)
