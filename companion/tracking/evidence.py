"""Turns what has happened on the table into clues, and grades each by what else was seen at the time."""

import math

from companion.games.finding_nessie.moves import Clearing
from companion.tracking.clues import Arrival, Blackout, Clue, Opening, in_steps
from companion.tracking.hands import HAND_BEFORE_S
from companion.tracking.search import Search
from companion.tracking.stays import GONE_S, Stay
from companion.tracking.table import (
    JUST_LIFTED_S,
    NO_DIVE_FOLLOWS_S,
    PLAINLY_OPEN,
    Darkness,
    Happening,
    Table,
)

LONG_GONE = 0.3
"""What a diver that has been out of sight for longer still says about whose dive it is."""

STOOD_BY_S = 3.0
"""A child may open a lid before picking the diver up. One that stays for this long is standing by."""

SECOND_THOUGHT_S = 1.6
"""A diver that is moved on again this soon may not have finished its move."""

LINGERS_S = 5.0
"""From stepping onto a lid to opening it, at most."""

LOOK_ROUND_S = 1.2
"""After a blackout, the time in which the divers are looked for."""

MIDDLE = 0.3
"""Share of the way to the next area's center within which a diver was put on a lid. One that has
been knocked over onto a neighbor lies farther out."""

NO_HAND = 0.2
"""What is left of a diver's strength if no hand was seen to bring it."""

GLIMPSED = 4.0
"""If an opening of less strength was a dive at all, most of it was missed."""


def clue_of(happening: Happening, table: Table) -> Clue:
    if isinstance(happening, Search):
        return _opening(happening, table)
    return _arrival(happening, table) if isinstance(happening, Stay) else _blackout(happening, table)


def _opening(search: Search, table: Table) -> Opening:
    lifted, standing = {}, {}
    for color in table.trails:
        if stay := table.latest(color, search.opened_s, trusted=True):
            lifted[color] = round(3 * _lifted(stay, search, table)) / 3
            if stay.last_s >= max(search.opened_s - JUST_LIFTED_S, _dark_until(table, search.opened_s)):
                standing[color] = stay.area
    strength = _strength(search, table)
    plain = search.over and strength >= PLAINLY_OPEN
    waters = search.clearing if plain else Clearing.NOT_SEEN
    return Opening(
        search.key,
        search.opened_s,
        search.area,
        in_steps(strength),
        tuple(lifted.items()),
        tuple(standing.items()),
        search.finds.tokens,
        search.over and (search.unseen or strength < GLIMPSED),
        waters,
        search.waters.left_at if waters is Clearing.NOT_CLEAR else None,
        search.last_open_s if search.over else None,
    )


def _dark_until(table: Table, time_s: float) -> float:
    return table.dark_until_s if table.dark_until_s <= time_s else -math.inf


def _strength(search: Search, table: Table) -> float:
    found = any(token.label for token in search.finds.tokens)
    elsewhere = any(_outshines(other, search) for other in table.recent_searches if other is not search)
    manned = any(
        (stay := table.latest(color, search.opened_s))
        and stay.area == search.area
        and stay.last_s >= search.last_open_s
        for color in table.trails
    )
    implausible = search.crowded or manned or ((elsewhere or search.looked_open) and not found)
    return search.strength if search.handled and not implausible else 0.0


def _outshines(other: Search, search: Search) -> bool:
    """Whether the players were plainly at work in another area when this one came to look open."""
    if not other.handled or not other.opened_s - HAND_BEFORE_S <= search.opened_s <= other.last_open_s:
        return False
    if other.opened_s > search.opened_s - HAND_BEFORE_S:
        return other.strength > search.strength
    return other.strength >= PLAINLY_OPEN and (not other.over or other.last_busy_s > search.opened_s)


def _lifted(stay: Stay, search: Search, table: Table) -> float:
    """From -1 for a diver that stood by on another lid, to 1 for one that was taken off for this search."""
    during = table.latest(stay.color, search.last_open_s, trusted=True) or stay
    if during.area != search.area and during.last_s > search.opened_s:
        until_end = during.last_s >= search.last_open_s - GONE_S / 2 or not during.missing
        if until_end and (during is stay or during.area == stay.area):
            stood_s = min(during.last_s, search.last_open_s) - search.opened_s
            return -during.reliability * min(1.0, 0.25 + stood_s / STOOD_BY_S)
    if stay.area != search.area and not stay.missing:
        return 0.0
    return stay.reliability * (1.0 if table.just_lifted(stay, search.opened_s) else LONG_GONE)


def _arrival(stay: Stay, table: Table) -> Arrival:
    centers = {area.id: area.center for area in table.lake.areas}
    own = centers.pop(stay.area)
    spacing = min((math.dist(own, other) for other in centers.values()), default=math.inf)
    found_there = stay.since_s - max(table.first_s, _dark_until(table, stay.since_s)) < LOOK_ROUND_S
    before, later = table.latest(stay.color, stay.left_s, trusted=True), table.latest(stay.color)
    moved_on = later is not stay and stay.rested_s < SECOND_THOUGHT_S
    watched = stay.handled and not found_there
    return Arrival(
        stay.key,
        stay.since_s,
        stay.color,
        stay.area,
        in_steps(stay.strength * (NO_HAND if stay.stray else 0.5 if moved_on else 1.0)),
        math.dist(own, stay.first_spot) <= MIDDLE * spacing,
        watched,
        watched and (stay.placed or stay.calm_s >= NO_DIVE_FOLLOWS_S),
        before.area if before else None,
        stay.rested_s >= LINGERS_S,
    )


def _blackout(darkness: Darkness, table: Table) -> Blackout:
    places, handled = {}, {}
    for color, trail in table.trails.items():
        after = next((stay for stay in trail.stays if stay.since_s >= darkness.until_s), None)
        if after and after.since_s - darkness.until_s < LOOK_ROUND_S:
            places[color] = after.area
            before = trail.latest(darkness.since_s)
            if before and before is not after and before.last_s >= darkness.since_s - GONE_S / 2:
                handled[color] = after.shifted_from(before, table.lake.token_radius)
    seconds = darkness.until_s - darkness.since_s if darkness.timed else None
    return Blackout(
        darkness.key,
        darkness.since_s,
        seconds,
        darkness.until_s,
        tuple(places.items()),
        tuple(handled.items()),
    )
