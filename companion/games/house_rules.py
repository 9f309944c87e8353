"""Settings for what a game's published rules leave unsaid. Each carries the label that players see.

A game's `HouseRules` also has `FIXED`: sentences for the house rules that have no setting.
"""

from dataclasses import dataclass, field, fields
from typing import Any

NUMBERS = range(10)
"""What a house rule that is a number may be set to."""


@dataclass(frozen=True)
class HouseRule:
    """One setting of a game's `HouseRules`, as a screen or a page lists it."""

    name: str
    label: str
    value: bool | int
    reading: str = ""
    """Where the rules do speak, but unclearly: how we have read them."""


def house_rule(default: bool | int, label: str, reading: str = "") -> Any:
    """Declares a field of a `HouseRules` dataclass."""
    return field(default=default, metadata={"label": label, "reading": reading})


def list_house_rules(rules: Any) -> tuple[HouseRule, ...]:
    return tuple(
        HouseRule(f.name, f.metadata["label"], getattr(rules, f.name), f.metadata["reading"])
        for f in fields(rules)
    )
