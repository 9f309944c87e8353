"""Settling a quarrel from the picture of the latest dive. Earlier dives stay hidden: it is a memory game."""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial

from basics.labels import NOTHING
from basics.messages import msg
from companion import corrections
from companion.flows.core import prompts
from companion.flows.core.blocks import (
    Block,
    Button,
    Image,
    Notice,
    Page,
    Row,
    Scroll,
    Split,
    Text,
    badge,
    blocks,
)
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.marks import NO_PIN, MarkedPicture, Pin, Touch
from companion.flows.play.dive_photos import DivePhoto
from companion.flows.play.match import Match
from companion.flows.play.tokens import WORTH_A_TAP, TokenPicker
from companion.games.finding_nessie.moves import FoulKind
from companion.games.finding_nessie.part_names import label_words
from companion.games.finding_nessie.state import Phase, Question, State
from companion.records.events import PhotoToken

RING = 1.18
"""In token radii, so that a ring covers none of its token."""
UNITS = 1000
"""Along a picture's side."""


@dataclass(frozen=True)
class TapPhoto(Command):
    value: Touch = (NO_PIN, 0, 0)


@dataclass(frozen=True)
class ShowWaters(Command):
    left: bool


@dataclass(frozen=True)
class CallUncleared(Command):
    pass


def latest_dive(state: State) -> int | None:
    return next((number for number in range(len(state.turns), 0, -1) if state.turns[number - 1].dived), None)


def marked_photo(
    flow: Flow,
    photo: DivePhoto | None,
    ringed: Iterable[PhotoToken],
    height: float | None = None,
    tap: Command | None = None,
) -> Block | None:
    if photo is None or (picture := photo.picture) is None:
        return None
    pins = tuple(
        Pin(UNITS * at.x, UNITS * at.y, color="sun", radius=UNITS * RING * at.radius) for at in ringed
    )
    label = msg("The camera's picture of the dive")
    return MarkedPicture(flow.picture(picture), (UNITS, UNITS), pins, label=label, tap=tap, height=height)


def question_photo(flow: Flow, match: Match, question: Question, height: float) -> Block | None:
    """The token in its dive's picture. None unless that may be shown, and has the token."""
    if question.turn != latest_dive(match.state) and match.state.phase is not Phase.OVER:
        return None
    photo = match.dive_photo(question.turn)
    meant = [token for token in (photo.tokens if photo else ()) if token.label in question.candidates]
    doubted = [token for token in meant if not token.sure] or meant
    return marked_photo(flow, photo, doubted, height) if len(doubted) == 1 else None


def look_again(match: Match) -> None:
    if turn := latest_dive(match.state):
        match.session.push(LookAgain(match, turn))


class LookAgain(Flow):
    """It stays on its dive until the next one begins, and then closes."""

    def __init__(self, match: Match, turn: int) -> None:
        super().__init__(match.session)
        self._match, self._turn, self._waters = match, turn, False
        self._stop_listening = match.game.listen(self._follow)

    def _follow(self, _change: object) -> None:
        if latest_dive(self._match.state) != self._turn:
            self.close()

    def on_close(self) -> None:
        self._stop_listening()

    def view(self) -> Page:
        match, turn = self._match, self._match.state.turns[self._turn - 1]
        photo, left = match.dive_photo(self._turn), match.dive_photo(self._turn, "waters")
        counted = {*turn.found} - {NOTHING}
        ringed = [token for token in (photo.tokens if photo else ()) if token.label in counted]
        picture = marked_photo(self, photo, ringed, tap=TapPhoto())
        hint, foul = msg("Did I miss a token? Tap it. It counts if you could see all of it."), None
        if self._waters and left and left.picture is not None:
            hint = msg("This is how the waters were left.")
            picture = Image(self.picture(left.picture), hint)
            if FoulKind.WATERS_NOT_CLEARED in corrections.fouls_to_add(match.state, self._turn):
                foul = Button(msg("A token was left showing"), CallUncleared(), "waves", "plain")
        told = next(passage.text for passage in match.game.describe() if passage.turn == self._turn)
        words = blocks(
            Row((badge(turn.player), Text(told, "strong"))),
            Notice(hint, "tap" if not self._waters else "waves"),
            foul,
        )
        tabs = (
            Button(msg("The dive"), ShowWaters(False), kind="quiet", selected=not self._waters),
            Button(msg("The waters"), ShowWaters(True), kind="quiet", selected=self._waters),
        )
        body = Split((picture or Notice(msg("No picture"), "camera-off"), Scroll(words)), 0.55, 0.64)
        return Page(msg("Look again"), body, footer=tabs if left else ())

    @handles
    def _show_waters(self, command: ShowWaters) -> None:
        self._waters = command.left

    @handles
    def _call_uncleared(self, _command: CallUncleared) -> None:
        call = partial(corrections.add_foul, self._match.game, self._turn, FoulKind.WATERS_NOT_CLEARED)
        prompts.confirm(self.session, msg("Add a foul"), msg("A token was left showing"), msg("OK"), call)

    @handles
    def _tap(self, command: TapPhoto) -> None:
        """A token that was cut off is never named here. The players say what it is."""
        match, (_, x, y) = self._match, command.value
        photo, state = match.dive_photo(self._turn), match.state
        near = (
            token
            for token in (photo.tokens if photo else ())
            if math.dist((token.x, token.y), (x / UNITS, y / UNITS)) < RING * token.radius
        )
        token = next(near, None)
        if token and token.label in state.turns[self._turn - 1].found and token.label != NOTHING:
            self.session.toast(msg("That one has counted already."))
        elif token and token.sure and token.label in WORTH_A_TAP:
            self._count(token.label)
        else:
            self.session.push(
                TokenPicker(self.session, msg("Which token is this?"), match.pictures, self._count)
            )

    def _count(self, label: str) -> None:
        match = self._match
        name = match.state.setup.name(match.state.turns[self._turn - 1].player)
        corrections.add_find(match.game, self._turn, label)
        match.notes.correct(self._turn, None, label, None)
        found = msg(
            "{name} found {token}!", name=name, token=label_words(label, match.state.setup.part_names)
        )
        self.session.toast(found)
        if match.state.phase is Phase.OVER:
            self.close()
        else:
            self.session.sound("photo")
            self.session.say(found)
