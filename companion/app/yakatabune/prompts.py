"""The one question that is asked at each moment of a turn, and what its answers do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from basics.messages import msg, msg_in
from companion.app import dialogs
from companion.app.widgets import Grid, Text, TextButton
from companion.app.widgets.buttons import Action
from companion.app.yakatabune.keys import EFFECT_ICONS, NumberPad, firework_key, program_key
from companion.app.yakatabune.river import Invitation
from companion.games.yakatabune.cards import (
    COLUMNS,
    HAND_SIZE,
    SMALLEST_LIMIT,
    Effect,
    Firework,
    Program,
    Target,
)
from companion.games.yakatabune.effects import Touch, allowed_targets, legal_touches, usable_effects
from companion.games.yakatabune.moves import (
    DrawProgram,
    EndTurn,
    Flip,
    MoorBoats,
    Move,
    Place,
    PlayProgram,
    Swap,
    TellBoat,
)
from companion.games.yakatabune.river import Spot
from companion.games.yakatabune.scoring import due_column, leader
from companion.games.yakatabune.state import Phase, State

_LONGEST_NAME = 14
"""Characters. A longer one would push the answers off a phone's screen."""
_VERBS = {
    Effect.SWAP: msg_in("a firework's effect", "Swap"),
    Effect.SHIFT: msg_in("a firework's effect", "Shift"),
    Effect.FLIP: msg_in("a firework's effect", "Flip"),
}
_TAP_TO = {
    Effect.SWAP: msg("{name}, tap a card to swap."),
    Effect.SHIFT: msg("{name}, tap a card to shift."),
    Effect.FLIP: msg("{name}, tap a card to flip."),
}
_NOTHING_TO = {
    Effect.SWAP: msg("There is nothing to swap here."),
    Effect.SHIFT: msg("There is nothing to shift here."),
    Effect.FLIP: msg("There is nothing to flip here."),
}
_DEAL = msg(
    "First lay out the boats and starters as shown. Each draws two fireworks and keeps two of three programs."
)


@dataclass(frozen=True)
class Taps:
    """What has been tapped toward the next move. None of it is saved."""

    spot: Spot | None = None
    effect: Effect | None = None
    targets: frozenset[Target] | None = None
    """Not None while the players say what a boat shows."""
    boats: tuple[str, ...] = ()
    program: bool = False
    """A program is being described."""
    awe: int | None = None
    fixing: bool = False
    """A boat's limit is being told again."""


@dataclass(frozen=True)
class Prompt:
    words: str
    answers: Sequence[Widget | None] = ()
    invitation: Invitation = field(default_factory=Invitation)


def _buttons(*buttons: Widget | None, cell: float = 150) -> Widget:
    return Grid(*buttons, cell=cell, most=sum(button is not None for button in buttons), spacing=dp(4))


def _second_spot(move: Touch) -> Spot:
    return move.spot if isinstance(move, Flip) else move.other if isinstance(move, Swap) else move.to


