"""Turns that the camera did not see: how they could have gone, and how likely each way is."""

from collections.abc import Callable, Iterator
from contextlib import suppress

from companion.games.finding_nessie.fouls import fouls_of
from companion.games.finding_nessie.moves import FoulKind, Gap, GiveTurn, Jump, Reseat
from companion.games.finding_nessie.state import Phase, State
from companion.games.protocol import RefusedError
from companion.tracking.costs import Cost
from companion.tracking.hands import HAND_AT_LID_S
from companion.tracking.histories import History
from companion.tracking.rests import GONE_S, DiverRest
from companion.tracking.table import UNWATCHED_S, Table

DIVE_S = 2.5
"""The least time for which a dive keeps its area open or hidden."""


def may_play(state: State, player: str) -> bool:
    return FoulKind.OUT_OF_TURN not in fouls_of(state, Jump(player, state.setup.lake[0].id))


def make_way(
    history: History, player: str, table: Table, until_s: float, worthwhile: Callable[[float], bool]
) -> Iterator[History]:
    """The ways in which it can have come to be this player's turn by then, with no foul."""

    def after_missed_turns(history: History) -> Iterator[History]:
        state = history.state
        if player == state.player:
            yield history
            return
        if may_play(state, player):
            yield (
                _again(history, Cost.FISH_IN_QUESTION, table, until_s)
                if state.may_go_again(player)
                else history
            )
        for later in missed_turns(history, state.player, table, until_s):
            if worthwhile(later.score):
                yield from after_missed_turns(later)

    if history.state.phase is Phase.CHOOSING:
        yield from after_missed_turns(history)
        if not may_play(history.state, player):
            yield from (
                each for each in _other_orders(history, player, table, until_s) if worthwhile(each.score)
            )


def _is_there(rest: DiverRest | None, since_s: float, until_s: float) -> bool:
    """Whether the diver was sighted in that time, and had not been lifted by its end."""
    return rest is not None and rest.last_s >= since_s and (rest.last_s >= until_s or not rest.missing)


def _hidden_s(state: State, table: Table, since_s: float, until_s: float) -> float:
    """The longest that an area within reach of the player who is due was not seen to lie closed."""
    reach = (area for area in state.setup.areas if state.within_reach(state.player, area))
    return max(table.hands.busy_s(area, since_s, until_s) for area in reach)


def had_time_to_dive(history: History, table: Table, until_s: float) -> bool:
    """Whether the player who is due may have dived out of sight, so that this is their extra turn."""
    state, rest = history.state, table.latest(history.state.player, until_s)
    if not state.turns or state.turns[-1].gap or state.player in history.asked:
        return False
    since_s = max(history.since_s, rest.last_s if rest else table.first_s)
    return until_s - since_s >= UNWATCHED_S and _hidden_s(state, table, since_s, until_s) >= UNWATCHED_S


def _again(history: History, cost: Cost, table: Table, until_s: float) -> History:
    """The last player goes again. Whoever was due is asked too, unless their diver was seen to stand by."""
    due = history.state.player
    stood_by = _is_there(table.latest(due, until_s), history.since_s, until_s)
    return (history if stood_by or due in history.asked else history.doubt_last_turn(due)).pay(cost)


def _other_orders(history: History, player: str, table: Table, until_s: float) -> Iterator[History]:
    """Nobody's turn was missed, but the referee had the wrong player due."""
    state = history.state
    if history.unsure:
        yield history.pay(Cost.ANY_PLAYER).play(GiveTurn(player))
    if not state.turns or state.due:
        return
    last = state.turns[-1]
    if last.player == player and last.dived and not last.extra:
        yield _again(history.ask_what_was_found(), Cost.MISSED_FISH, table, until_s)
    elif state.extra and player == state.after(state.player):
        yield history.pay(Cost.FORGONE_TURN).ask_what_was_found().play(GiveTurn(player))
    elif last.player in set(state.playing) - {player, state.player} and not last.gap and not history.unsure:
        seats = [color for color in state.playing if color != player]
        seats.insert(seats.index(last.player) + 1, player)
        first_round = all(turn.gap or turn.player != state.player for turn in state.turns)
        paid = history.pay(Cost.WRONG_SEATS if first_round else Cost.NEW_SEATS)
        yield paid.play(Reseat(tuple(seats))).play(GiveTurn(player))


