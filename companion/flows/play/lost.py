"""When the referee has lost track: where the divers stand, and whose turn it is."""

from dataclasses import dataclass

from basics.messages import msg
from companion.flows.core.blocks import Button, Grid, Notice, Page, Row, Scroll, Split, TapCard, Tile, badge
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.play.guidance import headline, names_of, short_name
from companion.flows.play.lake import MAY_JUMP, Mark, divers_on, lake_map
from companion.flows.play.match import Match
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


class LostTrack(Flow):
    """It starts from the referee's guesses, so that two taps do when they are right."""

    def __init__(self, match: Match, lost: Lost) -> None:
        super().__init__(match.session)
        self._match, self._state, self._guess = match, match.state, lost.player
        self._divers = {color: lost.divers.get(color) for color in self._state.playing}
        self._held = self._next_missing() or self._state.playing[0]
        self._asking_turn = False

    def on_show(self) -> None:
        self.session.sound("question")
        self.session.say(
            msg("I have lost track. Are the divers in the right places? If so, tap the yellow button."),
            urgent=True,
        )

    def view(self) -> Page:
        title, state = msg("I have lost track"), self._state
        if self._asking_turn:
            return Page(title, Scroll((Notice(msg("Whose turn is it?"), "help"), self._players())))
        marks = {
            area: Mark(MAY_JUMP, "tap", divers_on(self._divers, area), command=StandOn(area))
            for area in state.setup.areas
        }
        advice = Notice(msg("Where are the divers? To move one, tap its player and then its area."), "help")
        lake = lake_map(self, state.setup, self._match.box, marks)
        body = Split((lake, Scroll((self._divers_to_hold(), advice))), 0.55, 0.58)
        return Page(title, body, footer=(Button(msg("They stand there"), DiversRight(), "check", "primary"),))

    def on_back(self) -> None:
        if self._asking_turn:
            self._asking_turn = False
        else:
            self.close()

    def _name(self, color: str) -> str:
        return short_name(self._state.setup.name(color), names_of(self._state), LONGEST_TILE_NAME)

    def _players(self) -> Grid:
        tiles = (
            Tile(self._name(color), PickPlayer(color), badge(color, 72), selected=color == self._guess)
            for color in self._state.playing
        )
        return Grid(tuple(tiles), 140, len(self._state.playing), gap=6)

    def _divers_to_hold(self) -> Row:
        cards = (
            TapCard(self._name(color), PickPlayer(color), (badge(color),), selected=color == self._held)
            for color in self._state.playing
        )
        return Row(tuple(cards), gap=6)

    def _next_missing(self) -> str | None:
        return next((color for color, area in self._divers.items() if area is None), None)

    @handles
    def _stand(self, command: StandOn) -> None:
        if command.area in self._state.setup.areas:
            self._divers |= dict.fromkeys(divers_on(self._divers, command.area))
            self._divers[self._held] = command.area
            self._held = self._next_missing() or self._held

    @handles
    def _divers_right(self, _command: DiversRight) -> None:
        self._asking_turn = True
        self.session.say(msg("Whose turn is it? Tap your color."), urgent=True)

    @handles
    def _pick(self, command: PickPlayer) -> None:
        if command.color not in self._divers:
            return
        self._held = command.color
        if self._asking_turn:
            self.close()
            if tracker := self._match.tracker:
                tracker.resync(self._divers, command.color)
                self.session.say(headline(self._match.state), urgent=True)
                self.session.toast(msg("If a camera tile is wrong, tap the square."))
