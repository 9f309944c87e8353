from dataclasses import dataclass
from enum import StrEnum

import pytest

from basics.shapes import MalformedError, Word, decode, encode


class Tide(StrEnum):
    LOW = "low"
    HIGH = "high"


@dataclass(frozen=True)
class RowAway:
    color: Word
    path: tuple[tuple[int, float], ...] = ()
    tides: frozenset[Tide] = frozenset()
    name: str | None = None


@dataclass(frozen=True)
class Rest:
    long: bool = False


SHAPE = RowAway | Rest


def test_a_value_comes_back_from_its_json():
    value = RowAway("red", ((1, 2.5),), frozenset(Tide))
    data = {"type": "row-away", "color": "red", "path": [[1, 2.5]], "tides": ["high", "low"]}
    assert encode(value, SHAPE) == data
    assert decode(data, SHAPE, "move") == value


def test_letter_case_matters_only_in_free_text():
    data = {"Type": "ROW-AWAY", "COLOR": "Red", "tides": ["Low"], "name": "Player A", "later": 1}
    assert decode(data, SHAPE, "move") == RowAway("red", (), frozenset({Tide.LOW}), "Player A")


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"type": "swim"}, "move.type must be one of row-away, rest"),
        ({"color": 3}, "move.color must be text"),
        ({"name": "\ud800"}, "move.name must be text"),
        ({"name": "x" * 1001}, "move.name is longer"),
        ({"path": [[1]]}, r"move.path\[0\] must hold 2"),
        ({"path": [[1.5, 1]]}, "must be a whole number"),
        ({"path": [[True, 1]]}, "must be a number"),
        ({"path": [[1, float("nan")]]}, "must be a number"),
        ({"type": "rest", "long": 1}, "must be true or false"),
    ],
)
def test_a_wrong_shape_is_named_with_its_place(fields, message):
    with pytest.raises(MalformedError, match=message):
        decode({"type": "row-away", "color": "red", **fields}, SHAPE, "move")
