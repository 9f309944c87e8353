"""What a diver on a new lid can mean: a start, a step, a jump, a missed dive, a foul, or nothing."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from companion.games.finding_nessie.fouls import fouls_of
from companion.games.finding_nessie.moves import FoulKind, Gap, Jump, MoveDiver, Place
from companion.games.finding_nessie.state import Phase, State
from companion.games.protocol import RefusedError
from companion.tracking.clues import Arrival
from companion.tracking.costs import Cost
from companion.tracking.dives import end_dive
from companion.tracking.histories import History
from companion.tracking.lids import begin_play
from companion.tracking.missed import DIVE_S, make_way, may_play, shows_a_dive, turns_to
from companion.tracking.rests import GONE_S, DiverRest
from companion.tracking.table import Table


def read_arrival(
    history: History, arrival: Arrival, table: Table, worthwhile: Callable[[float], bool]
) -> Iterator[History]:
    state, player, area = history.state, arrival.color, arrival.area
    rest = table.latest(player, arrival.time_s)
    if rest is None or state.phase is Phase.OVER or player not in state.playing:
        yield history
        return
    origin = state.divers.get(player)
    mid_dive = arrival.time_s < history.since_s or state.phase is Phase.DIVING
    own_dive = mid_dive and bool(state.turns) and state.turns[-1].player == player
    dived = player == state.player and not mid_dive and shows_a_dive(history, rest, table)
    no_dive = Cost.NO_DIVE.log_odds * dived
    if area == origin:
        yield history.note("a diver was only lifted", min(arrival.strength, no_dive))
    else:
        most = Cost.NUDGED.log_odds if mid_dive else max(no_dive, _most_to_ignore(history, arrival, table))
        yield history.note("a diver only seemed to move", min(arrival.strength, most))
        if not state.turns:
            yield from (_with_all_found(start, arrival, table) for start in _starts(history, arrival))
        elif not own_dive and not state.others_on(area, player):
            yield _corrected(history, arrival)
    turned_up = origin is None and arrival.came_from == area
    may_move = player in state.divers or (state.unplaced == [state.player] == [player] and arrival.watched)
    if may_move and not own_dive and not turned_up and arrival.time_s >= history.since_s:
        yield from _moves(begin_play(end_dive(history)), arrival, rest, table, worthwhile)


def _moves(
    history: History, arrival: Arrival, rest: DiverRest, table: Table, worthwhile: Callable[[float], bool]
) -> Iterator[History]:
    state, player, area = history.state, arrival.color, arrival.area
    origin = state.divers.get(player)
    for ready in make_way(history, player, table, arrival.time_s, worthwhile):
        if area != origin and arrival.placed and _host_is_there(ready.state, arrival, table):
            yield from _foul(ready.pay(Cost.PLAIN_FOUL), FoulKind.OCCUPIED_AREA, arrival)
            continue
        if len(ready.state.turns) > len(state.turns) and area != origin and area in ready.state.dive_areas:
            yield ready  # A step, which shows that those before have played.
        with suppress(RefusedError):
            yield from turns_to(ready.pay(Cost.NO_HAND) if rest.stray else ready, rest, table)
    if (
        origin not in (area, None)
        and state.phase is Phase.CHOOSING
        and _butts_in(history, arrival, rest, table)
    ):
        yield from _foul(history.pay(Cost.OUT_OF_TURN), FoulKind.OUT_OF_TURN, arrival)


def _butts_in(history: History, arrival: Arrival, rest: DiverRest, table: Table) -> bool:
    """It was seen to be taken from its place, while the diver that is due stood on its own throughout."""
    state = history.state
    if (
        may_play(state, arrival.color)
        or not (arrival.placed and history.knows_the_turn)
        or _has_fallen(state, arrival)
    ):
        return False
    own, due = table.latest(arrival.color, rest.left_s), table.latest(state.player, arrival.time_s)
    if own is None or due is None or any(state.divers.get(each.color) != each.area for each in (own, due)):
        return False
    since_s = max(history.since_s, table.first_s)
    return own.last_s >= since_s and due.since_s <= since_s + DIVE_S and due.last_s >= arrival.time_s


def _has_fallen(state: State, arrival: Arrival) -> bool:
    return not arrival.in_middle and state.within_reach(arrival.color, arrival.area)


def _most_to_ignore(history: History, arrival: Arrival, table: Table) -> float:
    """A step is no move yet: its lid will show that."""
    state, player = history.state, arrival.color
    if player not in state.divers:
        return arrival.strength
    vacant, due = not state.others_on(arrival.area, player), may_play(state, player)
    if _has_fallen(state, arrival) and state.divers[player] is not None and (vacant or not due):
        return 0.0 if due else Cost.NUDGED.log_odds
    if not arrival.watched:
        return (
            Cost.NOT_SEEN_TO_COME.log_odds
            if not (due and vacant and state.within_reach(player, arrival.area))
            else Cost.NUDGED.log_odds
        )
    if not vacant and not _host_is_there(state, arrival, table):
        return Cost.NOT_SEEN_TO_COME.log_odds
    if not due or not vacant:
        return arrival.strength
    if state.divers[player] is None or not state.within_reach(player, arrival.area):
        return Cost.PARKED.log_odds
    return Cost.NO_DIVE.log_odds * arrival.lingers


def _host_is_there(state: State, arrival: Arrival, table: Table) -> bool:
    """Two divers on one lid can pass for one, so it is enough that the first was there until now.

    One that the camera cannot make out is there if its last turn was plainly a dive there.
    """
    for color in state.others_on(arrival.area, arrival.color):
        rest = table.latest(color, arrival.time_s)
        if rest and rest.area == arrival.area:
            return rest.last_s >= arrival.time_s - GONE_S or not rest.missing
        turn = next((turn for turn in reversed(state.turns) if turn.player == color), None)
        if turn and turn.area == arrival.area and turn.dived and not turn.gap:
            return rest is None or rest.missing
    return False


def _foul(history: History, kind: FoulKind, arrival: Arrival) -> Iterator[History]:
    """Left as it is, a step out of turn is where the diver stands. Anything else is its turn."""
    state, player, area = history.state, arrival.color, arrival.area
    called = history.accuse(kind, player, area)
    yield called
    if (
        kind is FoulKind.OUT_OF_TURN
        and state.within_reach(player, area)
        and not state.others_on(area, player)
    ):
        yield called.let_stand(MoveDiver(player, area))
    else:
        yield called.let_stand(Jump(player, area, overruled=True)).but(since_s=arrival.time_s, dive=None)


def _starts(history: History, arrival: Arrival) -> Iterator[History]:
    """A diver that is found away from the edge shows that the footage begins in the middle of a game."""
    state, player, area = history.state, arrival.color, arrival.area
    fouls = fouls_of(state, Place(player, area))
    if state.divers.get(player) is not None:
        if player == state.player and not state.unplaced:
            history = history.pay(Cost.SECOND_START)
        history = history.pay(Cost.SECOND_START)
    if not fouls:
        expected = history if player in state.divers else history.pay(Cost.AT_THE_EDGE)
        expected = expected.turn_seen() if arrival.watched and state.unplaced == [player] else expected
        yield expected.play(Place(player, area)).but(since_s=arrival.time_s)
    elif arrival.watched and player not in state.divers:
        called = history.pay(Cost.PLAIN_FOUL).accuse(fouls[0], player, area)
        yield called
        yield called.let_stand(Place(player, area, overruled=True))
    elif not arrival.watched and state.divers.get(player) is None and fouls == [FoulKind.START_OFF_EDGE]:
        under_way = history.pay(Cost.UNDER_WAY).but(unsure=frozenset(state.playing))
        yield under_way.play(Place(player, None))


def _with_all_found(history: History, arrival: Arrival, table: Table) -> History:
    """Once play can begin, divers that have no starting area are stood where they were found."""
    for color, area in history.state.divers.items() if not history.state.unplaced else ():
        if area is None and (rest := table.latest(color, arrival.time_s)):
            history = history.stand(color, rest.area)
    return history


def _corrected(history: History, arrival: Arrival) -> History:
    """The diver is simply there. If it had gone out of sight, the move that lost it gets the area."""
    player, area = arrival.color, arrival.area
    if (origin := history.state.divers.get(player)) is not None:
        from_its_place = arrival.came_from == origin
        return history.misplaced(
            player, area, Cost.LOST if arrival.watched and from_its_place else Cost.WRONG_PLACE
        )
    if arrival.watched and player == history.state.player and arrival.came_from != area:
        history = history.pay(Cost.UNSEEN_JUMP)
    own = (
        index for index, entry in enumerate(history.entries) if getattr(entry.move, "player", None) == player
    )
    index = max(own, default=None)
    if index is not None and isinstance(move := history.entries[index].move, Gap | Place):
        entry, *later = history.entries[index:]
        with suppress(RefusedError):
            return history.retold(index, (replace(entry, move=replace(move, area=area)), *later))
    return history.stand(player, area)
