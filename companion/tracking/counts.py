"""What the box's few copies of each token say about where one can turn up."""

from companion.games.finding_nessie.setup import COPIES
from companion.games.finding_nessie.state import State


def all_elsewhere(state: State, label: str) -> bool:
    """Whether every copy of `label` was found too far from the latest dive to have been pushed there."""
    if label not in COPIES:
        return False
    apart = [len(state.turns) - 1]
    for index in reversed(range(len(state.turns) - 1)):
        if label in state.turns[index].found and not any(
            _could_drift(state, index, later) for later in apart
        ):
            apart.append(index)
    return len(apart) > COPIES[label]


def _could_drift(state: State, found: int, later: int) -> bool:
    """Tokens move only in a dive, and then no farther than under the neighboring areas."""
    reach: set[int] = set()
    for turn in state.turns[found:later]:
        if turn.dived and turn.area is None:
            return True
        if turn.dived and turn.area is not None:
            around = {turn.area, *state.setup.areas[turn.area].neighbors}
            if not reach or turn.area in reach:
                reach |= around
    return state.turns[later].area in reach
