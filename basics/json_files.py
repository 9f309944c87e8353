"""Reading JSON that may be anything, and the header that every stored format has."""

import json
import math
from pathlib import Path
from typing import Any

from basics.errors import InputError
from basics.files import MEGABYTE, check_size, decode_text, read_bytes
from basics.messages import msg

MAX_JSON_BYTES = 8 * MEGABYTE
MAX_JSON_DEPTH = 32
"""No stored format nests half as deep."""


def _check_json(value: object, depth: int) -> None:
    if depth > MAX_JSON_DEPTH:
        raise RecursionError
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError("a number is not finite")
    if isinstance(value, str):
        value.encode()  # Half a surrogate pair would fail later, wherever it is stored or shown.
    elif isinstance(value, dict | list):
        for item in (*value, *value.values()) if isinstance(value, dict) else value:
            _check_json(item, depth + 1)


def parse_json(data: bytes | str, name: object) -> Any:
    """JSON of bounded size and depth, with only finite numbers and well-formed text."""
    check_size(name, len(data), MAX_JSON_BYTES)
    try:
        value = json.loads(data if isinstance(data, str) else decode_text(data, name))
        _check_json(value, 0)
    except RecursionError:
        raise InputError(
            msg(
                "{name}: is nested more than {max_json_depth} levels deep.",
                name=name,
                max_json_depth=MAX_JSON_DEPTH,
            )
        ) from None
    except ValueError as error:
        raise InputError(msg("{name}: is not valid JSON: {error}.", name=name, error=error)) from error
    return value


def read_json(path: Path) -> Any:
    return parse_json(read_bytes(path, MAX_JSON_BYTES), path)


def check_format(header: Any, kind: str, newest: int, name: object) -> int:
    """Returns the version from a header such as `{"format": "nessie-box", "version": 1}`."""
    if not isinstance(header, dict) or header.get("format") != kind:
        raise InputError(msg("{name}: is not a {kind} file.", name=name, kind=kind))
    version = header.get("version")
    if type(version) is not int or version < 1:
        raise InputError(
            msg('{name}: its "version" must be a whole number such as 1, without quotes.', name=name)
        )
    if version > newest:
        raise InputError(
            msg("{name}: comes from a newer version of Nessie Companion. Update to open it.", name=name)
        )
    return version
