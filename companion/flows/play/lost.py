"""When the referee has lost track: where the divers stand, and whose turn it is."""

from collections.abc import Callable
from dataclasses import dataclass

from basics.messages import msg
from companion.flows.core.blocks import (
    Button,
    Dialog,
    Grid,
    Notice,
    Page,
    Row,
    Scroll,
    Split,
    TapCard,
    Tile,
    badge,
)
from companion.flows.core.commands import Back, Command
from companion.flows.core.flow import Flow, handles
from companion.flows.play.guidance import headline, names_of, short_name
from companion.flows.play.lake import MAY_JUMP, Mark, divers_on, lake_map
from companion.flows.play.match import Match
from companion.games.finding_nessie.state import State
from companion.tracking.status import Lost

LONGEST_TILE_NAME = 10
"""Characters."""


@dataclass(frozen=True)
class PickPlayer(Command):
    color: str


@dataclass(frozen=True)
class StandOn(Command):
    area: int


@dataclass(frozen=True)
class DiversRight(Command):
    pass


def _name(state: State, color: str) -> str:
    return short_name(state.setup.name(color), names_of(state), LONGEST_TILE_NAME)


class WhoseTurn(Flow):
    is_dialog = True

    def __init__(self, match: Match, guess: str, then: Callable[[str], None]) -> None:
        super().__init__(match.session)
        self._state, self._guess, self._then = match.state, guess, then

    def on_show(self) -> None:
        self.session.say(msg("Whose turn is it? Tap your color."), urgent=True)

    def view(self) -> Dialog:
        tiles = tuple(
            Tile(
                _name(self._state, color),
                PickPlayer(color),
                badge(color, 56),
                "sand",
                selected=color == self._guess,
            )
            for color in self._state.playing
        )
        later = Button(msg("Later"), Back(), kind="quiet")
        return Dialog(msg("Whose turn is it?"), (Grid(tiles, 100, len(tiles), gap=6),), (later,), "help")

    @handles
    def _pick(self, command: PickPlayer) -> None:
        if command.color in self._state.playing:
            self.close()
            self._then(command.color)


class LostTrack(Flow):
    """It starts from the referee's guesses, so that two taps do when they are right."""

    def __init__(self, match: Match, lost: Lost) -> None:
        super().__init__(match.session)
        self._match, self._state, self._guess = match, match.state, lost.player
        self._divers = {color: lost.divers.get(color) for color in self._state.playing}
        self._held = self._next_missing() or self._state.playing[0]

    def on_show(self) -> None:
        self.session.sound("question")
        self.session.say(
            msg("I have lost track. Are the divers in the right places? If so, tap the yellow button."),
            urgent=True,
        )

    def view(self) -> Page:
        state = self._state
        marks = {
            area: Mark(MAY_JUMP, "tap", divers_on(self._divers, area), command=StandOn(area))
            for area in state.setup.areas
        }
        advice = Notice(msg("Where are the divers? To move one, tap its player and then its area."), "help")
        lake = lake_map(self, state.setup, self._match.box, marks)
        body = Split((lake, Scroll((self._divers_to_hold(), advice))), 0.55, 0.58)
        right = Button(msg("They stand there"), DiversRight(), "check", "primary")
        return Page(msg("I have lost track"), body, footer=(right,))

    def _divers_to_hold(self) -> Row:
        cards = (
            TapCard(
                _name(self._state, color), PickPlayer(color), (badge(color),), selected=color == self._held
            )
            for color in self._state.playing
        )
        return Row(tuple(cards), gap=6)

    def _next_missing(self) -> str | None:
        return next((color for color, area in self._divers.items() if area is None), None)

    def _go_on_with(self, player: str) -> None:
        self.close()
        if tracker := self._match.tracker:
            tracker.resync(self._divers, player)
            self.session.say(headline(self._match.state), urgent=True)
            self.session.toast(msg("If a camera tile is wrong, tap the square."))

    @handles
    def _stand(self, command: StandOn) -> None:
        if command.area in self._state.setup.areas:
            self._divers |= dict.fromkeys(divers_on(self._divers, command.area))
            self._divers[self._held] = command.area
            self._held = self._next_missing() or self._held

    @handles
    def _divers_right(self, _command: DiversRight) -> None:
        self.session.push(WhoseTurn(self._match, self._guess, self._go_on_with))

    @handles
    def _pick(self, command: PickPlayer) -> None:
        if command.color in self._divers:
            self._held = command.color
