"""Finds the lake in a picture: by the print between its openings, or failing that by the box's rim."""

import math
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.geometry import project, rectangle, scaling, stretch_at
from vision.locating.landmarks import Landmarks, find_landmarks, guess_homographies
from vision.locating.patch import find_patches, tint_of
from vision.locating.quads import find_quads
from vision.locating.registration import Registration
from vision.locating.seams import Seams

REFERENCE_SIZE = 480
QUICK_SIZES, THOROUGH_SIZE = (400, 720), 1000
"""Pixels on the picture's long side. The smallest search nearly always succeeds."""
NEARBY, NEARBY_SIZE = 0.1, 300
"""A margin around the lake, as a share of its size, and the pixels at which that part is searched."""
ROUGH_SIZE, FINE_SIZE = 170, 380
ROUGH_SAMPLES = 1400
WALLS = 0.06
"""Share of the lake's size along its rim that can show the box's walls and their shadows, which shift."""
RIMS = 6
HOPELESS, FOUND, CERTAIN = 0.2, 0.4, 0.7
"""Correlations of the print: not worth refining, enough, and no need to look further."""
SPARSE, FEW_MOTIFS, BARE = 0.9, 0.6, 0.3
"""Richness of print below which the lake's edges help, a rough fit lets a corner drift, and edges rule."""
CERTAIN_IF_SPARSE = 0.88
"""A few motifs agree fairly well even when one is missed, and so does a shore that is turned round."""
PRINT_SAY = 0.15
"""What the print adds to the edges' agreement. It tells which way round a symmetric lake lies."""
CLEARLY_BETTER = 0.1
"""By how much a less likely fit must agree better: a mirrored one, or one that ignores the edges."""
AS_GOOD = 0.04
"""By how much two fits of a symmetric lake differ by chance."""
SMALLEST_LAKE = 0.1
"""Share of the picture's long side."""

Fit = tuple[Array | None, float]
"""A homography, and how well the print then agrees."""


