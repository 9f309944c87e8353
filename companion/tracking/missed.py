"""Turns that the camera did not see: how they could have gone, and how likely each way is."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import takewhile

from companion.games.finding_nessie.fouls import fouls_of
from companion.games.finding_nessie.moves import Doubt, FoulKind, Gap, GiveTurn, Jump, Reseat
from companion.games.finding_nessie.state import Phase, State
from companion.games.protocol import RefusedError
from companion.tracking.costs import Cost
from companion.tracking.hands import HAND_AT_LID_S
from companion.tracking.histories import History
from companion.tracking.rests import GONE_S, DiverRest
from companion.tracking.table import UNWATCHED_S

DIVE_S = 2.5
"""The least time that a turn takes, and for which a dive keeps its area open or hidden."""


def may_play(state: State, player: str) -> bool:
    return FoulKind.OUT_OF_TURN not in fouls_of(state, Jump(player, state.setup.lake[0].id))


def make_way(history: History, player: str, until_s: float) -> Iterator[History]:
    """The ways in which it can have come to be this player's turn by then, with no foul."""

    def after_missed_turns(history: History) -> Iterator[History]:
        state = history.state
        if history.hopeless:
            return
        if may_play(state, player):
            fish = player != state.player and state.may_go_again(player)
            yield _again(history, Cost.FISH_IN_QUESTION, until_s) if fish else history
        if player != state.player:
            for later in _missed_turns(history, until_s):
                yield from after_missed_turns(later)

    if history.state.phase is Phase.CHOOSING:
        yield from after_missed_turns(history)
        if not may_play(history.state, player):
            yield from (each for each in _other_orders(history, player, until_s) if not each.hopeless)


def is_out_of_turn(history: History, player: str, time_s: float) -> bool:
    state = history.state
    knows_the_turn = history.sound and not (history.unsure or state.extra)
    knows_the_turn &= history.table.cuts.unbroken(history.since_s - DIVE_S, time_s)
    return knows_the_turn and not may_play(state, player) and _has_waited(history, time_s)


def _has_waited(history: History, time_s: float) -> bool:
    """Whether the diver that is due was then still on the very spot where it stood as its turn began."""
    table, due = history.table, history.state.player
    first, last = table.latest(due, history.idle_since_s + DIVE_S / 2), table.latest(due, time_s + DIVE_S)
    if first is None or last is None or last.area != history.state.divers.get(due):
        return False
    return last.last_s >= time_s and not last.place.is_apart_from(first.place, table.lake)


def _hidden_s(history: History, since_s: float, until_s: float) -> float:
    """The longest that an area within reach of the player who is due was not seen to lie closed."""
    state = history.state
    reach = (area for area in state.setup.areas if state.within_reach(state.player, area))
    return max(history.table.hands.busy_s(area, since_s, until_s) for area in reach)


def had_time_to_dive(history: History, until_s: float) -> bool:
    """Whether the player who is due may have dived unseen while their diver was away, and is going again."""
    state, since_s = history.state, history.idle_since_s
    track = history.table.tracks.get(state.player)
    if not state.turns or state.turns[-1].gap or state.player in history.asked:
        return False
    rests = takewhile(lambda it: it.last_s > since_s, reversed(track.rests if track else []))
    stood_s = sum(max(0.0, min(it.last_s, until_s) - max(it.since_s, since_s)) for it in rests)
    away_s = until_s - since_s - stood_s
    return away_s >= UNWATCHED_S and _hidden_s(history, since_s, until_s) >= HAND_AT_LID_S


def _again(history: History, cost: Cost, until_s: float) -> History:
    """The last player goes again. Whoever was due is asked too, unless their diver was seen to stand by."""
    due = history.state.player
    accounted_for = due in history.asked or _has_waited(history, until_s)
    return (history if accounted_for else history.doubt_last_turn(due)).pay(cost)


