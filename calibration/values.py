"""Checked reading of the JSON values in a box or labels file. What does not fit is a ValueError."""

from typing import Any

from calibration.source import MAX_NAME_LENGTH
from vision.arrays import Point

MAX_AREAS = 64
MAX_COORDINATE = 1e6
"""Pixels: far outside any photo, yet safe in the 32-bit arithmetic of drawing."""


def _expect(fits: bool, wanted: str, value: object) -> None:
    if not fits:
        raise ValueError(f"expected {wanted} but found {value!r:.40}")


def table(value: Any, most: int = 64) -> dict[str, Any]:
    _expect(isinstance(value, dict) and len(value) <= most, f"an object of at most {most} fields", value)
    return dict(value)


def items(value: Any, most: int, least: int = 0) -> list[Any]:
    _expect(isinstance(value, list) and least <= len(value) <= most, f"{least} to {most} items", value)
    return list(value)


def text(value: Any) -> str:
    _expect(isinstance(value, str) and 0 < len(value) <= MAX_NAME_LENGTH, "a name", value)
    return str(value)


def flag(value: Any) -> bool:
    _expect(isinstance(value, bool), "true or false", value)
    return bool(value)


def whole(value: Any, least: int = 1, most: int = 1_000_000) -> int:
    _expect(type(value) is int and least <= value <= most, f"a whole number from {least} to {most}", value)
    return int(value)


def number(value: Any, least: float = -MAX_COORDINATE, most: float = MAX_COORDINATE) -> float:
    _expect(type(value) in (int, float) and least <= value <= most, f"{least:g} to {most:g}", value)
    return float(value)


def point(value: Any) -> Point:
    x, y = items(value, 2, 2)
    return number(x), number(y)


def points(value: Any, most: int, least: int) -> tuple[Point, ...]:
    return tuple(map(point, items(value, most, least)))


def area_fields(value: Any) -> list[dict[str, Any]]:
    """A lake's areas, each with `id`, `center`, `neighbors` and `edge` checked and converted."""
    areas = [table(area) for area in items(value, MAX_AREAS)]
    for area in areas:
        area.update(id=whole(area["id"]), center=point(area["center"]), edge=flag(area["edge"]))
        area.update(neighbors=frozenset(map(whole, items(area["neighbors"], MAX_AREAS))))
    ids = {area["id"] for area in areas}
    if len(ids) < len(areas) or not all(area["neighbors"] <= ids - {area["id"]} for area in areas):
        raise ValueError("the areas' ids and neighbors do not match")
    return areas
