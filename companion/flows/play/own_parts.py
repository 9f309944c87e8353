"""Making the parts the family's own: a name for each, and which way up its token goes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from basics.labels import PARTS
from basics.messages import msg
from calibration.source import LONGEST_PART_NAME, PartLook
from companion.flows.core import prompts
from companion.flows.core.blocks import Button, Column, Grid, Page, Row, Scroll, Slider, TapCard, Text, blocks
from companion.flows.core.commands import Back, Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.session import Session
from companion.flows.play.boxes import OpenBox
from companion.flows.play.tokens import PickToken, token_image
from companion.games.finding_nessie.part_names import USUAL_NAMES, given_name, token_name, with_name
from companion.household import shelf
from companion.household.box_pictures import own_pictures

STEP_DEGREES = 10
STEPS = 360 // STEP_DEGREES


@dataclass(frozen=True)
class CallIt(Command):
    name: str


@dataclass(frozen=True)
class TypeName(Command):
    pass


@dataclass(frozen=True)
class TurnIt(Command):
    value: int = 0


class OwnParts(Flow):
    """As it closes, `done` gets the box with its tokens turned, and the names. An own box keeps both."""

    def __init__(
        self,
        session: Session,
        box: OpenBox | None,
        names: Sequence[str],
        done: Callable[[OpenBox | None, tuple[str, ...]], object],
        part: str = PARTS[0],
    ) -> None:
        super().__init__(session)
        self._box, self._names, self._done, self._part = box, tuple(names), done, part
        self._before = box, self._names

    def view(self) -> Page:
        pictures = self._box.pictures if self._box else own_pictures()
        given = given_name(self._part, self._names)
        parts = tuple(
            TapCard(
                token_name(part),
                PickToken(part),
                (token_image(self, pictures, part, 56),),
                selected=part == self._part,
            )
            for part in PARTS
        )
        turning = None
        if self._box:
            words, step = (
                msg("Turn it until it is upright"),
                pictures.degrees.get(self._part, 0) // STEP_DEGREES,
            )
            turning = Column((Text(words, "small"), Slider(words, step, STEPS - 1, TurnIt())), gap=0)
        caption = Column(blocks(Text(token_name(self._part, self._names), "heading"), turning), gap=2)
        names = [
            Button(words[0], CallIt(name), kind="plain", selected=name == given)
            for name, words in USUAL_NAMES.items()
        ]
        others = (
            Button(msg("Type a name"), TypeName(), "edit", "plain"),
            Button(msg("No name"), CallIt(""), kind="plain"),
        )
        content = (
            Grid(parts, 72, 3, gap=6),
            Row((token_image(self, pictures, self._part, 124), caption)),
            Grid((*names, *others), 140, 4, gap=6),
        )
        return Page(
            msg("Nessie's parts"), Scroll(content), footer=(Button(msg("Done"), Back(), "check", "primary"),)
        )

    def on_close(self) -> None:
        box, names = self._box, self._names
        if (box, names) == self._before:
            return
        if box and not box.is_sample:
            looks = {
                box.stored_label(part): PartLook(given_name(part, names), box.pictures.degrees.get(part, 0))
                for part in PARTS
            }
            self.session.run(partial(shelf.describe_parts, box.path, looks))
        self._done(box, names)

    def _call(self, name: str) -> None:
        self._names = with_name(self._names, self._part, " ".join(name.split())[:LONGEST_PART_NAME])

    @handles
    def _pick(self, command: PickToken) -> None:
        if command.label in PARTS:
            self._part = command.label

    @handles
    def _call_it(self, command: CallIt) -> None:
        self._call(command.name)

    @handles
    def _type(self, _command: TypeName) -> None:
        prompts.ask_text(
            self.session, msg("Type a name"), self._call, hint=msg("Name"), longest=LONGEST_PART_NAME
        )

    @handles
    def _turn(self, command: TurnIt) -> None:
        if box := self._box:
            self._box = replace(
                box, pictures=box.pictures.turned(self._part, command.value % STEPS * STEP_DEGREES)
            )
