"""The one way in which JSON and TOML values are checked, read into frozen dataclasses, and written back.

It is led by annotations: bool, int, float, str, string enums, `Literal`, tuples, frozensets, `dict[str, X]`,
dataclasses, `X | None`, unions of dataclasses and `Any`. `Annotated` adds the limits of `basics.limits`.
A member of a union is tagged with its class name: `EndDive` is `{"type": "end-dive"}`. Fields at their
default are left out, so class names, field names and defaults are all part of the stored format.
"""

import dataclasses
import difflib
import re
from collections.abc import Collection
from enum import Enum
from functools import cache, lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from basics.limits import Between, Check, Length, MalformedError, Path
from basics.messages import Message, msg

__all__ = ["MalformedError", "Word", "decode", "encode", "keyed", "tag_of"]

Word = Annotated[str, Check(lambda text: text.strip().lower())]
"""Text that identifies something, such as a color. It is read in lower case."""

MAX_TEXT = 1000
"""Characters in one text: far more than any name or hint."""

MAX_NUMBER = 10**9
"""Size of any number, so that sums of them still fit a database's integers."""

_TAG = "type"
_QUOTED = 40
"""Characters of a wrong word that an error repeats."""


def encode(value: Any, shape: Any) -> Any:
    """`value`, whose annotation is `shape`, as plain lists, dicts and scalars."""
    shape, _ = _unwrapped(shape)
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
    if get_origin(shape) is dict:
        return {key: encode(item, get_args(shape)[1]) for key, item in value.items()}
    if isinstance(value, tuple | list | frozenset | set):
        items = sorted(value) if isinstance(value, frozenset | set) else value
        return [encode(item, part) for item, part in zip(items, _item_shapes(shape, len(items)), strict=True)]
    return value.value if isinstance(value, Enum) else value


def decode(data: Any, shape: Any, place: str, *, by_hand: bool = False) -> Any:
    """The reverse of `encode`. `place` names `data` in errors. Unknown keys are ignored.

    In a file that people type `by_hand`, an unknown key is a slip and is refused with the nearest known one,
    and one text stands for the list of its lines.
    """
    return _Reader(by_hand).read(data, shape, (place,))


def keyed(data: Any, place: str) -> dict[str, Any]:
    """A JSON object with its keys in lower case."""
    return {key.strip().lower(): value for key, value in _table(data, (place,)).items()}


def tag_of(kind: type) -> str:
    return _hyphenated(kind.__name__)


@cache
def _hyphenated(name: str) -> str:
    return re.sub(r"(?<=.)(?=[A-Z])", "-", name).lower()


def _unwrapped(shape: Any) -> tuple[Any, tuple[Any, ...]]:
    return (get_args(shape)[0], get_args(shape)[1:]) if get_origin(shape) is Annotated else (shape, ())


@cache
def _options(shape: Any) -> tuple[Any, ...]:
    if get_origin(shape) not in (Union, UnionType):
        return ()
    return tuple(option for option in get_args(shape) if option is not NoneType)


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


def _table(data: Any, path: Path) -> dict[str, Any]:
    if not isinstance(data, dict):
        raise MalformedError.at(path, msg("{place} must be an object"))
    return data


@lru_cache(maxsize=1024)
def key_spelling(key: str) -> str:
    """`Open Areas`, `openAreas` and `open_areas` are one key."""
    return re.sub(r"[\s_-]", "", key.lower())


def _nearest(word: str, known: Collection[str]) -> Message:
    if close := difflib.get_close_matches(word, known, n=1):
        return msg('did you mean "{word}"?', word=close[0])
    return msg("use one of: {words}", words=", ".join(known))


def _text(data: Any, path: Path) -> str:
    if not isinstance(data, str) or re.search("[\ud800-\udfff\0]", data):
        raise MalformedError.at(path, msg("{place} must be text"))
    if len(data) > MAX_TEXT:
        raise MalformedError.at(path, msg("{place} is longer than {most} characters"), most=MAX_TEXT)
    return data


