"""Proposes a label for every design, from the rulebook's counts and a photo of a finished camera tile.

They are for the owner to confirm. The squares may not show quite the tokens' art, and a plain
design may happen to come as often as a part, so each proposal says whether it is sure.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from basics.callbacks import Progress, quietly
from basics.labels import LOOKALIKE, LUCKY_FISH, NOTHING, PARTS
from calibration.designs import Group
from calibration.names import GAME_LABELS
from calibration.quality import TOKEN_COUNTS
from calibration.resemblance import SquareMatch, match_squares, palette, with_backs
from vision.arrays import Array, Picture
from vision.box import FACE_SIZE
from vision.geometry import cut_out, rotation
from vision.naming.differences import FACE_POSE, FACE_RADII

SAME_ART, SURE_LEAD = 0.6, 0.12
"""The agreement of edges from which a square shows a design, and its lead over designs that come twice."""
CHANCE = 0.4
"""Agreement that any two pictures reach."""
COUNT_WORTH, COLOR_WORTH = 0.45, 0.3
"""In agreement of edges: what coming as often as a part is worth, and having the square's colors."""
CLEAN_REACH = 0.97
"""Token radii out to which a face is free of the table."""

_PART_TOKENS, _LUCKY_TOKENS = TOKEN_COUNTS[PARTS[0]], TOKEN_COUNTS[LUCKY_FISH]

Matches = Mapping[tuple[Group, str], SquareMatch]


@dataclass(frozen=True, eq=False)
class Proposal:
    group: Group
    label: str
    sure: bool
    turn: float = 0.0
    """Radians, clockwise, that stand the face upright. 0 where no square shows which way is up."""

    @cached_property
    def picture(self) -> Picture:
        """The face, turned upright, on white."""
        to_face = FACE_POSE @ rotation(-self.turn) @ np.linalg.inv(FACE_POSE)
        face = cut_out(self.group.picture, to_face, (FACE_SIZE, FACE_SIZE))
        kept = np.clip((CLEAN_REACH - FACE_RADII) * FACE_SIZE / 2 + 0.5, 0, 1)[..., None]
        return np.asarray(face * kept + 255 * (1 - kept), np.uint8)


@dataclass(frozen=True, eq=False)
class _Print:
    """A design, with its back if that was grouped apart."""

    groups: tuple[Group, ...]
    tokens: float
    """How many tokens carry it, going by how often it was seen."""

    @cached_property
    def colors(self) -> Array:
        """Over all its copies, so that no one photo's light decides."""
        return np.asarray(np.mean([palette(face.picture) for it in self.groups for face in it.faces], axis=0))

    @property
    def both_sides(self) -> Group:
        front, *backs = self.groups
        return Group(front.faces + backs[0].faces) if backs else front

    def match(self, part: str, matches: Matches) -> SquareMatch:
        return max((matches[group, part] for group in self.groups), key=lambda match: match.agreement)


_Verdicts = dict[_Print, tuple[str, bool]]
"""A label, and whether it is sure."""


def propose_labels(
    groups: Sequence[Group], tile: Picture | None = None, progress: Progress = quietly
) -> list[Proposal]:
    """One proposal for each group, or for a group and its mirrored back, in the order of `GAME_LABELS`.

    `tile` is the finished picture, cut out and upright. Without it the parts are numbered in any order.
    """
    if not groups:
        return []
    prints, arts = _counted(with_backs(groups))
    matches = {} if tile is None else match_squares(groups, tile, progress)
    verdicts = _parts_by_tile(prints, arts, matches) if matches else _parts_by_count(prints, arts)
    parts_sure = all(sure for _, sure in verdicts.values())
    verdicts |= _lookalikes([it for it in prints if it not in verdicts], list(verdicts), arts)
    verdicts |= _lucky_fish([it for it in prints if it not in verdicts], prints, arts)
    for it in prints:
        could_score = it.tokens < _PART_TOKENS or (it.tokens == _PART_TOKENS and not parts_sure)
        verdicts.setdefault(it, (NOTHING, not could_score))
    proposals = [
        Proposal(it.both_sides, label, sure, _turn(it.groups[0], label, matches))
        for it, (label, sure) in verdicts.items()
    ]
    progress(1.0)
    return sorted(proposals, key=lambda proposal: GAME_LABELS.index(proposal.label))