@dataclass(frozen=True)
class Prompter:
    state: State
    taps: Taps
    play: Callable[[Move], object]
    note: Callable[[Taps], object]

    def prompt(self) -> Prompt:
        if self.taps.fixing:
            return self._fix_limit()
        return {
            Phase.MOORING: self._moor,
            Phase.PLACING: self._place,
            Phase.ANSWERING: self._answer,
            Phase.PROGRAMS: self._programs,
            Phase.SCORING: self._score,
        }[self.state.phase]()

    @property
    def _name(self) -> str:
        return self._short_name(self.state.actor)

    def _short_name(self, seat: int) -> str:
        name = self.state.name(seat)
        return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 2].rstrip()}\u2026"

    def _choose_spot(self, spot: Spot) -> None:
        """A second tap lets go of it."""
        self.note(replace(self.taps, spot=None if spot == self.taps.spot else spot))

    def _moor(self) -> Prompt:
        edition, named = self.state.setup.edition, self.taps.boats
        left = [boat.name for boat in (edition.boats if edition else ()) if boat.name not in named]

        def name(*boats: str) -> None:
            names = (*named, *boats)[:COLUMNS]
            if len(names) == COLUMNS:
                self.play(MoorBoats(names))
            else:
                self.note(Taps(boats=names))

        boats = _buttons(*(TextButton(boat, partial(name, boat), kind="plain") for boat in left), cell=105)
        rest = TextButton(msg("They lie in this order"), partial(name, *left), icon="check", kind="primary")
        words = msg("Which is boat {number}, from {name}'s left?", number=len(named) + 1, name=self._name)
        return Prompt(words, [boats, rest], Invitation(chosen=Spot(len(named), 0)))

    def _place(self) -> Prompt:
        state, spot = self.state, self.taps.spot
        free = [
            state.river.nearest_free(state.seat, column) for column in range(COLUMNS) if state.is_open(column)
        ]
        invitation = Invitation(free, self._choose_spot, spot, by_column=True)
        if spot is None:
            advice = Text(self._reminder())
            return Prompt(
                msg("{name}, play a firework. Tap where it goes.", name=self._name), [advice], invitation
            )

        def place(firework: Firework) -> None:
            self.play(Place(spot.column, firework))

        if not state.setup.edition:
            return Prompt(
                msg("What is its value?"), [NumberPad(lambda value: place(Firework(value)))], invitation
            )
        keys = (firework_key(firework, partial(place, firework)) for firework in state.unplayed_fireworks())
        return Prompt(msg("Which firework is it?"), [Grid(*keys, cell=60, spacing=dp(4))], invitation)

    def _reminder(self) -> str:
        """What must happen with the real cards before this turn."""
        state, rival = self.state, 1 - self.state.seat
        if not state.turns:
            return _DEAL
        if state.cards[rival].hand == HAND_SIZE:
            return msg("{name} draws a firework.", name=self._short_name(rival))
        return msg("{name} has no firework left to draw.", name=self._short_name(rival))

    def _answer(self) -> Prompt:
        state, effect = self.state, self.taps.effect
        if self.taps.targets is not None:
            return self._ask_targets(self.taps.targets)
        if effect:
            retell = partial(self.note, Taps(effect=effect, targets=frozenset(allowed_targets(state))))
            other = (
                None
                if state.setup.edition
                else TextButton(msg("The boat shows something else"), retell, kind="quiet")
            )
            return self._touch(effect, other)
        unknown = None if allowed_targets(state) else frozenset[Target]()
        uses = [
            TextButton(
                _VERBS[each],
                partial(self.note, Taps(effect=each, targets=unknown)),
                icon=EFFECT_ICONS[each],
            )
            for each in usable_effects(state)
        ]
        draw = TextButton(msg("Draw a program"), partial(self.play, DrawProgram()), kind="primary")
        last = TextButton(msg("Draw the last one"), partial(self.play, DrawProgram(last=True)), kind="quiet")
        rows = (
            [_buttons(*uses, draw)]
            if state.setup.edition
            else [_buttons(*uses, cell=105), _buttons(draw, last)]
        )
        return Prompt(
            (
                msg("{name}, use its effect or draw a program.") if uses else msg("{name}, draw a program.")
            ).fill(name=self._name),
            rows,
            Invitation(chosen=state.placed),
        )

    def _ask_targets(self, picked: frozenset[Target]) -> Prompt:
        column = self.state.placed.column if self.state.placed else 0
        words = {Target.OWN: msg("My cards"), Target.RIVAL: msg("My rival's"), Target.BOATS: msg("The boats")}

        def tell() -> None:
            self.play(TellBoat(column, targets=tuple(target for target in Target if target in picked)))
            self.note(Taps(effect=self.taps.effect))

        def flip(target: Target) -> Action:
            return partial(self.note, replace(self.taps, targets=picked ^ {target}))

        keys = (TextButton(words[each], flip(each), kind="plain", selected=each in picked) for each in Target)
        ok = TextButton(msg("OK"), tell, icon="check", kind="primary", disabled=not picked)
        question = msg("{name}, what does boat {number} let you change?", name=self._name, number=column + 1)
        return Prompt(question, [_buttons(*keys, cell=105), ok], Invitation(chosen=Spot(column, 0)))

    def _touch(self, effect: Effect, *answers: Widget | None) -> Prompt:
        """One tap for a flip; for the others, the card and then where it goes."""
        moves, first = legal_touches(self.state, effect), self.taps.spot
        finishing = {
            _second_spot(move): move for move in moves if isinstance(move, Flip) or move.spot == first
        }

        def tapped(spot: Spot) -> None:
            if spot in finishing:
                self.play(finishing[spot])
            else:
                self._choose_spot(spot)

        if first:
            words = msg("Now tap the other one.") if effect is Effect.SWAP else msg("Now tap where it goes.")
            return Prompt(words, answers, Invitation({first, *finishing}, tapped, first))
        words = _TAP_TO[effect].fill(name=self._name) if moves else _NOTHING_TO[effect]
        return Prompt(words, answers, Invitation({move.spot for move in moves}, tapped))

    def _programs(self) -> Prompt:
        state = self.state
        if self.taps.program:
            return self._describe_program()
        choose = self._offer_programs if state.setup.edition else partial(self.note, Taps(program=True))
        held = state.cards[state.seat].programs_held
        answers = _buttons(
            TextButton(msg("Play a program"), choose) if held else None,
            TextButton(msg("End the turn"), partial(self.play, EndTurn()), kind="primary"),
        )
        if not state.shifts:
            words = msg("{name}, does a program match?") if held else msg("{name}, you hold no program.")
            return Prompt(words.fill(name=self._name), [answers])
        return self._touch(
            Effect.SHIFT,
            Text(msg("Bonus shifts left: {shifts}. You need not use them.", shifts=state.shifts)),
            answers,
        )

    def _describe_program(self) -> Prompt:
        awe = self.taps.awe
        if awe is None:
            pad = NumberPad(lambda number: self.note(replace(self.taps, awe=number)))
            return Prompt(msg("How much awe does it give?"), [pad])
        return Prompt(
            msg("How many bonus shifts?"), [NumberPad(lambda n: self.play(PlayProgram(Program(awe, n))))]
        )

    def _offer_programs(self) -> None:
        """Lists every unplayed program that matches, so it tells nobody what is in a hand."""
        dialog = dialogs.Dialog(msg("Which program?"), buttons=[dialogs.cancel_button()], icon="cards")
        keys = [
            program_key(program, dialog.closing(partial(self.play, PlayProgram(program))))
            for program in filter(self.state.matches, self.state.unplayed_programs())
        ]
        words = (
            msg("Your fireworks match these. Do you hold one?")
            if keys
            else msg("Your fireworks match no program yet.")
        )
        dialog.content.add(Text(words), *keys)
        dialog.open()

    def _ask_limit(self, column: int) -> Prompt:
        pad = NumberPad(lambda limit: self.play(TellBoat(column, limit=limit)), SMALLEST_LIMIT)
        return Prompt(
            msg("What is boat {number}'s limit?", number=column + 1),
            [pad],
            Invitation(chosen=Spot(column, 0)),
        )

    def _score(self) -> Prompt:
        column = due_column(self.state) or 0
        winner = leader(self.state, column)
        if winner is None or self.state.face(column).limit is None:
            return self._ask_limit(column)
        pad = NumberPad(lambda awe: self.play(TellBoat(column, awe=awe)))
        words = msg(
            "{name} wins boat {number}! How much awe?",
            name=self._short_name(winner),
            number=column + 1,
        )
        return Prompt(words, [pad], Invitation(chosen=Spot(column, 0)))

    def _fix_limit(self) -> Prompt:
        if self.taps.spot:
            return self._ask_limit(self.taps.spot.column)
        boats = [
            Spot(column, 0) for column, each in enumerate(self.state.river.moorings) if not each.applause
        ]
        return Prompt(
            msg("Tap the boat to put right."), (), Invitation(boats, self._choose_spot, by_column=True)
        )