def missed_turns(history: History, player: str, table: Table, until_s: float) -> Iterator[History]:
    """The ways in which the player can have taken a turn since the last one. There is always one."""
    state, since_s = history.state, max(history.since_s, table.first_s)
    origin = state.divers.get(player)
    rest, latest = table.latest(player, until_s, trusted=True), table.latest(player, until_s)
    there = _is_there(rest, since_s, until_s)
    if player in history.unsure and state.turns:
        yield turn_in_the_dark(history, player, rest.area if rest and there else None)
    with suppress(RefusedError):
        if latest and latest.stray and latest.last_s >= until_s:
            yield from (each.ask_what_was_found() for each in turns_to(history, latest, table))
        if rest and there and (rest.area != origin or rest.since_s > since_s + GONE_S / 2):
            yield from turns_to(history, rest, table, until_s)
    busy_s = _hidden_s(state, table, since_s, until_s - HAND_AT_LID_S)
    if rest and there:
        paid = history.pay(Cost.UNLIKELY_TURN if busy_s >= DIVE_S else Cost.LOST)
        yield unseen_turn(paid, player, rest.area)
    elif busy_s >= DIVE_S:
        yield unseen_turn(history.pay(Cost.HIDDEN_DIVE), player, None)
    else:
        held = until_s - since_s < GONE_S or (rest is not None and table.just_lifted(rest, until_s))
        yield unseen_turn(history.pay(Cost.UNLIKELY_TURN if held else Cost.UNSEEN_JUMP), player, None, False)


def turns_to(
    history: History, rest: DiverRest, table: Table, until_s: float | None = None
) -> Iterator[History]:
    """The turns that can have ended in this rest, with no lid seen to come off. Play went on at `until_s`."""
    state, player, area = history.state, rest.color, rest.area
    since_s = max(history.since_s, table.first_s)
    origin = state.divers.get(player)
    away_s = rest.since_s - max(rest.left_s, since_s)
    busy_s = table.hands.busy_s(area, since_s, rest.since_s)
    history = history.but(since_s=max(history.since_s, rest.since_s)) if not history.unsure else history
    for other in state.others_on(area, player):
        history = history.misplaced(other, None)
    if away_s >= DIVE_S and busy_s >= DIVE_S:
        yield unseen_turn(history.pay(Cost.HIDDEN_DIVE), player, area)
    elif origin is None or not state.within_reach(player, area):
        yield history.pay(Cost.JUMP).play(Jump(player, area)).but(dive=None).turn_seen()
    elif away_s >= DIVE_S:
        likely = busy_s >= HAND_AT_LID_S / 2
        yield unseen_turn(history.pay(Cost.MISSED_LID if likely else Cost.UNLIKELY_TURN), player, area)
    elif area != origin and until_s is not None:
        dived = table.hands.busy_s(area, since_s, until_s) >= HAND_AT_LID_S
        yield unseen_turn(history.pay(Cost.MISSED_LID), player, area, dived)


def shows_a_dive(history: History, rest: DiverRest, table: Table) -> bool:
    """The diver was off the lake for as long as one takes, and a hand was at work at its lid."""
    before = table.latest(rest.color, rest.left_s, trusted=True)
    since_s = max(history.since_s, rest.left_s, table.first_s)
    lifted = before is not None and (
        before.area != rest.area or rest.shifted_from(before, table.lake.token_radius)
    )
    busy_s = table.hands.busy_s(rest.area, since_s, rest.since_s)
    return lifted and rest.since_s - since_s >= DIVE_S + GONE_S and busy_s >= HAND_AT_LID_S


def unseen_turn(history: History, player: str, area: int | None, dived: bool = True) -> History:
    return history.play(Gap(player, area, dived)).ask_what_was_found().but(dive=None)


def turn_in_the_dark(history: History, player: str, area: int | None) -> History:
    gap = history.pay(Cost.TURN_IN_THE_DARK).play(Gap(player, area, dived=True))
    return gap.ask_about_the_time().but(dive=None)


def with_last_turn(history: History, table: Table) -> History:
    """At the end of the footage no later move can show that a dive was missed, so plain signs must do."""
    state = history.state
    if state.phase is not Phase.CHOOSING or not state.turns or state.player in history.asked:
        return history
    best = max(missed_turns(history, state.player, table, table.now_s), key=lambda each: each.score)
    plain = history.score - best.score <= Cost.MISSED_LID.log_odds and best.state.turns[-1].dived
    return best if plain and state.player not in history.unsure else history
