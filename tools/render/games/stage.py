"""A table at which hands move things, one after another, and every frame is kept as a scene."""

import math
from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import Any, TypeVar

from tools.render.camera import Camera
from tools.render.cardboard import Placed
from tools.render.scene import Arm, Diver, Hand, Head, Scene
from tools.render.setting import beside_box, with_lid
from tools.render.shapes import heading, rotation
from tools.render.solids import DIVER_HEIGHT

AWAY_MM = 330
"""From the box to a hand that is out of the picture."""
CARRY_HEIGHT = 32

Thing = TypeVar("Thing", Placed, Diver, Hand, Head, Camera)


@dataclass(frozen=True)
class Shot:
    scene: Scene
    cover: float
    """The share of the lens that something is held over."""


def between(start: Thing, end: Thing, share: float) -> Thing:
    """Numbers are blended; anything else is as at the end."""
    changes: dict[str, Any] = {}
    for field in fields(start):
        a, b = getattr(start, field.name), getattr(end, field.name)
        if a != b and isinstance(a, int | float) and not isinstance(a, bool):
            changes[field.name] = a + (b - a) * share
    return end if share >= 1 else replace(end, **changes)


class Stage:
    def __init__(self, scene: Scene, seats: dict[str, float], arms: dict[str, Arm], fps: int) -> None:
        """`seats` are the players' bearings from the box."""
        assert scene.lake is not None
        self.scene, self.lake, self.kit = scene, scene.lake, scene.lake.kit
        self.seats, self.fps, self._arms = seats, fps, arms
        self.divers: dict[str, Diver] = {}
        self.hands: dict[str, Hand] = {}
        self.loose: dict[object, Placed] = {}
        self.cover = 0.0
        self.shots: list[Shot] = []

    @property
    def time_s(self) -> float:
        return len(self.shots) / self.fps

    def wait(self, seconds: float) -> None:
        scene = replace(
            self.scene,
            lake=self.lake,
            loose=tuple(self.loose.values()),
            divers=tuple(self.divers.values()),
            hands=tuple(self.hands.values()),
        )
        self.shots += [Shot(scene, self.cover)] * math.ceil(round(seconds * self.fps, 3))

    def animate(self, seconds: float, step: Callable[[float], None]) -> None:
        """Calls `step` with a share that eases from 0 to 1, and keeps a frame each time."""
        frames = max(1, round(seconds * self.fps))
        for frame in range(1, frames + 1):
            step((1 - math.cos(math.pi * frame / frames)) / 2)
            self.wait(1 / self.fps)

    def hand_at(self, player: str, x: float, y: float, height: float, spread: float = 0) -> Hand:
        shoulder = heading(self.seats[player]) * 520 - (x, y)
        turn = (math.degrees(math.atan2(shoulder[1], shoulder[0])) - self.seats[player] + 180) % 360 - 180
        return Hand(self._arms[player], x, y, height, self.seats[player] + turn, spread)

    def _away(self, player: str) -> Hand:
        return self.hand_at(player, *beside_box(self.kit, self.seats[player], AWAY_MM), 50, 0.5)

    def reach(self, player: str, x: float, y: float, height: float, spread: float = 0) -> None:
        start, end = self.hands.get(player) or self._away(player), self.hand_at(player, x, y, height, spread)

        def step(share: float) -> None:
            self.hands[player] = between(start, end, share)

        self.animate(_travel_time(start.x - x, start.y - y), step)

    def draw_back(self, player: str, area: int, distance: float = 105) -> None:
        """Out of the way of an area, though not out of the picture."""
        x, y = self.kit.layout.centers[area] + heading(self.seats[player]) * distance
        self.reach(player, x, y, self.kit.surface_height + 14, 0.3)

    def rest_beside(self, player: str, area: int, gap: float) -> None:
        """Leaves the fingertip on the surface, this many millimeters from an opening."""
        x, y = self.kit.layout.holes[area].beside(self.seats[player], gap)
        self.reach(player, x, y, self.kit.surface_height)

    def hand_is_near(self, player: str, area: int) -> bool:
        hand = self.hands[player]
        return math.dist((hand.x, hand.y), self.kit.layout.centers[area]) < 95

    def withdraw(self, player: str) -> None:
        if player in self.hands:
            away = self._away(player)
            self.reach(player, away.x, away.y, away.height, away.spread)
            del self.hands[player]

    def carry_diver(self, player: str, end: Diver) -> None:
        start = self.divers[end.color]
        self.reach(player, start.x, start.y, start.ground + DIVER_HEIGHT * 0.7, 0.25)

        def step(share: float) -> None:
            diver = replace(between(start, end, share), lift=CARRY_HEIGHT * _arc(share))
            self.divers[end.color] = diver
            grip = diver.ground + diver.lift + DIVER_HEIGHT * 0.7
            self.hands[player] = self.hand_at(player, diver.x, diver.y, grip, 0.25)

        self.animate(_travel_time(start.x - end.x, start.y - end.y), step)

    def carry_lid(self, player: str, area: int, end: Placed) -> None:
        """Lifts an area's lid from wherever it is and leaves it loose."""
        start = self.lake.lids[area] or self.loose[area]
        self.reach(player, start.x, start.y, start.top)
        self.lake = with_lid(self.lake, area, None)

        def step(share: float) -> None:
            lid = between(start, end, share)
            if share < 1:
                ground = max(lid.ground, self.kit.surface_height)
                lid = replace(lid, ground=ground, lift=1 + CARRY_HEIGHT * 0.6 * _arc(share))
            self.loose[area] = lid
            self.hands[player] = self.hand_at(player, lid.x, lid.y, lid.top)

        self.animate(_travel_time(start.x - end.x, start.y - end.y), step)

    def close(self, player: str, area: int, seated: Placed) -> None:
        self.carry_lid(player, area, seated)
        self.lake = with_lid(self.lake, area, self.loose.pop(area))

    def slide(
        self, player: str, area: int, index: int, tokens: tuple[Placed, ...], spread: float = 0
    ) -> None:
        """Moves the tokens to new places, with a finger on one of them as far as the hole allows."""
        before, hole = self.lake, self.kit.layout.holes[area]

        def fingertip(token: Placed) -> tuple[float, float, float]:
            offset = (token.x, token.y) - hole.center
            x, y = hole.center + offset / max(1, math.hypot(*offset) / (hole.inner_radius - 5))
            return x, y, token.top

        def step(share: float) -> None:
            moved = tuple(between(a, b, share) for a, b in zip(before.tokens, tokens, strict=True))
            self.lake = replace(before, tokens=moved)
            self.hands[player] = self.hand_at(player, *fingertip(moved[index]), spread)

        self.reach(player, *fingertip(before.tokens[index]), spread)
        self.animate(0.4, step)

    def turn_box(self, degrees: float) -> None:
        """The box is the origin, so everything else turns the other way."""

        def turned(placed: Placed) -> Placed:
            x, y = rotation(-degrees) @ (placed.x, placed.y)
            return replace(placed, x=x, y=y, angle=placed.angle - degrees)

        camera = self.scene.camera
        x, y = rotation(-degrees) @ camera.target[:2]
        camera = replace(camera, azimuth=camera.azimuth + degrees, target=(x, y, camera.target[2]))
        sun = rotation(-degrees) @ self.scene.sun
        self.scene = replace(self.scene, camera=camera, table=turned(self.scene.table), sun=(sun[0], sun[1]))
        self.loose = {name: turned(placed) for name, placed in self.loose.items()}
        self.seats = {player: bearing - degrees for player, bearing in self.seats.items()}


def _arc(share: float) -> float:
    return 4 * share * (1 - share)


def _travel_time(across: float, down: float) -> float:
    return min(0.5, 0.12 + math.hypot(across, down) / 600)
