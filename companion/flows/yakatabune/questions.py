"""Questions that are answered with one tap, and those by which players say what a real card shows."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import combinations
from typing import TypeAlias

from basics.messages import joined, msg, msg_in, msg_n
from companion.flows.core.blocks import (
    Blocks,
    Button,
    Control,
    Grid,
    Icon,
    Kind,
    Row,
    Spacer,
    TapCard,
    Text,
    blocks,
)
from companion.flows.core.commands import Command
from companion.flows.core.host import Action
from companion.flows.yakatabune.river import NIGHT, spark_color
from companion.games.yakatabune.cards import (
    LARGEST_NUMBER,
    SMALLEST_LIMIT,
    BoatFace,
    Effect,
    Firework,
    Program,
    Target,
)
from companion.games.yakatabune.river import Spot

EFFECT_ICONS = {Effect.SWAP: "swap", Effect.SHIFT: "move", Effect.FLIP: "again"}

_EFFECT_WORDS = {
    Effect.SWAP: msg_in("a firework's effect, on a tiny key", "swap"),
    Effect.SHIFT: msg_in("a firework's effect, on a tiny key", "shift"),
    Effect.FLIP: msg_in("a firework's effect, on a tiny key", "flip"),
    None: msg_in("a firework's effect, on a tiny key", "plain"),
}
_TARGET_WORDS = {Target.OWN: msg("My cards"), Target.RIVAL: msg("My rival's"), Target.BOATS: msg("The boats")}
_NUMBERS_A_PAGE = 9
"""With the key for more, two rows on a phone."""


@dataclass(frozen=True)
class Answer(Command):
    question: int
    key: int


Key: TypeAlias = tuple[Callable[[Command], Control], Action]
"""How to make a control that sends a command, and what it does."""


@dataclass(frozen=True)
class Question:
    words: str
    keys: Sequence[Key] = ()
    cell: float = 140
    """The least width of a key."""
    others: Sequence[Key] = ()
    """Wide buttons under the keys."""
    note: str = ""
    lit: Mapping[Spot, Action] = field(default_factory=dict)
    """What may be tapped on the river."""
    chosen: Spot | None = None
    by_column: bool = False

    def answers(self, number: int) -> Blocks:
        """`number` tells this question from those before it."""
        controls = tuple(
            make(Answer(number, index)) for index, (make, _) in enumerate([*self.keys, *self.others])
        )
        keys, others = controls[: len(self.keys)], controls[len(self.keys) :]
        return blocks(
            Text(self.note) if self.note else None,
            Grid(keys, self.cell, max(len(keys), 5 if self.cell < 100 else 1), gap=4) if keys else None,
            Grid(others, 140, len(others), gap=4) if others else None,
        )

    def spots(self, number: int) -> dict[Spot, Command]:
        return {
            spot: Answer(number, at) for at, spot in enumerate(self.lit, len(self.keys) + len(self.others))
        }

    def answer(self, key: int) -> None:
        actions = [*(action for _, action in [*self.keys, *self.others]), *self.lit.values()]
        if key in range(len(actions)):
            actions[key]()


Ask: TypeAlias = Callable[[Question], object]


def button(words: str, action: Action, kind: Kind = "plain", icon: str | None = None) -> Key:
    return partial(Button, words, icon=icon, kind=kind), action


def _pad_key(words: str, name: str, action: Action) -> Key:
    face = Row((Text(words, "heading", align="center"),), height=32)
    return partial(TapCard, name, children=(face,)), action


def firework_card(firework: Firework, command: Command) -> Control:
    value = Text(str(firework.value), "heading", color=spark_color(firework.value), compact=True)
    icon = Icon(EFFECT_ICONS[firework.effect], 18, "white") if firework.effect else None
    name = joined([firework.value, _EFFECT_WORDS[firework.effect]])
    return TapCard(name, command, (Row(blocks(Spacer(), value, icon, Spacer()), gap=1, height=32),), NIGHT)


def face_words(face: BoatFace) -> str:
    numbers = msg("Limit {limit}", limit=face.limit), msg("{awe} awe", awe=face.awe)
    return joined([joined(numbers, ", "), _targets_words(face.targets)], "\n")


def program_words(program: Program) -> str:
    shifts = [msg_n("{n} bonus shift", "{n} bonus shifts", program.shifts)] if program.shifts else []
    return joined([msg("{awe} awe", awe=program.awe), *shifts], ", ")


def _targets_words(targets: Sequence[Target]) -> str:
    return joined((_TARGET_WORDS[target] for target in targets), " + ")


def number(ask: Ask, words: str, then: Callable[[int], object], least: int = 0, first: int = 0) -> Question:
    """One tap for a small number. A further key turns to the larger ones, and round again."""
    first = max(first, least)
    numbers = range(first, min(first + _NUMBERS_A_PAGE, LARGEST_NUMBER + 1))
    following = numbers.stop if numbers.stop <= LARGEST_NUMBER else least
    more = _pad_key("...", msg("Other numbers"), lambda: ask(number(ask, words, then, least, following)))
    return Question(words, [*(_pad_key(str(n), str(n), partial(then, n)) for n in numbers), more], 50)


def new_firework(ask: Ask, then: Callable[[Firework], object]) -> Question:
    def ask_effect(value: int) -> None:
        keys = [
            button(words, partial(then, Firework(value, effect)), icon=effect and EFFECT_ICONS[effect])
            for effect, words in _EFFECT_WORDS.items()
        ]
        ask(Question(msg("Which effect does it show?"), keys))

    return number(ask, msg("What is its value?"), ask_effect)


def targets(ask: Ask, then: Callable[[tuple[Target, ...]], object]) -> Question:
    def keys(*sizes: int) -> list[Key]:
        sets = (each for size in sizes for each in combinations(Target, size))
        return [button(_targets_words(each), partial(then, each)) for each in sets]

    words = msg("What does the boat let a player change?")
    several = button(msg("More than one"), partial(ask, Question(words, keys(2, 3))), "quiet")
    return Question(words, [*keys(1), several])


def new_face(ask: Ask, words: str, then: Callable[[BoatFace], object]) -> Question:
    """`words` asks for the limit."""

    def ask_targets(face: BoatFace, awe: int) -> None:
        ask(targets(ask, lambda chosen: then(replace(face, awe=awe, targets=chosen))))

    def ask_awe(limit: int) -> None:
        ask(number(ask, msg("How much awe does it give?"), partial(ask_targets, BoatFace(limit))))

    return number(ask, words, ask_awe, SMALLEST_LIMIT)


def new_program(ask: Ask, then: Callable[[Program], object]) -> Question:
    def ask_shifts(awe: int) -> None:
        ask(number(ask, msg("How many bonus shifts?"), lambda shifts: then(Program(awe, shifts))))

    return number(ask, msg("How much awe does it give?"), ask_shifts)
