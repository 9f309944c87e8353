"""What an opened lid can mean: whose dive it is, a foul, more of the last dive, or nothing."""

import math
from collections.abc import Iterator

from companion.games.finding_nessie.fouls import fouls_of
from companion.games.finding_nessie.moves import Dive, Doubt, FoulKind, MoveDiver, Place
from companion.games.finding_nessie.state import Phase
from companion.tracking.clues import Clue
from companion.tracking.costs import Cost
from companion.tracking.dives import end_dive, search
from companion.tracking.histories import History
from companion.tracking.missed import had_time_to_dive, is_out_of_turn, make_way
from companion.tracking.open_lids import LONG_OPEN, OpenLid
from companion.tracking.table import JUST_LIFTED_S, PLAIN

REFIT_S = 1.2
"""A lid that is off again this soon was only being fitted: the dive goes on."""

PLAINLY = 0.5
"""How sure the camera must be that a diver was lifted for a foul to rest on it."""


def read_opening(history: History, lid: OpenLid, clue: Clue) -> Iterator[History]:
    state, most = history.state, max([0.0, *clue.lifted.values()])
    yield history.ignore(clue.strength, None if state.divers else Cost.SET_UP)
    if state.phase is Phase.OVER:
        return
    if state.turns and state.turns[-1].area == lid.area and state.turns[-1].dived:
        if state.phase is Phase.DIVING:
            yield search(history, lid)
            return
        yield from _same_lid_again(history, lid)
    history = begin_play(end_dive(history if state.divers else history.pay(Cost.NO_DIVERS)))
    for player in sorted(history.state.playing, key=history.state.player.__ne__):
        own = clue.lifted.get(player, 0.0)
        weighed = history.pay(Cost.STOOD_BY, max(-own, 0.0)).pay(Cost.OTHER_LIFTED, most - max(own, 0.0))
        if not weighed.hopeless:
            yield from _dives(weighed, player, lid, clue)


def begin_play(history: History) -> History:
    """Divers that have not been sighted yet will turn up."""
    for color in history.state.unplaced:
        history = history.play(Place(color, None))
    return history


def _same_lid_again(history: History, lid: OpenLid) -> Iterator[History]:
    """The dive goes on unless it was plainly over. After that, the lid is lifted to finish clearing."""
    turn, ended_s = history.state.turns[-1], history.since_s
    rest = history.table.latest(turn.player, lid.since_s)
    stood = rest is not None and rest.area == lid.area and rest.last_s > ended_s
    refit = lid.since_s - ended_s <= REFIT_S
    if history.state.waters_in_dispute(len(history.state.turns)) and not refit:
        if lid.named and history.state.may_go_again(turn.player):  # It may be the extra dive as well.
            history = history.ask_what_was_found(Doubt.UNSEEN_TIME)
        yield history.pay(Cost.SAME_SEARCH).but(since_s=lid.last_s if lid.over else ended_s, dive=None)
    elif history.dive and not stood:
        yield search(history if refit else history.pay(Cost.SAME_SEARCH), lid)


def _dives(history: History, player: str, lid: OpenLid, clue: Clue) -> Iterator[History]:
    last = history.state.turns[-1] if history.state.turns else None
    jumped = last and (last.player, last.area) == (player, lid.area) and not (last.dived or last.gap)
    if jumped and clue.strength >= PLAIN and _seen_to_begin(history, lid):
        yield history.pay(Cost.PLAIN_FOUL).accuse(FoulKind.DIVE_AFTER_JUMP, player, lid.area)
    for ready in make_way(history, player, lid.since_s):
        yield from _dives_in_turn(ready, player, lid, clue)
    if _alone_lifted(player, lid, clue) and is_out_of_turn(history, player, lid.since_s):
        yield from _foul(history.pay(Cost.OUT_OF_TURN), FoulKind.OUT_OF_TURN, player, lid)


def _dives_in_turn(history: History, player: str, lid: OpenLid, clue: Clue) -> Iterator[History]:
    """A foul of place is called only if the diver that makes it one was seen where the game has it.

    Otherwise the divers' places are corrected so that the dive is fair, and how they came there is asked.
    """
    state, table = history.state, history.table
    fouls = fouls_of(state, Dive(player, lid.area))
    if not fouls:
        reassured = history.but(surprises=max(history.surprises - 0.5, 0.0), dive=None)
        dive = reassured.play(Dive(player, lid.area))
        yield search(dive.ask_what_was_found() if had_time_to_dive(history, lid.since_s) else dive, lid)
        return
    lit_s = max(table.first_s, table.dark_until_s if table.dark_until_s <= lid.since_s else -math.inf)
    rests = [it for it in table.rests(lid.since_s) if it.last_s >= max(lid.since_s - JUST_LIFTED_S, lit_s)]
    standing = {rest.color: rest.area for rest in rests}
    hosts = {other: standing.get(other) for other in state.others_on(lid.area, player)}
    if fouls[0] is FoulKind.OCCUPIED_AREA:
        seen = clue.lifted.get(player, 0.0) >= PLAINLY and lid.area in hosts.values()
    else:
        jumped = any(it.color == player and it.area == lid.area and it.left_s >= lit_s for it in rests)
        seen = (jumped or standing.get(player) == state.divers[player]) and _alone_lifted(player, lid, clue)
        seen &= _seen_to_begin(history, lid)
    # Two divers on a lid can look like an open area in which nothing can be read.
    if seen and history.sound and clue.strength >= LONG_OPEN:
        yield from _foul(history.pay(Cost.PLAIN_FOUL), fouls[0], player, lid)
    history = history.pay(Cost.LOST if seen else Cost.WRONG_PLACE)
    for other, area in hosts.items():
        history = history.doubt_last_turn(other).stand(other, None if area == lid.area else area)
    if not state.within_reach(player, lid.area):
        history = history.doubt_last_turn(player).play(MoveDiver(player, None))
    yield search(history.play(Dive(player, lid.area)).but(dive=None), lid)


def _seen_to_begin(history: History, lid: OpenLid) -> bool:
    return history.table.cuts.unbroken(lid.since_s - JUST_LIFTED_S, lid.since_s)


def _alone_lifted(player: str, lid: OpenLid, clue: Clue) -> bool:
    """Plainly, for a lid that plainly came off."""
    lifted = [color for color, sureness in clue.lifted.items() if sureness >= PLAINLY]
    return lifted == [player] and clue.strength >= PLAIN and not lid.cut_short


def _foul(history: History, kind: FoulKind, player: str, lid: OpenLid) -> Iterator[History]:
    """Put right, it awards nothing and makes no turn."""
    called = history.accuse(kind, player, lid.area).but(dive=None)
    yield called.but(since_s=lid.last_s if lid.over else lid.since_s)
    if kind is FoulKind.DIVE_AFTER_JUMP:  # Left as it is, this one is still a fair jump.
        called = called.pay(Cost.FOUL_STANDS)
    yield search(called.let_stand(Dive(player, lid.area, overruled=True)), lid)
