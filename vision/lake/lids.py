"""Weighs whether each lid is on or off, from cues that fail in different ways.

A lid shows a known print or a diver. An opening has a step at its edge: its wall, its
rim's shadow or its lakebed's color. And the two have their own colors. How much a cue tells depends on the
box, so each is scaled to what it says of the 17 closed and 34 open areas in the box's own photos.
Evidence is in log odds of open.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.geometry import sample
from vision.lake.color_table import bins_of, density
from vision.lake.lid_prints import LidPrints, likeness
from vision.lake.slopes import slopes_of
from vision.lake.tones import LOGS, dimmed, tones_of
from vision.locating.small_lake import OPENING_RADIUS, RAYS, SmallLake

PRINT_SCORES, PRINT_EVIDENCE = (0.5, 2.5, 6.0, 12.0), (1.5, 0.0, -7.0, -12.0)
"""Standard deviations above an opening's chance match. A poor match says little: a diver spoils it."""
LEAST_SCATTER = 0.035
"""Of a chance match. Other light and other tokens vary more than the photos do."""
BESIDE_EDGE = np.array([-0.17, -0.11, 0.1, 0.15]) * OPENING_RADIUS
"""Pixels from an outline at which the two sides of its step are read."""
STEP_RANK, BESIDE_A_LID = 0.7, 0.42
"""The quantile of the steps round an edge: as a rule, and where a diver or its print shows a lid.

A shadow makes a shorter step than an opening does. The gap beside a lid that lies askew runs half way round.
"""
PRINT_SEEN = -1.0
"""Log odds from a print that shows a lid to be on."""
LID_SHOWS = (-3.5, -1.2)
"""Log odds from its print, between which a lid goes from showing to not showing."""
BY_A_LID, BY_A_DIVER = -1.0, -2.5
"""Log odds: the least that is left of a step that runs part of the way round, and the most a diver adds."""
LAKEBED_SHOWS = 1.0
"""Log odds from an area's colors, from which it holds neither a crooked lid nor a diver."""
FACE_DOWN = 0.6
"""Share of an area in colors that no photo showed, from which they may be the back of a lid."""
MAYBE_OPEN = -3.0
"""Log odds of open from which a lid is also looked for off the area's center."""
SAME_LOOK, UNTOUCHED = 0.75, 0.8
"""It is not repeated while an area correlates so well with its last look, or is open and shows less."""
LUCKY_SLIP = 0.08
"""What that search adds to an opening's chance correlation."""
ALL_ROUND, SHADOWED = 0.4, 2.5
"""The quantile that a rim's shadow seldom reaches, and the multiple of it that any lamp will show."""
TOKENS_STEP = 0.6
"""Log levels. However dark the lakebed, tokens along the edge may leave no larger step than this."""
REVERSED = 0.5
"""The worth of a step in the other direction than the lakebed's, such as that of a lid's own shadow."""
FEWEST_RAYS = 0.5
"""Share of an edge that must be clear of hands for its step to count in full."""
INTERIOR = np.array([0.35, 0.55, 0.68, 0.8])
"""Shares of the way to the outline at which colors are read."""
MIDDLE = np.linspace(0.05, 0.65, 5)
"""The same for where a peekhole may be."""
NO_PEEKHOLE = 0.3
"""Share of the contrast of the box's fainter peekholes. Where the middle shows less, no lid is looked for."""
PLAIN_PEEKHOLE = 0.1
"""Log contrast. If the box's own lids show less, it means little that an area shows nothing."""
LID_GAINS, BELOW_GAINS = (0.7, 0.85, 1.0, 1.15), (0.6, 0.8, 1.0, 1.2)
"""Light that the surface does not predict."""
RARE = 3e-4
"""Share of the pixels in one bin under which a color says nothing."""
STEP_WORTH, COLOR_WORTH = (0.25, 5.0), (0.8, 3.0)
"""For `Scale.fit`: the gap at which a cue is trusted in full, and the most evidence that it then gives."""


