"""Settles by a token's edges what its colors left in doubt, as when it was taught under another lamp."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.arrays import Picture
from vision.box import UNKNOWN, Design
from vision.loose.discs import Disc, cut_face
from vision.naming.classifier import SURE, Classifier, Naming
from vision.naming.differences import FACE_POSE, difference
from vision.naming.edges import EdgeMatch
from vision.naming.inks import FOREIGN_PRINT, foreign_print, is_recolored

RIVALS = 4
"""Designs whose edges are aligned exactly."""
SAME_EDGES, CLEAR_LEAD = 0.68, 0.2
"""The agreement that names a token, if it is this far above that of any other label."""
CHANCE_EDGES = 0.42
"""Any two prints can be bent to agree this well."""
OTHER_LIGHT = 0.018
"""Share of the print's variance. If a typical spot differs less, the light is not what stopped a name."""
LOST_PRINT = 1.1
"""Like `FOREIGN_PRINT`, for a spot that is gone. It may have been a glint in the taught photo."""


def review(picture: Picture, disc: Disc, naming: Naming, classifier: Classifier) -> Naming:
    """Gives a name that the edges prove, and withdraws one that they contradict."""
    designs = classifier.designs
    if naming.label != UNKNOWN:
        face = cut_face(picture, Disc(naming.to_picture))
        doubted = classifier.edges.agreement(face, naming.design) < CHANCE_EDGES
        if not (doubted and classifier.edges.has_print(naming.design)):
            return naming
        naming = replace(naming, label=UNKNOWN, confidence=0.0)
    best, *others = classifier.edges.matches(picture, np.vstack([disc.to_picture, [0, 0, 1]]), RIVALS)
    label = designs[best.design].label
    rival = max((it.agreement for it in others if designs[it.design].label != label), default=0.0)
    if best.agreement < max(SAME_EDGES, rival + CLEAR_LEAD) or not _is_relit(picture, best, designs):
        return naming
    return replace(
        naming,
        label=label,
        confidence=float(np.interp(best.agreement, (SAME_EDGES, 1), (SURE, 0.9))),
        candidates=(label,),
        design=best.design,
        to_picture=best.pose[:2],
    )


def _is_relit(picture: Picture, match: EdgeMatch, designs: Sequence[Design]) -> bool:
    """Light changes a face all over. A look-alike differs in one place, or in the color of an ink."""
    taught, seen = designs[match.design].face, cut_face(picture, Disc(match.pose[:2]))
    return (
        difference(taught, seen, FACE_POSE).typical > OTHER_LIGHT
        and foreign_print(taught, seen) < FOREIGN_PRINT
        and foreign_print(seen, taught) < LOST_PRINT
        and not is_recolored(taught, seen)
    )
