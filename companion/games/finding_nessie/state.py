"""A game at one moment. Whose turn it is and what is on each tile follow from the turns so far."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from basics.labels import LUCKY_FISH, PARTS
from companion.games.finding_nessie.moves import Clearing, Doubt, FoulKind
from companion.games.finding_nessie.setup import Setup


class Phase(StrEnum):
    SETTING_UP = "setting-up"
    CHOOSING = "choosing"
    DIVING = "diving"
    OVER = "over"


@dataclass(frozen=True)
class Turn:
    player: str
    area: int | None
    """None only in a gap."""
    dived: bool
    extra: bool = False
    found: tuple[str, ...] = ()
    waters: Clearing | None = None
    """None for a jump, and while the lid is off."""
    overruled: bool = False
    gap: bool = False

    @property
    def earns_extra(self) -> bool:
        return LUCKY_FISH in self.found and not self.extra


@dataclass(frozen=True)
class Foul:
    kind: FoulKind
    player: str
    turn: int
    """Counts from 1; 0 is the set-up."""
    overruled: bool = False

    def is_same(self, other: "Foul") -> bool:
        """Whether or not either has been overruled."""
        return (self.kind, self.player, self.turn) == (other.kind, other.player, other.turn)


@dataclass(frozen=True)
class Gift:
    """A part that the players put on a tile by hand, or as a head start."""

    player: str
    label: str


@dataclass(frozen=True)
class Question:
    number: int
    doubt: Doubt
    player: str
    turn: int
    candidates: tuple[str, ...] = ()
    """Likeliest first. Empty if it could have been anything."""


@dataclass(frozen=True)
class State:
    setup: Setup
    """With the players' names and colors as they are now. A player's index in it never changes."""
    divers: Mapping[str, int | None]
    """Each placed diver's area. None while the camera has lost sight of it."""
    turns: tuple[Turn, ...] = ()
    fouls: tuple[Foul, ...] = ()
    questions: tuple[Question, ...] = ()
    """Those not yet answered."""
    next_question: int = 1
    winner: str | None = None
    """None also where a game that was ended early has several `winners`, or none."""
    gifts: tuple[Gift, ...] = ()
    withdrawn: tuple[Foul, ...] = ()
    due: str | None = None
    """Whose turn the players said it is, until that turn begins."""
    seats: tuple[str, ...] = ()
    """The clockwise order, once it differs from the set-up's."""
    dropped_out: frozenset[str] = frozenset()
    ended_early: bool = False

    @cached_property
    def playing(self) -> tuple[str, ...]:
        """Those who have not dropped out, clockwise."""
        return tuple(color for color in self.seats or self.setup.colors if color not in self.dropped_out)

    def after(self, color: str) -> str:
        """The next player clockwise."""
        seats = self.seats or self.setup.colors
        place = seats.index(color) + 1
        return next(other for other in seats[place:] + seats[:place] if other not in self.dropped_out)

    @property
    def leaders(self) -> tuple[str, ...]:
        """Those with the most parts. Nobody leads with none."""
        most = max(1, *(len(self.tile(color)) for color in self.playing))
        return tuple(color for color in self.playing if len(self.tile(color)) == most)

    @property
    def winners(self) -> tuple[str, ...]:
        return (self.winner,) if self.winner else self.leaders if self.ended_early else ()

    @cached_property
    def phase(self) -> Phase:
        if self.winner or self.ended_early:
            return Phase.OVER
        if self.turns and self.turns[-1].dived and self.turns[-1].waters is None:
            return Phase.DIVING
        everyone_placed = len(self.divers) == len(self.playing)
        return Phase.CHOOSING if everyone_placed or self.turns else Phase.SETTING_UP

    @cached_property
    def player(self) -> str:
        """Who is diving, is to choose an area, or has won. During set-up, who will start."""
        if self.winner:
            return self.winner
        if self.due:
            return self.due
        if not self.turns:
            return self.setup.colors[self.setup.starter]
        last = self.turns[-1]
        stays = self.phase is Phase.DIVING or (last.earns_extra and last.player not in self.dropped_out)
        return last.player if stays else self.after(last.player)

    @property
    def turn_number(self) -> int:
        """Of the turn that is under way or about to begin."""
        if self.phase is Phase.SETTING_UP:
            return 0
        return len(self.turns) + (self.phase is Phase.CHOOSING)

    @property
    def extra(self) -> bool:
        """Whether that turn is the gift of a lucky fish."""
        if not self.turns:
            return False
        last = self.turns[-1]
        return last.earns_extra and last.player == self.player if self.phase is Phase.CHOOSING else last.extra

    @property
    def unplaced(self) -> list[str]:
        return [color for color in self.playing if color not in self.divers]

    def tile(self, player: str) -> frozenset[str]:
        """The parts on a player's camera tile."""
        finds = (label for turn in self.turns if turn.player == player for label in turn.found)
        gifts = (gift.label for gift in self.gifts if gift.player == player)
        return frozenset(finds).intersection(PARTS).union(gifts)

    def amended(self, number: int, **changes: Any) -> "State":
        """With changes to the turn of that number."""
        changed = replace(self.turns[number - 1], **changes)
        return replace(self, turns=(*self.turns[: number - 1], changed, *self.turns[number:]))

    def others_on(self, area: int, player: str) -> list[str]:
        return [color for color, place in self.divers.items() if place == area and color != player]

    def within_reach(self, player: str, area: int) -> bool:
        """A diver whose place is not known gets the benefit of the doubt."""
        start = self.divers.get(player)
        return start is None or self.setup.within_reach(start, area)

    def may_go_again(self, player: str) -> bool:
        """True after a lucky fish, and after a dive whose open question could turn out to be one."""
        if not self.turns or self.turns[-1].player != player or self.turns[-1].extra:
            return False
        if self.due not in (None, player):
            return False
        return self.turns[-1].earns_extra or any(
            question.turn == len(self.turns)
            and (LUCKY_FISH in question.candidates or not question.candidates)
            for question in self.questions
            if question.doubt is not Doubt.WATERS
        )

    def waters_in_dispute(self, turn: int) -> bool:
        """A token was left showing in that dive, or the players are being asked whether one was."""
        called = any((foul.turn, foul.kind) == (turn, FoulKind.WATERS_NOT_CLEARED) for foul in self.fouls)
        return called or any((each.turn, each.doubt) == (turn, Doubt.WATERS) for each in self.questions)

    def start_areas(self, player: str) -> list[int]:
        return [area.id for area in self.setup.lake if area.edge and not self.others_on(area.id, player)]

    @property
    def dive_areas(self) -> list[int]:
        """Where the player may dive now."""
        return [area for area in self._vacant() if self.within_reach(self.player, area)]

    @property
    def jump_areas(self) -> list[int]:
        """Where the player may jump now."""
        lost = self.divers.get(self.player) is None
        return [area for area in self._vacant() if lost or not self.within_reach(self.player, area)]

    def _vacant(self) -> list[int]:
        """A diver may always stay, even where an overruled foul has put two on one area."""
        if self.phase is not Phase.CHOOSING:
            return []
        player = self.player
        here = self.divers.get(player)
        return [area for area in self.setup.areas if area == here or not self.others_on(area, player)]
