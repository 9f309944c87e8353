"""Asking the players about a doubt. A question names the player and shows the token, never the area."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from basics.labels import LUCKY_FISH, NOTHING, PARTS
from basics.messages import joined, msg, msg_n
from companion.flows.core.blocks import (
    Block,
    Button,
    Column,
    Dialog,
    Grid,
    Icon,
    Row,
    Text,
    Tile,
    badge,
    blocks,
)
from companion.flows.core.commands import Back, Command
from companion.flows.core.flow import Flow, handles
from companion.flows.play.dive_photos import DivePhoto
from companion.flows.play.look_again import latest_dive, marked_photo, question_photo
from companion.flows.play.match import Match
from companion.flows.play.tokens import (
    WORTH_A_TAP,
    PickToken,
    TokenPicker,
    round_image,
    token_grid,
    token_image,
    token_name,
)
from companion.games.finding_nessie.fouls import foul_message
from companion.games.finding_nessie.moves import Doubt, FoulKind
from companion.games.finding_nessie.state import Phase, Question
from companion.household.box_pictures import likest_face
from companion.tracking.status import clock_time
from vision.arrays import Picture

MOST_CANDIDATES = 3


@dataclass(frozen=True)
class Done(Command):
    pass


@dataclass(frozen=True)
class AnotherToken(Command):
    pass


@dataclass(frozen=True)
class Showing(Command):
    pass


class Asking(Flow):
    """Going back puts the question off."""

    is_dialog = True

    def __init__(self, match: Match, question: Question) -> None:
        super().__init__(match.session)
        self.question, self._match = question, match
        self._name = match.state.setup.name(question.player)

    def _ask_aloud(self, sentence: str) -> None:
        """Which turn is meant goes without saying while it is the latest."""
        latest = self.question.turn == len(self._match.state.turns)
        self.session.sound("question")
        self.session.say(sentence if latest else joined([sentence, self._which_turn()]), urgent=True)

    def _heading(self, words: str) -> Row:
        lines = Text(self._which_turn(), "strong"), Text(words)
        return Row((badge(self.question.player, 32), Column(lines, gap=2)))

    def _which_turn(self) -> str:
        turn, state = self.question.turn, self._match.state
        if (at_s := self._match.turn_times_s.get(turn)) is not None:
            return msg("Turn {turn}, at {time} in the video.", turn=turn, time=clock_time(at_s))
        if since := sum(later.player == self.question.player for later in state.turns[turn:]):
            return msg_n(
                "Turn {turn}. You have had {n} turn since.",
                "Turn {turn}. You have had {n} turns since.",
                since,
                turn=turn,
            )
        return msg("Turn {turn}, your latest.", turn=turn)

    def _photo(self, subject: str) -> DivePhoto | None:
        """It shows an area, so only that of the latest dive may be seen before the game is over."""
        turn, state = self.question.turn, self._match.state
        may_show = turn == latest_dive(state) or state.phase is Phase.OVER
        return self._match.dive_photo(turn, subject) if may_show else None

    def _answer(self, *labels: str) -> None:
        self.close()
        self._match.answer(self.question.number, labels)


def ask(match: Match, question: Question) -> Asking:
    if question.doubt is Doubt.WATERS:
        return WasItShowing(match, question)
    return (WhichToken if question.candidates else WhatWasFound)(match, question)


class WasItShowing(Asking):
    """What lay in the opening as the lid went on may be a token, or the lakebed's print."""

    @property
    def _words(self) -> str:
        return msg("{name}, was a token still showing when you put the lid on?", name=self._name)

    def on_show(self) -> None:
        self._ask_aloud(self._words)

    def view(self) -> Dialog:
        photo = marked_photo(self, self._photo("waters"), (), 120)
        buttons = (
            Button(msg("Yes"), Showing(), "check", "plain"),
            Button(msg("No"), Done(), "close", "plain"),
        )
        return Dialog(msg("Was a token showing?"), blocks(self._heading(self._words), photo), buttons, "help")

    @handles
    def _yes(self, _command: Showing) -> None:
        self._answer(FoulKind.WATERS_NOT_CLEARED)
        advice = foul_message(self._match.state, FoulKind.WATERS_NOT_CLEARED, self.question.player)
        if self.question.turn == len(self._match.state.turns) and self._match.state.phase is Phase.CHOOSING:
            self.session.toast(advice)
            self.session.say(advice, urgent=True)

    @handles
    def _no(self, _command: Done) -> None:
        self._answer()


