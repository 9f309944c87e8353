"""The household's own cards, edited on screen. Every change goes into its edition file."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from basics.errors import InputError
from basics.messages import joined, msg
from basics.wording import one_line
from companion.flows.core import prompts
from companion.flows.core.blocks import Block, Button, Grid, Icon, Item, Notice, Page, Scroll, Text, Toggle
from companion.flows.core.commands import Back, Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.prompts import Option
from companion.flows.core.session import Session
from companion.flows.yakatabune import questions
from companion.flows.yakatabune.pattern import Asking, PatternEditor, program_card
from companion.games.yakatabune.cards import (
    COLUMNS,
    DECK_SIZE,
    FEWEST_PROGRAMS,
    MOST_CARDS,
    Boat,
    Edition,
    Firework,
    PartialEdition,
    Program,
)
from companion.games.yakatabune.edition_text import LONGEST_NAME
from companion.games.yakatabune.remembering import free_name
from companion.games.yakatabune.setup import is_playable
from companion.household.editions import save_own_edition

Pile = Literal["boats", "fireworks", "programs"]
Card = Boat | Firework | Program

_PILES: dict[type, Pile] = {Boat: "boats", Firework: "fireworks", Program: "programs"}
_MOST = {"boats": MOST_CARDS, "fireworks": DECK_SIZE, "programs": MOST_CARDS}


@dataclass(frozen=True)
class Add(Command):
    pile: Pile


@dataclass(frozen=True)
class Edit(Command):
    card: Card


@dataclass(frozen=True)
class Rename(Command):
    pass


@dataclass(frozen=True)
class CallWhole(Command):
    value: bool = False


class CardEditor(Flow):
    def __init__(self, session: Session, cards: Edition) -> None:
        super().__init__(session)
        self._cards = Edition(**vars(cards))
        self._whole = not isinstance(cards, PartialEdition)
        """Only the players can know that no program is missing."""

    def view(self) -> Page:
        cards = self._cards
        boats = (
            Item(
                boat.name,
                Edit(boat),
                Icon("boat"),
                joined(map(questions.face_words, filter(None, (boat.face, boat.back))), "\n"),
            )
            for boat in cards.boats
        )
        deck = sorted(cards.fireworks, key=lambda card: (card.value, card.effect or ""))
        programs = (
            program_card(card, Edit(card), f"\u00d7{copies}" if copies > 1 else "")
            for card, copies in Counter(cards.programs).items()
        )
        body = (
            Item(cards.name, Rename(), Icon("edit")),
            self._wholeness(),
            Text(msg("Boats"), "heading"),
            *boats,
            self._add_button("boats", msg("Add a boat")),
            Text(msg("One player's fireworks: {count} of {all}", count=len(deck), all=DECK_SIZE), "heading"),
            Grid(tuple(questions.firework_card(card, Edit(card)) for card in deck), 60, gap=4),
            self._add_button("fireworks", msg("Add a firework")),
            Text(msg("Programs"), "heading"),
            *programs,
            self._add_button("programs", msg("Add a program")),
        )
        return Page(
            msg("Your cards"), Scroll(body, gap=8), footer=(Button(msg("Done"), Back(), "check", "primary"),)
        )

    def _wholeness(self) -> Block:
        if is_playable(self._cards):
            detail = msg("The app then counts the cards and checks the patterns.")
            return Toggle(msg("These are all our cards"), CallWhole(), self._whole, detail)
        words = msg(
            "You can play already. To count cards and check patterns, the app needs {boats} boats, "
            "{fireworks} fireworks, and {programs} or more programs with their patterns."
        )
        return Notice(words.fill(boats=COLUMNS, fireworks=DECK_SIZE, programs=FEWEST_PROGRAMS))

    def _has_room(self, pile: Pile) -> bool:
        return len(getattr(self._cards, pile)) < _MOST[pile]

    def _add_button(self, pile: Pile, words: str) -> Block:
        return Button(words, Add(pile), "plus", "plain", enabled=self._has_room(pile))

    def _keep(self, **changes: Any) -> None:
        cards = self._cards = replace(self._cards, **changes)
        kept = cards if self._whole and is_playable(cards) else PartialEdition(**vars(cards))
        self.session.run(partial(save_own_edition, kept))

    def _pile_of(self, card: Card) -> list[Any]:
        return list(getattr(self._cards, _PILES[type(card)]))

    def _add(self, card: Card) -> None:
        self._keep(**{_PILES[type(card)]: (*self._pile_of(card), card)})

    def _remove(self, card: Card, *instead: Card) -> None:
        pile = self._pile_of(card)
        pile.remove(card)
        self._keep(**{_PILES[type(card)]: (*pile, *instead)})

    def _change(self, card: Boat | Program, **changes: Any) -> None:
        """With all its copies."""
        pile = (replace(each, **changes) if each.name == card.name else each for each in self._pile_of(card))
        self._keep(**{_PILES[type(card)]: tuple(pile)})

    def _ask_name(self, name: str, then: Callable[[str], object]) -> None:
        def take(typed: str) -> None:
            if tidy := one_line(typed):
                then(tidy)

        prompts.ask_text(self.session, msg("Rename"), take, hint=msg("Name"), text=name, longest=LONGEST_NAME)

    def _rename_card(self, card: Boat | Program, name: str) -> None:
        if any(each != card and each.name.casefold() == name.casefold() for each in self._pile_of(card)):
            raise InputError(msg("Another card has that name."))
        self._change(card, name=name)

    def _draw_pattern(self, program: Program) -> None:
        self.session.push(
            PatternEditor(self.session, program, lambda rows: self._change(program, pattern=rows))
        )

    def _options(self, card: Card) -> list[Option]:
        ask, limit = Asking(self.session).ask, msg("What is the boat's limit?")
        copy = [Option("plus", msg("Add a copy"), partial(self._add, card))] * self._has_room(
            _PILES[type(card)]
        )
        if isinstance(card, Firework):
            change = questions.new_firework(ask, partial(self._remove, card))
            return [Option("edit", msg("Enter it again"), partial(ask, change)), *copy]
        rename = Option(
            "edit", msg("Rename"), partial(self._ask_name, card.name, partial(self._rename_card, card))
        )
        if isinstance(card, Program):
            change = questions.new_program(
                ask, lambda new: self._change(card, awe=new.awe, shifts=new.shifts)
            )
            pattern = Option("qr", msg("Its pattern"), partial(self._draw_pattern, card))
            return [pattern, Option("cards", msg("Enter it again"), partial(ask, change)), rename, *copy]
        face = questions.new_face(ask, limit, lambda new: self._change(card, face=new))
        back = questions.new_face(ask, limit, lambda new: self._change(card, back=new))
        blank = Option("close", msg("It has no other side"), partial(self._change, card, back=None))
        return [
            Option("boat", msg("Enter it again"), partial(ask, face)),
            Option("again", msg("Its other side"), partial(ask, back)),
            *([blank] if card.back else []),
            rename,
        ]

    @handles
    def _edit(self, command: Edit) -> None:
        card = command.card
        if card in self._pile_of(card):
            remove = Option("trash", msg("Remove"), partial(self._remove, card))
            title = questions.firework_card(card, command).text if isinstance(card, Firework) else card.name
            prompts.menu(self.session, title, [*self._options(card), remove])

    @handles
    def _ask_for_card(self, command: Add) -> None:
        def add_program(program: Program) -> None:
            self._add(named := replace(program, name=free_name(cards.programs)))
            self._draw_pattern(named)

        ask, cards, limit = Asking(self.session).ask, self._cards, msg("What is the boat's limit?")
        first = {
            "boats": questions.new_face(
                ask, limit, lambda face: self._add(Boat(free_name(cards.boats), face))
            ),
            "fireworks": questions.new_firework(ask, self._add),
            "programs": questions.new_program(ask, add_program),
        }
        if self._has_room(command.pile):
            ask(first[command.pile])

    @handles
    def _rename(self, _command: Rename) -> None:
        self._ask_name(self._cards.name, lambda name: self._keep(name=name))

    @handles
    def _call_whole(self, command: CallWhole) -> None:
        self._whole = command.value
        self._keep()
