"""Views and commands as JSON, for a front end in another process.

A block or a command is an object with its fields and a `type`: `IconButton` is `icon-button`.
"""

import dataclasses
import weakref
from enum import Enum
from functools import cache
from typing import Any

from basics.languages import translate
from basics.shapes import decode, keyed, tag_of
from companion.flows.core.base import BaseFlow, handlers_of
from companion.flows.core.commands import Back, Command, GoHome, Open, SaveCopy
from companion.flows.core.figure import Region

_PLAIN = frozenset({float, int, bool, str, type(None)})
_regions: dict[tuple[int, str], Any] = {}
"""By id and language, for as long as each lives. They are most of a game's view, and the same ones recur."""


def to_json(value: Any, language: str) -> Any:
    """A view or any part of one, with its messages translated. Most of a view is plain numbers."""
    kind: type = type(value)
    if kind in _PLAIN:
        return value
    if isinstance(value, tuple | list | frozenset):
        return [item if type(item) in _PLAIN else to_json(item, language) for item in value]
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, str):
        return translate(value, language)
    if kind is not Region:
        return _fields_json(value, kind, language)
    if (key := (id(value), language)) not in _regions:
        _regions[key] = _fields_json(value, kind, language)
        weakref.finalize(value, _regions.pop, key)
    return _regions[key]


def _fields_json(value: Any, kind: type, language: str) -> Any:
    if (names := _field_names(kind)) is None:
        return value
    own = "en" if isinstance(value, Command) else language
    return {"type": tag_of(kind), **{name: to_json(getattr(value, name), own) for name in names}}


@cache
def _field_names(kind: Any) -> tuple[str, ...] | None:
    return tuple(field.name for field in dataclasses.fields(kind)) if dataclasses.is_dataclass(kind) else None


def command_from_json(data: Any, flow: BaseFlow) -> Command | None:
    """None if the flow has no such command. Raises `MalformedError` if its fields are wrong."""
    tag = keyed(data, "command").get("type")
    kinds = (*handlers_of(flow.__class__), Back, GoHome, Open, SaveCopy)
    return next((decode(data, kind, "command") for kind in kinds if tag_of(kind) == tag), None)
