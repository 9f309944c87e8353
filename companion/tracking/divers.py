"""What a diver on a new lid can mean: a start, a step, a jump, a missed dive, a foul, or nothing."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from companion.games.finding_nessie.fouls import fouls_of
from companion.games.finding_nessie.moves import FoulKind, Gap, Jump, MoveDiver, Place
from companion.games.finding_nessie.state import Phase
from companion.games.protocol import RefusedError
from companion.tracking.continuity import PLAIN_DIVER
from companion.tracking.costs import Cost
from companion.tracking.dives import end_dive
from companion.tracking.histories import History
from companion.tracking.lids import begin_play
from companion.tracking.missed import is_out_of_turn, make_way, may_play, turns_to
from companion.tracking.rests import GONE_S, DiverRest


def read_arrival(history: History, rest: DiverRest, strength: float) -> Iterator[History]:
    """A diver that is moved while another's lid is off is judged once it has outlasted that dive.

    The dive is then asked about too, because a cut would look the same.
    """
    state, player, area = history.state, rest.color, rest.area
    if state.phase is Phase.OVER or player not in state.playing:
        yield history
        return
    history = _with_its_host(history, rest)
    state, origin = history.state, state.divers.get(player)
    mid_dive = rest.since_s < history.since_s or state.phase is Phase.DIVING
    own_dive = mid_dive and bool(state.turns) and state.turns[-1].player == player
    outlasted = mid_dive and rest.calm and rest.placed and area != origin and not own_dive
    history = history.ask_what_was_found() if outlasted else history
    yield history if area == origin else _no_move(history, rest, strength, mid_dive and not outlasted)
    if area != origin:
        if not state.turns:
            yield from (_with_all_found(start, rest.since_s) for start in _starts(history, rest))
        elif not own_dive and not state.others_on(area, player):
            yield _corrected(history, rest)
    may_move = player in state.divers or (state.unplaced == [state.player] == [player] and rest.watched)
    if may_move and not own_dive and (rest.since_s >= history.since_s or outlasted):
        yield from _moves(begin_play(end_dive(history)), rest)


def _with_its_host(history: History, guest: DiverRest) -> History:
    """A diver that plainly stays on a lid through another turn, until it is joined, was not just parked."""
    state, table = history.state, history.table
    if not guest.intrudes or state.phase is not Phase.CHOOSING:
        return history
    for host in table.rests(guest.since_s):
        stayed = host.since_s < history.since_s and host.last_s >= guest.since_s - GONE_S
        plain = host.place.confidence >= PLAIN_DIVER and host.place.in_middle(table.lake)
        elsewhere = host.color != guest.color and state.divers.get(host.color) not in (None, host.area)
        if host.area == guest.area and stayed and plain and elsewhere:
            history = history.misplaced(host.color, host.area)
    return history


def _moves(history: History, rest: DiverRest) -> Iterator[History]:
    """A foul needs a hand at this very lid, or that no dive followed."""
    state, player, area = history.state, rest.color, rest.area
    origin = state.divers.get(player)
    put = area != origin and (rest.placed or rest.calm) and not rest.found
    for ready in make_way(history, player, rest.since_s):
        if put and _host_is_there(ready, rest):
            # What it takes for this player to be due is paid once they play.
            due = history if may_play(state, player) and ready.state.turns == state.turns else ready
            yield from _foul(due.pay(Cost.PLAIN_FOUL), FoulKind.OCCUPIED_AREA, rest)
            continue
        if len(ready.state.turns) > len(state.turns) and area != origin and area in ready.state.dive_areas:
            yield ready  # A step, which shows that those before have played.
        with suppress(RefusedError):
            yield from turns_to(ready, rest)
    taken = rest.before and rest.before.area == origin and rest.left_s >= history.idle_since_s
    if put and taken and not _has_fallen(history, rest) and is_out_of_turn(history, player, rest.since_s):
        yield from _foul(history.pay(Cost.OUT_OF_TURN), FoulKind.OUT_OF_TURN, rest)


def _has_fallen(history: History, rest: DiverRest) -> bool:
    state = history.state
    near = state.divers.get(rest.color) is not None and state.within_reach(rest.color, rest.area)
    return near and not rest.place.in_middle(history.table.lake)


def _no_move(history: History, rest: DiverRest, strength: float, mid_dive: bool) -> History:
    """A step is no move yet: its lid will show that."""
    state, player = history.state, rest.color
    if player not in state.divers:
        return history.ignore(strength)
    vacant, due = not (rest.intrudes or state.others_on(rest.area, player)), may_play(state, player)
    step = due and vacant and state.within_reach(player, rest.area)
    if mid_dive or (_has_fallen(history, rest) and (vacant or not due)):
        excuse = Cost.NUDGED if mid_dive or vacant else Cost.FELL_ON_ANOTHER
        return history if step and not mid_dive else history.ignore(strength, excuse)
    if not rest.watched or not (vacant or _host_is_there(history, rest)):
        return history.ignore(strength, Cost.NUDGED if step else Cost.NOT_SEEN_TO_COME)
    if step and state.divers[player] is not None:
        return history
    return history.ignore(strength, Cost.PARKED if due and vacant else None)


def _host_is_there(history: History, guest: DiverRest) -> bool:
    """Two divers on one lid can pass for one, so it is enough that the first was there before or since.

    One that the camera cannot make out is there if its last turn was plainly a dive there.
    """
    for color in history.state.others_on(guest.area, guest.color):
        rest, later = (history.table.latest(color, time_s) for time_s in (guest.since_s, guest.last_s))
        for it in filter(None, (rest, later)):
            if it.area == guest.area and (it.last_s >= guest.since_s - GONE_S or not it.missing):
                return True
        turn = next((turn for turn in reversed(history.state.turns) if turn.player == color), None)
        if turn and turn.area == guest.area and turn.dived and not turn.gap:
            return rest is None or rest.missing
    return False


def _foul(history: History, kind: FoulKind, rest: DiverRest) -> Iterator[History]:
    """Left as it is, a step out of turn is where the diver stands. Anything else is its turn."""
    state, player, area = history.state, rest.color, rest.area
    called = history.accuse(kind, player, area)
    yield called
    step = state.within_reach(player, area) and not state.others_on(area, player)
    if step and kind is FoulKind.OUT_OF_TURN:
        yield called.let_stand(MoveDiver(player, area))
    else:
        yield called.let_stand(Jump(player, area, overruled=True)).but(since_s=rest.since_s, dive=None)


def _starts(history: History, rest: DiverRest) -> Iterator[History]:
    """A diver that is found away from the edge shows that the footage begins in the middle of a game."""
    state, player, area = history.state, rest.color, rest.area
    fouls = fouls_of(state, Place(player, area))
    if state.divers.get(player) is not None:
        if player == state.player and not state.unplaced:
            history = history.pay(Cost.SECOND_START)
        history = history.pay(Cost.SECOND_START)
    if not fouls:
        expected = history if player in state.divers else history.pay(Cost.AT_THE_EDGE)
        expected = expected.turn_seen() if rest.watched and state.unplaced == [player] else expected
        yield expected.play(Place(player, area)).but(since_s=rest.since_s)
    elif rest.watched and player not in state.divers:
        called = history.pay(Cost.PLAIN_FOUL).accuse(fouls[0], player, area)
        yield called
        yield called.let_stand(Place(player, area, overruled=True))
    elif not rest.watched and state.divers.get(player) is None and fouls == [FoulKind.START_OFF_EDGE]:
        under_way = history.pay(Cost.UNDER_WAY).but(unsure=frozenset(state.playing))
        yield under_way.play(Place(player, None))


def _with_all_found(history: History, time_s: float) -> History:
    """Once play can begin, divers that have no starting area are stood where they were found."""
    for color, area in history.state.divers.items() if not history.state.unplaced else ():
        if area is None and (rest := history.table.latest(color, time_s)):
            history = history.stand(color, rest.area)
    return history


def _corrected(history: History, rest: DiverRest) -> History:
    """The diver is simply there. If it had gone out of sight, the move that lost it gets the area."""
    player, area = rest.color, rest.area
    if (origin := history.state.divers.get(player)) is not None:
        taken = rest.watched and rest.before is not None and rest.before.area == origin
        return history.misplaced(player, area, Cost.LOST if taken else Cost.WRONG_PLACE)
    own = [index for index, it in enumerate(history.entries) if getattr(it.move, "player", None) == player]
    if own and isinstance(move := history.entries[index := own[-1]].move, Gap | Place):
        entry, *later = history.entries[index:]
        with suppress(RefusedError):
            return history.retold(index, (replace(entry, move=replace(move, area=area)), *later))
    return history.stand(player, area)
