"""Turns frozen dataclasses into JSON values and back, led by their annotations.

Understood: bool, int, float, str, `Word`, string enums, tuples, frozensets, dataclasses, `X | None`
and unions of dataclasses. A member of a union is tagged with its class name: `EndDive` is
`{"type": "end-dive"}`. Fields at their default are left out, so class names, field names and
defaults are all part of the stored format.
"""

import dataclasses
import re
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

Word = Annotated[str, "any letter case"]
"""Text that identifies something, such as a color. It is read in lower case."""

MAX_TEXT = 1000
"""Characters in one text: far more than any name or hint."""

MAX_NUMBER = 10**9
"""Size of any number, so that sums of them still fit a database's integers."""

_TAG = "type"


class MalformedError(ValueError):
    """A JSON value is not of the expected shape. The message says where and how."""


def encode(value: Any, shape: Any) -> Any:
    """`value`, whose annotation is `shape`, as plain lists, dicts and scalars."""
    if value is None:
        return None
    if options := _options(shape):
        if len(options) == 1:
            return encode(value, options[0])
        return {_TAG: tag_of(value.__class__), **encode(value, value.__class__)}
    if dataclasses.is_dataclass(value):
        return {
            name: encode(getattr(value, name), part)
            for name, (part, default) in _fields(value.__class__).items()
            if getattr(value, name) != default
        }
    if isinstance(value, tuple | list | frozenset | set):
        items = sorted(value) if isinstance(value, frozenset | set) else value
        return [encode(item, part) for item, part in zip(items, _item_shapes(shape, len(items)), strict=True)]
    return value.value if isinstance(value, Enum) else value


def decode(data: Any, shape: Any, place: str) -> Any:
    """The reverse of `encode`. `place` names `data` in errors. Unknown keys are ignored."""
    if options := _options(shape):
        if data is None and NoneType in get_args(shape):
            return None
        return decode(data, options[0] if len(options) == 1 else _tagged(data, options, place), place)
    if get_origin(shape) in (tuple, frozenset):
        return _decode_items(data, shape, place)
    if shape is Word:
        return _decode_text(data, place).strip().lower()
    if shape is str:
        return _decode_text(data, place)
    if shape in (bool, int, float):
        return _decode_number(data, shape, place)
    if isinstance(shape, type) and issubclass(shape, Enum):
        return _choose(data, {member.value: member for member in shape}, place)
    return _decode_fields(data, shape, place)


def keyed(data: Any, place: str) -> dict[str, Any]:
    """A JSON object with its keys in lower case."""
    if not isinstance(data, dict):
        raise MalformedError(f"{place} must be an object")
    return {key.strip().lower(): value for key, value in data.items()}


@cache
def _options(shape: Any) -> tuple[Any, ...]:
    if get_origin(shape) not in (Union, UnionType):
        return ()
    return tuple(option for option in get_args(shape) if option is not NoneType)


@cache
def tag_of(kind: Any) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "-", kind.__name__).lower()


@cache
def _fields(kind: Any) -> dict[str, tuple[Any, Any]]:
    """Each field's annotation and default."""
    hints = get_type_hints(kind, include_extras=True)
    return {
        field.name: (
            hints[field.name],
            field.default if field.default_factory is dataclasses.MISSING else field.default_factory(),
        )
        for field in dataclasses.fields(kind)
    }


def _item_shapes(shape: Any, count: int) -> tuple[Any, ...]:
    parts = get_args(shape)
    return parts[:1] * count if get_origin(shape) is frozenset or parts[-1] is Ellipsis else parts


def _tagged(data: Any, options: tuple[Any, ...], place: str) -> Any:
    return _choose(keyed(data, place).get(_TAG), {tag_of(kind): kind for kind in options}, f"{place}.{_TAG}")


def _choose(data: Any, choices: dict[str, Any], place: str) -> Any:
    for word, choice in choices.items():
        if isinstance(data, str) and data.strip().lower() == word.lower():
            return choice
    raise MalformedError(f"{place} must be one of {', '.join(choices)}")


def _decode_text(data: Any, place: str) -> str:
    if not isinstance(data, str) or re.search("[\ud800-\udfff\0]", data):
        raise MalformedError(f"{place} must be text")
    if len(data) > MAX_TEXT:
        raise MalformedError(f"{place} is longer than {MAX_TEXT} characters")
    return data


def _decode_number(data: Any, kind: Any, place: str) -> Any:
    if kind is bool:
        if not isinstance(data, bool):
            raise MalformedError(f"{place} must be true or false")
        return data
    if isinstance(data, bool) or not isinstance(data, int | float) or not abs(data) <= MAX_NUMBER:
        raise MalformedError(f"{place} must be a number of at most {MAX_NUMBER}")
    if kind(data) != data:
        raise MalformedError(f"{place} must be a whole number")
    return kind(data)


def _decode_items(data: Any, shape: Any, place: str) -> Any:
    if not isinstance(data, list):
        raise MalformedError(f"{place} must be a list")
    parts = _item_shapes(shape, len(data))
    if len(parts) != len(data):
        raise MalformedError(f"{place} must hold {len(parts)} values")
    return get_origin(shape)(decode(item, parts[n], f"{place}[{n}]") for n, item in enumerate(data))


def _decode_fields(data: Any, kind: Any, place: str) -> Any:
    given, values = keyed(data, place), {}
    for name, (part, default) in _fields(kind).items():
        if name in given:
            values[name] = decode(given[name], part, f"{place}.{name}")
        elif default is dataclasses.MISSING:
            raise MalformedError(f"{place}.{name} is missing")
    return kind(**values)
