"""The loch: the search ship, the letters W H A T ?, and Nessie, who is a shadow until she is reached."""

from collections.abc import Iterator

from companion.flows.core.figure import Bitmap, Figure, Label, Rect, Shape, Symbol, disc
from companion.flows.core.looks import mix
from companion.flows.core.pictures import art
from companion.games.true_identity.state import LETTERS, Mystery

_WIDTH, _HEIGHT, _SHORE = 260, 120, 52
_START, _STEP, _ALONGSIDE = 80, 12, 158
"""Where the ship lies. Five steps either way stay on the water and short of Nessie."""

_SCENERY: tuple[Shape, ...] = (
    Rect((_WIDTH / 2, _HEIGHT / 2), (_WIDTH, _HEIGHT), "#fff0c2", 12),
    Symbol("sun", (182, 16), 22, "sun"),
    Rect((52, _SHORE), (90, 40), mix("mint", "reed", 0.3), 20),
    Rect((130, _SHORE), (110, 26), mix("mint", "reed", 0.23), 13),
    Rect((215, _SHORE), (80, 56), mix("mint", "reed", 0.38), 28),
    Rect((_WIDTH / 2, (_SHORE + _HEIGHT) / 2), (_WIDTH, _HEIGHT - _SHORE), "water", 12),
    Rect((_WIDTH / 2, _SHORE + 10), (_WIDTH, 20), "water"),
    *(
        disc((_START + _STEP * step, 110), 3 if step else 5.5, "shallows")
        for step in range(-len(LETTERS), len(LETTERS) + 1)
    ),
)


def ship_place(mystery: Mystery | None) -> float:
    if mystery is None:
        return _START
    return _ALONGSIDE if mystery.found else _START + _STEP * mystery.ship


def _letters(standing: int) -> Iterator[Shape]:
    for index, letter in enumerate(LETTERS):
        up = index < standing
        height = 34 if up else 14
        x, y = 28 + 31 * index, _SHORE + 2 - height / 2
        yield Rect((x, y + 2), (27, height), "deep", 5)
        yield Rect((x, y), (27, height), "coral" if up else "white", 5)
        yield Label(letter, (x, y), 25 if up else 11, "white" if up else "muted")


def loch(mystery: Mystery | None, astern: float = 0) -> Figure:
    """While it sails, the ship is `astern` of its place."""
    found = bool(mystery and mystery.found)
    shapes = (
        *_SCENERY,
        *_letters(mystery.letters_standing if mystery else 0),
        Bitmap(art("nessie"), (217, 74), (84, 56), silhouette=not found),
        *(() if found else (Label("?", (220, 82), 24, "sun"),)),
        Symbol("boat", (ship_place(mystery) - astern, 84), 44, "sun"),
    )
    return Figure((_WIDTH, _HEIGHT), shapes)
