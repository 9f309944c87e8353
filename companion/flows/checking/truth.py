"""What a picture really shows. It starts as the app's reading, and the owner corrects it."""

import math
from dataclasses import dataclass
from statistics import median

from companion.evaluation.judging import CUT_OFF, GUESSED_RADIUS
from companion.evaluation.labels import Scene, Token
from companion.flows.checking.bench import Seen
from vision.arrays import Array, Picture, Point
from vision.box import UNKNOWN, Lake
from vision.geometry import project
from vision.loose.discs import Disc, cut_face

FACE_MARGIN = 1.15
"""Token radii that are shown of a token, so that a cut-off rim can be told from a whole one."""


@dataclass(eq=False)
class Spot:
    """A token in the picture."""

    center: Point
    area: int | None
    face: Picture
    label: str | None
    """None while neither the app nor the owner has said what a whole token is."""
    whole: bool = True


class Truth:
    def __init__(self, seen: Seen, lake: Lake | None) -> None:
        self._seen, observation, scene = seen, seen.observation, seen.scene
        view = observation.view
        self.outlines: dict[int, Array] = {}
        """Of the areas, in the picture. Empty unless the lake was read."""
        if lake and view and not observation.trouble:
            self.outlines = {area.id: project(view.to_picture, area.outline) for area in lake.areas}
        usual = view.token_pixels / 2 if view else GUESSED_RADIUS * max(seen.picture.shape)
        self.radius = float(median([token.radius for token in observation.tokens] or [usual]))
        self.shows_lake = observation.lake_found or bool(scene and scene.lake)
        if scene:
            self.open_areas = set(scene.area_numbers)
            self.spots = [
                self._spot(it.center, it.label, it.visible > CUT_OFF) for it in scene.tokens if it.center
            ]
        else:
            self.open_areas = set(observation.open_areas)
            self.spots = [
                self._spot(it.center, None if it.label == UNKNOWN else it.label, it.fully_visible)
                for it in observation.tokens
            ]

    @property
    def shown(self) -> list[Spot]:
        """Loose tokens in a picture of a lake that was not read are only noise."""
        if self.outlines:
            return [spot for spot in self.spots if spot.area in self.open_areas]
        return [] if self.shows_lake else self.spots

    @property
    def unnamed(self) -> list[Spot]:
        return [spot for spot in self.shown if spot.whole and spot.label is None]

    def new_spot(self, center: Point) -> Spot:
        """It joins the others once it is given a label."""
        return self._spot(center, None, True)

    def give(self, spot: Spot, label: str, whole: bool = True) -> None:
        spot.label, spot.whole = label, whole
        if spot not in self.spots:
            self.spots.append(spot)

    def remove(self, spot: Spot) -> None:
        self.spots = [other for other in self.spots if other is not spot]

    def scene(self) -> Scene:
        """Nobody was asked what a cut-off token is, so it gets no label."""
        tokens = tuple(
            Token((spot.label or UNKNOWN) if spot.whole else UNKNOWN, spot.center, float(spot.whole))
            for spot in self.shown
        )
        return Scene(
            self._seen.path,
            tokens,
            lake=self.shows_lake or None,
            open_areas=len(self.open_areas) if self.outlines else None,
            hand=bool(self._seen.observation.hand_in_view),
            area_numbers=tuple(sorted(map(int, self.open_areas))),
            lessons=self._seen.scene.lessons if self._seen.scene else (),
        )

    def _spot(self, center: Point, label: str | None, whole: bool) -> Spot:
        center = round(float(center[0]), 1), round(float(center[1]), 1)
        near = self.open_areas & self.outlines.keys() or self.outlines.keys()
        area = min(near, key=lambda area: math.dist(self.outlines[area].mean(axis=0), center), default=None)
        face = cut_face(self._seen.picture, Disc.circle(center, FACE_MARGIN * self.radius))
        return Spot(center, area, face, label, whole)
