"""Decides whose dive an opened lid is."""

from companion.games.finding_nessie.fouls import fouls_of
from companion.games.finding_nessie.moves import Clearing, Dive, EndDive, FoulKind
from companion.games.finding_nessie.state import Phase
from companion.tracking.search import SURELY_OPEN_S, Search
from companion.tracking.turns import Turns

REOPEN_S = 1.2
"""A lid that is off again this soon was only being fitted: the dive goes on."""

SECOND_LID_S = 1.5
"""A second lid must be off for this long, with the first left alone, to end the first one's dive."""

PARKED_S = 4.0
"""A diver put on a far lid this shortly before its own lid opens was only put out of the way."""

CLEAR_LEAD = 3.0
"""The weight by which a fair dive must beat every other story to be entered without a longer look."""


def judge_lid(turns: Turns, search: Search) -> None:
    """Leaves the search unjudged while it is too soon to tell."""
    if _continues_dive(turns, search) or _dive_goes_on(turns, search):
        return
    patient = search.open_for_s >= SURELY_OPEN_S
    if _is_tidying(turns, search):
        search.judged = patient
        if patient and turns.dispute and turns.dispute.kind is FoulKind.WATERS_NOT_CLEARED:
            turns.dispute = None
        return
    if turns.state.phase is Phase.DIVING:
        turns.end_dive()
    weights = {color: turns.reading(color).weigh_dive(color, search) for color in turns.state.setup.colors}
    player, rival, *_ = sorted(weights, key=lambda color: (-weights[color], color != turns.state.player))
    fair = not fouls_of(turns.state, Dive(player, search.area))
    if patient or (fair and weights[player] - weights[rival] >= CLEAR_LEAD):
        enter_dive(turns, _parked_player(turns, search) or player, search)


def enter_dive(turns: Turns, player: str, search: Search) -> None:
    """Begins the player's dive, or calls its foul."""
    search.judged = True
    move = Dive(player, search.area)
    if _only_parked(turns, player, search):
        turns.take_back()
    turns.make_way(player)
    if turns.state.phase is not Phase.CHOOSING:
        return
    _allow_for_lucky_fish(turns, move)
    turns.believe_divers(move)
    fouls = fouls_of(turns.state, move)
    if not fouls:
        turns.begin_dive(move, search)
    elif turns.reading(player).just_jumped_to(player, search.area):
        turns.accuse(FoulKind.DIVE_AFTER_JUMP, player, search.area, search)
    else:
        turns.accuse(fouls[0], player, search.area, search)


def _continues_dive(turns: Turns, search: Search) -> bool:
    last, steps = turns.dive, turns.game.steps
    if last is None or last.search.area != search.area or last.search.closed_s is None:
        return False
    if search.opened_s - last.search.closed_s > REOPEN_S or not isinstance(steps[-1].move, EndDive):
        return False
    if _stood_since(turns, last.search):
        return False
    turns.game.remove(len(steps) - 1, joined=True)
    turns.dispute = None
    turns.follow(search)
    return True


def _dive_goes_on(turns: Turns, search: Search) -> bool:
    """Another lid is off already, and that is where the players are busy."""
    first = turns.dive.search if turns.dive and turns.dive.under_way else None
    first = first or (turns.dispute.search if turns.dispute else None)
    if first is None or first.closed:
        return False
    return search.open_for_s < SECOND_LID_S or turns.table.now_s - first.last_busy_s < SECOND_LID_S


def _is_tidying(turns: Turns, search: Search) -> bool:
    """The player who has just dived lifts the lid again to finish clearing the waters."""
    state = turns.state
    if state.phase is not Phase.CHOOSING or turns.dive is None or turns.dive.search.area != search.area:
        return False
    last = state.turns[-1]
    if last.earns_extra or turns.reading(last.player).catch_up(last.player):
        return False
    return last.waters is Clearing.NOT_CLEAR or not _stood_since(turns, turns.dive.search, or_unseen=True)


def _stood_since(turns: Turns, search: Search, or_unseen: bool = False) -> bool:
    """Whether the diver was put back on the lid after this search."""
    stand = turns.table.stands.get(turns.state.turns[-1].player)
    if stand is None:
        return or_unseen
    return stand.area == search.area and stand.last_s > search.last_open_s


def _parked_player(turns: Turns, search: Search) -> str | None:
    """The last player to jump, if this lid shows that it was no jump."""
    state = turns.state
    if not state.turns or not _only_parked(turns, jumper := state.turns[-1].player, search):
        return None
    anybody_lifted = any(turns.reading(color).lifted(color, search) > 0 for color in state.setup.colors)
    return jumper if turns.table.present(state.player) and not anybody_lifted else None


def _only_parked(turns: Turns, player: str, search: Search) -> bool:
    origin, stand = turns.jump_origin(player), turns.table.stands.get(player)
    if origin is None or stand is None or not turns.state.setup.within_reach(origin, search.area):
        return False
    nobody_else_played = turns.reading(player).catch_up(player) is None
    return nobody_else_played and search.opened_s - turns.since_s <= PARKED_S


def _allow_for_lucky_fish(turns: Turns, move: Dive) -> None:
    """A player who goes again may have found a lucky fish in a token that the camera could not name."""
    state, last = turns.state, turns.dive
    if last is None or FoulKind.OUT_OF_TURN not in fouls_of(state, move):
        return
    if state.turns[-1].player == move.player and not state.turns[-1].extra and last.search.finds.doubts:
        last.ask_what_was_found()