class Locator:
    """`surface` masks the print that no lid covers. `closed` is None while that photo is being placed.

    A mirrored picture is found too, by a homography that mirrors. Not so while calibrating, where it
    would mean that the photos are not of one box or one camera.
    """

    def __init__(self, empty: Picture, closed: Picture | None, outlines: list[Array], surface: Array) -> None:
        self._reference, self._surface = empty if closed is None else closed, surface
        self._mirrors = closed is not None
        self.last_followed: Array | None = None
        """Where a video last showed the lake. A game begins where the aiming or the game before ended."""
        self._corners = rectangle(*surface.shape[::-1])
        self._rough = Registration(empty, surface, ROUGH_SIZE, ROUGH_SAMPLES, WALLS)
        self._fine = Registration(empty, surface, FINE_SIZE, walls=WALLS)
        self._seams = Seams(outlines, surface.shape, closed) if self._fine.richness < SPARSE else None
        self._bare = self._fine.richness < BARE
        self.nudges_finely = self._fine.richness < FEW_MOTIFS
        """By small motifs or thin seams, which a shrunken picture loses."""

    @cached_property
    def _tint(self) -> Array:
        return tint_of(np.median(self._reference[self._surface > 0][::16], 0))

    @cached_property
    def _landmarks(self) -> Landmarks:
        return find_landmarks(self._reference, REFERENCE_SIZE, self._surface)

    @cached_property
    def _mirrored_landmarks(self) -> Landmarks:
        return find_landmarks(cv2.flip(self._reference, 1), REFERENCE_SIZE, cv2.flip(self._surface, 1))

    def _guesses(self, seen: Landmarks, mirrored: bool = False) -> Iterator[Array]:
        """OpenCV's estimator seldom finds a homography that mirrors, so the mirror is put in afterwards."""
        if not mirrored:
            return guess_homographies(self._landmarks, seen)
        mirror = np.array([[-1, 0, self._surface.shape[1] - 1], [0, 1, 0], [0, 0, 1]])
        return (guess @ mirror for guess in guess_homographies(self._mirrored_landmarks, seen))

    def find(self, picture: Picture, thorough: Callable[[], bool] = lambda: True) -> Array | None:
        """The homography from lake to picture, or None if the lake is not there.

        `thorough` is asked whether to go on, if a quick search has not settled it.
        """
        if self.last_followed is not None and self._settles(fit := self.refine(picture, self.last_followed)):
            return fit[0]
        best: Fit = (None, FOUND)
        for size in QUICK_SIZES[1:] if self._bare else (*QUICK_SIZES, THOROUGH_SIZE):
            seen = find_landmarks(picture, size)
            best = self._best(picture, self._guesses(seen), best)
            if self._may_be_mirrored(best) and not self._bare:
                best = self._best(picture, self._guesses(seen, mirrored=True), best, True)
            if self._settles(best) or (size == QUICK_SIZES[1] and not (self._bare or thorough())):
                return best[0]
        quads = [quad for _, quad in find_quads(picture, RIMS)]
        if self._seams:
            quads[1:1] = find_patches(picture, self._tint)
        best = self._best(picture, (guess for quad in quads for guess in self.by_corners(quad)), best)
        if self._may_be_mirrored(best):
            guesses = (guess for quad in quads[:2] for guess in self.by_corners(quad[::-1]))
            best = self._best(picture, guesses, best, True)
        return best[0]

    def find_near(self, picture: Picture, last_seen: Array) -> Array | None:
        """Like `find`, but only around where the lake was. A bump seldom moves it far."""
        corners = project(last_seen, self._corners).astype(np.float32)
        margin = NEARBY * np.ptp(corners, axis=0)
        (left, top), (right, bottom) = np.maximum(
            [corners.min(0) - margin, corners.max(0) + margin], 0
        ).astype(int)
        around = picture[top:bottom, left:right]
        if min(around.shape[:2]) <= SMALLEST_LAKE * max(picture.shape):
            return None
        mirrored = cv2.contourArea(corners, oriented=True) < 0
        guesses = self._guesses(find_landmarks(around, NEARBY_SIZE), mirrored)
        return self._best(picture, (scaling(1, (left, top)) @ guess for guess in guesses), (None, FOUND))[0]

    def turned_as_before(self, picture: Picture, found: Array, last_seen: Array) -> Array:
        """A bare, symmetric lake fits several ways round. Its areas keep their numbers by the nearest."""
        if not self._bare:
            return found
        before = project(last_seen, self._corners)
        turns = list(self.by_corners(project(found, self._corners).astype(np.float32)))
        nearest = min(turns, key=lambda turn: float(np.abs(project(turn, self._corners) - before).sum()))
        (turned, agreement), (_, best) = (self.refine(picture, guess) for guess in (nearest, found))
        return turned if agreement > best - AS_GOOD else found

    def _best(self, picture: Picture, guesses: Iterable[Array], best: Fit, mirrored: bool = False) -> Fit:
        least = best[1] + CLEARLY_BETTER * (mirrored and best[0] is not None)
        for guess in guesses:
            fit = self.refine(picture, guess)
            if fit[1] > max(least, best[1]):
                best = fit
            if self._settles(best):
                break
        return best

    def _settles(self, fit: Fit) -> bool:
        return fit[1] >= (CERTAIN_IF_SPARSE if self._seams else CERTAIN) and not self._bare

    def _may_be_mirrored(self, best: Fit) -> bool:
        return self._mirrors and (best[0] is None or (best[1] < CERTAIN and not self._bare))

    def refine(self, picture: Picture, guess: Array) -> tuple[Array, float]:
        """Improves a guess that is a little off, and says how well the lake then agrees."""
        if not self._plausible(guess, picture):
            return guess, 0.0
        by_print = (guess, 0.0) if self._bare else self._by_print(picture, guess)
        if not self._seams or self._settles(by_print):
            return by_print
        found, agreement = self._seams.refine(picture, guess)
        if self.nudges_finely and agreement < HOPELESS:
            return guess, 0.0  # One cluster of motifs can match while the rest of the lake lies anywhere.
        if not self._plausible(found, picture):
            return by_print
        fits = [
            (found, agreement + PRINT_SAY * self._fine.refine(picture, found, steps=2)[1]),
            (found, 0.0) if self._bare else self._by_print(picture, found),
        ]
        by_edges = max(fits, key=lambda fit: fit[1])
        return by_print if by_print[1] > by_edges[1] + CLEARLY_BETTER else by_edges

    def _by_print(self, picture: Picture, guess: Array) -> tuple[Array, float]:
        rough, agreement = self._rough.refine(picture, guess)
        if agreement < HOPELESS or not self._plausible(rough, picture):
            return guess, 0.0
        return self._fine.refine(picture, rough)

    def nudge(self, picture: Picture, guess: Array) -> tuple[Array, float]:
        """Like `refine`, but quicker and a little less exact: for following a camera that sways."""
        by_print = self._fine if self.nudges_finely else self._rough
        found, agreement = (self._seams if self._seams and self._bare else by_print).refine(picture, guess)
        return (found, agreement) if self._plausible(found, picture) else (guess, 0.0)

    def by_corners(self, quad: Array) -> Iterator[Array]:
        """The four ways in which the lake can lie on an outline."""
        return (cv2.getPerspectiveTransform(self._corners, np.roll(quad, turn, 0)) for turn in range(4))

    def _plausible(self, to_picture: Array, picture: Picture) -> bool:
        depths = (self._corners @ to_picture[2, :2] + to_picture[2, 2]).tolist()
        if not math.isfinite(to_picture.sum()) or min(depths) * max(depths) <= 0:
            return False
        outline = cv2.perspectiveTransform(self._corners[None], to_picture)[0]
        area, long_side = cv2.contourArea(outline, oriented=not self._mirrors), max(picture.shape[:2])
        most, least = stretch_at(to_picture, self._corners[2] / 2)
        return (SMALLEST_LAKE * long_side) ** 2 < area < (3 * long_side) ** 2 and least > 0.25 * most
