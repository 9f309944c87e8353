"""Finding a program's pattern among a player's fireworks."""

from collections.abc import Mapping

from companion.games.yakatabune.cards import Need, Program
from companion.games.yakatabune.river import Laid, River, Spot


def _meets(laid: Laid | None, need: str) -> bool:
    if laid is None:
        return False
    if need == Need.ANY:
        return True
    if need == Need.DOWN:
        return not laid.face_up
    return laid.face_up and need in (Need.UP, str(laid.firework.value))


def needs(program: Program) -> list[tuple[int, int, str]]:
    """(steps to the right, steps away from the boats, need) for each space that must hold a card."""
    return [
        (right, away, need)
        for away, row in enumerate(program.pattern)
        for right, need in enumerate(row.split())
        if need != Need.NOTHING
    ]


def pattern_of(spaces: Mapping[tuple[int, int], str]) -> tuple[str, ...]:
    """The reverse of `needs`, with no empty row or column around it."""
    wanted = {place: need for place, need in spaces.items() if need != Need.NOTHING}
    if not wanted:
        return ()
    across, down = (range(min(steps), max(steps) + 1) for steps in zip(*wanted, strict=True))
    return tuple(" ".join(wanted.get((x, y), Need.NOTHING) for x in across) for y in down)


def find_pattern(program: Program, river: River, seat: int, mirrored: bool) -> tuple[Spot, ...]:
    """The cards that make the pattern anywhere on this player's bank, or none.

    A pattern is read from its player's own chair, so for seat 1 it is turned half round.
    """
    wanted = needs(program)
    first_right, first_away, _ = wanted[0]
    outward = -1 if seat else 1
    for rightward in (outward, -outward) if mirrored else (outward,):
        for first in sorted(spot for spot in river.cards if spot.seat == seat):
            placed = {
                Spot(
                    first.column + (right - first_right) * rightward,
                    first.row + (away - first_away) * outward,
                ): need
                for right, away, need in wanted
            }
            if all(_meets(river.cards.get(spot), need) for spot, need in placed.items()):
                return tuple(placed)
    return ()
