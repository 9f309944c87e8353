"""A game at one moment. Whose turn it is and what is on each tile follow from the turns so far."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum

from companion.games.finding_nessie.moves import Clearing, Doubt, FoulKind
from companion.games.finding_nessie.setup import LUCKY_FISH, PARTS, Setup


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
    divers: Mapping[str, int | None]
    """Each placed diver's area. None while the camera has lost sight of it."""
    turns: tuple[Turn, ...] = ()
    fouls: tuple[Foul, ...] = ()
    questions: tuple[Question, ...] = ()
    """Those not yet answered."""
    next_question: int = 1
    winner: str | None = None

    @property
    def phase(self) -> Phase:
        if self.winner:
            return Phase.OVER
        if self.turns and self.turns[-1].dived and self.turns[-1].waters is None:
            return Phase.DIVING
        everyone_placed = len(self.divers) == len(self.setup.players)
        return Phase.CHOOSING if everyone_placed or self.turns else Phase.SETTING_UP

    @property
    def player(self) -> str:
        """Who is diving, is to choose an area, or has won. During set-up, who will start."""
        if self.winner:
            return self.winner
        if not self.turns:
            return self.setup.colors[self.setup.starter]
        last = self.turns[-1]
        return (
            last.player if self.phase is Phase.DIVING or last.earns_extra else self.setup.after(last.player)
        )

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
        return self.turns[-1].earns_extra if self.phase is Phase.CHOOSING else self.turns[-1].extra

    @property
    def unplaced(self) -> list[str]:
        return [color for color in self.setup.colors if color not in self.divers]

    def tile(self, player: str) -> frozenset[str]:
        """The parts on a player's camera tile."""
        finds = (label for turn in self.turns if turn.player == player for label in turn.found)
        return frozenset(finds).intersection(PARTS)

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
        return self.turns[-1].earns_extra or any(
            question.turn == len(self.turns)
            and (LUCKY_FISH in question.candidates or not question.candidates)
            for question in self.questions
        )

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
