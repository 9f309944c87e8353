"""Compares what the commands print with a set's labels. docs/programmers/accuracy.md defines each figure.

Every figure is a count, so the figures of several pictures, games or boxes simply add up.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from companion.games.finding_nessie.moves import Doubt
from companion.games.finding_nessie.setup import LUCKY_FISH, PARTS

Json = Mapping[str, Any]
Counts = Counter[str]
AreaMap = Mapping[int, int]
"""The labels' number for each learned area."""

AWARDS = frozenset({*PARTS, LUCKY_FISH})
WHOLE, CUT_OFF, CUT_OFF_IN_A_PILE, SLIVER = 0.98, 0.85, 0.75, 0.15
"""Shares of a token that show. Between whole and cut off, and under a sliver, either answer is right."""
SAME_TOKEN = 0.6
"""Radii between a token and its sighting."""
SAME_AREA = 0.25
"""Of the distance between the two closest areas."""


def match_areas(labelled: Sequence[Json], learned: Sequence[Json]) -> dict[int, int]:
    centers = [area["center"] for area in labelled]
    spacing = min(math.dist(a, b) for n, a in enumerate(centers) for b in centers[:n])
    return {
        area["id"]: true["area"]
        for true in labelled
        for area in learned
        if math.dist(area["center"], true["center"]) < SAME_AREA * spacing
    }


def score_lake(labelled: Sequence[Json], learned: Sequence[Json]) -> Counts:
    numbers = match_areas(labelled, learned)
    found = {numbers[area["id"]]: area for area in learned if area["id"] in numbers}

    def is_right(true: Json) -> bool:
        if (area := found.get(true["area"])) is None:
            return False
        near = {numbers.get(other) for other in area["neighbors"]}
        allowed = found.keys() - {true["area"], *true["apart"]}
        return set(true["neighbors"]) <= near <= allowed and true["edge"] in (None, area["edge"])

    return Counter(areas_wrong=len(learned) - len(found) + sum(not is_right(true) for true in labelled))


def _sighting(token: Json, sightings: Sequence[Json]) -> Json | None:
    nearest = min(sightings, key=lambda seen: math.dist(seen["center"], token["center"]), default=None)
    close = nearest and math.dist(nearest["center"], token["center"]) < SAME_TOKEN * token["radius"]
    return nearest if close else None


def score_still(labels: Json, seen: Json, numbers: AreaMap, piled: bool = False) -> Counts:
    counts, faults = Counter(pictures=1), 0
    unexplained = [token for token in seen["tokens"] if token["fully_visible"]]
    for token in sorted(labels["tokens"], key=lambda token: -token["visible"]):
        may_count = token["visible"] > (CUT_OFF_IN_A_PILE if piled else CUT_OFF)
        sighting = _sighting(token, unexplained) if may_count else None
        named = sighting is not None and sighting["label"] == token["label"]
        if sighting and (named or sighting["label"] not in AWARDS):
            unexplained.remove(sighting)
            faults += numbers.get(sighting["area"]) != token["area"]
        if token["visible"] >= WHOLE and not token["washed_out"] and token["label"] != "stranger":
            counts.update(tokens=1, tokens_named=int(named))
            faults += token["label"] in AWARDS and not named
    counts["false_awards"] = sum(token["label"] in AWARDS for token in unexplained)
    opened, clear = ({numbers.get(area) for area in seen[key]} for key in ("open_areas", "clear_areas"))
    faults += (
        len(unexplained) + len(opened - {*labels["open_areas"]}) + (seen["lake_found"] != labels["lake"])
    )
    for area in [] if labels["hand"] else labels["open_areas"]:
        faults += area not in opened
        most = max((token["visible"] for token in labels["tokens"] if token["area"] == area), default=0)
        if not 0 < most < SLIVER:
            counts.update(waters=1, waters_right=int(area in opened and (area in clear) == (most == 0)))
    counts["pictures_right"] = int(not faults)
    return counts


