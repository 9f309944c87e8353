"""Checks before play: that the table has been reset, and that the divers on it are the players'."""

from basics.messages import listed, msg, msg_n
from companion.games.colors import color_word
from companion.games.finding_nessie.state import State
from companion.tracking.status import WrongColors
from companion.tracking.table import Table
from vision.observation import Observation

STEADY = 2.5
"""The strength from which a diver is really there, or a lid really off."""

STEADY_LOOKS = 4
"""In a row, each weighed by its confidence, from which a diver that is nobody's is really there."""


def left_from_last_game(state: State, table: Table) -> str | None:
    """What the players must do before a new game can begin."""
    if table.left_off or any(lid.strength >= STEADY for lid in table.open_lids.values()):
        return msg("To begin, mix the tokens and put every lid on.")
    for color in state.playing:
        rest = table.standing(color)
        if rest and not state.setup.areas[rest.area].edge:
            return msg("To begin, stand every diver at the edge of the lake.")
    return None


class ColorCheck:
    def __init__(self) -> None:
        self._looks: dict[str, float] = {}
        self._steady: set[str] = set()

    def see(self, observation: Observation, table: Table) -> None:
        self._looks = {
            it.color: self._looks.get(it.color, 0) + it.confidence for it in observation.other_divers
        }
        self._steady.update(color for color, looks in self._looks.items() if looks >= STEADY_LOOKS)
        self._steady.update(rest.color for rest in table.rests() if rest.strength >= STEADY)

    def wrong_colors(self, state: State) -> WrongColors | None:
        """While a player's diver has never been sighted, and one that is nobody's has."""
        missing = tuple(color for color in state.playing if color not in self._steady)
        if not missing or self._steady <= set(state.setup.colors):
            return None
        seen = tuple(sorted(self._steady))
        message = msg_n(
            "I see a {seen} diver, but not {missing}. Check the players' colors.",
            "I see {seen} divers, but not {missing}. Check the players' colors.",
            len(seen),
            seen=listed(map(color_word, seen)),
            missing=listed(map(color_word, missing)),
        )
        return WrongColors(seen, missing, message)
