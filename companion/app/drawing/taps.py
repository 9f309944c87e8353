"""Keeps a child's second tap off the screen that the first one opened."""

import dataclasses
from collections.abc import Callable, Iterator
from typing import Any

from kivy.clock import Clock

from companion.flows.core.base import BaseFlow
from companion.flows.core.commands import Back, Command

AFTER_TAP_S, AFTER_DRAWING_S = 0.5, 0.3
"""The two taps of a double tap are closer than the first, and nobody reads a new screen in the second."""


def _commands_in(value: Any) -> Iterator[Command]:
    if isinstance(value, Command):
        yield value
    elif isinstance(value, tuple) or dataclasses.is_dataclass(value):
        for part in value if isinstance(value, tuple) else vars(value).values():
            yield from _commands_in(part)


class TapGuard:
    """Just after a tap, only what was already on offer at that tap can be tapped."""

    def __init__(self) -> None:
        self.wary_until_s = 0.0
        self._offered: list[tuple[BaseFlow, Command]] = []

    def tap(self, flow: BaseFlow, view: object, command: Command, send: Callable[[], object]) -> None:
        tapped_s = Clock.time()
        if tapped_s < self.wary_until_s and (flow, command) not in self._offered:
            return
        self._offered = [(flow, each) for each in (Back(), *_commands_in(view))]
        send()
        self.wary_until_s = max(tapped_s + AFTER_TAP_S, Clock.time() + AFTER_DRAWING_S)
