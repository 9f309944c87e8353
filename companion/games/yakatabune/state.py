"""Where a game stands. The app never sees a hand or a deck: it only counts their cards."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from companion.games.yakatabune.cards import (
    DECK_SIZE,
    HAND_SIZE,
    PROGRAMS_DEALT,
    PROGRAMS_KEPT,
    BoatFace,
    Firework,
    Program,
)
from companion.games.yakatabune.patterns import find_pattern
from companion.games.yakatabune.river import SEATS, River, Spot
from companion.games.yakatabune.setup import HouseRules, Setup


class Phase(StrEnum):
    MOORING = "mooring"
    PLACING = "placing"
    ANSWERING = "answering"
    """The opponent uses the firework's effect or draws a program."""
    PROGRAMS = "programs"
    SCORING = "scoring"
    """The turn is ending, but a boat's limit or awe has yet to be told."""
    OVER = "over"


class Ending(StrEnum):
    APPLAUSE = "applause"
    FIREWORKS = "fireworks"
    PROGRAMS = "programs"


@dataclass(frozen=True)
class Cards:
    """What is known of one player's cards."""

    deck: int = DECK_SIZE - HAND_SIZE
    hand: int = HAND_SIZE
    programs_held: int = PROGRAMS_KEPT
    fireworks_played: tuple[Firework, ...] = ()
    programs_played: tuple[Program, ...] = ()


@dataclass(frozen=True)
class State:
    setup: Setup
    phase: Phase
    river: River
    cards: tuple[Cards, ...]
    pile: int | None
    """Programs left to draw. With no edition it is None until the players say that it is 0."""
    seat: int = 0
    """Whose turn it is."""
    placed: Spot | None = None
    """Where this turn's firework was played."""
    shifts: int = 0
    """Bonus shifts left from the latest program."""
    ending: Ending | None = None

    @classmethod
    def at_start(cls, setup: Setup) -> Self:
        if not setup.edition:
            return cls(setup, Phase.PLACING, River.at_start(), (Cards(), Cards()), None)
        gone = PROGRAMS_KEPT if setup.house_rules.spare_programs_return else PROGRAMS_DEALT
        pile = len(setup.edition.programs) - len(SEATS) * gone
        return cls(setup, Phase.MOORING, River.at_start(), (Cards(), Cards()), pile)

    @property
    def rules(self) -> HouseRules:
        return self.setup.house_rules

    @property
    def actor(self) -> int:
        """Who is to act: the opponent while answering, else the player whose turn it is."""
        return 1 - self.seat if self.phase is Phase.ANSWERING else self.seat

    @property
    def turns(self) -> int:
        """How many have begun."""
        return sum(len(cards.fireworks_played) for cards in self.cards)

    @property
    def latest_firework(self) -> Firework:
        """Only once this turn's firework is played."""
        return self.cards[self.seat].fireworks_played[-1]

    def name(self, seat: int) -> str:
        return self.setup.players[seat].shown_name

    def face(self, column: int) -> BoatFace:
        return self.river.moorings[column].boat.face

    def with_cards(self, seat: int, cards: Cards) -> Self:
        return replace(self, cards=tuple(cards if other == seat else self.cards[other] for other in SEATS))

    def total(self, seat: int, column: int) -> int:
        return self.river.total(seat, column, self.rules.face_down_counts)

    def is_open(self, column: int) -> bool:
        """Whether a firework may be played there."""
        return self.rules.play_beside_applause or not self.river.moorings[column].applause

    def unplayed_fireworks(self) -> list[Firework]:
        """The edition's cards that may be in this player's hand, one of each kind."""
        deck = self.setup.edition.fireworks if self.setup.edition else ()
        return list(Counter(deck) - Counter(self.cards[self.seat].fireworks_played))

    def unplayed_programs(self) -> list[Program]:
        programs = self.setup.edition.programs if self.setup.edition else ()
        played = Counter(program for cards in self.cards for program in cards.programs_played)
        return list(Counter(programs) - played)

    def matches(self, program: Program) -> bool:
        return bool(find_pattern(program, self.river, self.seat, self.rules.mirrored_patterns))

    def matching_programs(self) -> list[Program]:
        return list(filter(self.matches, self.unplayed_programs()))

    @property
    def can_only_end_turn(self) -> bool:
        """With no edition, only the players can tell that no program matches."""
        if self.phase is not Phase.PROGRAMS or self.shifts:
            return False
        none_matches = self.setup.edition and not self.matching_programs()
        return bool(none_matches or not self.cards[self.seat].programs_held)

    def boats_won(self, seat: int) -> list[int]:
        """The awe of each."""
        tokens = (mooring.applause for mooring in self.river.moorings)
        return [token.awe for token in tokens if token and token.winner == seat]

    @property
    def tokens_placed(self) -> int:
        return sum(mooring.applause is not None for mooring in self.river.moorings)

    def awe(self, seat: int) -> int:
        return sum(self.boats_won(seat)) + sum(program.awe for program in self.cards[seat].programs_played)

    @property
    def winners(self) -> tuple[int, ...]:
        if self.phase is not Phase.OVER:
            return ()
        ranks = [
            (self.awe(seat), len(self.boats_won(seat)) * self.rules.applause_breaks_ties) for seat in SEATS
        ]
        return tuple(seat for seat in SEATS if ranks[seat] == max(ranks))
