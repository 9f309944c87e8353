"""What is fixed before the first move: the players and the lake."""

from dataclasses import dataclass
from functools import cached_property

from basics.labels import LOOKALIKE as LOOKALIKE
from basics.labels import LUCKY_FISH as LUCKY_FISH
from basics.labels import NOTHING as NOTHING
from basics.labels import PARTS as PARTS
from basics.messages import msg
from companion.games.colors import color_word, player_name
from companion.games.protocol import Player, RefusedError

PLAYER_COUNTS = range(2, 5)

LABELS = (*PARTS, LUCKY_FISH, LOOKALIKE, NOTHING)

COPIES = {**dict.fromkeys(PARTS, 2), LUCKY_FISH: 4}
"""The tokens that have an effect, and how many of each are in the box."""


@dataclass(frozen=True)
class LakeArea:
    """Points are on any scale, with y downwards. They serve only to draw the lake."""

    id: int
    center: tuple[float, float]
    neighbors: frozenset[int]
    edge: bool
    outline: tuple[tuple[float, float], ...] = ()


@dataclass(frozen=True)
class Setup:
    players: tuple[Player, ...]
    """Clockwise. Moves name a player by their diver's color."""
    lake: tuple[LakeArea, ...]
    starter: int = 0
    box: str = ""
    """The box's name, so that a resumed game can be watched with the same one."""
    goal: int = len(PARTS)
    """The parts that win. Fewer than all is a house rule."""
    head_starts: tuple[int, ...] = ()
    """A house rule: how many parts, from the first on, each player begins with."""
    part_names: tuple[str, ...] = ()
    """What the players call each part. An empty name leaves it its number."""

    @property
    def has_house_rules(self) -> bool:
        return self.goal < len(PARTS) or any(self.head_starts)

    @cached_property
    def colors(self) -> tuple[str, ...]:
        return tuple(player.color for player in self.players)

    @cached_property
    def areas(self) -> dict[int, LakeArea]:
        return {area.id: area for area in self.lake}

    def name(self, color: str) -> str:
        return player_name(self.players[self.colors.index(color)].name, color)

    def head_start(self, color: str) -> tuple[str, ...]:
        return PARTS[: dict(zip(self.colors, self.head_starts, strict=False)).get(color, 0)]

    def color_of(self, color: str, then: "Setup") -> str:
        """The color here of whoever has `color` at another moment of the same game."""
        return self.colors[then.colors.index(color)]

    def after(self, color: str) -> str:
        """The next player as they first sat. `State.after` knows who has moved or left since."""
        return self.colors[(self.colors.index(color) + 1) % len(self.colors)]

    def within_reach(self, start: int, area: int) -> bool:
        """Whether a diver on `start` may dive at `area`."""
        return area == start or area in self.areas[start].neighbors


def check_players(players: tuple[Player, ...]) -> None:
    colors = [player.color for player in players]
    if len(colors) not in PLAYER_COUNTS:
        raise RefusedError(
            "player-count", msg("Finding Nessie is for 2 to 4 players, not {count}.", count=len(colors))
        )
    if not all(colors):
        raise RefusedError("player-colors", msg("Every player needs a diver's color."))
    for color in colors:
        if colors.count(color) > 1:
            raise RefusedError(
                "player-colors", msg("Only one player can have the {color} diver.", color=color_word(color))
            )


def check_setup(setup: Setup) -> None:
    check_players(setup.players)
    if setup.starter not in range(len(setup.players)):
        raise RefusedError("starter", msg("One of the players must start."))
    if not 1 <= setup.goal <= len(PARTS) or not all(0 <= parts < setup.goal for parts in setup.head_starts):
        raise RefusedError("house-rules", msg("Every player needs one to six parts left to find."))
    if len(setup.areas) != len(setup.lake):
        raise RefusedError("lake", msg("Two areas of the lake have the same number."))
    if any(not area.neighbors <= setup.areas.keys() for area in setup.lake):
        raise RefusedError("lake", msg("An area has a neighbor that is not in the lake."))
    if sum(area.edge for area in setup.lake) < len(setup.players):
        raise RefusedError("lake", msg("The lake needs an edge area for every diver to start on."))
