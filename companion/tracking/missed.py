"""Turns that the camera did not see: how they could have gone, and how likely each way is."""

from collections.abc import Iterator
from contextlib import suppress

from companion.games.finding_nessie.fouls import fouls_of
from companion.games.finding_nessie.moves import FoulKind, Gap, GiveTurn, Jump
from companion.games.finding_nessie.state import Phase, State
from companion.games.protocol import RefusedError
from companion.tracking.hands import HAND_AT_LID_S
from companion.tracking.histories import Cost, History
from companion.tracking.rests import GONE_S, DiverRest
from companion.tracking.table import Table

DIVE_S = 2.5
"""The least time for which a dive keeps its area open or hidden."""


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
    origin = state.divers.get(player)
    rest, latest = table.latest(player, until_s, trusted=True), table.latest(player, until_s)
    there = rest is not None and (rest.last_s >= until_s or not rest.missing) and rest.last_s >= since_s
    with suppress(RefusedError):
        if latest and latest.stray and latest.last_s >= until_s:
            yield from turns_to(history, latest, table)
        if rest and there and (rest.area != origin or rest.since_s > since_s + GONE_S / 2):
            yield from turns_to(history, rest, table, until_s)
            return
        reach = [area for area in state.setup.areas if state.within_reach(player, area)]
        busy_s = max(table.hands.busy_s(area, since_s, until_s - HAND_AT_LID_S) for area in reach)
        if not there:
            held = rest is not None and table.just_lifted(rest, until_s)
            yield _turn_out_of_sight(history, player, until_s - since_s, busy_s, held)
        elif busy_s >= DIVE_S:
            yield unseen_dive(history.pay(Cost.UNLIKELY_TURN), player, origin)


def _turn_out_of_sight(history: History, player: str, seconds: float, busy_s: float, held: bool) -> History:
    """For a diver that is nowhere to be seen. One that was lifted a moment ago is likely still `held`."""
    if busy_s >= DIVE_S:
        return unseen_dive(history.pay(Cost.HIDDEN_DIVE), player, None)
    if busy_s >= HAND_AT_LID_S and seconds >= 2 * DIVE_S and not held:
        return unseen_dive(history.pay(Cost.MISSED_LID), player, None)
    paid = history.pay(Cost.UNLIKELY_TURN if held or seconds < GONE_S else Cost.UNSEEN_JUMP)
    return paid.play(Gap(player, None, dived=False)).but(dive=None)


def turns_to(
    history: History, rest: DiverRest, table: Table, until_s: float | None = None
) -> Iterator[History]:
    """The turns that can have ended in this rest, with no lid seen to come off. Play went on at `until_s`."""
    state, player, area = history.state, rest.color, rest.area
    since_s = max(history.since_s, table.first_s)
    origin = state.divers.get(player)
    away_s = rest.since_s - max(rest.left_s, since_s)
    busy_s = table.hands.busy_s(area, since_s, rest.since_s)
    far = origin is None or not state.within_reach(player, area)
    history = history.but(since_s=max(history.since_s, rest.since_s)) if not history.unsure else history
    history = history.pay(Cost.NO_HAND) if rest.stray else history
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
        if table.hands.busy_s(area, since_s, until_s) >= HAND_AT_LID_S:
            yield unseen_dive(history.pay(Cost.NO_DIVE), player, area)
        else:
            yield history.pay(Cost.NO_DIVE).play(Jump(player, area, overruled=True)).but(dive=None)


def sign_of_a_dive(history: History, rest: DiverRest, table: Table) -> float:
    """From 0 to 1: the diver was off the lake for as long as one takes, and a hand was at work at its lid."""
    before = table.latest(rest.color, rest.left_s, trusted=True)
    since_s = max(history.since_s, rest.left_s, table.first_s)
    away_s, busy_s = rest.since_s - since_s, table.hands.busy_s(rest.area, since_s, rest.since_s)
    if before is None or away_s < DIVE_S or busy_s < HAND_AT_LID_S:
        return 0.0
    only_covered = before.area == rest.area and not before.missing
    if only_covered and (away_s < 2 * DIVE_S or not rest.shifted_from(before, table.lake.token_radius)):
        return 0.0
    return 1.0 if away_s >= DIVE_S + GONE_S and busy_s >= GONE_S and not only_covered else 0.5


def unseen_dive(history: History, player: str, area: int | None) -> History:
    return history.play(Gap(player, area, dived=True)).ask_what_was_found().but(dive=None)
