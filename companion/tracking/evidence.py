"""Turns what has happened on the table into clues, and grades each by what else was seen at the time."""

import math

from companion.games.finding_nessie.moves import Clearing
from companion.tracking.clues import Arrival, Blackout, Clue, Opening, in_steps
from companion.tracking.open_lids import OpenLid
from companion.tracking.rests import GONE_S, DiverRest, in_middle
from companion.tracking.table import (
    JUST_LIFTED_S,
    LEFT_OFF_S,
    PLAINLY_OPEN,
    Happening,
    Interruption,
    Table,
)

LONG_GONE = 0.3
"""What a diver that has been out of sight for longer still says about whose dive it is."""

STOOD_BY_S = 3.0
"""A child may open a lid before picking the diver up. One that stays for this long is standing by."""

LINGERS_S = 5.0
"""From stepping onto a lid to opening it, at most."""

NO_HAND = 0.2
"""What is left of a diver's strength if no hand was seen to bring it."""


def clue_of(happening: Happening, table: Table) -> Clue:
    if isinstance(happening, OpenLid):
        return _opening(happening, table)
    return _arrival(happening, table) if isinstance(happening, DiverRest) else _blackout(happening, table)


def _opening(lid: OpenLid, table: Table) -> Opening:
    lifted, standing = {}, {}
    for color in table.tracks:
        if rest := table.latest(color, lid.opened_s, trusted=True):
            lifted[color] = round(3 * _lifted(rest, lid, table)) / 3
            if rest.last_s >= max(lid.opened_s - JUST_LIFTED_S, _dark_until(table, lid.opened_s)):
                standing[color] = rest.area
    strength = _strength(lid, table)
    plain = lid.over and strength >= PLAINLY_OPEN
    waters = lid.clearing if plain else Clearing.NOT_SEEN
    return Opening(
        lid.key,
        lid.opened_s,
        lid.area,
        in_steps(strength),
        tuple(lifted.items()),
        tuple(standing.items()),
        lid.finds.tokens,
        lid.over and lid.unseen,
        lid.over and lid.cut_short,
        waters,
        lid.waters.left_at if waters is Clearing.NOT_CLEAR else None,
        lid.last_open_s if lid.over else None,
    )


def _dark_until(table: Table, time_s: float) -> float:
    return table.dark_until_s if table.dark_until_s <= time_s else -math.inf


def _strength(lid: OpenLid, table: Table) -> float:
    found = any(token.label for token in lid.finds.tokens)
    elsewhere = any(_outshines(other, lid) for other in table.recent_lids if other is not lid)
    manned = any(
        (rest := table.latest(color, lid.opened_s))
        and rest.area == lid.area
        and rest.last_s >= lid.last_open_s
        for color in table.tracks
    )
    implausible = lid.crowded or ((manned or elsewhere or lid.looked_open) and not found)
    return lid.strength if lid.handled and not implausible else 0.0


def _outshines(other: OpenLid, lid: OpenLid) -> bool:
    """Whether the players were plainly at work in another area while this one looked open."""
    overlap = other.opened_s <= lid.last_open_s and lid.opened_s <= other.last_open_s
    goes_on = lid.expected and lid.proven and lid.opened_s > other.opened_s + LEFT_OFF_S
    return overlap and other.handled and other.strength > lid.strength and not goes_on


def _lifted(rest: DiverRest, lid: OpenLid, table: Table) -> float:
    """From -1 for a diver that stood by on another lid, to 1 for one that was taken off for this search."""
    during = table.latest(rest.color, lid.last_open_s, trusted=True) or rest
    if during.area != lid.area and during.last_s > lid.opened_s:
        until_end = during.last_s >= lid.last_open_s - GONE_S / 2 or not during.missing
        if until_end and (during is rest or during.area == rest.area):
            stood_s = min(during.last_s, lid.last_open_s) - lid.opened_s
            return -during.reliability * min(1.0, 0.25 + stood_s / STOOD_BY_S)
    if rest.area != lid.area and not rest.missing:
        return 0.0
    sureness = rest.reliability * math.sqrt(rest.confidence)
    return sureness * (1.0 if table.just_lifted(rest, lid.opened_s) else LONG_GONE)


def _arrival(rest: DiverRest, table: Table) -> Arrival:
    before = table.latest(rest.color, rest.left_s, trusted=True)
    return Arrival(
        rest.key,
        rest.since_s,
        rest.color,
        rest.area,
        in_steps(rest.strength * (NO_HAND if rest.stray else 1.0)),
        in_middle(table.lake, rest.area, rest.first_spot),
        rest.handled and not rest.found,
        (rest.placed or rest.calm) and not rest.found,
        before.area if before else None,
        rest.rested_s >= LINGERS_S,
    )


def _blackout(interruption: Interruption, table: Table) -> Blackout:
    before = interruption.before
    after = {color: rest for color, rest in interruption.after.items() if not rest.intrudes}
    return Blackout(
        interruption.key,
        interruption.since_s,
        interruption.until_s - interruption.since_s if interruption.timed else None,
        interruption.until_s,
        tuple(
            (color, rest.area)
            for color, rest in after.items()
            if in_middle(table.lake, rest.area, rest.first_spot)
        ),
        tuple(
            (color, rest.shifted_from(before[color], table.lake.token_radius))
            for color, rest in after.items()
            if color in before
        ),
    )
