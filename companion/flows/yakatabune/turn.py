"""The one question that is asked at each moment of a turn, and what its answers do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from basics.messages import joined, msg, msg_in
from companion.flows.core.blocks import TapCard, Text
from companion.flows.yakatabune import questions
from companion.flows.yakatabune.pattern import program_card
from companion.flows.yakatabune.questions import Ask, Key, Question, button
from companion.games.yakatabune.cards import COLUMNS, HAND_SIZE, BoatFace, Edition, Effect, Firework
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
from companion.games.yakatabune.remembering import boat_choices, firework_choices
from companion.games.yakatabune.river import Spot
from companion.games.yakatabune.scoring import due_column
from companion.games.yakatabune.state import Phase, State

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
_ANOTHER = msg("Another card")


def _second_spot(move: Touch) -> Spot:
    return move.spot if isinstance(move, Flip) else move.other if isinstance(move, Swap) else move.to


def _boat_key(name: str, face: BoatFace, action: Callable[[], object]) -> Key:
    words = Text(joined([name, questions.face_words(face)], ": "), "small")
    return partial(TapCard, name, children=(words,)), action


@dataclass(frozen=True)
class Turn:
    state: State
    known: Edition
    """The household's cards, which are offered in a game with no edition."""
    play: Callable[[Move], object]
    ask: Ask

    def question(self) -> Question:
        state = self.state
        if state.phase is Phase.MOORING:
            return self._moor(())
        if state.phase is Phase.SCORING:
            return self.which_boat(due_column(state) or 0)
        if state.phase is Phase.PLACING:
            untold = [column for column in range(COLUMNS) if not state.face(column).known]
            all_known = not state.turns and len(self.known.boats) >= COLUMNS
            return self.which_boat(untold[0]) if untold and all_known else self._place()
        return self._answer() if state.phase is Phase.ANSWERING else self._programs()

    def which_boat(self, column: int) -> Question:
        """A boat that has been scored can only be told what its effects work on."""

        def tell(face: BoatFace) -> None:
            self.play(TellBoat(column, face.limit, face.awe, face.targets))

        def ask(question: Question) -> None:
            self.ask(replace(question, chosen=Spot(column, 0)))

        question = questions.new_face(ask, msg("What is boat {number}'s limit?", number=column + 1), tell)
        choices = list(boat_choices(self.known, self.state, column))
        if self.state.river.moorings[column].applause:
            question = questions.targets(ask, lambda targets: tell(BoatFace(targets=targets)))
        elif choices:
            keys = [_boat_key(name, face, partial(tell, face)) for name, face in choices]
            other = button(_ANOTHER, partial(ask, question), "quiet")
            question = Question(self._which(column), keys, others=[other])
        return replace(question, chosen=Spot(column, 0))

    @property
    def _name(self) -> str:
        return self.state.name(self.state.actor)

    def _which(self, column: int) -> str:
        return msg("Which is boat {number}, from {name}'s left?", number=column + 1, name=self.state.name(0))

    def _moor(self, named: tuple[str, ...]) -> Question:
        def name(*boats: str) -> None:
            names = (*named, *boats)[:COLUMNS]
            self.play(MoorBoats(names)) if len(names) == COLUMNS else self.ask(self._moor(names))

        left = [boat for boat in (self.state.setup.edition or self.known).boats if boat.name not in named]
        keys = [_boat_key(boat.name, boat.face, partial(name, boat.name)) for boat in left]
        rest = button(
            msg("They lie in this order"), partial(name, *(boat.name for boat in left)), "primary", "check"
        )
        return Question(self._which(len(named)), keys, others=[rest], chosen=Spot(len(named), 0))

    def _place(self) -> Question:
        state = self.state
        free = [
            state.river.nearest_free(state.seat, column) for column in range(COLUMNS) if state.is_open(column)
        ]

        def choose(spot: Spot) -> None:
            def ask(question: Question) -> None:
                self.ask(replace(question, lit=lit, chosen=spot, by_column=True))

            ask(self._which_firework(ask, lambda firework: self.play(Place(spot.column, firework))))

        lit = {spot: partial(choose, spot) for spot in free}
        words = msg("{name}, play a firework. Tap where it goes.", name=self._name)
        return Question(words, note=self._reminder(), lit=lit, by_column=True)

    def _which_firework(self, ask: Ask, place: Callable[[Firework], object]) -> Question:
        new, edition = questions.new_firework(ask, place), self.state.setup.edition
        cards = firework_choices(edition or self.known, self.state)
        keys = [(partial(questions.firework_card, card), partial(place, card)) for card in cards]
        others = [] if edition else [button(_ANOTHER, partial(ask, new), "quiet")]
        return Question(msg("Which firework is it?"), keys, 60, others) if keys else new

    def _reminder(self) -> str:
        """What must happen with the real cards before this turn."""
        rival = 1 - self.state.seat
        if not self.state.turns:
            return _DEAL
        if self.state.cards[rival].hand == HAND_SIZE:
            return msg("{name} draws a firework.", name=self.state.name(rival))
        return msg("{name} has no firework left to draw.", name=self.state.name(rival))

    def _answer(self) -> Question:
        """Once the firework's effect and its boat are known, the cards light up with no further tap."""
        state, effect = self.state, self.state.latest_firework.effect
        draws = [button(msg("Draw a program"), partial(self.play, DrawProgram()), "primary")]
        if not state.setup.edition:
            draws.append(
                button(msg("Draw the last one"), partial(self.play, DrawProgram(last=True)), "quiet")
            )
        if effect and allowed_targets(state):
            return self._touch(effect, draws)

        def use(effect: Effect) -> None:
            if allowed_targets(state) or not state.placed:
                self.ask(self._touch(effect, draws))
            else:
                self.ask(self.which_boat(state.placed.column))

        effects = [effect] if effect else usable_effects(state)
        uses = [
            button(_VERBS[each], partial(use, each), "normal", questions.EFFECT_ICONS[each])
            for each in effects
        ]
        words = msg("{name}, use its effect or draw a program.") if uses else msg("{name}, draw a program.")
        return Question(words.fill(name=self._name), uses, 105, draws, chosen=state.placed)

    def _touch(self, effect: Effect, others: Sequence[Key], note: str = "") -> Question:
        """One tap for a flip; for the others, the card and then where it goes."""
        moves = legal_touches(self.state, effect)

        def pick(first: Spot) -> None:
            ends = {_second_spot(move): partial(self.play, move) for move in moves if move.spot == first}
            if effect is Effect.FLIP:
                ends[first]()
                return
            words = msg("Now tap the other one.") if effect is Effect.SWAP else msg("Now tap where it goes.")
            self.ask(Question(words, lit={first: partial(self.ask, start), **ends}, chosen=first))

        words = _TAP_TO[effect].fill(name=self._name) if moves else _NOTHING_TO[effect]
        start = Question(
            words, others=others, note=note, lit={move.spot: partial(pick, move.spot) for move in moves}
        )
        return start

    def _programs(self) -> Question:
        state = self.state
        keys = [button(msg("End the turn"), partial(self.play, EndTurn()), "primary")]
        if held := state.cards[state.seat].programs_held:
            keys.insert(0, button(msg("Play a program"), lambda: self.ask(self._which_program()), "normal"))
        if state.shifts:
            note = msg("Bonus shifts left: {shifts}. You need not use them.", shifts=state.shifts)
            return self._touch(Effect.SHIFT, keys, note)
        words = msg("{name}, does a program match?") if held else msg("{name}, you hold no program.")
        return Question(words.fill(name=self._name), others=keys)

    def _which_program(self) -> Question:
        """Lists every unplayed program that matches, so it tells nobody what is in a hand."""
        state = self.state
        cards = state.matching_programs() if state.setup.edition else dict.fromkeys(self.known.programs)
        keys = [(partial(program_card, card), partial(self.play, PlayProgram(card))) for card in cards]
        if state.setup.edition:
            held = msg("Your fireworks match these. Do you hold one?")
            return Question(held if keys else msg("Your fireworks match no program yet."), keys, 260)
        new = questions.new_program(self.ask, lambda program: self.play(PlayProgram(program)))
        other = button(_ANOTHER, partial(self.ask, new), "quiet")
        return Question(msg("Which program?"), keys, 260, [other]) if keys else new
