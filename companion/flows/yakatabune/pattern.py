"""A program's pattern: shown on its card, and drawn by tapping its spaces."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from basics.messages import msg
from companion.flows.core.blocks import Button, Column, Dialog, Icon, Item, Page, Point, Row, TapCard, Text
from companion.flows.core.commands import Back, Command
from companion.flows.core.figure import Figure, Label, Rect, Region, Shape, Symbol
from companion.flows.core.flow import Flow, handles
from companion.flows.core.prompts import cancel_button
from companion.flows.core.session import Session
from companion.flows.yakatabune import questions
from companion.flows.yakatabune.questions import Answer, Question, program_words
from companion.flows.yakatabune.river import CARD
from companion.games.yakatabune.cards import COLUMNS, DEEPEST_PATTERN, Need, Program
from companion.games.yakatabune.patterns import needs, pattern_of

_NEEDS = {
    Need.ANY: ("off", msg("Any card")),
    Need.UP: ("firework", msg("Face up")),
    Need.DOWN: ("moon", msg("Face down")),
    Need.NOTHING: ("close", msg("No card needed")),
}
_ROW_HEIGHT = 22


def _space(need: str, center: Point) -> tuple[Shape, ...]:
    if need == Need.NOTHING:
        return (Rect(center, (0.9, 0.9), "white", 0.16),)
    sign = (
        Label(need, center, 0.65, "white")
        if need.isdigit()
        else Symbol(_NEEDS[Need(need)][0], center, 0.66, "white")
    )
    return Rect(center, (0.9, 0.9), CARD, 0.16), sign


def program_card(program: Program, command: Command, note: str = "") -> TapCard | Item:
    """Shows the pattern as its player sees it: the boats are above."""
    title = f"{program.name} {note}".strip()
    if not program.pattern:
        return Item(title, command, Icon("cards"), program_words(program), "foam")
    shapes = (shape for x, y, need in needs(program) for shape in _space(need, (x + 0.5, y + 0.5)))
    rows = len(program.pattern)
    pattern = Figure((len(program.pattern[0].split()), rows), tuple(shapes), height=_ROW_HEIGHT * rows)
    words = Column((Text(title, "strong"), Text(program_words(program), "small", color="muted")), gap=0)
    return TapCard(title, command, (Row((words, pattern)),), "foam")


class Asking(Flow):
    """A dialog for questions that follow one another. It closes after an answer that asks no more."""

    is_dialog = True
    _question: Question
    _number = 0

    def ask(self, question: Question) -> None:
        self._question, self._number = question, self._number + 1
        if not self.is_open:
            self.session.push(self)

    def view(self) -> Dialog:
        return Dialog(self._question.words, self._question.answers(self._number), (cancel_button(),))

    @handles
    def _answer(self, command: Answer) -> None:
        if command.question == self._number:
            self._question.answer(command.key)
            if command.question == self._number:
                self.session.remove(self)


@dataclass(frozen=True)
class TapSpace(Command):
    across: int
    down: int


class PatternEditor(Flow):
    """`then` gets the pattern after every change."""

    def __init__(self, session: Session, program: Program, then: Callable[[tuple[str, ...]], object]) -> None:
        super().__init__(session)
        self._name, self._then = program.name, then
        self._needs = {(across, down): need for across, down, need in needs(program)}

    def view(self) -> Page:
        spaces: Sequence[Region] = [
            Region(
                f"{x},{y}",
                (x + 0.5, y + 0.5),
                (1, 1),
                _space(self._needs.get((x, y), Need.NOTHING), (x + 0.5, y + 0.5)),
                msg("Row {row}, space {number}", row=y + 1, number=x + 1),
                TapSpace(x, y),
            )
            for y in range(DEEPEST_PATTERN)
            for x in range(COLUMNS)
        ]
        advice = Text(
            msg("Tap the spaces of its pattern, as you see it from your chair. The boats are above.")
        )
        body = Column((advice, Figure((COLUMNS, DEEPEST_PATTERN), tuple(spaces))), fill=True)
        return Page(self._name, body, footer=(Button(msg("Done"), Back(), "check", "primary"),))

    @handles
    def _tap(self, command: TapSpace) -> None:
        def put(need: object) -> None:
            self._needs[command.across, command.down] = str(need)
            self._then(pattern_of(self._needs))

        if command.across in range(COLUMNS) and command.down in range(DEEPEST_PATTERN):
            ask = Asking(self.session).ask
            keys = [
                questions.button(words, partial(put, need), icon=icon)
                for need, (icon, words) in _NEEDS.items()
            ]
            value = questions.button(
                msg("A certain value"), partial(ask, questions.number(ask, msg("What is its value?"), put))
            )
            ask(Question(msg("What must lie there?"), [value, *keys], 200))
