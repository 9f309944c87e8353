"""Putting one turn right: its finds, its fouls, its player and its area."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from basics.labels import NOTHING
from basics.messages import msg
from calibration.photos import encode_jpeg
from companion import corrections
from companion.flows.core import prompts
from companion.flows.core.blocks import (
    Button,
    Dialog,
    Grid,
    Icon,
    Image,
    Notice,
    Page,
    Scroll,
    TapCard,
    Tile,
    blocks,
)
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.play.choosing import AreaPicker, ask_player
from companion.flows.play.guidance import FOUL_LOOKS
from companion.flows.play.match import Match
from companion.flows.play.taps import try_move
from companion.flows.play.teaching import offer_to_teach
from companion.flows.play.tokens import WORTH_A_TAP, TokenPicker, round_image, token_image, token_name
from companion.flows.play.withdrawing import Withdraw, foul_item, withdraw
from companion.games.finding_nessie.moves import Answer, Dive, Find, Jump
from companion.games.finding_nessie.state import Turn
from companion.games.finding_nessie.story import steps_by_turn
from vision.arrays import Picture
from vision.box import UNKNOWN
from vision.observation import TokenSighting


@dataclass(frozen=True)
class OpenFind(Command):
    index: int
    label: str


@dataclass(frozen=True)
class AddFind(Command):
    pass


@dataclass(frozen=True)
class ChangeTurn(Command):
    what: str
    """`player`, `area`, `kind`, `foul` or `remove`."""


class _PassedOver(Flow):
    """Offers the tokens that the camera saw and did not count: one may be what it should learn."""

    is_dialog = True

    def __init__(
        self, match: Match, tokens: list[TokenSighting], then: Callable[[TokenSighting | None], object]
    ) -> None:
        super().__init__(match.session)
        self._tokens, self._then = dict(enumerate(tokens, 1)), then

    def view(self) -> Dialog:
        cards = tuple(
            TapCard(
                msg("Token {number}", number=number),
                prompts.Choose(number),
                (round_image(self.picture(token.face), 72),),
                "sand",
            )
            for number, token in self._tokens.items()
            if token.face is not None
        )
        buttons = prompts.cancel_button(), Button(msg("None of these"), prompts.Choose(0), kind="primary")
        return Dialog(msg("Is it one of these?"), (Grid(cards, 90),), buttons, "camera")

    @handles
    def _choose(self, command: prompts.Choose) -> None:
        self.close()
        self._then(self._tokens.get(command.index))


class FixTurn(Flow):
    def __init__(self, match: Match, number: int) -> None:
        super().__init__(match.session)
        self._match, self._game, self._number = match, match.game, number

    @property
    def _turn(self) -> Turn | None:
        turns = self._match.state.turns
        return turns[self._number - 1] if 0 < self._number <= len(turns) else None

    def view(self) -> Page:
        title, turn = msg("Turn {number}", number=self._number), self._turn
        if turn is None:
            return Page(title, Scroll((Notice(msg("This turn is no longer in the game.")),)))
        story = next(passage.text for passage in self._game.describe() if passage.turn == self._number)
        finds = [
            Tile(
                token_name(label, self._match.pictures.names),
                OpenFind(index, label),
                self._image(label, face),
            )
            for index, (label, face) in enumerate(self._finds(turn))
        ]
        changes = [
            ("player", "person", msg("Another player")),
            ("area", "lake", msg("Another area")),
            ("kind", "swap", msg("It was a jump") if turn.dived else msg("It was a dive")),
            ("foul", "flag", msg("Add a foul")),
            ("remove", "trash", msg("It never happened")),
        ]
        rows = blocks(
            Notice(story, "speech"),
            Grid((*finds, Tile(msg("Add a find"), AddFind(), Icon("plus", 64))), 96, 6)
            if turn.dived
            else None,
            *(
                foul_item(self, self._match, foul)
                for foul in self._match.state.fouls
                if foul.turn == self._number
            ),
            Grid(
                tuple(Button(text, ChangeTurn(what), icon, "plain") for what, icon, text in changes), 240, 2
            ),
        )
        return Page(title, Scroll(rows))

    def _image(self, label: str, face: Picture | None) -> Image:
        return (
            token_image(self, self._match.pictures, label, 64)
            if face is None
            else round_image(self.picture(face), 64)
        )

    def _finds(self, turn: Turn) -> list[tuple[str, Picture | None]]:
        """Each find that matters and has not been taken off the tile, with the camera's picture of it."""
        finds: list[tuple[str, Picture | None]] = []
        for index in steps_by_turn(self._game.steps).get(self._number, []):
            step = self._game.steps[index]
            if isinstance(step.move, Find) and not step.flag:
                finds.append((step.move.label, self._match.face_of(step.event)))
            elif isinstance(step.move, Answer) and not step.flag:
                finds += [
                    (label, self._match.question_face(step.move.question)) for label in step.move.labels
                ]
        return [
            (label, face)
            for label, face in finds
            if label in turn.found and (label != NOTHING or face is not None)
        ]

    @handles
    def _withdraw(self, command: Withdraw) -> None:
        withdraw(self._match, command)

    @handles
    def _open_find(self, command: OpenFind) -> None:
        finds = dict(enumerate(self._finds(self._turn) if self._turn else ()))
        label, face = finds.get(command.index, (None, None))
        if label is None or label != command.label:
            return
        rename = partial(self._rename, label, face)
        picker = TokenPicker(
            self.session, msg("Which was it?"), self._match.pictures, rename, (*WORTH_A_TAP, NOTHING)
        )
        options = [
            prompts.Option("swap", msg("It was another token"), partial(self.session.push, picker)),
            prompts.Option("trash", msg("Remove this find"), partial(self._remove, label, face)),
        ]
        if face is not None and self._match.box:
            options.append(
                prompts.Option(
                    "book", msg("Teach it to the box"), partial(offer_to_teach, self._match, label, face)
                )
            )
        prompts.menu(self.session, token_name(label, self._match.pictures.names), options)

    @handles
    def _add_find(self, _command: AddFind) -> None:
        def which(label: str) -> None:
            if seen := self._match.notes.passed_over(self._number):
                self.session.push(_PassedOver(self._match, seen, partial(self._add, label)))
            else:
                self._add(label, None)

        self.session.push(TokenPicker(self.session, msg("What was found?"), self._match.pictures, which))

    def _add(self, label: str, token: TokenSighting | None) -> None:
        face = token.face if token else None
        corrections.add_find(self._game, self._number, label, None if face is None else encode_jpeg(face))
        self._corrected(token.label if token and token.label != UNKNOWN else None, label, face)

    def _rename(self, old: str, face: Picture | None, new: str) -> None:
        corrections.change_find(
            self._game, self._number, old, new, None if face is None else encode_jpeg(face)
        )
        self._corrected(old, new, face)

    def _remove(self, label: str, face: Picture | None) -> None:
        corrections.remove_find(self._game, self._number, label)
        self._corrected(label, None, face)

    def _corrected(self, seen: str | None, right: str | None, face: Picture | None) -> None:
        self._match.notes.correct(self._number, seen, right, face)
        self._tell_outcome()
        if right:
            offer_to_teach(self._match, right, face)

    @handles
    def _change_turn(self, command: ChangeTurn) -> None:
        if (turn := self._turn) is None:
            return
        if command.what == "player":
            ask_player(
                self._match,
                msg("Whose turn was it?"),
                lambda color: self._change(color, turn.area, turn.dived),
            )
        elif command.what == "area":
            self._change(turn.player, None, turn.dived)
        elif command.what == "kind":
            self._change(turn.player, turn.area, not turn.dived)
        elif command.what == "foul":
            add = partial(corrections.add_foul, self._game, self._number)
            kinds = corrections.fouls_to_add(self._match.state, self._number)
            options = [prompts.Option(*FOUL_LOOKS[kind], partial(add, kind)) for kind in kinds]
            prompts.menu(self.session, msg("Add a foul"), options, "flag")
        elif command.what == "remove":
            title, text = msg("Take this turn out?"), msg("Later turns stay. Undo brings it back.")
            prompts.confirm(self.session, title, text, msg("Take it out"), self._take_out, danger=True)

    def _change(self, player: str, area: int | None, dived: bool) -> None:
        def change(move: Dive | Jump) -> None:
            corrections.change_turn(self._game, self._number, move)
            self._tell_outcome()

        if area is None:
            self.session.push(
                AreaPicker(self._match, msg("Tap where it was"), lambda at: self._change(player, at, dived))
            )
        else:
            move: Dive | Jump = Dive(player, area) if dived else Jump(player, area)
            try_move(self.session, move, change)

    def _take_out(self) -> None:
        corrections.remove_turn(self._game, self._number)
        self._tell_outcome()
        self.close()

    def _tell_outcome(self) -> None:
        if any(step.flag for step in self._game.steps):
            self.session.toast(msg("Some later moves no longer fit. They are kept, and marked in red."))
