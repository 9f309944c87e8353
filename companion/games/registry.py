"""Finds a game's rules by its name in records. A game is imported only when it is asked for."""

import importlib
from typing import Any

from companion.games.protocol import Rules

GAMES = ("finding-nessie", "true-identity", "yakatabune")
REPORTED = "reported"
"""Stands for any of them in the record of a game that was played without the app."""


def rules_for(key: str) -> Rules[Any, Any, Any]:
    """Raises KeyError unless `key` is one of `GAMES`, or `REPORTED`."""
    if key not in (*GAMES, REPORTED):
        raise KeyError(key)
    rules: Rules[Any, Any, Any] = importlib.import_module(f"companion.games.{key.replace('-', '_')}").RULES
    return rules
