"""A coarse look at the whole lake: its light, which lids are off, and where hands and divers are."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Picture, Point
from vision.box import Box
from vision.geometry import project, sample
from vision.lake.diver_colors import DiverColors
from vision.lake.divers import SURE_DIVER, DiverFinder, Figure, Layers, likeliest
from vision.lake.hands import BY_THE_WALL, HandFinder
from vision.lake.lid_prints import LidPrints
from vision.lake.lids import LidEvidence, LidJudge
from vision.lake.masks import every, grown, shrunk, within, without
from vision.lake.slopes import slopes_of
from vision.lake.tones import tones_of
from vision.light.lighting import Light, LightMeter
from vision.locating.small_lake import OPENING_RADIUS, SmallLake
from vision.openings.closeup import lean_at

RINGS = np.sqrt(np.linspace(0.05, 0.88, 7))
"""Shares of the way to an outline at which hands are looked for. Each ring stands for as much area."""
TOUCHED = 0.03
"""Share of an area under a hand."""
PRINT_SHOWS = 0.4
"""Light is measured only where the print shows this well, as a gray sleeve can pass for glare."""
LINE = OPENING_RADIUS // 3 + 1
"""The most pixels across a white line of the print."""
STANDING = 0.33
"""A figure that is fewer opening radii inside its area may be a token."""
DIVERS_SHADOW = OPENING_RADIUS // 10
"""Pixels."""
BURNT_OUT = (235, 235, 235)
"""Gray levels from which a camera shows nothing but white."""


@dataclass(frozen=True, eq=False)
class Overview:
    """What one small lake showed. Rows follow `Lake.areas`, and masks are uint8."""

    small: Picture
    light: Light
    evened: Picture
    """The small lake under the light of the calibration photos."""
    hand: Array
    """Includes whatever is out of the picture."""
    hand_in_view: bool
    covered: Array
    """The share of each area under `hand`."""
    outside: Array
    """The share of each area that is out of the picture."""
    contrasts: Array
    """The share of each area's contrast that glare has left."""
    dazzling: Array
    """Where a reflection burns out enough of an area to hide a diver."""
    evidence: LidEvidence
    figures: list[Figure]
    """What may be divers, and in an open area tokens."""
    standing: dict[int, Figure]
    """By its area's index, each figure that looks like a diver on a lid."""

    @property
    def touched(self) -> Array:
        return np.asarray(self.covered - self.outside > TOUCHED)


class OverviewReader:
    def __init__(self, box: Box, lake: SmallLake, diver_colors: Sequence[str]) -> None:
        self._lake, self._colors = lake, tuple(diver_colors)
        self.divers = DiverFinder(box, lake, diver_colors)
        rim = BY_THE_WALL // 2
        clear_of_walls = np.pad(lake.surface[rim:-rim, rim:-rim], rim)
        self._meter = LightMeter(lake.empty.astype(np.float32), clear_of_walls)
        self._hands = HandFinder(lake)
        self._judge = LidJudge(lake, LidPrints(lake))
        self._openings = lake.around(lake.reaches[:, None] * RINGS[:, None])
        self._level = float(np.mean(cv2.mean(lake.empty, lake.surface)[:3]))

    def read(
        self,
        picture: Picture,
        to_picture: Array,
        small: Picture,
        earlier: Overview | None = None,
        colors: DiverColors | None = None,
    ) -> Overview:
        """`small` is the picture at that scale. Passing the overview of a moment ago saves time.

        `colors` are the divers' as they have been seen in a game.
        """
        lake = self._lake
        in_picture = lake.in_picture(picture, to_picture)
        slopes = slopes_of(small)
        print_shown = self._hands.print_shown(slopes)
        usable = (print_shown > PRINT_SHOWS).view(np.uint8)
        usable = usable if in_picture is None else usable & in_picture
        light = self._meter.measure(small, usable, earlier.light if earlier else None)
        evened = light.removed_from(small)
        tones = tones_of(evened)
        off_color = self._hands.off_color(tones, print_shown)
        contrast = light.contrast(self._level)
        if in_picture is not None:
            off_color &= in_picture
            print_shown[shrunk(in_picture, OPENING_RADIUS // 2) == 0] = 1

        def beyond(points: Array) -> Picture:
            return sample(picture, project(to_picture @ lake.to_lake, points))

        hand = self._hands.find(tones, off_color, print_shown, beyond)
        hand_in_view = cv2.countNonZero(hand) > 0
        outside = np.zeros(len(lake.centers))
        if in_picture is not None:
            hand |= 1 - in_picture
            outside = self._shares(1 - in_picture)
        covered = self._shares(hand)
        contrasts = sample(contrast, (lake.centers[None] + 0.5) * contrast.shape[::-1] / lake.size - 0.5)[0]

        def lean(point: Point) -> Array:
            return lean_at(point, to_picture @ lake.to_lake, picture.shape)

        layers = Layers(small, evened, tones, hand, colors or self.divers.colors)
        if clear := light.without_old_glare():
            vivid = clear.removed_from(small)
            layers = layers._replace(evened=vivid, tones=tones_of(vivid))
        figures = self.divers.find(layers, off_color, lean, earlier.figures if earlier else ())
        shown, standing = without(np.ones_like(hand), grown(hand)), dict[int, Figure]()
        for figure in likeliest(figures, earlier.standing.values() if earlier else ()):
            if figure.confidence > SURE_DIVER and figure.color in self._colors:
                cv2.fillConvexPoly(shown, figure.outline, (0,))
                cv2.polylines(shown, [figure.outline], True, (0,), 2 * DIVERS_SHADOW)
                if figure.depth > STANDING:
                    standing[figure.index] = figure
        manned = np.array([index in standing for index in range(len(covered))])
        evidence = self._judge.weigh(
            small, evened, slopes, shown, contrasts, manned, earlier.evidence if earlier else None
        )
        burnt_out = every(within(small, BURNT_OUT, (255, 255, 255)), shown)
        dazzling = self._shares(grown(shrunk(burnt_out, LINE // 2), LINE // 2)) > TOUCHED
        return Overview(
            small,
            light,
            evened,
            hand,
            hand_in_view,
            covered,
            outside,
            contrasts,
            dazzling,
            evidence,
            figures,
            standing,
        )

    def _shares(self, mask: Array) -> Array:
        if not cv2.countNonZero(mask):
            return np.zeros(len(self._lake.centers))
        return np.asarray(sample(mask, self._openings).reshape(len(self._lake.centers), -1).mean(1))
