"""Teaching the box a token that the players corrected, and taking that back."""

from dataclasses import dataclass, replace

from basics.labels import LOOKALIKE, PARTS
from basics.messages import joined, msg
from companion.flows.checking.taking import KNOWN_LOOKALIKE, TEACH_ANYWAY
from companion.flows.core import prompts
from companion.flows.core.blocks import Button, Dialog, Row, Text
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.play.boxes import OpenBox, open_box
from companion.flows.play.match import Match
from companion.flows.play.tokens import round_image, token_name
from companion.household import shelf
from vision.arrays import Picture
from vision.box import UNKNOWN, Design
from vision.naming.classifier import Classifier


@dataclass(frozen=True)
class Teach(Command):
    pass


class _Offer(Flow):
    is_dialog = True

    def __init__(self, match: Match, box: OpenBox, label: str, face: Picture, known: Design | None) -> None:
        """`known` is the design of another label that the box takes the token for."""
        super().__init__(match.session)
        self._match, self._box, self._label, self._face, self._known = match, box, label, face, known

    def view(self) -> Dialog:
        words = msg(
            'From now on, the camera would take this token for "{token}".', token=token_name(self._label)
        )
        face = round_image(self.picture(self._face), 88)
        if (known := self._known) is None:
            buttons = prompts.cancel_button(msg("Not now")), Button(msg("Teach"), Teach(), kind="primary")
            return Dialog(msg("Teach the box?"), (Row((face, Text(words))),), buttons, "book")
        objection = msg('The box knows this token as "{token}". Compare them.', token=token_name(known.label))
        text = (
            KNOWN_LOOKALIKE
            if known.label == LOOKALIKE and self._label in PARTS
            else joined([objection, words])
        )
        content = Row((face, round_image(self.picture(known.face), 88))), Text(text)
        keep = replace(prompts.cancel_button(msg("Do not teach")), kind="primary")
        return Dialog(
            msg("Teach the box?"), content, (Button(TEACH_ANYWAY, Teach(), kind="quiet"), keep), "warning"
        )

    @handles
    def _teach(self, _command: Teach) -> None:
        def learn(_progress: object) -> tuple[OpenBox, int]:
            taught, lesson = shelf.teach(self._box.path, self._box.stored_label(self._label), self._face)
            return open_box(taught).numbered(self._box.numbers), lesson

        def take_up(learned: tuple[OpenBox, int]) -> None:
            self._match.use_box(learned[0])
            self._match.notes.lessons[learned[1]] = self._label, self._face

        self.close()
        prompts.wait_for(self.session, msg("Learning the token"), learn, take_up)


def offer_to_teach(match: Match, label: str, face: Picture | None) -> None:
    """Does nothing for a token that was only tapped: there is no picture to learn from."""
    if face is None or (box := match.box) is None:
        return

    def known_as_other(_progress: object) -> Design | None:
        naming = Classifier(box.box.designs).name_face(face)
        return None if naming.label in (UNKNOWN, label) else box.box.designs[naming.design]

    def offer(known: Design | None) -> None:
        match.session.push(_Offer(match, box, label, face, known))

    prompts.wait_for(match.session, msg("Looking at the token"), known_as_other, offer)


def unteach(match: Match, lesson: int) -> None:
    def take_up(box: OpenBox) -> None:
        match.use_box(box)
        del match.notes.lessons[lesson]

    if (box := match.box) and lesson in match.notes.lessons:
        prompts.wait_for(
            match.session,
            msg("Forgetting the token"),
            lambda _: open_box(shelf.unteach(box.path, lesson)).numbered(box.numbers),
            take_up,
        )
