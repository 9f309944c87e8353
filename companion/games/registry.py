"""Finds a game's rules by its name in records. A game is imported only when it is asked for."""

import importlib
from typing import Any

from companion.games.protocol import Rules

GAMES = ("finding-nessie", "true-identity", "yakatabune")


def rules_for(key: str) -> Rules[Any, Any, Any]:
    """Raises KeyError unless `key` is one of `GAMES`."""
    if key not in GAMES:
        raise KeyError(key)
    rules: Rules[Any, Any, Any] = importlib.import_module(f"companion.games.{key.replace('-', '_')}").RULES
    return rules
