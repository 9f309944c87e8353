"""What a time with the whole lake out of sight can mean: no turn, one, or several."""

from collections.abc import Iterator, Sequence

from companion.games.finding_nessie.state import Phase, State
from companion.tracking.clues import Blackout
from companion.tracking.dives import end_dive
from companion.tracking.histories import Cost, History
from companion.tracking.missed import unseen_dive

QUICKEST_TURN_S = 2.5
"""A jump takes this long."""

USUAL_TURN_S = 8.0
"""A blackout with this much time for each player may well have held a turn of each."""

MOVED, HANDLED, HAD_TIME = 5.0, 3.0, 2.0
"""In log-odds against giving a player no turn: their diver is on another lid, or on another spot of its
own, or there was time for a turn."""

STEPPED = 2.0
"""The same for the next player, whose diver is on a neighbor and may be about to dive there."""

UNTOUCHED = 1.5
"""In log-odds against giving a turn to a player whose diver stands on its very spot."""


def read_blackout(history: History, blackout: Blackout) -> Iterator[History]:
    """Up to two rounds may be needed to give everybody a turn and come to whoever is next.

    More turns than that would change nothing, because each player is asked what they found in all.
    """
    state, places = history.state, dict(blackout.places)
    if state.phase in (Phase.SETTING_UP, Phase.OVER):
        yield history
        return
    history = history.but(unsure=not _nothing_moved(state, blackout))
    later = end_dive(history, unseen=True)
    order = [later.state.player]
    while len(order) < 2 * len(state.playing):
        order.append(state.after(order[-1]))
    reason = "how the divers stood after a blackout"
    yield (later if state.player in places else history).note(reason, _misfit(state, blackout, order, 0))
    for count, color in enumerate(order[:-1], 1):
        too_short = blackout.seconds is not None and blackout.seconds < count * QUICKEST_TURN_S
        if too_short or later.state.phase is not Phase.CHOOSING:
            return
        later = unseen_dive(later.pay(Cost.TURN_IN_THE_DARK), color, places.get(color))
        yield later.note(reason, _misfit(state, blackout, order, count))


def _nothing_moved(state: State, blackout: Blackout) -> bool:
    return all((color, False) in blackout.handled for color in state.playing)


def _misfit(state: State, blackout: Blackout, order: Sequence[str], count: int) -> float:
    """How badly the divers fit if the first `count` players of the `order` have played."""
    places, handled, misfit = dict(blackout.places), dict(blackout.handled), 0.0
    for rank, color in enumerate(order[: len(state.playing)]):
        untouched, place = handled.get(color) is False, places.get(color)
        if rank < count:
            misfit += UNTOUCHED * untouched
        elif place is not None and not untouched and state.divers.get(color) not in (place, None):
            misfit += STEPPED if rank == count and state.within_reach(color, place) else MOVED
        elif handled.get(color):
            misfit += HANDLED
        elif (blackout.seconds or 0.0) >= USUAL_TURN_S * (rank + 1) and not _nothing_moved(state, blackout):
            misfit += HAD_TIME
    return misfit
