"""Names one token. Play, loose tokens and evaluation all come through here."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from vision.arrays import Array, Picture
from vision.box import UNKNOWN, Design
from vision.geometry import blur, cut_out, rotation, sample, scaling
from vision.naming import alignment, sketches
from vision.naming.alignment import Fit, Template
from vision.naming.differences import FACE_POSE
from vision.naming.edges import Edges
from vision.naming.sketches import Sketches, best_guesses

GUESSES = 7
"""Rough matches that are fitted exactly."""
SIZES = (0.9, 1.0, 1.1)
"""Shares of a rough pose's size at which designs are tried."""
STEPS = 8
ROUGH_SLACK = 0.1
"""How wrong the size and shape of a rim found in a picture may be."""
SURE_MISFIT, STRANGE_MISFIT = 0.23, 0.45
"""Below the first a design fits well. Above the second the token is something else."""
SURE_BLEMISH, STRANGE_BLEMISH = 0.8, 2.0
USUALLY_TELLING, LEAST_TELLING = 0.75, 0.35
"""A design that is mostly border and central blob must fit better, as strangers share those."""
SURE_LEAD = 0.6
"""How much worse, as a share of the best misfit, the best other label must fit."""
LEAST_MISFIT = 0.03
"""What a perfect match leaves anyway, so leads over a smaller misfit mean nothing."""
CLEAN_MISFIT, SURE_LOCAL_LEAD = 0.12, 0.6
"""A fit this good also wins by being right in the patch where its look-alike differs."""
CLOSE = 0.7
"""A label that is ruled out with less confidence than this stays a candidate."""
SURE = 0.5
"""The confidence from which a token is named."""

_SURROUNDINGS = 1.6
"""Token radii that are cut out around a rough pose."""
_ROUGH_SHIFTS = np.array([(x, y) for x in (-0.14, 0, 0.14) for y in (-0.14, 0, 0.14)])


@dataclass(frozen=True, eq=False)
class Naming:
    label: str
    """`UNKNOWN` unless `confidence` reaches `SURE`."""
    confidence: float
    candidates: tuple[str, ...]
    design: int
    """Index of the design that fits best, however badly."""
    misfit: float
    to_picture: Array
    """(2, 3) affine map from that design's unit disc, the right way up, into the picture."""


class Classifier:
    def __init__(self, designs: Sequence[Design]) -> None:
        self.designs = tuple(designs)
        self.template = cache(lambda index: Template(index, self.designs[index]))

    @cached_property
    def sketches(self) -> Sketches:
        return Sketches(self.designs)

    @cached_property
    def shade_blind_sketches(self) -> Sketches:
        return Sketches([replace(one, face=sketches.shade_blind(one.face)) for one in self.designs])

    @cached_property
    def edges(self) -> Edges:
        return Edges([design.face for design in self.designs])

    def name_face(self, face: Picture) -> Naming:
        """Names a token that is laid out like `Design.face`."""
        return self.judge(self.fits(face, FACE_POSE[:2]))

    def fits(
        self,
        picture: Picture,
        to_picture: Array,
        guesses: int = GUESSES,
        sizes: Sequence[float] = SIZES,
        shown: Array | None = None,
    ) -> list[Fit]:
        """The likeliest designs fitted to one token, best first, with poses in the picture.

        `shown` is a float mask of the picture, for a token that is partly covered.
        """
        radius = 2 * alignment.RADIUS
        middle = round(_SURROUNDINGS * radius)
        pose = scaling(radius, (middle, middle))
        back = np.vstack([to_picture, [0, 0, 1]]) @ np.linalg.inv(pose)
        near = cut_out(picture, back, (2 * middle + 1, 2 * middle + 1)).astype(np.float32)
        shown = None if shown is None else cut_out(shown, back, near.shape[:2])
        starts = [pose @ scaling(size, shift) for size in sizes for shift in _ROUGH_SHIFTS]
        spots = np.array(
            [sketches.OFFSETS / sketches.RADIUS * start[0, 0] + start[:2, 2] for start in starts]
        )
        rough = sample(blur(near, sketches.SMOOTHING * radius), spots)
        likeness = self.sketches.likeness(rough, None if shown is None else sample(shown, spots))
        smooth = blur(near, alignment.SMOOTHING * radius)
        fits = []
        for design, angle in best_guesses(likeness.max(0), guesses):
            start = starts[likeness[:, design, np.argmin(np.abs(sketches.ANGLES - angle))].argmax()]
            fit = self.template(design).fit(smooth, start @ rotation(angle), ROUGH_SLACK, STEPS, shown)
            fits.append(replace(fit, pose=back @ fit.pose))
        return sorted(fits, key=lambda fit: fit.misfit)

    def judge(self, fits: Sequence[Fit]) -> Naming:
        """Decides between fits to one token, given best first. Any one doubt lowers the confidence."""
        best = fits[0]
        by_label: dict[str, Fit] = {}
        for fit in fits:
            by_label.setdefault(self.designs[fit.design].label, fit)
        label, *others = by_label
        telling = min(1, max(self.template(best.design).telling / USUALLY_TELLING, LEAST_TELLING))
        likeness = min(
            np.interp(best.misfit / telling, (0, SURE_MISFIT, STRANGE_MISFIT), (1, SURE, 0)),
            np.interp(best.blemish, (0, SURE_BLEMISH, STRANGE_BLEMISH), (1, SURE, 0)),
        )
        leads = {other: _lead(best, by_label[other], telling) for other in others}
        confidence = float(min([likeness, *leads.values()]))
        close = [
            other for other in others if leads[other] < CLOSE and by_label[other].misfit < STRANGE_MISFIT
        ]
        candidates = (label, *close) if likeness else ()
        named = label if confidence >= SURE else UNKNOWN
        return Naming(named, confidence, candidates, best.design, best.misfit, best.pose[:2])


def _lead(best: Fit, rival: Fit, telling: float) -> float:
    """Confidence that the rival is wrong, from the whole disc or from where the two designs differ."""
    overall = (rival.misfit - best.misfit) / (best.misfit + LEAST_MISFIT)
    confidence = float(np.interp(overall, (0, SURE_LEAD, 4 * SURE_LEAD), (0, SURE, 1)))
    if confidence < 1 and best.misfit < CLEAN_MISFIT * telling:
        return max(confidence, float(np.interp(best.lead_over(rival), (0, SURE_LOCAL_LEAD, 1), (0, SURE, 1))))
    return confidence
