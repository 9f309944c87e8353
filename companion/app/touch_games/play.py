"""What playing either game involves: undo, redo, the menu, and the end."""

from typing import Any, ClassVar, Generic

from kivy.metrics import dp
from kivy.uix.widget import Widget

from basics.messages import listed, msg
from companion.app import dialogs, theme
from companion.app.page import Page
from companion.app.touch_games.house_rules import HouseRulesPage
from companion.app.widgets import Card, DiverBadge, Icon, IconButton, Row, Text, TextButton
from companion.app.widgets.buttons import Action
from companion.game import Game
from companion.games.protocol import MoveT, Player, Rules, StateT
from companion.library.library import Library

MenuItem = tuple[str | Widget, str, Action]


def addressed_to(player: Player, words: str, *extras: Widget | None) -> Widget:
    """Says who is to act, by badge as well as name, for a player who cannot read yet."""
    return Row(DiverBadge(player.color, 34), Text(words, "strong"), *extras, spacing=dp(8))


def banner(headline: str, *details: Widget | None, won: bool = True) -> Widget:
    icon = Icon("trophy" if won else "help", 40, theme.CORAL)
    return Card(Row(icon, Text(headline, "heading")), *details, color=theme.PALE_SUN, spacing=dp(6))


def winners_words(players: tuple[Player, ...], winners: tuple[int, ...]) -> str:
    if not winners:
        return msg("Nobody wins.")
    names = listed(players[winner].shown_name for winner in winners)
    return msg("{names} win!", names=names) if len(winners) > 1 else msg("{name} wins!", name=names)


class TouchPlayPage(Page, Generic[StateT, MoveT]):
    """Subclasses build the page from `state`, and pass taps to `play`."""

    rules: ClassVar[Rules[Any, Any, Any]]
    how_to: ClassVar[tuple[tuple[str, str], ...]]
    """The game in a few steps, each an icon and a sentence or two."""

    def __init__(self, game: Game[Any, StateT, MoveT]) -> None:
        super().__init__()
        self.game = game
        self.forget_taps()

    @property
    def state(self) -> StateT:
        return self.game.state

    def forget_taps(self) -> None:
        """Drops whatever was tapped or typed toward a move, because the game has changed."""
        raise NotImplementedError

    def celebrate(self, before: StateT) -> None:
        """Sounds and news for the move that has just been played."""
        raise NotImplementedError

    def menu_items(self) -> list[MenuItem]:
        return []

    @classmethod
    def explain(cls) -> None:
        steps = (Row(Icon(icon, 32, theme.WATER), Text(words)) for icon, words in cls.how_to)
        ok = TextButton(msg("OK"), dialogs.nothing, kind="primary")
        dialogs.Dialog(msg("How to play"), *steps, buttons=[ok], icon="book").open()

    def play(self, move: MoveT) -> None:
        before = self.state
        self.game.play(move)
        self.forget_taps()
        self.celebrate(before)
        self.refresh()

    def actions(self) -> list[Widget]:
        undo = IconButton(
            "undo", msg("Undo"), lambda: self._travel(self.game.undo), disabled=not self.game.can_undo
        )
        return [undo, IconButton("more", msg("More"), self._offer_more)]

    def footer(self) -> list[Widget]:
        if not self.game.summary.finished:
            return []
        replay = TextButton(
            msg("Replay"), lambda: self.app.open("replay", game_id=self.game.id), icon="video"
        )
        return [replay, TextButton(msg("Play again"), self._play_again, icon="again", kind="primary")]

    def rematch_setup(self) -> Any:
        """The same game again, with the next player to begin."""
        raise NotImplementedError

    def _play_again(self) -> None:
        self.app.replace(type(self)(Library().start(self.rules, self.rematch_setup())))

    def _travel(self, undo_or_redo: Action) -> None:
        undo_or_redo()
        self.forget_taps()
        self.refresh()

    def _offer_more(self) -> None:
        redo: MenuItem = ("redo", msg("Redo"), lambda: self._travel(self.game.redo))
        house_rules = self.game.setup.house_rules
        items: list[MenuItem] = [
            *([redo] if self.game.can_redo else []),
            *self.menu_items(),
            ("book", msg("How to play"), self.explain),
            ("home", msg("House rules"), lambda: self.app.push(HouseRulesPage(house_rules))),
        ]
        dialogs.menu(self.rules.title, items)
