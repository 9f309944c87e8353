"""Putting the game right. These pages tell who found what, and never where."""

from collections.abc import Iterator
from dataclasses import dataclass

from basics.messages import msg
from companion.flows.core.blocks import Block, Button, Item, Page, Scroll, Text, badge, blocks
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.play.choosing import AreaPicker, ask_player
from companion.flows.play.fixing_turn import FixTurn
from companion.flows.play.look_again import latest_dive, look_again
from companion.flows.play.match import Match
from companion.flows.play.teaching import unteach
from companion.flows.play.tokens import round_image, token_name
from companion.flows.play.withdrawing import Withdraw, foul_item, withdraw
from companion.games.finding_nessie.moves import MoveDiver, Place

TURNS_AT_ONCE = 12


@dataclass(frozen=True)
class MoveADiver(Command):
    pass


@dataclass(frozen=True)
class OpenTurn(Command):
    number: int


@dataclass(frozen=True)
class Unteach(Command):
    lesson: int


@dataclass(frozen=True)
class ListMore(Command):
    pass


@dataclass(frozen=True)
class Look(Command):
    pass


class Fix(Flow):
    def __init__(self, match: Match) -> None:
        super().__init__(match.session)
        self._match, self._listed = match, TURNS_AT_ONCE

    def view(self) -> Page:
        state, dive = self._match.state, latest_dive(self._match.state)
        heading = msg("Tap a turn to change it") if state.turns else msg("No turn has been played yet.")
        rows = blocks(
            Button(msg("Look again"), Look(), "search") if dive and self._match.dive_photo(dive) else None,
            Button(msg("Move a diver"), MoveADiver(), "move"),
            *self._lessons(),
            *(foul_item(self, self._match, foul) for foul in state.fouls[::-1]),
            Text(heading, "strong"),
            *self._turns(),
            Button(msg("Earlier turns"), ListMore(), kind="plain")
            if len(state.turns) > self._listed
            else None,
        )
        return Page(msg("Fix something"), Scroll(rows))

    def _turns(self) -> Iterator[Block]:
        game, turns = self._match.game, self._match.state.turns
        passages = [each for each in game.describe() if 0 < each.turn <= len(turns)]
        for passage in passages[::-1][: self._listed]:
            flagged = any(game.steps[index].flag for index in passage.steps)
            yield Item(
                msg("Turn {number}", number=passage.turn),
                OpenTurn(passage.turn),
                badge(turns[passage.turn - 1].player, 36),
                passage.text,
                "blush" if flagged else "white",
            )

    def _lessons(self) -> Iterator[Block]:
        for lesson, (label, face) in self._match.notes.lessons.items():
            yield Item(
                msg("Unteach {token}", token=token_name(label)),
                Unteach(lesson),
                round_image(self.picture(face), 44),
                msg("The box was taught this token in this game."),
                "sand",
            )

    @handles
    def _look(self, _command: Look) -> None:
        look_again(self._match)

    @handles
    def _open_turn(self, command: OpenTurn) -> None:
        self.session.push(FixTurn(self._match, command.number))

    @handles
    def _withdraw(self, command: Withdraw) -> None:
        withdraw(self._match, command)

    @handles
    def _unteach(self, command: Unteach) -> None:
        unteach(self._match, command.lesson)

    @handles
    def _list_more(self, _command: ListMore) -> None:
        self._listed += TURNS_AT_ONCE

    @handles
    def _move_a_diver(self, _command: MoveADiver) -> None:
        match = self._match

        def ask_area(color: str) -> None:
            def move(area: int) -> None:
                match.game.play(MoveDiver(color, area) if match.state.turns else Place(color, area))

            self.session.push(AreaPicker(match, msg("Tap where it stands"), move))

        ask_player(match, msg("Which diver?"), ask_area)
