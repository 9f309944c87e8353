"""The rules of Finding Nessie."""

from basics.messages import msg
from companion.games.finding_nessie import engine, story
from companion.games.finding_nessie.moves import Move
from companion.games.finding_nessie.setup import LUCKY_FISH, Setup, check_setup
from companion.games.finding_nessie.state import Gift, Phase, State
from companion.games.protocol import Passage, Rules, Summary


def _tally(state: State, color: str) -> dict[str, int]:
    turns = [turn for turn in state.turns if turn.player == color]
    return {
        "parts": len(state.tile(color).difference(state.setup.head_start(color))),
        "dives": sum(turn.dived for turn in turns),
        "fish": sum(LUCKY_FISH in turn.found for turn in turns),
    }


class FindingNessie(Rules[Setup, State, Move]):
    key = "finding-nessie"
    title = msg("Finding Nessie")
    setup_shape = Setup
    move_shape = Move

    def start(self, setup: Setup) -> State:
        check_setup(setup)
        gifts = (Gift(color, part) for color in setup.colors for part in setup.head_start(color))
        return State(setup, divers={}, gifts=tuple(gifts))

    def apply(self, state: State, move: Move) -> State:
        return engine.apply(state, move)

    def insist(self, state: State, move: Move) -> State:
        return engine.insist(state, move)

    def summarize(self, state: State) -> Summary:
        """A player's score is the number of parts on their camera tile."""
        colors = state.setup.colors
        return Summary(
            players=state.setup.players,
            finished=state.phase is Phase.OVER,
            winners=tuple(sorted(map(colors.index, state.winners))),
            scores=tuple(len(state.tile(color)) for color in colors),
            turns_taken=tuple(sum(turn.player == color for turn in state.turns) for color in colors),
            turns=len(state.turns),
            starter=state.setup.starter,
            house_rules=state.setup.has_house_rules or state.ended_early,
            tallies=tuple(_tally(state, color) for color in colors),
        )

    def describe(self, start: State, steps: story.Steps) -> list[Passage]:
        return story.describe(steps)


RULES = FindingNessie()
