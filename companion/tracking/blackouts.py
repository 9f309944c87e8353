"""What a time with the whole lake out of sight can mean: no turn, one, or several."""

import itertools
from collections.abc import Iterator

from companion.games.finding_nessie.state import Phase
from companion.tracking.costs import Cost
from companion.tracking.dives import end_dive
from companion.tracking.histories import History
from companion.tracking.missed import DIVE_S, unseen_turn
from companion.tracking.rests import GONE_S, DiverRest
from companion.tracking.table import Blackout, Table

USUAL_TURN_S = 6.0
"""A blackout with this much time for each player may well have held a turn of each."""


def read_blackout(history: History, blackout: Blackout) -> Iterator[History]:
    """Nobody is given more than one turn, because each player is asked what they found in all."""
    state, table = history.state, history.table
    if state.phase in (Phase.SETTING_UP, Phase.OVER):
        yield history
        return
    after = {color: rest for color in state.playing if (rest := _first_after(blackout, color, table))}
    places = {color: rest.area for color, rest in after.items() if rest.place.in_middle(table.lake)}
    moved = {color for color, area in places.items() if state.divers.get(color) not in (area, None)}
    unsure = set(state.playing)
    for color, rest in after.items():
        if (before := table.latest(color, blackout.since_s)) and before.last_s >= blackout.since_s - GONE_S:
            if rest.place.is_apart_from(before.place, table.lake):
                moved.add(color)
            else:
                moved, unsure = moved - {color}, unsure - {color}
    just_asked = blackout.since_s - history.since_s < DIVE_S
    history = history.but(unsure=history.unsure | unsure, asked=history.asked if just_asked else frozenset())
    ended, seconds = end_dive(history, cut_short=True), blackout.last_s - blackout.since_s
    seat = state.playing.index(ended.state.player)
    in_turn = list(itertools.takewhile(unsure.__contains__, state.playing[seat:] + state.playing[:seat]))
    had_time = in_turn[: int(seconds / USUAL_TURN_S)] if blackout.timed else in_turn * bool(moved)

    def weighed(history: History, played: set[str]) -> History:
        """By how the divers stood afterwards, and who had time to play. Whoever has moved is asked."""
        for color in sorted(moved - played - history.asked) if state.turns else ():
            history = history.doubt_last_turn(color)
        return history.pay(Cost.AT_ODDS, len((moved.union(had_time) - played) | (played - unsure)))

    yield weighed(ended if state.player in places else history, set())
    later = (ended if state.turns else ended.but(unsure=frozenset(unsure))).but(since_s=blackout.last_s)
    played: set[str] = set()
    while (color := later.state.player) not in played:
        played.add(color)
        if blackout.timed and seconds < len(played) * DIVE_S:
            return
        later = unseen_turn(later.pay(Cost.TURN_IN_THE_DARK), color, places.get(color))
        yield weighed(later, played)


def _first_after(blackout: Blackout, color: str, table: Table) -> DiverRest | None:
    """Where the diver stood as the lake was looked round."""
    rests = table.tracks[color].rests if color in table.tracks else ()
    rest = next((rest for rest in rests if rest.last_s >= blackout.last_s), None)
    return rest if rest and rest.since_s <= blackout.last_s + GONE_S / 2 and not rest.intrudes else None
