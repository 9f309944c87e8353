"""The page on which a game's house rules are read and changed."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from basics.messages import joined, msg
from companion.flows.core.blocks import (
    Block,
    Button,
    Card,
    IconButton,
    Notice,
    Page,
    Row,
    Scroll,
    Text,
    Toggle,
)
from companion.flows.core.commands import Back, Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.session import Session
from companion.games.house_rules import NUMBERS, HouseRule, list_house_rules

WHY = msg(
    "The published rules that we have leave these points open. These are house rules, not the publisher's."
)


@dataclass(frozen=True)
class Switch(Command):
    rule: str
    value: bool = False


@dataclass(frozen=True)
class Step(Command):
    rule: str
    by: int


@dataclass(frozen=True)
class Reset(Command):
    pass


class HouseRulesPage(Flow):
    """`rules` is a game's `HouseRules`. Without `on_change` they are only listed, as during a game."""

    def __init__(
        self, session: Session, rules: Any, on_change: Callable[[Any], object] | None = None
    ) -> None:
        super().__init__(session)
        self._rules, self._on_change = rules, on_change

    def view(self) -> Page:
        rules = list_house_rules(self._rules)
        readings = ((Notice(rule.reading, "book"), self._setting(rule)) for rule in rules if rule.reading)
        body = (
            *(block for pair in readings for block in pair),
            Notice(WHY, "home"),
            *(self._setting(rule) for rule in rules if not rule.reading),
            Card((Text(msg("House rules with no switch"), "strong"), *map(Text, self._rules.FIXED))),
        )
        reset = (Button(msg("Reset"), Reset(), kind="quiet"),) if self._on_change else ()
        done = Button(msg("Done"), Back(), "check", "primary")
        return Page(msg("House rules"), Scroll(body), footer=(*reset, done))

    def _setting(self, rule: HouseRule) -> Block:
        words = (msg("Yes") if rule.value else msg("No")) if isinstance(rule.value, bool) else str(rule.value)
        value = Text(words, "heading", compact=True)
        if not self._on_change:
            return Card((Row((Text(rule.label), value)),))
        if isinstance(rule.value, bool):
            return Toggle(rule.label, Switch(rule.name), rule.value)
        fewer, more = (
            IconButton(
                joined([name, rule.label], ": "),
                Step(rule.name, by),
                icon,
                "quiet",
                enabled=rule.value + by in NUMBERS,
            )
            for icon, name, by in (("minus", msg("Fewer"), -1), ("plus", msg("More"), 1))
        )
        return Card((Row((Text(rule.label, "strong"), fewer, value, more), gap=8),))

    def _adopt(self, rules: Any) -> None:
        if self._on_change:
            self._rules = rules
            self._on_change(rules)

    @handles
    def _switch(self, command: Switch) -> None:
        if isinstance(vars(self._rules).get(command.rule), bool):
            self._adopt(replace(self._rules, **{command.rule: command.value}))

    @handles
    def _step(self, command: Step) -> None:
        value = vars(self._rules).get(command.rule)
        if type(value) is int and value + command.by in NUMBERS:
            self._adopt(replace(self._rules, **{command.rule: value + command.by}))

    @handles
    def _reset(self, _command: Reset) -> None:
        self._adopt(type(self._rules)())
