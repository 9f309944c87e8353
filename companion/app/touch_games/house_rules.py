"""The page on which a game's house rules are read and changed."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import chain
from typing import Any

from kivy.metrics import dp
from kivy.uix.widget import Widget

from basics.messages import joined, msg
from companion.app.page import Page
from companion.app.widgets import Card, IconButton, Notice, Row, Scroll, Text, TextButton, Toggle
from companion.games.house_rules import NUMBERS, HouseRule, list_house_rules

WHY = msg(
    "The published rules that we have leave these points open. These are house rules, not the publisher's."
)


class HouseRulesPage(Page):
    """`rules` is a game's `HouseRules`. Without `on_change` they are only listed, as during a game."""

    title = msg("House rules")

    def __init__(self, rules: Any, on_change: Callable[[Any], object] | None = None) -> None:
        super().__init__()
        self._rules, self._on_change = rules, on_change

    def build(self) -> Widget:
        fixed = Card(Text(msg("House rules with no switch"), "strong"), *map(Text, self._rules.FIXED))
        rules = list_house_rules(self._rules)
        readings = [(Notice(rule.reading, "book"), self._setting(rule)) for rule in rules if rule.reading]
        silent = [self._setting(rule) for rule in rules if not rule.reading]
        return Scroll(*chain(*readings), Notice(WHY, "home"), *silent, fixed)

    def footer(self) -> list[Widget]:
        reset = TextButton(msg("Reset"), partial(self._adopt, type(self._rules)()), kind="quiet")
        done = TextButton(msg("Done"), self.app.pop, icon="check", kind="primary")
        return [reset, done] if self._on_change else [done]

    def _setting(self, rule: HouseRule) -> Widget:
        change = partial(self._change, rule.name)
        if not self._on_change:
            value = (
                (msg("Yes") if rule.value else msg("No")) if isinstance(rule.value, bool) else str(rule.value)
            )
            return Card(Row(Text(rule.label), Text(value, "heading", compact=True)))
        if isinstance(rule.value, bool):
            return Toggle(rule.label, rule.value, change)
        fewer, more = (
            IconButton(
                icon,
                joined([words, rule.label], ": "),
                partial(change, value),
                kind="quiet",
                disabled=value not in NUMBERS,
            )
            for icon, words, value in (
                ("minus", msg("Fewer"), rule.value - 1),
                ("plus", msg("More"), rule.value + 1),
            )
        )
        number = Text(str(rule.value), "heading", compact=True)
        return Card(Row(Text(rule.label, "strong"), fewer, number, more, spacing=dp(8)))

    def _change(self, name: str, value: bool | int) -> None:
        self._adopt(replace(self._rules, **{name: value}))

    def _adopt(self, rules: Any) -> None:
        self._rules = rules
        if self._on_change:
            self._on_change(rules)
        self.refresh()
