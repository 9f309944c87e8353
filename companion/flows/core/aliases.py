"""Sentences for a voice that must not be told anyone's name."""

import re
from collections.abc import Iterable

from basics.languages import translate
from basics.messages import msg
from companion.flows.core.base import BaseFlow
from companion.games.colors import color_name


def without_names(text: str, flows: Iterable[BaseFlow], language: str) -> str:
    """Each player goes by their color, or else by their seat."""
    aliases = {
        player.name: color_name(player.color) if player.color else msg("Player {number}", number=seat)
        for flow in flows
        for seat, player in enumerate(flow.players(), 1)
        if player.name
    }
    names = "|".join(map(re.escape, sorted(aliases, key=len, reverse=True)))
    pattern = rf"(?<!\w)({names})(?!\w)"
    return re.sub(pattern, lambda name: translate(aliases[name[0]], language), text) if names else text