def _number(data: Any, kind: Any, path: Path) -> Any:
    if kind is bool:
        if not isinstance(data, bool):
            raise MalformedError.at(path, msg("{place} must be true or false"))
        return data
    if isinstance(data, bool) or not isinstance(data, int | float) or not abs(data) <= MAX_NUMBER:
        raise MalformedError.at(path, msg("{place} must be a number of at most {most}"), most=MAX_NUMBER)
    if kind(data) != data:
        raise MalformedError.at(path, msg("{place} must be a whole number"))
    return kind(data)


@dataclasses.dataclass(frozen=True)
class _Reader:
    by_hand: bool

    def read(self, data: Any, shape: Any, path: Path) -> Any:
        shape, limits = _unwrapped(shape)
        if self.by_hand and isinstance(data, str) and get_origin(shape) in (tuple, frozenset):
            data = data.strip().split("\n")
        for limit in limits:
            if isinstance(limit, Between | Length):
                limit.check(data, shape, path)
        value = self._plain(data, shape, path)
        for limit in limits:
            if isinstance(limit, Check):
                value = limit.apply(value, path)
        return value

    def _plain(self, data: Any, shape: Any, path: Path) -> Any:
        origin = get_origin(shape)
        if options := _options(shape):
            return None if data is None and NoneType in get_args(shape) else self._option(data, options, path)
        if origin in (tuple, frozenset):
            return self._items(data, shape, path)
        if origin is dict:
            keys, values = get_args(shape)
            pairs = _table(data, path).items()
            return {
                self.read(key, keys, (*path, key)): self.read(item, values, (*path, key))
                for key, item in pairs
            }
        if origin is Literal:
            return self._choice(data, {word: word for word in get_args(shape)}, path)
        if shape is str:
            return _text(data, path)
        if shape in (bool, int, float):
            return _number(data, shape, path)
        if isinstance(shape, type) and issubclass(shape, Enum):
            return self._choice(data, {member.value: member for member in shape}, path)
        return data if shape is Any else self._record(data, shape, path)

    def _option(self, data: Any, options: tuple[Any, ...], path: Path) -> Any:
        if len(options) == 1:
            return self.read(data, options[0], path)
        tag = self._keys(data, path).get(_TAG, (_TAG, None))[1]
        return self.read(
            data, self._choice(tag, {tag_of(kind): kind for kind in options}, (*path, _TAG)), path
        )

    def _choice(self, data: Any, choices: dict[str, Any], path: Path) -> Any:
        given = data.strip().lower() if isinstance(data, str) else None
        for word, choice in choices.items():
            if given == word.lower():
                return choice
        if self.by_hand and given is not None:
            problem = msg('{place} cannot be "{word}"; {advice}')
            raise MalformedError.at(path, problem, word=given[:_QUOTED], advice=_nearest(given, choices))
        raise MalformedError.at(path, msg("{place} must be one of {words}"), words=", ".join(choices))

    def _items(self, data: Any, shape: Any, path: Path) -> Any:
        if not isinstance(data, list):
            raise MalformedError.at(path, msg("{place} must be a list"))
        parts = _item_shapes(shape, len(data))
        if len(parts) != len(data):
            raise MalformedError.at(path, msg("{place} must hold {count} values"), count=len(parts))
        return get_origin(shape)(self.read(item, parts[n], (*path, n)) for n, item in enumerate(data))

    def _keys(self, data: Any, path: Path) -> dict[str, tuple[str, Any]]:
        """By spelling: each key as it was written, with its value."""
        given: dict[str, tuple[str, Any]] = {}
        for key, value in _table(data, path).items():
            if self.by_hand and key_spelling(key) in given:
                problem = msg("{place} is written twice, in different letter case; write it one way")
                raise MalformedError.at((*path, key.lower()), problem)
            given[key_spelling(key)] = key, value
        return given

    def _record(self, data: Any, kind: Any, path: Path) -> Any:
        given, fields, values = self._keys(data, path), _fields(kind), {}
        for spelling in given.keys() - map(key_spelling, fields) if self.by_hand else ():
            key = given[spelling][0].lower()
            problem = msg("{place} is not known here; {advice}")
            raise MalformedError.at((*path, key), problem, advice=_nearest(key, fields))
        for name, (part, default) in fields.items():
            if key_spelling(name) in given:
                values[name] = self.read(given[key_spelling(name)][1], part, (*path, name))
            elif default is dataclasses.MISSING:
                raise MalformedError.at((*path, name), msg("{place} is missing"))
        return kind(**values)
