"""Learns the lake from its three photos: empty, with tokens, and with lids."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, compress

import cv2
import numpy as np

from basics.errors import InputError
from basics.messages import joined, msg
from calibration.lake_changes import Comparison, LakePhoto, change_by_lids, compare
from calibration.lake_contents import Contents
from calibration.lake_edits import Corners
from calibration.lake_layout import lay_out
from calibration.lake_openings import AREAS, find_openings
from calibration.lake_outlines import trace_edge
from calibration.lake_plane import find_corners, from_above
from vision.arrays import Array, Picture
from vision.box import Lake
from vision.geometry import cut_out, project, rectangle
from vision.light.lighting import LightMeter
from vision.locating.locator import Locator
from vision.locating.quads import clockwise
from vision.locating.surface import surface_around

EMPTY, OPEN, CLOSED = "lake-empty", "lake-open", "lake-closed"
LID_MARGIN = 0.18
"""Opening radii that lids are taken to overhang, until that has been measured."""
LIDS_EDGES, LIDS_CHANGE = 0.55, 0.75
"""Lids leave less of the step at the openings' edges, or change more of what they show, than tokens do."""
ONE_LID = 0.15
"""Share of an opening that its lid changes at least, by its peekhole and by hiding the wall."""
BARE_EDGES, BARE_CHANGE = 1.4, 0.6
"""Once lids come off, that step is so many times stronger, and this share of the openings changes."""
TOKENS_COVER = 0.91
"""The most of a bed that discs side by side can hide. Up to here, a photo may be of a crowded open lake."""
NO_TOKENS = 0.02
"""Share of the openings that noise and light change."""
BUSIER = 1.3
"""How many times more detail tells the photo with tokens from the one without."""
FEWEST_OPENINGS = 6
"""Without the lids to compare with, a photo that shows this many openings may show all."""
SURE_MATCH = 0.7
"""Correlation of the surface's print from which a photo needs no search of its own."""
LEAST_PACKED = 0.25
"""Share of their convex hull that the openings take. Peekholes and bits of print lie farther apart."""

_CURES = {
    EMPTY: msg(
        "Retake it from above, in even light, with the whole box in the picture and no tokens and no lids."
    ),
    OPEN: msg(
        "Retake it from above, in even light, with the whole box in the picture "
        "and the tokens in and no lids."
    ),
    CLOSED: msg("Retake it from above, in even light, with the whole box in the picture and every lid on."),
}
_SWAPPED = {
    OPEN: msg("It seems to be swapped with the photo of the open lake. Retake both."),
    CLOSED: msg("It seems to be swapped with the photo of the closed lake. Retake both."),
}


class LakeError(InputError):
    """One of the lake's photos cannot be used."""

    def __init__(self, photo: str, problem: str, cause: str = "") -> None:
        """`problem` is a sentence, which gets the usual cure unless `cause` is given."""
        self.photo = photo
        self.detail = problem if cause else joined([problem, _CURES[photo]])
        """What follows the name of the photo's file."""
        self.cause = cause or self.detail
        """The same for somebody who has never seen a file's name."""
        super().__init__(joined([photo, self.detail], ": "))


@dataclass(frozen=True, eq=False)
class _Plan:
    """The empty lake from above, onto which the other photos are laid."""

    empty: Picture
    openings: list[Array]
    guesses: Mapping[str, Array]
    """By photo: a rough map from the lake into it."""

    @cached_property
    def surface(self) -> Array:
        if not self.openings:
            return np.ones(self.empty.shape[:2], np.uint8)
        return surface_around(self.openings, self.empty.shape, LID_MARGIN)

    @cached_property
    def _locator(self) -> Locator:
        return Locator(self.empty, None, self.openings, self.surface)

    @cached_property
    def _meter(self) -> LightMeter:
        return LightMeter(self.empty.astype(np.float32), self.surface)

    def align(self, name: str, photo: Picture, corners: Corners) -> tuple[Picture, Array]:
        """The photo from above, lit like the empty lake, and the map from the lake into it."""
        locator = self._locator
        if name in corners:
            guesses = locator.by_corners(clockwise(np.array(corners[name])))
            to_photo: Array | None = max((locator.refine(photo, g) for g in guesses), key=lambda r: r[1])[0]
        else:
            to_photo, match = locator.refine(photo, self.guesses[name]) if name in self.guesses else (None, 0)
            to_photo = to_photo if match >= SURE_MATCH else locator.find(photo)
        if to_photo is None:
            raise LakeError(
                name, msg("It does not match the photo of the empty lake, and may show a different box.")
            )
        above = cut_out(photo, to_photo, self.empty.shape[1::-1])
        light = self._meter.measure(above)
        return light.removed_from(above), to_photo


def learn_lake(pictures: Mapping[str, Picture], corners: Corners, counted: bool = True) -> Lake:
    """The lake with whatever openings were found, and no token size yet.

    `corners` are those marked by hand. Unless `counted`, any number of openings will do.
    """
    photos = {name: LakePhoto(picture) for name, picture in pictures.items()}
    try:
        plan, above, maps = _aligned(photos, corners, counted)
    except LakeError:
        if not corners:
            _check_swaps(photos)
        raise
    outlines = [trace_edge(outline, plan.empty, above[OPEN], above[CLOSED]) for outline in plan.openings]
    areas = lay_out(outlines) if len(outlines) >= FEWEST_OPENINGS else ()
    frame = rectangle(*plan.empty.shape[1::-1])
    return Lake(plan.empty, above[OPEN], above[CLOSED], frame, areas, 0.0, maps[CLOSED])