class WhichToken(Asking):
    def __init__(self, match: Match, question: Question) -> None:
        super().__init__(match, question)
        self._face, self._pictures = match.question_face(question.number), match.pictures

    def on_show(self) -> None:
        self._ask_aloud(msg("{name}, which token is this? Tap the picture that matches.", name=self._name))
        box, face = self._match.box, self._face
        if box is None or face is None:
            return

        def closest_designs() -> dict[str, Picture | None]:
            return {label: likest_face(box.box, label, face) for label in self.question.candidates}

        self.run(closest_designs, self._show_designs)

    def _show_designs(self, designs: Mapping[str, Picture | None]) -> None:
        known = {label: design for label, design in designs.items() if design is not None}
        self._pictures = replace(self._pictures, faces={**self._pictures.tokens, **known}, degrees={})

    def view(self) -> Dialog:
        seen: Block = Icon("help", 72, "muted")
        if self._face is not None:
            seen = round_image(self.picture(self._face), 72, msg("The token's picture"))
        tiles = [
            Tile(
                token_name(label, self._pictures.names),
                PickToken(label),
                token_image(self, self._pictures, label, 72),
                "sand",
            )
            for label in self.question.candidates[:MOST_CANDIDATES]
        ]
        found = Column((seen, Icon("camera", 22, "muted")), gap=4)
        photo = question_photo(self, self._match, self.question, 150)
        content = blocks(
            self._heading(msg("{name}, tap the one that matches.", name=self._name)),
            photo,
            Grid(blocks(None if photo else found, *tiles), 88, len(tiles) + (photo is None), gap=6),
        )
        buttons = (
            Button(msg("Doesn't count"), Done(), kind="quiet"),
            Button(msg("Another one"), AnotherToken(), kind="quiet"),
        )
        return Dialog(msg("Which token is this?"), content, buttons, "help")

    @handles
    def _pick(self, command: PickToken) -> None:
        self._answer(command.label)

    @handles
    def _none(self, _command: Done) -> None:
        self._answer()

    @handles
    def _another(self, _command: AnotherToken) -> None:
        labels = (*WORTH_A_TAP, NOTHING)
        self.session.push(
            TokenPicker(self.session, msg("Which one is it?"), self._pictures, self._answer, labels)
        )


class WhatWasFound(Asking):
    def __init__(self, match: Match, question: Question) -> None:
        super().__init__(match, question)
        self._chosen: set[str] = set()

    def on_show(self) -> None:
        self._ask_aloud(
            msg(
                "{name}, I could not see your dive. Tap everything that you found, then the yellow button.",
                name=self._name,
            )
        )

    def view(self) -> Dialog:
        words = msg("{name}, what did you find? Tap all that lay fully in view.", name=self._name)
        if self.question.doubt is Doubt.UNSEEN_TIME:
            words = msg(
                "{name}, what did you find then, and in any later dive that I missed?", name=self._name
            )
        photo = marked_photo(self, self._photo("opening"), (), 110)
        grid = token_grid(self, self._match.pictures, (*PARTS, LUCKY_FISH), self._chosen)
        done = Button(msg("That's all") if self._chosen else msg("Nothing"), Done(), "check", "primary")
        buttons = Button(msg("Later"), Back(), kind="quiet"), done
        return Dialog(msg("What was found?"), blocks(self._heading(words), photo, grid), buttons, "help")

    @handles
    def _toggle(self, command: PickToken) -> None:
        self._chosen ^= {command.label} & {*PARTS, LUCKY_FISH}

    @handles
    def _done(self, _command: Done) -> None:
        self._answer(*sorted(self._chosen))