def score_spread(labels: Json, seen: Json) -> Counts:
    pairs = ((token, _sighting(token, seen["tokens"])) for token in labels["tokens"])
    members = {(sighting["design"], token["label"]) for token, sighting in pairs if sighting}
    return Counter(mixed_groups=len(members) - len({group for group, _ in members}))


class Turn(NamedTuple):
    player: str
    area: int | None
    dived: bool
    extra: bool
    awards: frozenset[str]


def _turn(turn: Json, area: int | None) -> Turn:
    return Turn(turn["player"], area, turn["dived"], turn["extra"], AWARDS & {*turn["found"]})


def align(true: Sequence[Turn], tracked: Sequence[Turn]) -> list[tuple[int | None, int | None]]:
    """Wagner and Fischer's alignment: pairs of indices in order, with None where one side lacks a turn."""
    cost = [[i + j for j in range(len(tracked) + 1)] for i in range(len(true) + 1)]
    for i, a in enumerate(true):
        for j, b in enumerate(tracked):
            cost[i + 1][j + 1] = min(cost[i][j] + (a != b), cost[i][j + 1] + 1, cost[i + 1][j] + 1)
    pairs: list[tuple[int | None, int | None]] = []
    i, j = len(true), len(tracked)
    while i or j:
        both = i and j and cost[i][j] == cost[i - 1][j - 1] + (true[i - 1] != tracked[j - 1])
        back_i, back_j = (1, 1) if both else (1, 0) if i and cost[i][j] == cost[i - 1][j] + 1 else (0, 1)
        i, j = i - back_i, j - back_j
        pairs.append((i if back_i else None, j if back_j else None))
    return pairs[::-1]


def score_game(labels: Json, seen: Json, numbers: AreaMap) -> Counts:
    true = [_turn(turn, turn["area"]) for turn in labels["turns"]]
    tracked = [_turn(turn, numbers.get(turn["area"])) for turn in seen["turns"]]
    counts = Counter(games=1, turns=len(true), questions=len(seen["questions"]), fouls=len(labels["fouls"]))

    about_finds = [question for question in seen["questions"] if question["doubt"] != Doubt.WATERS]

    def asked(player: str, first: int, last: int) -> bool:
        return any(q["player"] in (player, None) and first <= q["turn"] <= last for q in about_finds)

    counts.update(turns_wrong=0, turns_wrong_unasked=0)
    pairs = align(true, tracked)
    for i, j in pairs:
        if j is None and i is not None:
            counts.update(turns_wrong=1, turns_wrong_unasked=int(not asked(true[i].player, i - 1, i + 2)))
        elif j is not None and (i is None or true[i] != tracked[j]):
            unearned = tracked[j].awards - (frozenset() if i is None else true[i].awards)
            silent = bool(unearned) or not asked(tracked[j].player, j, j + 1)
            counts.update(turns_wrong=1, turns_wrong_unasked=int(silent))
    renumbered = {j + 1: i + 1 for i, j in pairs if i is not None and j is not None}
    made = Counter((foul["kind"], foul["player"], foul["turn"]) for foul in labels["fouls"])
    called = Counter((f["kind"], f["player"], renumbered.get(f["turn"], f["turn"])) for f in seen["fouls"])
    doubted = Counter(
        ("waters-not-cleared", q["player"], renumbered.get(q["turn"]))
        for q in seen["questions"]
        if q not in about_finds
    )
    counts.update(
        fouls_missed=(made - called).total(),
        fouls_missed_unasked=(made - called - doubted).total(),
        fouls_invented=(called - made).total(),
        shared_areas_missed=sum(n for (kind, *_), n in (made - called).items() if kind == "occupied-area"),
    )
    earned = {(turn.player, part) for turn in true for part in turn.awards - {LUCKY_FISH}}
    awarded = {(player, part) for player, tile in seen["tiles"].items() for part in tile}
    counts["winners_right"] = int(earned == awarded and seen["winner"] == labels["winner"])
    return counts
