"""Choosing who plays, for all three games."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from basics.wording import one_line
from companion.app import dialogs, theme
from companion.app.running import running_app
from companion.app.widgets import (
    Column,
    DiverBadge,
    Grid,
    Icon,
    IconButton,
    Row,
    Tappable,
    Text,
    TextBox,
    TextButton,
    Tile,
)
from companion.flows.core.looks import LOOKS
from companion.games.protocol import Player
from companion.household.settings import LONGEST_NAME


def shown_name(player: Player) -> str:
    """A player who gave no name goes by their color."""
    return player.name or player.color.capitalize()


class PlayerChooser(Column):
    """Players in clockwise order, each with a name and a color, and one of them to start.

    `starter_words` says what the starter is in this game, such as "Starts". Without it, nobody is marked.
    """

    def __init__(
        self,
        fewest: int,
        most: int,
        *,
        colors: Sequence[str] = tuple(LOOKS),
        starter_words: str | None = "Starts",
        on_change: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(spacing=dp(8))
        self._fewest, self._most, self._colors = fewest, min(most, len(colors)), list(colors)
        self._starter_words, self._on_change = starter_words, on_change
        self._seats = [Player("", color) for color in colors[:fewest]]
        self._colors_picked = False
        self.starter = 0
        self._draw()

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(replace(seat, name=shown_name(seat)) for seat in self._seats)

    def remember(self) -> None:
        """Call when the game starts, so that these names are offered next time."""
        app = running_app()
        app.keep(app.settings.remembering([seat.name for seat in self._seats if seat.name]))

    def offer_colors(self, colors: Sequence[str]) -> None:
        """The first of them are handed out, unless the players have already picked from these."""
        self._colors = list(colors)
        if not (self._colors_picked and all(seat.color in colors for seat in self._seats)):
            self._seats = [
                replace(seat, color=color) for seat, color in zip(self._seats, colors, strict=False)
            ]
        self._changed()

    def seat(self, name: str, color: str = "") -> bool:
        """Gives a newcomer the first nameless seat, or a new one. False if they have one or there is none."""
        if any(seat.name == name for seat in self._seats):
            return False
        nameless = [index for index, seat in enumerate(self._seats) if not seat.name]
        if not nameless and len(self._seats) == self._most:
            return False
        if not nameless:
            self._add()
        index = nameless[0] if nameless else len(self._seats) - 1
        self._seats[index] = replace(self._seats[index], name=name)
        if color in self._colors and not any(seat.name and seat.color == color for seat in self._seats):
            self._recolor(index, color)
        self._changed()
        return True

    def _changed(self) -> None:
        self._draw()
        if self._on_change:
            self._on_change()

    def _draw(self) -> None:
        room = len(self._seats) < self._most
        add = TextButton("Add a player", self._add, icon="plus", kind="plain") if room else None
        self.show(*(self._row(index) for index in range(len(self._seats))), add)

    def _row(self, index: int) -> Widget:
        seat, number = self._seats[index], index + 1
        starts = self._starter_words if index == self.starter else None
        badge = Tappable(
            DiverBadge(seat.color, 40),
            name=f"Color of player {number}",
            on_tap=partial(self._ask_color, index),
            size_hint_x=None,
            width=dp(56),
        )
        words = Column(
            Text(shown_name(seat), "strong", one_line=True),
            Row(Icon("flag", 16, theme.CORAL), Text(starts, "small"), spacing=dp(4)) if starts else None,
            spacing=0,
        )
        name = Tappable(
            Row(words, Icon("edit", 20, theme.MUTED), height=dp(40)),
            name=f"Name of player {number}",
            on_tap=partial(self._ask_name, index),
        )
        more = IconButton("more", f"More for player {number}", partial(self._offer_more, index))
        return Row(badge, name, more, spacing=dp(6))

    def _ask_name(self, index: int) -> None:
        def rename(name: str) -> None:
            name = one_line(name)
            if name and any(seat.name == name for at, seat in enumerate(self._seats) if at != index):
                dialogs.tell("That name is taken", "Each player needs a name of their own.")
                return
            self._seats[index] = replace(self._seats[index], name=name)
            self._changed()

        def accept() -> None:
            rename(box.text)

        buttons = [dialogs.cancel_button(), TextButton("OK", accept, kind="primary")]
        dialog = dialogs.Dialog("Who is playing?", buttons=buttons, icon="person")
        box = TextBox(
            self._seats[index].name, hint="Name", longest=LONGEST_NAME, on_enter=dialog.closing(accept)
        )
        seated = {seat.name for seat in self._seats}
        known = [name for name in running_app().settings.names if name not in seated]
        offers = [TextButton(name, dialog.closing(partial(rename, name)), kind="quiet") for name in known]
        dialog.content.add(box, Grid(*offers, cell=130) if offers else None)
        dialog.open()
        box.focus = not offers

    def _ask_color(self, index: int) -> None:
        dialog = dialogs.Dialog("Choose a color", buttons=[dialogs.cancel_button()])
        tiles = [
            Tile(
                DiverBadge(color, 44),
                color.capitalize(),
                dialog.closing(partial(self._recolor, index, color)),
                color=theme.FOAM,
                selected=color == self._seats[index].color,
            )
            for color in self._colors
        ]
        dialog.content.add(Grid(*tiles, cell=88))
        dialog.open()

    def _recolor(self, index: int, color: str) -> None:
        """Whoever had that color gets this player's in exchange."""
        old = self._seats[index].color
        swap, self._colors_picked = {old: color, color: old}, True
        self._seats = [replace(seat, color=swap.get(seat.color, seat.color)) for seat in self._seats]
        self._changed()

    def _offer_more(self, index: int) -> None:
        items: list[tuple[str | Widget, str, Callable[[], object]]] = []
        if self._starter_words:
            items.append(("flag", self._starter_words, partial(self._let_start, index)))
        items.append(("up", "Sit earlier", partial(self._exchange, index, index - 1)))
        items.append(("down", "Sit later", partial(self._exchange, index, index + 1)))
        if len(self._seats) > self._fewest:
            items.append(("trash", "Leave the game", partial(self._remove, index)))
        dialogs.menu(shown_name(self._seats[index]), items)

    def _let_start(self, index: int) -> None:
        self.starter = index
        self._changed()

    def _exchange(self, first: int, second: int) -> None:
        second %= len(self._seats)
        self._seats[first], self._seats[second] = self._seats[second], self._seats[first]
        self.starter = {first: second, second: first}.get(self.starter, self.starter)
        self._changed()

    def _add(self) -> None:
        taken = {seat.color for seat in self._seats}
        self._seats.append(Player("", next(color for color in self._colors if color not in taken)))
        self._changed()

    def _remove(self, index: int) -> None:
        del self._seats[index]
        self.starter = 0 if self.starter == index else self.starter - (self.starter > index)
        self._changed()
