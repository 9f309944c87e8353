"""What is fixed before the first turn: the two players, their cards if known, and the house rules."""

from dataclasses import dataclass, field
from typing import ClassVar

from basics.messages import msg
from companion.games.house_rules import house_rule
from companion.games.protocol import Player, RefusedError
from companion.games.yakatabune.cards import COLUMNS, DECK_SIZE, FEWEST_PROGRAMS, Edition
from companion.games.yakatabune.patterns import needs


@dataclass(frozen=True)
class HouseRules:
    only_column_turns: bool = house_rule(
        True,
        msg("A boat's winner turns down only that column"),
        msg(
            "The published sentence on turning fireworks face down is unclear: it could mean "
            "the winner's whole bank. Our reading is that it means one column."
        ),
    )
    ties_wait: bool = house_rule(True, msg("A tied boat waits for a winner (if not, nobody gets its awe)"))
    face_down_counts: bool = house_rule(False, msg("Face-down fireworks still add to a sum"))
    play_beside_applause: bool = house_rule(True, msg("Fireworks can be played beside a scored boat"))
    scored_boats_stay: bool = house_rule(True, msg("A scored boat cannot be swapped, shifted or flipped"))
    swap_anywhere: bool = house_rule(True, msg("Swapped cards need not be neighbors"))
    swap_across: bool = house_rule(False, msg("A swap can cross the river, if the boat shows both banks"))
    diagonal_neighbors: bool = house_rule(False, msg("Diagonal spaces are neighbors"))
    boats_shift: bool = house_rule(True, msg("A boat can be shifted, by trading places with its neighbor"))
    mirrored_patterns: bool = house_rule(False, msg("A pattern also counts in mirror image"))
    spare_programs_return: bool = house_rule(True, msg("Programs not kept at the start go under the pile"))
    play_out_hands: bool = house_rule(True, msg("Fireworks run out when the hands are empty, not the decks"))
    applause_breaks_ties: bool = house_rule(
        True, msg("With equal awe, more applause wins (if not, both win)")
    )

    FIXED: ClassVar = (
        msg("A bank has no last row. A shift stays on its bank, and may leave a gap."),
        msg("Boats that fill together are scored from boat 1 on, while tokens last."),
        msg("A boat that moves leaves the fireworks where they are. A flipped boat shows its other side."),
        msg("A pattern may lie anywhere on your bank, as seen from your chair."),
        msg("The turn that ends the game is played to its end."),
    )


@dataclass(frozen=True)
class Setup:
    players: tuple[Player, ...]
    """The starting player first."""
    edition: Edition | None = None
    """Kept whole, so that a record replays without the edition file."""
    house_rules: HouseRules = field(default_factory=HouseRules)


def is_playable(edition: Edition) -> bool:
    """An edition file is checked as it is read. This is for one from a record or from the screen."""
    faces = [face for boat in edition.boats for face in (boat.face, boat.back) if face]
    return (
        len(edition.boats) >= COLUMNS
        and all(face.known for face in faces)
        and len(edition.fireworks) == DECK_SIZE
        and len(edition.programs) >= FEWEST_PROGRAMS
        and all(needs(program) for program in edition.programs)
    )


def check_setup(setup: Setup) -> None:
    if len(setup.players) != 2:
        raise RefusedError(
            "player-count", msg("Yakatabune is for 2 players, not {count}.", count=len(setup.players))
        )
    if setup.edition and not is_playable(setup.edition):
        raise RefusedError(
            "edition", msg("This edition does not describe all the cards that the game needs.")
        )
