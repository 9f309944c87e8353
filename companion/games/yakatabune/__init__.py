"""The rules of Yakatabune."""

from collections.abc import Sequence

from basics.messages import msg
from companion.games.protocol import Passage, Rules, Step, Summary
from companion.games.yakatabune import engine, story
from companion.games.yakatabune.moves import Move
from companion.games.yakatabune.river import SEATS
from companion.games.yakatabune.setup import Setup, check_setup
from companion.games.yakatabune.state import Phase, State


class Yakatabune(Rules[Setup, State, Move]):
    key = "yakatabune"
    title = msg("Yakatabune")
    setup_shape = Setup
    move_shape = Move

    def start(self, setup: Setup) -> State:
        check_setup(setup)
        return State.at_start(setup)

    def apply(self, state: State, move: Move) -> State:
        return engine.apply(state, move)

    def summarize(self, state: State) -> Summary:
        """A player's score is their awe."""
        return Summary(
            players=state.setup.players,
            finished=state.phase is Phase.OVER,
            winners=state.winners,
            scores=tuple(state.awe(seat) for seat in SEATS),
            turns_taken=tuple(len(cards.fireworks_played) for cards in state.cards),
            turns=state.turns,
        )

    def describe(self, start: State, steps: Sequence[Step[State, Move]]) -> list[Passage]:
        return story.describe(start, steps)


RULES = Yakatabune()
