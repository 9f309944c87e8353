"""What a design resembles: its own mirrored back, a square of the camera tile, another design's colors."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from basics.callbacks import Progress
from basics.labels import PARTS
from calibration.designs import Comparer, Group
from vision.arrays import Array, Picture
from vision.geometry import scaling
from vision.loose.discs import Disc, cut_face
from vision.naming.differences import FACE_POSE, PRINT
from vision.naming.edges import Edges
from vision.naming.inks import FOREIGN_PRINT, foreign_print

TOKEN_SIZES = (0.4, 0.6)
"""A token's radius in sides of a square, about which it is sought: it may show less of Nessie, or more."""
RIVALS = 6
"""Designs that are aligned exactly with each square."""
SAME_EDGES = 0.75
"""The agreement of edges from which two designs may be one print."""
HUES = 12
"""Bins along each of CIELAB's two color axes."""


@dataclass(frozen=True)
class SquareMatch:
    agreement: float
    """Of the edges, as in `EdgeMatch`. 0 for a design that was not even a rival."""
    colors: float
    """From 0 to 1."""
    turn: float = 0.0
    """Radians, clockwise, by which the face is turned to stand like the square."""


def with_backs(groups: Sequence[Group]) -> list[tuple[Group, ...]]:
    """Each design alone, or with its back: its mirror image, or itself in a photo exposed quite otherwise."""
    comparer = Comparer(_both_ways(groups))
    left, pairs = list(range(len(groups))), list[tuple[Group, ...]]()
    while left:
        front = left.pop(0)
        back = comparer.original_of(len(groups) + front, left, strict=False)
        pairs.append((groups[front], groups[back]) if back in left else (groups[front],))
        left = [index for index in left if index != back]
    photos = {face.photo for group in groups for face in group.faces}
    for one, other in _relit([pair[0] for pair in pairs if len(pair) == 1 and _photos(pair[0]) != photos]):
        if (one,) in pairs and (other,) in pairs:
            pairs = [(one, other) if pair == (one,) else pair for pair in pairs if pair != (other,)]
    return pairs


def _both_ways(groups: Sequence[Group]) -> list[Picture]:
    return [it.picture for it in groups] + [cv2.flip(it.picture, 1) for it in groups]


def _photos(group: Group) -> set[str]:
    return {face.photo for face in group.faces}


def _relit(groups: Sequence[Group]) -> list[tuple[Group, Group]]:
    """Designs that share no photo and have the same edges, the likest first."""
    found = []
    for index, group in enumerate(groups):
        rivals = [other for other in groups[:index] if not _photos(other) & _photos(group)]
        if rivals:
            faces = _both_ways(rivals)
            best = Edges(faces).matches(group.picture, FACE_POSE, 2)[0]
            taught, seen = faces[best.design], cut_face(group.picture, Disc(best.pose[:2]))
            foreign = max(foreign_print(taught, seen), foreign_print(seen, taught))
            if best.agreement > SAME_EDGES and foreign < FOREIGN_PRINT:
                found.append((best.agreement, rivals[best.design % len(rivals)], group))
    return [(one, other) for _, one, other in sorted(found, key=lambda match: -match[0])]


def palette(face: Picture) -> Array:
    """The square root of a histogram of colors, so that a dot product is Bhattacharyya's coefficient."""
    lab = cv2.cvtColor(face, cv2.COLOR_BGR2Lab)
    counts = cv2.calcHist([lab], [1, 2], PRINT, [HUES, HUES], [48, 208, 48, 208])
    counts = cv2.GaussianBlur(counts, (3, 3), 0.6).ravel()
    return np.asarray(np.sqrt(counts / max(counts.sum(), 1)))


def match_squares(
    groups: Sequence[Group], tile: Picture, progress: Progress
) -> dict[tuple[Group, str], SquareMatch]:
    """Compares every design, and its mirror image, with every part's square. Parts run row by row."""
    columns = 3 if tile.shape[1] >= tile.shape[0] else 2
    width, height = tile.shape[1] / columns, tile.shape[0] * columns / len(PARTS)
    edges = Edges(_both_ways(groups))
    palettes = [palette(group.picture) for group in groups]
    matches = {}
    for index, part in enumerate(PARTS):
        row, column = divmod(index, columns)
        square = np.array([[width, 0, (column + 0.5) * width], [0, height, (row + 0.5) * height], [0, 0, 1]])
        colors = palette(cut_face(tile, Disc(square[:2]).scaled(0.55)))
        for group, own in zip(groups, palettes, strict=True):
            matches[group, part] = SquareMatch(0.0, float(own @ colors))
        found = [it for size in TOKEN_SIZES for it in edges.matches(tile, square @ scaling(size), RIVALS)]
        for match in sorted(found, key=lambda match: match.agreement):
            mirrored, design = divmod(match.design, len(groups))
            (a, b), (c, d) = match.pose[:2, :2].tolist()
            turn = math.atan2(c - b, a + d) * (-1 if mirrored else 1)
            matches[groups[design], part] = SquareMatch(
                match.agreement, float(palettes[design] @ colors), turn
            )
        progress((index + 1) / len(PARTS))
    return matches
