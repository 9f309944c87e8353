"""What a time with the whole lake out of sight can mean: no turn, one, or several."""

from collections.abc import Iterator

from companion.games.finding_nessie.state import Phase, State
from companion.tracking.clues import Blackout
from companion.tracking.costs import Cost
from companion.tracking.dives import end_dive
from companion.tracking.histories import History
from companion.tracking.missed import turn_in_the_dark

QUICKEST_TURN_S = 2.5
"""A jump takes this long."""

USUAL_TURN_S = 6.0
"""A blackout with this much time for each player may well have held a turn of each."""


def read_blackout(history: History, blackout: Blackout) -> Iterator[History]:
    """Nobody is given more than one turn, because each player is asked what they found in all."""
    state, places = history.state, dict(blackout.places)
    if state.phase in (Phase.SETTING_UP, Phase.OVER):
        yield history
        return
    just_asked = blackout.time_s - history.since_s < QUICKEST_TURN_S
    unsure = frozenset(color for color in state.playing if (color, False) not in blackout.shifted)
    history = history.but(
        unsure=history.unsure | unsure,
        asked=history.asked if just_asked else frozenset(),
    )
    ended = end_dive(history, cut_short=True)
    yield _weighed(ended if state.player in places else history, ended.state, blackout, [])
    ended = ended if state.turns else ended.but(unsure=unsure)
    firsts = [ended.state.player]
    if state.turns and (last := state.turns[-1]).dived and not last.extra and last.player not in firsts:
        firsts.append(last.player)
    for color in firsts:
        fish = Cost.FISH_IN_QUESTION if ended.state.may_go_again(color) else Cost.MISSED_FISH
        later = ended if color == firsts[0] else ended.pay(fish)
        played: list[str] = []
        while color not in played and _had_time(blackout, len(played) + 1, QUICKEST_TURN_S, unknown=True):
            played.append(color)
            later = turn_in_the_dark(later, color, places.get(color))
            yield _weighed(later.but(since_s=blackout.ended_s), later.state, blackout, played)
            color = later.state.player


def _had_time(blackout: Blackout, turns: int, turn_s: float, unknown: bool) -> bool:
    return unknown if blackout.seconds is None else blackout.seconds >= turns * turn_s


def _weighed(history: History, state: State, blackout: Blackout, played: list[str]) -> History:
    """By how the divers stood afterwards. It is `state.player`'s turn once those others have `played`."""
    places, shifted = dict(blackout.places), dict(blackout.shifted)
    seat, waiting = state.playing.index(state.player), True
    for rank, color in enumerate(state.playing[seat:] + state.playing[:seat]):
        place, due = places.get(color), rank == 0
        if shifted.get(color) is False:
            waiting = False  # Those who come after cannot have played either.
            history = history.pay(Cost.UNTOUCHED) if color in played else history
        elif color in played:
            continue
        elif place is not None and state.divers.get(color) not in (place, None):
            history = history.pay(Cost.STEPPED if due and state.within_reach(color, place) else Cost.MOVED)
        elif shifted.get(color):
            history = history.pay(Cost.SHIFTED)
        elif waiting and _had_time(blackout, len(played) + rank + 1, USUAL_TURN_S, due and bool(played)):
            history = history.pay(Cost.HAD_TIME)
    return history
