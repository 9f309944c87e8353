"""Keeping the score of Yakatabune beside the real cards."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from basics.languages import translate
from basics.messages import joined, msg
from companion.flows.core import prompts
from companion.flows.core.blocks import Block, Button, Card, IconButton, Scroll, Split, Text, blocks
from companion.flows.core.commands import Back, Command
from companion.flows.core.flow import handles
from companion.flows.core.session import Session
from companion.flows.small_games.play import SmallGame, addressed_to, banner, winners_words
from companion.flows.yakatabune.questions import Answer, Question
from companion.flows.yakatabune.river import board, spot_name
from companion.flows.yakatabune.turn import Turn
from companion.game import Game
from companion.games.yakatabune import RULES
from companion.games.yakatabune.cards import COLUMNS, Edition, PartialEdition
from companion.games.yakatabune.moves import EndTurn, Move, Place
from companion.games.yakatabune.remembering import learned
from companion.games.yakatabune.river import SEATS, Spot
from companion.games.yakatabune.setup import Setup
from companion.games.yakatabune.state import Phase, State
from companion.games.yakatabune.story import ENDINGS, applause_words
from companion.household.editions import own_edition, save_own_edition

_BOARD_SHARE = 0.56
_TURNS_SHOWN = 4


@dataclass(frozen=True)
class ListSpots(Command):
    """For a river so deep, or a screen so small, that its cards are hard to hit."""


def no_cards(session: Session) -> PartialEdition:
    return PartialEdition(translate(msg("Our cards"), session.language), (), (), ())


class Yakatabune(SmallGame[State, Move]):
    title = msg("Yakatabune")
    rules = RULES
    how_to = (
        ("boat", msg("Lay seven boats in a row, and the starter fireworks as the app shows them.")),
        ("cards", msg("Each player draws two fireworks, and keeps two of three programs.")),
        ("firework", msg("On your turn, play a firework in the nearest free space on your side of a boat.")),
        ("swap", msg("Your rival uses its effect on what the boat shows, or draws a program.")),
        ("star", msg("Play any programs that your fireworks match, and take their bonus shifts.")),
        (
            "hand",
            msg("A boat with its limit of cards around it applauds the higher sum. Then draw a firework."),
        ),
        ("trophy", msg("After five applause tokens, or when fireworks or programs run out, most awe wins.")),
    )

    def __init__(self, session: Session, game: Game[Setup, State, Move]) -> None:
        self._known: Edition = no_cards(session)
        self._known_before: PartialEdition | None = None
        """The cards that this game adds to. None if they are whole, or their file could not be read."""
        self._plain: set[int] = set()
        self._number = 0
        super().__init__(session, game)
        if not game.setup.edition:
            self.run(own_edition, self._take_cards, lambda _: None)  # The set-up page tells of a bad file.

    def forget_taps(self) -> None:
        self._first = Question("") if self.state.phase is Phase.OVER else self._turn.question()
        self._ask(self._first)

    def on_back(self) -> None:
        """It first takes back a half-entered move."""
        if self._question is self._first:
            super().on_back()
        else:
            self.forget_taps()

    def on_change(self) -> None:
        """What an undone move taught is forgotten again."""
        if self._known_before is not None:
            known = learned(self._known_before, self.state, self._plain)
            if known != self._known:
                self._known = known
                self.session.run(partial(save_own_edition, known))

    def play(self, move: Move) -> None:
        if isinstance(move, Place) and not move.firework.effect:
            self._plain.add(move.firework.value)
        super().play(move)

    def forced_move(self) -> Move | None:
        return EndTurn() if self.state.can_only_end_turn else None

    def celebrate(self, before: State) -> Sequence[str]:
        state = self.state
        news = applause_words(before, state)
        if state.phase is Phase.OVER:
            self.session.sound("win")
        elif news:
            self.session.sound("lucky")
            turn_down = msg("A winner's fireworks on the whole bank turn face down (a house rule).")
            if state.rules.only_column_turns:
                turn_down = msg("A winner's fireworks in that column turn face down (a house rule).")
            prompts.tell(self.session, msg("Applause!"), joined([*news, turn_down]), icon="hand")
        elif state.awe(before.seat) > before.awe(before.seat):
            self.session.sound("photo")
        elif state.actor != before.actor:
            self.session.sound(f"turn-{state.actor + 1}")
        return news

    def spoken(self) -> str:
        state = self.state
        return winners_words(state.setup.players, state.winners) if state.ending else self._question.words

    def menu_options(self) -> list[prompts.Option]:
        if self.state.setup.edition or self.state.phase is Phase.OVER:
            return []
        turn = self._turn
        boats = {Spot(column, 0): partial(self._ask, turn.which_boat(column)) for column in range(COLUMNS)}
        question = Question(msg("Tap the boat to put right."), lit=boats, by_column=True)
        return [prompts.Option("boat", msg("Put a boat right"), partial(self._ask, question))]

    def rematch_setup(self) -> Setup:
        return replace(self.state.setup, players=self.state.setup.players[::-1])

    def body(self) -> Block:
        state, question = self.state, self._question
        if state.phase is Phase.OVER:
            return Split((board(state), Scroll((self._result(),))), _BOARD_SHARE, 0.62)
        by_card = question.lit and not question.by_column
        address = addressed_to(
            state.setup.players[state.actor],
            question.words,
            None if question is self._first else IconButton(msg("Cancel"), Back(), "close"),
        )
        story = self._latest_turns() if state.phase is Phase.PLACING and question is self._first else None
        listing = Button(msg("Choose from a list"), ListSpots(), "list", "quiet") if by_card else None
        rows = blocks(address, *question.answers(self._number), listing, story)
        panel = Scroll(rows, gap=4, key=str(self._number))
        river = board(state, question.spots(self._number), question.chosen, question.by_column)
        return Split((river, panel), _BOARD_SHARE, 0.62)

    @property
    def _turn(self) -> Turn:
        return Turn(self.state, self._known, self.play, self._ask)

    def _ask(self, question: Question) -> None:
        self._question, self._number = question, self._number + 1

    def _take_cards(self, own: Edition | None) -> None:
        self._known = own or self._known
        self._known_before = self._known if isinstance(self._known, PartialEdition) else None
        self.forget_taps()
        self.announce()

    def _latest_turns(self) -> Block | None:
        """Helps the players to keep the real cards in step with the screen."""
        lines = [
            Text(each.text, "small") for each in self.game.describe()[: -_TURNS_SHOWN - 1 : -1] if each.text
        ]
        return Card(tuple(lines), "foam", gap=6) if lines else None

    def _result(self) -> Block:
        state, edition = self.state, self.state.setup.edition
        tally = msg("{name}: {sum} from boats + {number} from programs")
        from_boats = [sum(state.boats_won(seat)) for seat in SEATS]
        tallies = (
            Text(tally.fill(name=state.name(seat), sum=awe, number=state.awe(seat) - awe))
            for seat, awe in enumerate(from_boats)
        )
        tie = [msg("Ties go by a house rule.")] if state.awe(0) == state.awe(1) else []
        why = Text(joined([ENDINGS[state.ending], *tie]), "small") if state.ending else None
        cards = Text(msg("Cards: {name}", name=edition.name), "small") if edition else None
        return banner(self.spoken(), *tallies, why, cards)

    @handles
    def _answer(self, command: Answer) -> None:
        if command.question == self._number:
            self._question.answer(command.key)

    @handles
    def _list_spots(self, _command: ListSpots) -> None:
        lit = sorted(self._question.lit.items())
        options = [prompts.Option("tap", spot_name(self.state, spot), action) for spot, action in lit]
        prompts.menu(self.session, self._question.words, options)
