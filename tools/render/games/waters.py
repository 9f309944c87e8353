"""The tokens in and around one open area, as a finger pushes them about.

Each token is kept plainly whole, plainly cut off or wholly hidden from the camera, so that a game's
labels never rest on a close call.
"""

from dataclasses import replace

import cv2
import numpy as np

from tools.render.camera import Camera
from tools.render.cardboard import Placed
from tools.render.kit import NOTHING
from tools.render.scene import Lake
from tools.render.setting import SETTLING_STEPS, nudges, token_limits
from vision.arrays import Array

CELLS_PER_MM, REACH_MM = 3, 60
WHOLE_MARGIN, HIDDEN_MARGIN = 1.0, 2.5
"""Millimeters between a token's rim and the rim of the hole, as the camera sees them."""
BEHIND_THE_RIM = 0.55, 0.78
"""Depths, in token radii, at which 83 to 94% of a token shows."""


class Waters:
    """A token's *depth* is how far within the hole its center appears, in millimeters."""

    def __init__(self, lake: Lake, area: int, camera: Camera) -> None:
        kit = lake.kit
        self._radius, self._limits = kit.token_radius, token_limits(kit)
        self._bed_heights = kit.bed_heights
        self._tokens = list(lake.tokens)
        self._positions = np.array([(token.x, token.y) for token in lake.tokens])
        self._origin = kit.layout.centers[area] - REACH_MM
        self._depths = self._measure(lake, area, camera)
        self._hidden = -self._radius - HIDDEN_MARGIN
        self._deepest = np.zeros(len(lake.tokens))
        self._held: set[int] = set()
        self._piled: dict[int, int] = {}
        """For a token that lies on another, that other. It is drawn there only while the first is in view."""
        self._outline = kit.layout.holes[area].outline.astype(np.float32)
        self._rings = {depth: self._places(depth - 0.7, depth) for depth in (0, self._hidden)}

    @property
    def tokens(self) -> tuple[Placed, ...]:
        positions, piled = self._positions.copy(), self._piled.keys() & self._held
        for upper in piled:
            positions[self._piled[upper]] = self._beneath(upper)
        places = np.column_stack([positions, self._bed_heights(positions)])
        places[list(piled), 2] += self._tokens[0].card.thickness
        return tuple(
            replace(token, x=x, y=y, ground=ground)
            for token, (x, y, ground) in zip(self._tokens, places.tolist(), strict=True)
        )

    def showing(self) -> list[int]:
        """In order around the hole."""
        offsets = self._positions - self._origin - REACH_MM
        shown = np.flatnonzero(self._depth() > self._hidden + 0.4).tolist()
        return sorted(shown, key=lambda index: np.arctan2(offsets[index, 1], offsets[index, 0]))

    def deal(self, labels: tuple[str, ...]) -> list[int]:
        """Stacks the deck: the nearest tokens trade faces with ones that have these labels."""
        order = np.argsort(-self._depth(), kind="stable").tolist()
        for rank, label in enumerate(labels):
            near = order[rank]
            far = next(index for index in reversed(order[rank:]) if self._tokens[index].card.label == label)
            self._tokens[near], self._tokens[far] = self._tokens[far], self._tokens[near]
        return list(order[: len(labels)])

    def pile(self, index: int, dealt: list[int]) -> None:
        """Once the token is in view, it will lie on the nearest hidden one that counts for nothing."""
        hidden = (other for other in np.argsort(-self._depth()).tolist() if other not in self.showing())
        self._piled[index] = next(
            o for o in hidden if o not in dealt and self._tokens[o].card.label == NOTHING
        )

    def bring_in(self, index: int, behind_the_rim: bool = False) -> bool:
        """Makes a token wholly visible, unless those that already are leave no room.

        If the camera's tilt allows, it can be whole only from above, with some of it behind the near rim.
        """
        whole = self._radius + WHOLE_MARGIN
        near = (
            self._places(*np.multiply(BEHIND_THE_RIM, self._radius)) if behind_the_rim else np.empty((0, 2))
        )
        from_above = [
            cv2.pointPolygonTest(self._outline, place, True) > self._radius for place in near.tolist()
        ]
        places = self._vacant(near[from_above] if any(from_above) else self._places(whole, np.inf), index)
        for upper in self._piled.keys() & self._held - {index}:
            places = places[np.linalg.norm(places - self._beneath(upper), axis=1) > 2 * self._radius]
        if len(places):
            self._hold(index, places)
        return bool(len(places))

    def half_hide(self, index: int) -> None:
        self._hold(index, self._vacant(self._rings[0], index))

    def hide(self, indices: list[int]) -> None:
        self._held -= set(indices)
        self._deepest[indices] = self._hidden
        self.settle()

    def settle(self) -> None:
        """Lets tokens shove one another, but none farther into view than it may come."""
        free = np.array([index not in self._held for index in range(len(self._tokens))])
        for _ in range(SETTLING_STEPS):
            push = nudges(self._positions, 2 * self._radius)
            push[np.abs(push).max(axis=1) < 0.05] = 0
            self._positions[free] = np.clip(self._positions + push, -self._limits, self._limits)[free]
            for index in np.flatnonzero(free & (self._depth() > self._deepest)).tolist():
                self._positions[index] = self._nearest(index, self._rings[self._deepest[index]])
        for index in np.flatnonzero(free).tolist():
            if not len(self._vacant(self._positions[[index]], index, gap=1.97)):
                places = self._vacant(self._places(2 * self._hidden, self._deepest[index]), index)
                self._positions[index] = self._nearest(index, places)
        self._deepest[self._depth() <= self._hidden + 0.4] = self._hidden

    def _vacant(self, places: Array, index: int, gap: float = 2.02) -> Array:
        """Those at which a token would be `gap` radii or more from every other that is held in view."""
        for other in self._held - {index}:
            places = places[np.linalg.norm(places - self._positions[other], axis=1) > gap * self._radius]
        return places

    def _beneath(self, upper: int) -> Array:
        """Where the lower token of a pile is drawn."""
        return np.asarray(self._positions[upper] + 0.6 * self._radius)

    def _hold(self, index: int, places: Array) -> None:
        self._positions[index] = self._nearest(index, places)
        self._held.add(index)
        self._deepest[index] = 0
        self.settle()

    def _nearest(self, index: int, places: Array) -> Array:
        place: Array = places[np.linalg.norm(places - self._positions[index], axis=1).argmin()]
        return place

    def _depth(self) -> Array:
        cells = np.rint((self._positions - self._origin) * CELLS_PER_MM).astype(int)
        inside = np.clip(cells, 0, len(self._depths) - 1)
        depth: Array = (
            self._depths[inside[:, 1], inside[:, 0]] - np.abs(cells - inside).sum(axis=1) / CELLS_PER_MM
        )
        return depth

    def _places(self, least: float, most: float) -> Array:
        cells = np.argwhere((self._depths >= least) & (self._depths <= most))[:, ::-1]
        places: Array = cells / CELLS_PER_MM + self._origin
        return places[(np.abs(places) <= self._limits).all(axis=1)]

    def _measure(self, lake: Lake, area: int, camera: Camera) -> Array:
        """Depth at each cell, given that both the upper and the lower rim of the hole block the view."""
        kit, eye = lake.kit, camera.eye
        window = np.ones((2 * REACH_MM * CELLS_PER_MM,) * 2, np.uint8)
        faces = kit.bed_at(*kit.layout.centers[area]) + kit.recipe.board
        for rim in (kit.surface_height, kit.surface_height - kit.recipe.board):
            stretch = (eye[2] - faces) / (eye[2] - rim)
            outline = eye[:2] + (kit.layout.holes[area].outline - eye[:2]) * stretch
            cells = np.rint((outline - self._origin) * CELLS_PER_MM).astype(np.int32)
            window[cv2.fillPoly(np.zeros_like(window), [cells], (1,)) == 0] = 0
        within, without = (
            cv2.distanceTransform(m, cv2.DIST_L2, cv2.DIST_MASK_PRECISE) for m in (window, 1 - window)
        )
        return (within - without) / CELLS_PER_MM
