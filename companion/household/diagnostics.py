"""What a problem report says of the program and its device. None of it names a person, a box or a folder."""

import platform
import traceback
from functools import cache
from importlib import metadata
from pathlib import PurePath

LONGEST_FACT = 500
ERROR_PLACES = 6
"""The innermost calls that are kept of an error."""

_facts: dict[str, str] = {}


@cache
def version() -> str:
    """Empty where the source runs without being installed."""
    try:
        return metadata.version("nessie-companion")
    except metadata.PackageNotFoundError:
        return ""


def note(name: str, fact: str) -> None:
    """An empty fact leaves the earlier one standing."""
    if fact:
        _facts[name] = fact[:LONGEST_FACT]


def note_error(error: BaseException) -> None:
    """Its kind and its place in the code. Its text is left out, as that may hold a name."""
    calls = traceback.extract_tb(error.__traceback__)[::-1][:ERROR_PLACES]
    places = (f"{PurePath(call.filename).name}:{call.lineno} {call.name}" for call in calls)
    note("last_error", " < ".join([type(error).__name__, *places]))


def facts() -> dict[str, str]:
    system = f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
    return {"version": version(), "system": system, "last_error": "", **_facts}
