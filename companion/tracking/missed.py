"""Turns that the camera did not see: how they could have gone, and how likely each way is."""

from collections.abc import Iterator
from contextlib import suppress

from companion.games.finding_nessie.fouls import fouls_of
from companion.games.finding_nessie.moves import FoulKind, Gap, GiveTurn, Jump
from companion.games.finding_nessie.state import Phase, State
from companion.games.protocol import RefusedError
from companion.tracking.clues import Blackout
from companion.tracking.dives import end_dive
from companion.tracking.evidence import JUST_LIFTED_S
from companion.tracking.histories import Cost, History
from companion.tracking.stays import GONE_S, Stay
from companion.tracking.table import BLACKOUT_S, Table

DIVE_S = 2.5
"""The least time for which a dive keeps its area open or hidden."""

HAND_AT_LID_S = 1.0
"""The least time for which it keeps a hand there, should the lid be taken for closed throughout."""

USUAL_TURN_S = 8.0
"""A blackout with this much time for each player may well have held a turn of each."""

# For a blackout, in log-odds: a player is given no turn although ...
_MOVED, _STEPPED, _HANDLED, _HAD_TIME = 5.0, 2.0, 3.0, 2.0
_UNTOUCHED = 1.5
"""... or is given one although their diver stands on its very spot."""


def may_play(state: State, player: str) -> bool:
    return FoulKind.OUT_OF_TURN not in fouls_of(state, Jump(player, state.setup.lake[0].id))


def make_way(history: History, player: str, table: Table, until_s: float) -> Iterator[History]:
    """The ways in which it can have come to be this player's turn by then, with no foul."""
    state = history.state
    if state.phase is not Phase.CHOOSING:
        return
    if may_play(state, player):
        on_spec = player != state.player and state.may_go_again(player)
        yield history.pay(Cost.FISH_IN_QUESTION) if on_spec else history
        if player == state.player:
            return
    if history.unsure:
        yield history.pay(Cost.ANY_PLAYER).play(GiveTurn(player))
    for later in missed_turns(history, state.player, table, until_s):
        yield from make_way(later.but(unsure=False), player, table, until_s)


def missed_turns(history: History, player: str, table: Table, until_s: float) -> Iterator[History]:
    """The ways in which the player can have taken a turn since the last one, if there are any."""
    state, since_s = history.state, max(history.since_s, table.first_s)
    stay, origin = table.latest(player, until_s, trusted=True), state.divers.get(player)
    stray = table.latest(player, until_s)
    there = stay is not None and (stay.last_s >= until_s or not stay.missing) and stay.last_s >= since_s
    with suppress(RefusedError):
        if stray and stray.stray and stray.last_s >= until_s:
            yield from turns_to(history, stray, table)
        if stay and there and (stay.area != origin or stay.since_s > since_s + GONE_S / 2):
            yield from turns_to(history, stay, table, until_s)
            return
        reach = [area for area in state.setup.areas if state.within_reach(player, area)]
        busy_s = max(table.busy_s(area, since_s, until_s - HAND_AT_LID_S) for area in reach)
        if there:
            if busy_s >= DIVE_S:
                yield unseen_dive(history.pay(Cost.UNLIKELY_TURN), player, origin)
            return
        held = (
            stay is not None
            and until_s - stay.last_s <= JUST_LIFTED_S
            and not table.lifted_after(stay, until_s)
        )
        if busy_s >= DIVE_S or (busy_s >= HAND_AT_LID_S and until_s - since_s >= 2 * DIVE_S and not held):
            yield unseen_dive(
                history.pay(Cost.HIDDEN_DIVE if busy_s >= DIVE_S else Cost.MISSED_LID), player, None
            )
        else:
            unlikely = held or until_s - since_s < GONE_S
            paid = history.pay(Cost.UNLIKELY_TURN if unlikely else Cost.UNSEEN_JUMP)
            yield paid.play(Gap(player, None, dived=False)).but(dive=None)


