"""Learning a household's cards from a game that is played with no edition."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace
from itertools import count
from string import ascii_uppercase
from typing import TypeAlias

from companion.games.yakatabune.cards import (
    DECK_SIZE,
    MOST_CARDS,
    Boat,
    BoatFace,
    Edition,
    Firework,
    PartialEdition,
    Program,
)
from companion.games.yakatabune.state import State

Sides: TypeAlias = tuple[BoatFace | None, BoatFace | None]
"""The upper and the lower side of a boat, each None unless all of it is known."""


def free_name(cards: Sequence[Boat | Program]) -> str:
    """A, B and so on, for a card that nobody has named."""
    taken = {card.name.upper() for card in cards}
    names = (f"{letter}{lap or ''}" for lap in count() for letter in ascii_uppercase)
    return next(name for name in names if name not in taken)


def _sides(boat: Boat) -> Sides:
    return boat.face if boat.face.known else None, boat.back if boat.back and boat.back.known else None


def _lying_as(card: Boat, laid: Sides) -> Sides | None:
    """The table's boat as that card's face and back, if a side is the same and none differs."""
    for turned in (laid, laid[::-1]):
        agree = [own == seen for own, seen in zip(_sides(card), turned, strict=True) if own and seen]
        if agree and all(agree):
            return turned
    return None


def _cards_on_table(boats: Sequence[Boat], state: State) -> dict[int, int]:
    """Each column's index into `boats`. A boat with both sides known has the first pick."""
    table = [_sides(mooring.boat) for mooring in state.river.moorings]
    found: dict[int, int] = {}
    for column in sorted(range(len(table)), key=lambda column: not all(table[column])):
        spare = (index for index in range(len(boats)) if index not in found.values())
        if fitting := [index for index in spare if _lying_as(boats[index], table[column])]:
            found[column] = fitting[0]
    return found


def boat_choices(cards: Edition, state: State, column: int) -> Iterator[tuple[str, BoatFace]]:
    """The known sides that may lie upward in a column, each with its boat's name."""
    elsewhere = {index for other, index in _cards_on_table(cards.boats, state).items() if other != column}
    below = _sides(state.river.moorings[column].boat)[1]
    for index, boat in enumerate(cards.boats):
        for up, down in (_sides(boat), _sides(boat)[::-1]):
            if up and index not in elsewhere and below in (None, down):
                yield boat.name, up


def firework_choices(cards: Edition, state: State) -> list[Firework]:
    """Until all of the deck is known, any of its cards may have one more copy."""
    played = Counter(state.cards[state.seat].fireworks_played if len(cards.fireworks) == DECK_SIZE else ())
    return sorted(Counter(cards.fireworks) - played, key=lambda card: (card.value, card.effect or ""))


def _boats(known: Sequence[Boat], state: State) -> tuple[Boat, ...]:
    boats, found = list(known), _cards_on_table(known, state)
    for column, mooring in enumerate(state.river.moorings):
        laid = _sides(mooring.boat)
        if column in found:
            card = boats[found[column]]
            boats[found[column]] = replace(card, back=card.back or (_lying_as(card, laid) or laid)[1])
        elif sides := [side for side in laid if side]:
            boats.append(Boat(free_name(boats), *sides))
    return tuple(boats[:MOST_CARDS])


def _programs(known: Sequence[Program], state: State) -> tuple[Program, ...]:
    """Nobody enters a pattern during play, so programs are told apart by what they give."""
    programs = list(known)
    played = Counter((card.awe, card.shifts) for cards in state.cards for card in cards.programs_played)
    for awe, shifts in (played - Counter((card.awe, card.shifts) for card in known)).elements():
        programs.append(Program(awe, shifts, free_name(programs)))
    return tuple(programs[:MOST_CARDS])


def learned(known: PartialEdition, state: State, plain: Collection[int] = ()) -> PartialEdition:
    """`known`, with the cards that this game has shown besides. Both players have the same deck.

    A firework with no effect counts only if its value is in `plain`: in older games nobody was asked.
    """
    deck = Counter(known.fireworks)
    for cards in state.cards:
        deck |= Counter(card for card in cards.fireworks_played if card.effect or card.value in plain)
    new = (deck - Counter(known.fireworks)).elements()
    fireworks = (*known.fireworks, *new)[:DECK_SIZE]
    return PartialEdition(known.name, _boats(known.boats, state), fireworks, _programs(known.programs, state))