def _other_orders(history: History, player: str, until_s: float) -> Iterator[History]:
    """Nobody's turn was missed, but the referee had the wrong player due."""
    state = history.state
    if history.unsure:
        yield history.pay(Cost.ANY_PLAYER).play(GiveTurn(player))
    if not state.turns or state.due:
        return
    last = state.turns[-1]
    if last.player == player and last.dived and not last.extra:
        yield _again(history.ask_what_was_found(), Cost.MISSED_FISH, until_s)
    elif state.extra and player == state.after(state.player):
        yield history.pay(Cost.FORGONE_TURN).ask_what_was_found().play(GiveTurn(player))
    elif last.player in set(state.playing) - {player, state.player} and not last.gap and not history.unsure:
        seats = [color for color in state.playing if color != player]
        seats.insert(seats.index(last.player) + 1, player)
        first_round = all(turn.gap or turn.player != state.player for turn in state.turns)
        paid = history.pay(Cost.WRONG_SEATS if first_round else Cost.NEW_SEATS)
        yield paid.play(Reseat(tuple(seats))).play(GiveTurn(player))


def _missed_turns(history: History, until_s: float) -> Iterator[History]:
    """The ways in which the player who is due can have taken a turn by then. There is always one."""
    state, table, since_s, player = history.state, history.table, history.idle_since_s, history.state.player
    rest = table.latest(player, until_s, trusted=True)
    there = rest if rest and rest.last_s >= since_s and (rest.last_s >= until_s or not rest.missing) else None
    if player in history.unsure and state.turns:
        cost = Cost.UNSEEN_TURN if player in history.asked else Cost.TURN_IN_THE_DARK
        yield unseen_turn(history.pay(cost), player, there.area if there else None)
    hidden = _hidden_s(history, since_s, until_s - HAND_AT_LID_S) >= DIVE_S
    if there:
        touched = there.area != state.divers.get(player) or there.since_s > since_s + GONE_S / 2
        with suppress(RefusedError):
            yield from turns_to(history, there, until_s) if touched else ()
        cost = Cost.UNLIKELY_TURN if hidden or touched else Cost.LOST
        yield unseen_turn(history.pay(cost), player, there.area)
    else:
        held = until_s - since_s < GONE_S or (rest is not None and table.just_lifted(rest, until_s))
        cost = Cost.UNLIKELY_TURN if held and not hidden else Cost.UNSEEN_TURN
        yield unseen_turn(history.pay(cost), player, None, dived=hidden)


def turns_to(history: History, rest: DiverRest, until_s: float | None = None) -> Iterator[History]:
    """The turns that can have ended in this rest, with no lid seen to come off. Play went on at `until_s`."""
    state, player, area, since_s = history.state, rest.color, rest.area, history.idle_since_s
    origin, hands = state.divers.get(player), history.table.hands
    away_s = rest.since_s - max(rest.left_s, since_s)
    busy_s = hands.busy_s(area, since_s, rest.since_s)
    history = history.but(since_s=max(history.since_s, rest.since_s)) if not history.unsure else history
    for other in state.others_on(area, player):
        history = history.misplaced(other, None)
    if (origin is None or not state.within_reach(player, area)) and min(away_s, busy_s) < DIVE_S:
        jumped = history.pay(Cost.JUMP).play(Jump(player, area)).but(dive=None).turn_seen()
        yield jumped.doubt_last_turn(player) if state.others_on(area, player) else jumped
    elif away_s >= DIVE_S:
        likely = busy_s >= HAND_AT_LID_S / 2
        yield unseen_turn(history.pay(Cost.UNSEEN_TURN if likely else Cost.UNLIKELY_TURN), player, area)
    elif area != origin and until_s is not None:
        dived = hands.busy_s(area, since_s, until_s) >= HAND_AT_LID_S
        yield unseen_turn(history.pay(Cost.UNSEEN_TURN), player, area, dived)


def unseen_turn(history: History, player: str, area: int | None, dived: bool = True) -> History:
    """Its question also covers any extra turn that followed."""
    gap = history.play(Gap(player, area, dived)).but(dive=None)
    return gap.ask_about_the_time() if player in gap.unsure else gap.ask_what_was_found(Doubt.UNSEEN_TIME)


def with_last_turn(history: History) -> History:
    """At the end of the footage no later move can show that a dive was missed, so plain signs must do."""
    state = history.state
    if state.phase is not Phase.CHOOSING or not state.turns or state.player in history.asked | history.unsure:
        return history
    best = max(_missed_turns(history, history.table.now_s), key=lambda each: each.score)
    plain = history.score - best.score <= Cost.UNSEEN_TURN.log_odds and best.state.turns[-1].dived
    return best if plain else history
