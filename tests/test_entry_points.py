"""The fixture lists the documented names, with their parameters. `=` marks an optional one."""

import inspect
import json
import pkgutil
from pathlib import Path

RELEASED = json.loads((Path(__file__).parent / "fixtures" / "entry-points-v1.json").read_text())


def still_fits(name, released):
    try:
        found = pkgutil.resolve_name(name)
    except (ImportError, AttributeError):
        return False
    if released is None:
        return True
    signature = inspect.signature(found).parameters.values()
    now = [each for each in signature if each.kind not in (each.VAR_KEYWORD, each.VAR_POSITIONAL)]
    optional = [each.default is not each.empty for each in now]
    same_names = [each.name for each in now[: len(released)]] == [each.rstrip("=") for each in released]
    was_optional = [each.endswith("=") for each in released] + [True] * len(now)
    return same_names and all(can or not could for can, could in zip(optional, was_optional, strict=False))


def test_every_released_name_takes_the_same_calls():
    assert [name for name, released in RELEASED.items() if not still_fits(name, released)] == []
