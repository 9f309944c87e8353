"""The edition file, in which an owner describes their cards. docs/yakatabune.md gives the format."""

from importlib import resources

from companion.games.yakatabune.cards import (
    COLUMNS,
    DECK_SIZE,
    FEWEST_PROGRAMS,
    LARGEST_NUMBER,
    SMALLEST_LIMIT,
    Boat,
    BoatFace,
    Edition,
    Effect,
    Firework,
    Need,
    Program,
    Target,
)
from companion.games.yakatabune.edition_text import Table, read_table

VERSION = 1
MOST_CARDS = 100
"""Of boats or of programs: several times what a small box holds."""
DEEPEST_PATTERN = 5
"""Rows: what can still be drawn on a card on a phone."""

_NO_EFFECT = "none"
_FACE_KEYS = ("limit", "awe", "targets")
_NEEDS = (*Need, *(str(value) for value in range(LARGEST_NUMBER + 1)))


def parse_edition(text: str) -> Edition:
    """Raises `EditionError` at the first mistake."""
    top = read_table(text)
    if top.number("version", 1, 9999) > VERSION:
        raise top.mistake("version", f"is newer than this app reads ({VERSION}); update Nessie Companion")
    top.allow_only("version", "name", "boat", "firework", "program")
    return Edition(top.name(), _boats(top), _fireworks(top), _programs(top))


def example_text() -> str:
    """The file of the example edition, whose every value was made up for this project."""
    return resources.files(__package__).joinpath("example.toml").read_text("utf-8")


def _named_cards(top: Table, kind: str) -> list[Table]:
    """Players pick these cards by name, so no two may share one."""
    cards = top.cards(kind)
    seen = set()
    for card in cards:
        name = card.name().casefold()
        if name in seen:
            raise card.mistake("name", f"is also the name of an earlier {kind}; give each its own")
        seen.add(name)
    return cards


def _check_count(top: Table, kind: str, found: int, least: int, most: int) -> None:
    if not least <= found <= most:
        wanted = str(least) if least == most else f"{least} to {most}"
        raise top.mistake(kind, f"cards add up to {found}, but the game needs {wanted}")


def _face(card: Table) -> BoatFace:
    words = card.keywords("targets", tuple(Target))
    return BoatFace(
        card.number("limit", SMALLEST_LIMIT, LARGEST_NUMBER),
        card.number("awe", 0, LARGEST_NUMBER),
        tuple(target for target in Target if target in words),
    )


def _boats(top: Table) -> tuple[Boat, ...]:
    boats = []
    for card in _named_cards(top, "boat"):
        card.allow_only("name", *_FACE_KEYS, "back")
        if back := card.inner("back"):
            back.allow_only(*_FACE_KEYS)
        boats.append(Boat(card.name(), _face(card), _face(back) if back else None))
    _check_count(top, "boat", len(boats), COLUMNS, MOST_CARDS)
    return tuple(boats)


def _fireworks(top: Table) -> tuple[Firework, ...]:
    deck = []
    for card in top.cards("firework"):
        card.allow_only("value", "effect", "copies")
        effect, *others = card.keywords("effect", (*Effect, _NO_EFFECT))
        if others:
            raise card.mistake("effect", "must be a single effect")
        firework = Firework(
            card.number("value", 0, LARGEST_NUMBER), None if effect == _NO_EFFECT else Effect(effect)
        )
        deck += [firework] * card.number("copies", 1, DECK_SIZE, default=1)
    _check_count(top, "firework", len(deck), DECK_SIZE, DECK_SIZE)
    return tuple(deck)


def _pattern(card: Table) -> tuple[str, ...]:
    rows = [row.split() for row in card.texts("pattern")]
    for number, row in enumerate(rows, 1):
        for need in row:
            if need not in _NEEDS:
                advice = "write a value, any, up, down or -, with spaces between"
                raise card.mistake("pattern", f'has "{need[:20]}" in row {number}; {advice}')
        if len(row) != len(rows[0]):
            advice = "fill gaps with -"
            raise card.mistake(
                "pattern", f"has {len(row)} spaces in row {number} but {len(rows[0])} in row 1; {advice}"
            )
    if len(rows) > DEEPEST_PATTERN or len(rows[0]) > COLUMNS:
        raise card.mistake("pattern", f"must fit in {COLUMNS} columns and {DEEPEST_PATTERN} rows")
    if all(need == Need.NOTHING for row in rows for need in row):
        raise card.mistake("pattern", "must ask for at least one card")
    return tuple(" ".join(row) for row in rows)


def _programs(top: Table) -> tuple[Program, ...]:
    programs = []
    for card in _named_cards(top, "program"):
        card.allow_only("name", "awe", "shifts", "pattern", "copies")
        awe = card.number("awe", 0, LARGEST_NUMBER)
        shifts = card.number("shifts", 0, LARGEST_NUMBER, default=0)
        copies = card.number("copies", 1, MOST_CARDS, default=1)
        programs += [Program(awe, shifts, card.name(), _pattern(card))] * copies
    _check_count(top, "program", len(programs), FEWEST_PROGRAMS, MOST_CARDS)
    return tuple(programs)
