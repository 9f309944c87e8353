"""Grades what has happened on the table by what else was seen at the time."""

import math
from typing import NamedTuple

from companion.tracking.open_lids import OpenLid
from companion.tracking.rests import GONE_S, DiverRest
from companion.tracking.table import LEFT_OFF_S, Happening, Table

LONG_GONE = 0.3
"""What a diver that has been out of sight for longer still says about whose dive it is."""

STOOD_BY_S = 3.0
"""A child may open a lid before picking the diver up. One that stays for this long is standing by."""

CROWD = 3
"""With so many lids off at once and tokens showing, the box is being set up."""


class Clue(NamedTuple):
    """A happening as it looks now. It is weighed again whenever its clue changes."""

    happening: Happening
    strength: float
    """What it costs a history to call this a trick of the light. In whole log-odds, so it seldom changes."""
    lifted: dict[str, float]
    """For each diver ever sighted: 1 if it was plainly taken off for this lid, -1 if it plainly stood by."""
    details: object
    """Whatever else its readings depend on."""


def clue_of(it: Happening, table: Table) -> Clue:
    if isinstance(it, OpenLid):
        lifted = {rest.color: round(3 * _lifted(rest, it, table)) / 3 for rest in table.rests(it.since_s)}
        details = it.finds.tokens, it.over and (it.unseen, it.cut_short)
        plausible = _is_plausible(it, table) and not (it.idle and max(lifted.values(), default=0) < 0)
        return Clue(it, math.floor(it.strength) * plausible, lifted, details)
    if isinstance(it, DiverRest):
        return Clue(it, math.floor(it.strength), {}, (it.found, it.calm))
    return Clue(it, math.inf, {}, table.looked_round_s)


def _is_plausible(lid: OpenLid, table: Table) -> bool:
    at_once = [it for it in table.recent_lids if it.since_s <= lid.last_s and lid.since_s <= it.last_s]
    setting_up = sum(it.named for it in at_once) >= CROWD or (lid.looked_open and not table.tracks)
    later = (it for it in at_once if lid.proven and lid.since_s > it.since_s + LEFT_OFF_S)
    rivals = set(at_once).difference(it for it in later if not it.named or it.busy_s < lid.since_s)
    outshone = any(it.handled and (it.strength, it.showed) > (lid.strength, lid.showed) for it in rivals)
    return lid.handled and not setting_up and (lid.named or not (lid.looked_open or outshone))


def _lifted(rest: DiverRest, lid: OpenLid, table: Table) -> float:
    """From -1 for a diver that stood by on another lid, to 1 for one that was taken off for this search."""
    during = table.latest(rest.color, lid.last_s, trusted=True) or rest
    until_end = during.last_s >= lid.last_s - GONE_S / 2 or not during.missing
    aside = during.area != lid.area and (
        during.area == rest.area or lid.idle or (lid.over and not lid.showed)
    )
    if aside and during.last_s > lid.since_s and until_end:
        stood_s = min(during.last_s, lid.last_s) - lid.since_s
        return -during.reliability * min(1.0, 0.25 + stood_s / STOOD_BY_S)
    if rest.area != lid.area and not rest.missing:
        return 0.0
    sureness = rest.reliability * math.sqrt(rest.place.confidence)
    return sureness * (1.0 if table.just_lifted(rest, lid.since_s) else LONG_GONE)