def check_first_photos(pictures: Mapping[str, Picture], corners: Corners) -> int:
    """Counts the openings. Raises `LakeError` unless the empty lake, and the open one if given, may do."""
    photos = {name: LakePhoto(picture) for name, picture in pictures.items()}
    if OPEN in photos:
        return len(_aligned(photos, corners, False)[0].openings)
    openings = _openings(photos, {})
    if EMPTY not in corners:
        _check_openings(openings, False)
        if Contents(pictures[EMPTY], openings).has_peekholes:
            raise LakeError(EMPTY, msg("It shows lids."))
    return len(openings)


def _aligned(
    photos: Mapping[str, LakePhoto], corners: Corners, counted: bool
) -> tuple[_Plan, dict[str, Picture], dict[str, Array]]:
    """The plan, the other photos laid on it, and the maps from it into them."""
    compared = {name: it for name in photos if name != EMPTY and (it := compare(photos[EMPTY], photos[name]))}
    empty, openings = photos[EMPTY].picture, _openings(photos, compared)
    if EMPTY not in corners:
        _check_openings(openings, False)
    frame = clockwise(np.array(corners[EMPTY])) if EMPTY in corners else find_corners(empty, openings)
    to_empty, size = from_above(empty, frame)
    outlines = [project(np.linalg.inv(to_empty), outline).astype(np.float32) for outline in openings]
    on_lake = [outline for outline in outlines if ((outline.mean(0) > 0) & (outline.mean(0) < size)).all()]
    guesses = {name: each.to_photo @ to_empty for name, each in compared.items()}
    plan, above, maps = _Plan(cut_out(empty, to_empty, size), on_lake, guesses), {}, {}
    for name in (OPEN, CLOSED)[: len(photos) - 1]:
        above[name], maps[name] = plan.align(name, photos[name].picture, corners)
    if len(on_lake) >= FEWEST_OPENINGS and len(corners) < len(_CURES):
        contents = {name: Contents(it, on_lake) for name, it in {EMPTY: plan.empty, **above}.items()}
        _check_contents(contents)
        if CLOSED in contents:
            lidded = contents[CLOSED].changed_from(contents[EMPTY]) > ONE_LID
            plan = replace(plan, openings=list(compress(on_lake, lidded)))
    if EMPTY not in corners:
        _check_openings(plan.openings, counted)
    return plan, above, maps


def _openings(photos: Mapping[str, LakePhoto], compared: Mapping[str, Comparison]) -> list[Array]:
    """Their outlines in the empty lake's photo."""
    empty = photos[EMPTY]
    change = change_by_lids(compared.get(OPEN), compared.get(CLOSED))
    opened, closed = (
        cut_out(photos[name].picture, compared[name].to_photo, empty.picture.shape[1::-1])
        if name in compared
        else None
        for name in (OPEN, CLOSED)
    )
    rough = find_openings(empty.small, change)
    return [trace_edge(project(empty.from_small, blob), empty.picture, opened, closed) for blob in rough]


def _check_openings(openings: list[Array], counted: bool) -> None:
    if len(openings) < FEWEST_OPENINGS or (counted and len(openings) != AREAS):
        words = msg("{areas} openings should show, and the count is {count}.")
        raise LakeError(EMPTY, words.fill(areas=AREAS, count=len(openings)))
    spanned = cv2.contourArea(cv2.convexHull(np.concatenate(openings)))
    if sum(map(cv2.contourArea, openings)) < LEAST_PACKED * spanned:
        raise LakeError(EMPTY, msg("Its openings were not found."))


def _check_contents(contents: Mapping[str, Contents]) -> None:
    """If the first two photos differ by lids, those are in the one where the openings' edges are fainter."""
    empty, opened, closed = contents[EMPTY], contents[OPEN], contents.get(CLOSED)
    edges, changed = opened.edges_against(empty), opened.changed_from(empty).mean()
    if edges > BARE_EDGES and changed > BARE_CHANGE:
        raise LakeError(EMPTY, msg("It shows lids."))
    if edges < LIDS_EDGES or changed > TOKENS_COVER:
        raise LakeError(OPEN, msg("It shows lids."))
    if empty.detail > BUSIER * opened.detail:
        raise LakeError(EMPTY, msg("It shows tokens."))
    if changed < NO_TOKENS:
        raise LakeError(OPEN, msg("It shows no tokens."))
    if (
        closed
        and closed.edges_against(empty) > LIDS_EDGES
        and closed.changed_from(empty).mean() < LIDS_CHANGE
    ):
        raise LakeError(CLOSED, msg("It shows open areas."))


def _check_swaps(photos: Mapping[str, LakePhoto]) -> None:
    """Raises a more helpful error if the photos would do under each other's names."""
    for one, other in combinations(photos, 2):
        try:
            _aligned({**photos, one: photos[other], other: photos[one]}, {}, True)
        except LakeError:
            continue
        problem = msg("it seems to be swapped with {other}. Swap their names.", other=other)
        raise LakeError(one, problem, _SWAPPED[other])
