"""What an opened lid can mean: whose dive it is, a foul, more of the last dive, or nothing."""

import math
from collections.abc import Callable, Iterator

from companion.games.finding_nessie.fouls import fouls_of
from companion.games.finding_nessie.moves import Clearing, Dive, FoulKind, MoveDiver, Place
from companion.games.finding_nessie.state import Phase
from companion.tracking.clues import Opening
from companion.tracking.costs import Cost
from companion.tracking.dives import end_dive, search
from companion.tracking.histories import History
from companion.tracking.missed import had_time_to_dive, make_way, may_play
from companion.tracking.open_lids import LONG_OPEN
from companion.tracking.table import PLAINLY_OPEN, Table

REFIT_S = 1.2
"""A lid that is off again this soon was only being fitted: the dive goes on."""

PLAINLY = 0.5
"""How sure the camera must be that a diver was lifted, or stood by, for a foul to rest on it."""


def read_opening(
    history: History, opening: Opening, table: Table, worthwhile: Callable[[float], bool]
) -> Iterator[History]:
    """Readings whose score would not be `worthwhile` may be left out."""
    state, lifted = history.state, dict(opening.lifted)
    most = max([0.0, *lifted.values()])
    ignored = history.note(
        "a lid only looked open", min(opening.strength, math.inf if state.divers else Cost.SET_UP.log_odds)
    )
    plain = bool(state.turns) and opening.strength > PLAINLY_OPEN and most >= PLAINLY
    yield ignored.pay(Cost.PLAIN_DIVE_IGNORED) if plain else ignored
    if state.phase is Phase.OVER:
        return
    if state.turns and state.turns[-1].area == opening.area and state.turns[-1].dived:
        if state.phase is Phase.DIVING:
            yield search(history, opening)
            return
        yield from _same_lid_again(history, opening, table)
    if not state.divers:
        history = history.pay(Cost.NO_DIVERS)
    history = begin_play(end_dive(history))
    for player in sorted(history.state.playing, key=history.state.player.__ne__):
        own = lifted.get(player, 0.0)
        doubt = Cost.STOOD_BY.log_odds * max(-own, 0.0) + Cost.OTHER_LIFTED.log_odds * (most - max(own, 0.0))
        if worthwhile(history.score - doubt):
            weighed = history.note("which diver was lifted", doubt)
            yield from _dives(weighed, player, opening, table, worthwhile)


def begin_play(history: History) -> History:
    """Divers that have not been sighted yet will turn up."""
    for color in history.state.unplaced:
        history = history.play(Place(color, None))
    return history


def _same_lid_again(history: History, opening: Opening, table: Table) -> Iterator[History]:
    """The dive goes on unless it was plainly over. After that, the lid is lifted to finish clearing."""
    turn, ended_s = history.state.turns[-1], history.since_s
    rest = table.latest(turn.player, opening.time_s)
    stood = rest is not None and rest.area == opening.area and rest.last_s > ended_s
    refit = opening.time_s - ended_s <= REFIT_S
    if turn.waters is Clearing.NOT_CLEAR and not refit:
        yield history.pay(Cost.SAME_SEARCH).but(since_s=opening.ended_s or ended_s, dive=None)
    elif history.dive and not stood:
        yield search(history if refit else history.pay(Cost.SAME_SEARCH), opening)


def _dives(
    history: History, player: str, opening: Opening, table: Table, worthwhile: Callable[[float], bool]
) -> Iterator[History]:
    state, lifted = history.state, dict(opening.lifted)
    last = state.turns[-1] if state.turns else None
    if last and (last.player, last.area) == (player, opening.area):
        if not last.dived and not last.gap and opening.strength >= PLAINLY_OPEN:
            yield history.pay(Cost.PLAIN_FOUL).accuse(FoulKind.DIVE_AFTER_JUMP, player, opening.area)
        if opening.time_s - history.since_s <= REFIT_S:
            history = history.pay(Cost.HASTY_SEARCH)
    for ready in make_way(history, player, table, opening.time_s, worthwhile):
        yield from _dives_in_turn(ready, player, opening, table)
    if may_play(state, player):
        return
    waiting = (
        lifted.get(state.player, 0.0) < 0 and (state.player, state.divers[state.player]) in opening.standing
    )
    if history.knows_the_turn and waiting and _alone_lifted(player, opening):
        yield from _foul(history.pay(Cost.OUT_OF_TURN), FoulKind.OUT_OF_TURN, player, opening)


def _dives_in_turn(history: History, player: str, opening: Opening, table: Table) -> Iterator[History]:
    """A foul of place is called only if the diver that makes it one was seen where the game has it."""
    state, standing = history.state, dict(opening.standing)
    fouls = fouls_of(state, Dive(player, opening.area))
    if not fouls:
        plain = history.but(surprises=max(history.surprises - 0.5, 0.0))
        dive = plain.play(Dive(player, opening.area)).but(dive=None)
        yield search(
            dive.ask_what_was_found() if had_time_to_dive(history, table, opening.time_s) else dive, opening
        )
        return
    if fouls[0] is FoulKind.OCCUPIED_AREA:
        hosts = state.others_on(opening.area, player)
        rest = table.latest(player, opening.ended_s or math.inf)
        elsewhere = rest is not None and rest.since_s > opening.time_s and rest.area != opening.area
        came = dict(opening.lifted).get(player, 0.0) >= PLAINLY and not elsewhere
        seen = came and any(standing.get(other) == opening.area for other in hosts)
    else:
        rest = table.latest(player, opening.time_s, trusted=True)
        jumped = (
            rest is not None
            and rest.area == opening.area
            and rest.left_s >= max(table.dark_until_s, table.first_s)
        )
        in_place = jumped or (rest is not None and rest.area == state.divers[player])
        seen = in_place and player in standing and _alone_lifted(player, opening)
    if seen and history.sound:
        yield from _foul(history.pay(Cost.PLAIN_FOUL), fouls[0], player, opening)
    corrected = _cleared_for(history.pay(Cost.LOST if seen else Cost.WRONG_PLACE), player, opening)
    yield _dive(corrected, player, opening)


def _alone_lifted(player: str, opening: Opening) -> bool:
    return [color for color, lifted in opening.lifted if lifted >= PLAINLY] == [player]


def _cleared_for(history: History, player: str, opening: Opening) -> History:
    """With the divers' places corrected so that the dive is fair. How they came there is asked."""
    standing = dict(opening.standing)
    for other in history.state.others_on(opening.area, player):
        place = standing.get(other) if standing.get(other) != opening.area else None
        history = history.doubt_last_turn(other).stand(other, place)
    if not history.state.within_reach(player, opening.area):
        history = history.doubt_last_turn(player).play(MoveDiver(player, None))
    return history


def _foul(history: History, kind: FoulKind, player: str, opening: Opening) -> Iterator[History]:
    """Put right, it awards nothing and makes no turn. Two divers on a lid can look like an open area."""
    if opening.strength < (LONG_OPEN if kind is FoulKind.OCCUPIED_AREA else PLAINLY_OPEN):
        return
    called = history.accuse(kind, player, opening.area).but(dive=None)
    yield called.but(since_s=opening.ended_s or opening.time_s)
    if kind is FoulKind.DIVE_AFTER_JUMP:  # Left as it is, this one is still a fair jump.
        called = called.pay(Cost.FOUL_STANDS)
    yield search(called.let_stand(Dive(player, opening.area, overruled=True)), opening)


def _dive(history: History, player: str, opening: Opening) -> History:
    return search(history.play(Dive(player, opening.area)).but(dive=None), opening)
