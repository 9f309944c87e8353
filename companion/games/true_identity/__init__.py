"""The rules of Nessie's True Identity."""

from collections.abc import Sequence

from basics.messages import msg
from companion.games.protocol import Passage, Rules, Step, Summary
from companion.games.true_identity import engine, story
from companion.games.true_identity.moves import Move
from companion.games.true_identity.setup import Setup, check_setup
from companion.games.true_identity.state import Phase, State


class TrueIdentity(Rules[Setup, State, Move]):
    key = "true-identity"
    title = msg("Nessie's True Identity")
    setup_shape = Setup
    move_shape = Move

    def start(self, setup: Setup) -> State:
        check_setup(setup)
        return State(setup)

    def apply(self, state: State, move: Move) -> State:
        return engine.apply(state, move)

    def summarize(self, state: State) -> Summary:
        """A turn is a round, and every player takes part in each."""
        rounds = sum(len(mystery.rounds) for mystery in state.mysteries)
        return Summary(
            players=state.setup.players,
            finished=state.phase is Phase.OVER,
            winners=state.winners,
            scores=state.scores,
            turns_taken=(rounds,) * len(state.setup.players),
            turns=rounds,
            starter=state.setup.first_witness,
        )

    def describe(self, start: State, steps: Sequence[Step[State, Move]]) -> list[Passage]:
        return story.describe(steps)


RULES = TrueIdentity()
