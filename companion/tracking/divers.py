"""Decides what it means when a diver stands on a new lid."""

from companion.games.finding_nessie.fouls import fouls_of
from companion.games.finding_nessie.moves import FoulKind, Gap, Jump
from companion.games.finding_nessie.state import Phase
from companion.tracking.disputes import FOUL_S
from companion.tracking.lids import enter_dive
from companion.tracking.readings import TURN_BY_HELD_DIVER, Reading
from companion.tracking.table import Stand
from companion.tracking.turns import Turns

SECOND_THOUGHT_S = 1.6
"""A diver that is picked up again this soon after a jump had not finished jumping."""

BACK_ON_LID_S = 4.0
"""From closing a lid to standing the diver on it."""

UNSEEN_STEP_S = 5.0
"""A diver that stepped while the lake was out of sight has had its dive if none follows by then."""


def judge_divers(turns: Turns) -> None:
    """Goes round clockwise from the player who is due, so that missed turns come in their order."""
    color = turns.state.player
    for _ in turns.state.setup.players:
        stand = Reading(turns.state, turns.table, turns.since_s).moved(color)
        if stand and turns.table.present(color) and turns.state.phase in (Phase.CHOOSING, Phase.DIVING):
            _judge(turns, color, stand)
        color = turns.state.setup.after(color)


def _judge(turns: Turns, player: str, stand: Stand) -> None:
    state, dispute = turns.state, turns.dispute
    if state.phase is Phase.DIVING and player == state.player:
        return
    if dispute and (dispute.player, dispute.area) == (player, stand.area):
        if dispute.kind is FoulKind.DIVE_AFTER_JUMP:
            turns.play_whole_turn(Jump(player, stand.area))
    elif state.divers.get(player) is None and _has_turned_up(turns, player, stand):
        turns.locate(player, stand.area)
    elif _was_the_diver(turns, player, stand) and turns.dive:
        search = turns.dive.search
        turns.take_back()
        turns.dispute = None
        enter_dive(turns, player, search)
    elif _has_second_thoughts(turns, player, stand):
        turns.take_back()
    else:
        _judge_move(turns, player, stand)


def _judge_move(turns: Turns, player: str, stand: Stand) -> None:
    """A step to a neighbor is no move yet: its lid will show that."""
    reading = turns.reading(player)
    state = reading.state
    near = state.divers.get(player) is not None and state.within_reach(player, stand.area)
    taken = any(
        not _seen_elsewhere(turns, other, stand.area) for other in state.others_on(stand.area, player)
    )
    catch_up = reading.catch_up(player)
    if catch_up is None or taken:
        if stand.rested_s >= FOUL_S and (stand.in_middle or not near or catch_up):
            _accuse(turns, player, stand)
        return
    turn = reading.turn_to(player, stand)
    if catch_up.weight <= TURN_BY_HELD_DIVER and stand.rested_s < FOUL_S:
        return
    if near and not (isinstance(turn, Gap) and stand.rested_s >= UNSEEN_STEP_S):
        return
    if state.divers.get(player) is None and stand.rested_s < UNSEEN_STEP_S:
        return
    turns.make_way(player)
    if turns.state.phase is Phase.CHOOSING:
        if isinstance(turn, Jump):
            turns.believe_divers(turn := Jump(player, stand.area))
        turns.play_whole_turn(turn)


def _accuse(turns: Turns, player: str, stand: Stand) -> None:
    turns.make_way(player)
    fouls = fouls_of(turns.state, Jump(player, stand.area)) if turns.state.phase is Phase.CHOOSING else []
    if fouls:
        turns.accuse(fouls[0], player, stand.area)


def _seen_elsewhere(turns: Turns, color: str, area: int) -> bool:
    stand = turns.table.present(color)
    return stand is not None and stand.area != area


def _has_turned_up(turns: Turns, player: str, stand: Stand) -> bool:
    """If it comes into sight during its owner's turn, it may as well have just been moved."""
    before_its_turn = player != turns.state.player or stand.since_s <= turns.since_s
    return before_its_turn and not turns.state.others_on(stand.area, player)


def _was_the_diver(turns: Turns, player: str, stand: Stand) -> bool:
    """The diver that is put on a lid after a dive shows whose dive it really was."""
    search = turns.dive.search if turns.dive else None
    if search is None or search.area != stand.area or search.closed_s is None:
        return False
    credited = turns.table.stands.get(turns.state.turns[-1].player)
    if credited and credited.area == stand.area and credited.last_s > search.closed_s:
        return False
    soon = stand.since_s - search.closed_s <= BACK_ON_LID_S
    was_off_the_lake = stand.left_s < search.last_open_s
    return soon and was_off_the_lake and turns.state.within_reach(player, stand.area)


def _has_second_thoughts(turns: Turns, player: str, stand: Stand) -> bool:
    origin = turns.jump_origin(player)
    if origin is None or turns.reading(player).catch_up(player) is not None:
        return False
    return stand.area == origin or stand.left_s - turns.since_s <= SECOND_THOUGHT_S