@dataclass(frozen=True)
class Scale:
    """Turns a cue into evidence, given its values for the box's own closed and open areas."""

    middle: float
    slope: float
    limit: float

    @classmethod
    def fit(cls, closed: Array, opened: Array, telling: float, limit: float) -> "Scale":
        """A cue whose two classes lie less than `telling` apart is trusted less."""
        low, gap = float(np.median(closed)), max(float(np.median(opened) - np.median(closed)), 1e-3)
        limit *= min(1, gap / telling) ** 2
        return cls(low + 0.4 * gap, 2.4 * limit / gap, limit)

    def evidence(self, values: Array) -> Array:
        return np.asarray(np.clip(self.slope * (values - self.middle), -self.limit, self.limit))


@dataclass(frozen=True, eq=False)
class LidEvidence:
    """Log odds of open for each area, by cue."""

    print: Array
    step: Array
    color: Array
    diver: Array
    looks: Array
    """From `LidPrints.looks`."""
    askew: Array
    """The correlation with a lid that lies off center, or 0 if none was looked for."""
    if_no_diver: Array
    """What the total gains if the diver that seems to stand there is a token."""

    @property
    def total(self) -> Array:
        return np.asarray(self.print + self.step + self.color + self.diver)


class LidJudge:
    def __init__(self, lake: SmallLake, prints: LidPrints) -> None:
        self._count, self._prints = len(lake.centers), prints
        self._edges = lake.around(lake.reaches[:, None] + BESIDE_EDGE[:, None])
        self._interior = lake.around(lake.reaches[:, None] * INTERIOR[:, None])
        lid = np.median(LOGS[sample(lake.closed, self._interior)], (0, 1))
        bed, surface = self._sides(lake.empty)
        self._printed_step = lid - surface
        self._printed_squares = _dot(self._printed_step, self._printed_step) + 1e-6
        self._usual_step = (bed - surface).mean((0, 1))
        self._middle = lake.around(lake.reaches[:, None] * MIDDLE[:, None])
        self._peekhole = max(float(np.quantile(self._marks(lake.closed), 0.15)), 1e-3)
        self._marked = min(1.0, self._peekhole / PLAIN_PEEKHOLE)
        below = (lake.empty, lake.opened)
        lids = density(np.array([self._bins(dimmed(lake.closed, gain)) for gain in LID_GAINS]))
        beds = density(np.array([self._bins(dimmed(one, gain)) for gain in BELOW_GAINS for one in below]))
        self._leanings, self._strange = np.array([beds - lids, np.full_like(lids, RARE)]) / (
            beds + lids + RARE
        )
        everything = np.ones(lake.surface.shape, np.uint8)
        colors = [self._colors(picture, everything)[0] for picture in (lake.closed, *below)]
        self._color = Scale.fit(colors[0], np.array(colors[1:]), *COLOR_WORTH)
        seams = self._steps(lake.closed, everything, (STEP_RANK,))[0]
        steps, all_round = np.hstack(
            [self._steps(one, everything, (STEP_RANK, ALL_ROUND))[0] for one in below]
        )
        self._step = Scale.fit(seams, steps, *STEP_WORTH)
        least = np.minimum(steps, SHADOWED * all_round).clip(max=TOKENS_STEP)
        self._least_step = Scale.fit(seams, least, *STEP_WORTH)
        chance = [prints.match(prints.looks(slopes_of(picture), None)) for picture in below]
        self._chance = np.mean(chance) + np.array(PRINT_SCORES) * max(np.std(chance), LEAST_SCATTER)

    def weigh(
        self,
        small: Picture,
        evened: Picture,
        slopes: Array,
        shown: Array,
        contrasts: Array,
        manned: Array,
        earlier: LidEvidence | None,
    ) -> LidEvidence:
        """`shown` masks what no hand or diver covers.

        For each area, `contrasts` is the share that glare has left, and `manned` is set under a figure.
        """
        steps, edge_shown = self._steps(small, shown, (STEP_RANK, BESIDE_A_LID))
        by_step = np.maximum(self._step.evidence(steps), self._least_step.evidence(steps))
        by_step *= np.minimum(1, edge_shown / FEWEST_RAYS)
        colors, strange, inside_shown = self._colors(evened, shown)
        by_color = self._color.evidence(colors) * inside_shown * contrasts * (strange <= FACE_DOWN)
        manned = manned & (by_color < LAKEBED_SHOWS)
        blank = self._marks(small) <= NO_PEEKHOLE * self._peekhole * contrasts
        looks = self._prints.looks(slopes, shown)
        correlations = self._prints.match(looks)
        centered = by_step[0] + by_color + np.interp(correlations, self._chance, PRINT_EVIDENCE)
        may_be_askew = (centered > MAYBE_OPEN) & (by_color < LAKEBED_SHOWS) & ~blank
        askew = np.where(may_be_askew & (inside_shown > FEWEST_RAYS), np.nan, 0)
        if earlier:
            same = (likeness(looks, earlier.looks) > SAME_LOOK) & (askew != 0) & (earlier.askew > 0)
            askew[same] = earlier.askew[same]
            askew[(inside_shown < UNTOUCHED) & (earlier.total > 0) & ~same] = 0
        for index in np.flatnonzero(np.isnan(askew)).tolist():
            askew[index] = self._prints.match_askew(index, slopes, shown) - LUCKY_SLIP
        correlations = np.maximum(correlations, askew)
        by_print = np.interp(correlations, self._chance, PRINT_EVIDENCE)
        by_print = np.where(by_print > 0, by_print * inside_shown**2 * self._marked * ~manned, by_print)
        print_shows = np.interp(by_print, LID_SHOWS, (1, 0))
        beside_a_lid = by_step[1].clip(min=np.minimum(by_step[0], BY_A_LID)) - by_step[0]
        by_edge = by_step[0] + np.maximum(manned, print_shows) * beside_a_lid
        # Where a lakebed's step runs all round, what seems to be a diver is a token.
        on_a_lid = np.clip(by_step[1] + BY_A_DIVER, BY_A_DIVER, 0)
        by_diver = manned * np.where(strange > FACE_DOWN, BY_A_DIVER - by_edge.clip(0), on_a_lid)
        if_no_diver = by_step[0] + print_shows * beside_a_lid - by_edge - by_diver
        return LidEvidence(by_print, by_edge, by_color, by_diver, looks, askew, if_no_diver)

    def _marks(self, picture: Picture) -> Array:
        """For each area, the log contrast of the plainest thing in its middle."""
        gray = cv2.blur(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), (3, 3))
        levels = np.sort(LOGS[sample(gray, self._middle[:, ::2])].reshape(self._count, -1))
        return np.asarray(np.abs(levels[:, [0, -1]] - levels[:, [levels.shape[1] // 2]]).max(1))

    def _sides(self, picture: Picture) -> tuple[Array, Array]:
        """(areas, RAYS, 3) log colors just inside each edge, and just outside."""
        logs = cv2.LUT(sample(picture, self._edges), LOGS).reshape(self._count, -1, RAYS, 3)
        return (logs[:, 0] + logs[:, 1]) / 2, (logs[:, 2] + logs[:, 3]) / 2

    def _steps(self, picture: Picture, shown: Array, ranks: tuple[float, ...]) -> tuple[Array, Array]:
        """(ranks, areas) the step at each edge that no lid would make, and the share of each edge seen."""
        inside, outside = self._sides(picture)
        step = inside - outside
        # Just outside an edge lies the surface, or a lid that overhangs it, or some of both.
        step -= (
            np.clip(_dot(step, self._printed_step) / self._printed_squares, 0, 1)[..., None]
            * self._printed_step
        )
        squares = _dot(step, step) * np.where(step @ self._usual_step > 0, 1, REVERSED**2)
        seen = sample(shown, self._edges).reshape(self._count, -1, RAYS).all(1)
        ranked, counts = np.sort(np.where(seen, squares, np.inf)), seen.sum(1)
        chosen = ranked[np.arange(self._count), np.outer(ranks, counts).astype(int)]
        return np.sqrt(np.where(counts > 0, chosen, 0) / 3), counts / RAYS

    def _colors(self, evened: Picture, shown: Array) -> list[Array]:
        """By area: -1 for a lid's colors to 1 for those from below, the share of neither, the share seen."""
        seen = sample(shown, self._interior).reshape(self._count, -1)
        bins, counts = self._bins(evened).reshape(seen.shape), seen.sum(1)
        sums = ((table[bins] * seen).sum(1) for table in (self._leanings, self._strange))
        return [*(each / (counts + 1) for each in sums), counts / seen.shape[1]]

    def _bins(self, picture: Picture) -> Array:
        return bins_of(tones_of(sample(picture, self._interior)))


def _dot(one: Array, other: Array) -> Array:
    return np.asarray(np.einsum("arc,arc->ar", one, other))
