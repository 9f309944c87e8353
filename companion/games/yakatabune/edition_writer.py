"""Writing an edition file."""

import json
from collections import Counter
from collections.abc import Iterator

from companion.games.yakatabune.cards import BoatFace, Edition, PartialEdition


def _pairs(**values: object) -> Iterator[str]:
    """For whole numbers, names and lists of words, JSON is also TOML."""
    return (
        f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in values.items() if value != ()
    )


def _face(face: BoatFace) -> Iterator[str]:
    return _pairs(limit=face.limit, awe=face.awe, targets=face.targets)


def edition_text(edition: Edition) -> str:
    """A whole edition needs nothing of version 2, and is written so that an older app reads it too."""
    version = _pairs(version=2, partial=True) if isinstance(edition, PartialEdition) else _pairs(version=1)
    tables = [[*version, *_pairs(name=edition.name)]]
    for boat in edition.boats:
        back = [f"back = {{ {', '.join(_face(boat.back))} }}"] if boat.back else []
        tables.append(["[[boat]]", *_pairs(name=boat.name), *_face(boat.face), *back])
    for card, copies in Counter(edition.fireworks).items():
        tables.append(
            ["[[firework]]", *_pairs(value=card.value, effect=card.effect or "none", copies=copies)]
        )
    for program, copies in Counter(edition.programs).items():
        tables.append(["[[program]]", *_pairs(**vars(program), copies=copies)])
    return "\n\n".join(map("\n".join, tables)) + "\n"