def _counted(pairs: Sequence[tuple[Group, ...]]) -> tuple[list[_Print], int]:
    """The prints, and how many of them one token was seen to have: 2 if its back is another picture."""
    seen = [sum(len(group.faces) for group in pair) for pair in pairs]
    sides = 2 if sum(seen) > 1.5 * sum(TOKEN_COUNTS.values()) else 1

    def surprise(arts: int) -> int:
        """The rulebook has six prints that come once, and at least six that come twice."""
        once, twice = (seen.count(tokens * sides // arts) for tokens in (1, _PART_TOKENS))
        return sum(max(0, len(PARTS) * arts - found) for found in (once, twice))

    arts = min(range(1, sides + 1), key=surprise)
    return [_Print(pair, count * arts / sides) for pair, count in zip(pairs, seen, strict=True)], arts


def _parts_by_tile(prints: Sequence[_Print], arts: int, matches: Matches) -> _Verdicts:
    def merit(pair: tuple[_Print, str]) -> float:
        match, miscount = pair[0].match(pair[1], matches), abs(pair[0].tokens - _PART_TOKENS)
        return max(match.agreement, CHANCE) + COLOR_WORTH * match.colors - COUNT_WORTH * min(miscount, 1)

    chosen: dict[_Print, str] = {}
    for it, part in sorted(((it, part) for it in prints for part in PARTS), key=merit, reverse=True):
        if it not in chosen and list(chosen.values()).count(part) < arts:
            chosen[it] = part

    def is_sure(it: _Print, part: str) -> bool:
        rivals = (other for other in prints if other.tokens == _PART_TOKENS and chosen.get(other) != part)
        rival = max((other.match(part, matches).agreement for other in rivals), default=0.0)
        clear = it.match(part, matches).agreement >= max(SAME_ART, rival + SURE_LEAD)
        return clear and it.tokens == _PART_TOKENS

    return {it: (part, is_sure(it, part)) for it, part in chosen.items()}


def _parts_by_count(prints: Sequence[_Print], arts: int) -> _Verdicts:
    """Of the prints that come twice, parts are those in the colors of the look-alikes, which come once."""
    once = [it for it in prints if it.tokens == 1]
    ranked = sorted(prints, key=lambda it: (abs(it.tokens - _PART_TOKENS), -_likeness(it, once)))
    sure = arts == 1 and sum(it.tokens == _PART_TOKENS for it in prints) == len(PARTS)
    return {it: (part, sure) for it, part in zip(ranked, PARTS * arts, strict=False)}


def _lookalikes(prints: Sequence[_Print], parts: Sequence[_Print], arts: int) -> _Verdicts:
    rare = sorted((it for it in prints if it.tokens < _PART_TOKENS), key=lambda it: -_likeness(it, parts))
    wanted = TOKEN_COUNTS[LOOKALIKE] * arts
    return {it: (LOOKALIKE, len(rare) == wanted and it.tokens == 1) for it in rare[:wanted]}


def _lucky_fish(prints: Sequence[_Print], everything: Sequence[_Print], arts: int) -> _Verdicts:
    """Of the prints that come four times, the one with colors that no other has. The rest stay in doubt."""

    def rank(it: _Print) -> tuple[float, float]:
        others = np.sort([other.colors for other in everything if other is not it] or [it.colors], axis=0)
        usual = others[-arts:][0]  # Its own back may be among the others.
        return abs(it.tokens - _LUCKY_TOKENS), -float((it.colors - usual).clip(0).sum())

    ranked = sorted(prints, key=rank)
    fours = [it for it in prints if it.tokens == _LUCKY_TOKENS]
    return dict.fromkeys(fours, (NOTHING, False)) | dict.fromkeys(
        ranked[:arts], (LUCKY_FISH, len(fours) == arts)
    )


def _likeness(it: _Print, others: Sequence[_Print]) -> float:
    return sum(float(it.colors @ other.colors) for other in others)


def _turn(group: Group, label: str, matches: Matches) -> float:
    """A look-alike stands like the square that it resembles."""
    parts = PARTS if label == LOOKALIKE else [label]
    found = [matches[group, part] for part in parts if (group, part) in matches]
    best = max(found, key=lambda match: match.agreement, default=None)
    return best.turn if best and best.agreement >= SAME_ART else 0.0