def turns_to(history: History, stay: Stay, table: Table, until_s: float | None = None) -> Iterator[History]:
    """The turns that can have ended in this stay, with no lid seen to come off. Play went on at `until_s`."""
    state, player, area = history.state, stay.color, stay.area
    since_s = max(history.since_s, table.first_s)
    origin = state.divers.get(player)
    away_s = stay.since_s - max(stay.left_s, since_s)
    busy_s = table.busy_s(area, since_s, stay.since_s)
    far = origin is None or not state.within_reach(player, area)
    history = history.but(since_s=max(history.since_s, stay.since_s)) if not history.unsure else history
    history = history.pay(Cost.NO_HAND) if stay.stray else history
    for other in state.others_on(area, player):
        history = history.pay(Cost.WRONG_PLACE).stand(other, None)
    if far and origin is not None and away_s >= DIVE_S + GONE_S and busy_s >= GONE_S:
        yield unseen_dive(history.pay(Cost.JUMP), player, area)
    elif busy_s >= DIVE_S and (origin is None or not far) and (away_s >= GONE_S or area != origin):
        yield unseen_dive(history.pay(Cost.HIDDEN_DIVE), player, area)
    elif far:
        yield history.pay(Cost.JUMP).play(Jump(player, area)).but(dive=None, unsure=False)
    elif away_s >= DIVE_S or (area != origin and busy_s >= HAND_AT_LID_S):
        likely = away_s >= DIVE_S and busy_s >= HAND_AT_LID_S / 2
        yield unseen_dive(history.pay(Cost.MISSED_LID if likely else Cost.UNLIKELY_TURN), player, area)
    elif area != origin and until_s is not None:
        if table.busy_s(area, since_s, until_s) >= HAND_AT_LID_S:
            yield unseen_dive(history.pay(Cost.NO_DIVE), player, area)
        else:
            yield history.pay(Cost.NO_DIVE).play(Jump(player, area, overruled=True)).but(dive=None)


def sign_of_a_dive(history: History, stay: Stay, table: Table) -> float:
    """From 0 to 1: the diver was off the lake for as long as one takes, and a hand was at work at its lid."""
    before = table.latest(stay.color, stay.left_s, trusted=True)
    since_s = max(history.since_s, stay.left_s, table.first_s)
    away_s, busy_s = stay.since_s - since_s, table.busy_s(stay.area, since_s, stay.since_s)
    if before is None or away_s < DIVE_S or busy_s < HAND_AT_LID_S:
        return 0.0
    only_covered = before.area == stay.area and not before.missing
    if only_covered and (away_s < 2 * DIVE_S or not stay.shifted_from(before, table.lake.token_radius)):
        return 0.0
    return 1.0 if away_s >= DIVE_S + GONE_S and busy_s >= GONE_S and not only_covered else 0.5


def unseen_dive(history: History, player: str, area: int | None) -> History:
    return history.play(Gap(player, area, dived=True)).ask_what_was_found().but(dive=None)


def read_blackout(history: History, blackout: Blackout) -> Iterator[History]:
    """Up to two rounds may be needed to give everybody a turn and come to whoever is next.

    More turns than that would change nothing, because each player is asked what they found in all.
    """
    if history.state.phase in (Phase.SETTING_UP, Phase.OVER):
        yield history
        return
    places, handled = dict(blackout.places), dict(blackout.handled)
    start, seconds = history.state, blackout.seconds
    moved = {color for color, area in places.items() if start.divers.get(color) not in (area, None)}
    moved -= {color for color, was_handled in handled.items() if not was_handled}
    untouched = {color for color in start.playing if handled.get(color) is False}
    history = history.but(unsure=len(untouched) < len(start.playing))
    lid_is_on = start.phase is Phase.DIVING and start.player in places
    order, played = [end_dive(history).state.player], set[str]()
    while len(order) < 2 * len(start.playing):
        order.append(start.after(order[-1]))

    def unexplained(color: str) -> float:
        if color in moved:
            return (
                _STEPPED
                if color == order[len(played)] and start.within_reach(color, places[color])
                else _MOVED
            )
        if handled.get(color):
            return _HANDLED
        had_time = seconds is not None and seconds >= USUAL_TURN_S * (order.index(color) + 1)
        return _HAD_TIME * (had_time and history.unsure)

    def weighed(history: History) -> History:
        idle = sum(unexplained(color) for color in start.playing if color not in played)
        return history.note(
            "divers that may have played out of sight", idle + _UNTOUCHED * len(untouched & played)
        )

    yield weighed(end_dive(history, unseen=True) if lid_is_on else history)
    later = end_dive(history, unseen=True)
    for count, color in enumerate(order[:-1], 1):
        if later.state.phase is not Phase.CHOOSING:
            return
        if seconds is not None and seconds < BLACKOUT_S * count * 0.8:
            return
        later = unseen_dive(later.pay(Cost.TURN_IN_THE_DARK), color, places.get(color))
        played.add(color)
        yield weighed(later)
