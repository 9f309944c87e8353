"""A coarse look at the whole lake: its light, which lids are off, and where hands and divers are."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Picture, Point
from vision.geometry import filled, project, sample
from vision.lake.glances import SURE_DIVER, WAIST, Figure, Glance, Glancer, Lean
from vision.lake.hands import BY_THE_WALL, HandFinder
from vision.lake.lids import LidEvidence, LidJudge
from vision.lake.masks import every, grown, shrunk, within, without
from vision.lake.slopes import slopes_of
from vision.lake.tones import tones_of
from vision.light.lighting import Light, LightMeter
from vision.locating.small_lake import OPENING_RADIUS, OPENING_SIZE, SmallLake
from vision.openings.closeup import lean_at

RINGS = np.sqrt(np.linspace(0.05, 0.88, 7))
"""Shares of the way to an outline at which hands are looked for. Each ring stands for as much area."""
TOUCHED = 0.03
"""Share of an area under a hand."""
PRINT_SHOWS = 0.4
"""Light is measured only where the print shows this well, as a gray sleeve can pass for glare."""
LINE = OPENING_RADIUS // 3 + 1
"""The most pixels across a white line of the print."""
BRUSHED, BURIED = 0.25, 0.7
"""Shares of an area under a hand: from which a lid is not seen to come off, and nothing is said of it."""
FINGERTIP, DIVERS_SHADOW = 2, 2
"""Pixels around a hand, and around a diver."""
DIVERS_AT_MOST = 3.5
"""In openings. What passes for a smaller hand may be divers that lean over the surface."""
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
    dazzling: Array
    """Where a reflection burns out enough of an area to hide a diver."""
    evidence: LidEvidence
    glances: list[Glance]
    figures: list[Figure]
    """Those of the glances that no hand holds. A finger's tip is often missed, and can pass for one."""

    @property
    def touched(self) -> Array:
        return np.asarray(self.covered - self.outside > TOUCHED)


class OverviewReader:
    def __init__(self, lake: SmallLake) -> None:
        self._lake, self._glancer = lake, Glancer(lake)
        rim = BY_THE_WALL // 2
        clear_of_walls = np.pad(lake.surface[rim:-rim, rim:-rim], rim)
        self._meter = LightMeter(lake.empty.astype(np.float32), clear_of_walls)
        self._hands = HandFinder(lake)
        self._judge = LidJudge(lake, self._glancer)
        self._openings = lake.around(lake.reaches[:, None] * RINGS[:, None])

    def read(
        self,
        picture: Picture,
        to_picture: Array,
        small: Picture,
        earlier: Light | None = None,
        glances: Sequence[Glance] = (),
    ) -> Overview:
        """`small` is the picture at that scale. The light and the glances of a moment ago save time."""
        lake = self._lake
        in_picture = lake.in_picture(picture, to_picture)
        slopes = slopes_of(small)
        print_shown = self._hands.print_shown(slopes)
        usable = (print_shown > PRINT_SHOWS).view(np.uint8)
        usable = usable if in_picture is None else usable & in_picture
        light = self._meter.measure(small, usable, earlier)
        evened = light.removed_from(small)
        tones = tones_of(evened)
        off_color = self._hands.off_color(tones, print_shown)
        if in_picture is not None:
            off_color &= in_picture
            print_shown[shrunk(in_picture, OPENING_RADIUS // 2) == 0] = 1

        def beyond(points: Array) -> Picture:
            return sample(picture, project(to_picture @ lake.to_lake, points))

        def lean(point: Point) -> Array:
            return lean_at(point, to_picture @ lake.to_lake, picture.shape)

        hand = self._hands.find(tones, off_color, print_shown, beyond)
        unseen = np.zeros_like(hand) if in_picture is None else 1 - in_picture
        slight = 0 < cv2.countNonZero(hand) < DIVERS_AT_MOST * OPENING_SIZE
        vivid = clear.removed_from(small) if (clear := light.without_old_glare()) else evened
        latest, glances = glances, self._glances(vivid, unseen if slight else hand | unseen, lean, glances)
        if slight:
            hand = self._hands.apart_from(_standing(glances, latest, lean, hand.shape), hand, beyond)
        hand_in_view, hand = cv2.countNonZero(hand) > 0, hand | unseen
        covered, outside = self._shares(hand), self._shares(unseen)
        shown, held = without(np.ones_like(hand), grown(hand)), grown(hand, FINGERTIP)
        figures = [one for it in glances for one in it.figures if not sample(held, one.outline[None]).any()]
        for figure in (one for one in figures if one.confidence > SURE_DIVER):
            cv2.fillConvexPoly(shown, figure.outline, (0,))
            cv2.polylines(shown, [figure.outline], True, (0,), 2 * DIVERS_SHADOW)
        evidence = self._judge.weigh(slopes, shown, glances, np.interp(covered, (TOUCHED, BURIED), (1, 0)))
        burnt_out = every(within(small, BURNT_OUT, (255, 255, 255)), shown)
        dazzling = self._shares(grown(shrunk(burnt_out, LINE // 2), LINE // 2)) > TOUCHED
        return Overview(
            small, light, evened, hand, hand_in_view, covered, outside, dazzling, evidence, glances, figures
        )

    def _glances(self, vivid: Picture, hand: Array, lean: Lean, earlier: Sequence[Glance]) -> list[Glance]:
        were_open = np.array([glance.openness > 0 for glance in earlier] or [False])
        waiting = self._shares(hand) > np.where(were_open, BURIED, BRUSHED)
        return self._glancer.glances(vivid, hand, waiting, lean, earlier)

    def _shares(self, mask: Array) -> Array:
        if not cv2.countNonZero(mask):
            return np.zeros(len(self._lake.centers))
        return np.asarray(sample(mask, self._openings).reshape(len(self._lake.centers), -1).mean(1))


def _standing(
    glances: Sequence[Glance], earlier: Sequence[Glance], lean: Lean, shape: tuple[int, ...]
) -> Array:
    """A mask of the divers, with room for their heads. One that is new and alone may be a fingertip."""
    hulls = [
        cv2.convexHull(np.vstack([one.outline, one.outline + WAIST * lean(one.center)]).astype(np.float32))
        for glance in glances
        for one in glance.figures
        if len(glance.figures) > 1 or (glance in earlier and one.confidence > SURE_DIVER)
    ]
    return grown(filled(hulls, shape), DIVERS_SHADOW)
