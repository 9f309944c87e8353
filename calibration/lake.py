"""Learns the lake from its three photos: empty, with tokens, and with lids."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

import cv2
import numpy as np

from basics.errors import InputError
from basics.messages import joined, msg
from calibration.lake_contents import NO_TOKENS, Openings
from calibration.lake_edits import LakeEdits
from calibration.lake_layout import lay_out, lay_out_by_hand
from calibration.lake_openings import AREAS, find_openings
from calibration.lake_outlines import trace_edge
from calibration.lake_plane import find_corners, from_above
from calibration.lake_tokens import fit_to_tokens
from vision.arrays import Array, Picture
from vision.box import Design, Lake
from vision.geometry import blur, cut_out, project, rectangle
from vision.light.lighting import LightMeter
from vision.locating.landmarks import find_landmarks, guess_homographies
from vision.locating.locator import Locator
from vision.locating.quads import clockwise
from vision.locating.surface import opening_radius, surface_around

EMPTY, OPEN, CLOSED = "lake-empty", "lake-open", "lake-closed"
LID_MARGIN = 0.18
"""Opening radii that lids are taken to overhang, until that has been measured."""
USUAL_TOKEN = 0.45
"""Opening radii. Stands in when the owner lays out the lake by hand and no token can be measured."""
SAME_LIDS = 0.25
"""Share of the openings. Tokens change no more of the lakebed than lids change of the tokens, plus this."""
FEWEST_OPENINGS = 3
HELP_SIZE = 800
"""Pixels on the long side at which whole photos are matched with each other."""
LEAST_OPEN = 0.1
"""Share of the surface that the openings take. Smaller blobs are print or peekholes."""
LEAST_PACKED = 0.25
"""Share of their convex hull that the openings take. Bits of print lie farther apart."""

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

    def align(self, name: str, photo: Picture, edits: LakeEdits) -> tuple[Picture, Array]:
        """The photo from above, lit like the empty lake, and the map from the lake into it."""
        locator = self._locator
        if name in edits.corners:
            guesses = locator.by_corners(clockwise(np.array(edits.corners[name])))
            to_photo: Array | None = max((locator.refine(photo, g) for g in guesses), key=lambda r: r[1])[0]
        else:
            to_photo = locator.find_large(photo)
        if to_photo is None:
            raise LakeError(
                name, msg("It does not match the photo of the empty lake, and may show a different box.")
            )
        above = cut_out(photo, to_photo, self.empty.shape[1::-1])
        light = self._meter.measure(above)
        return light.removed_from(above), to_photo

    @cached_property
    def contents(self) -> Openings:
        return Openings(self.empty, self.openings)


def learn_lake(
    empty: Picture, opened: Picture, closed: Picture, designs: Sequence[Design], edits: LakeEdits
) -> Lake:
    """With no `designs`, the token size is only a guess: enough to show the layout."""
    photos = {EMPTY: empty, OPEN: opened, CLOSED: closed}
    try:
        plan, open_above, closed_above, to_closed = _aligned(photos, edits)
    except LakeError:
        _check_swaps(photos)
        raise
    outlines = [trace_edge(outline, plan.empty, open_above, closed_above) for outline in plan.openings]
    if edits.areas is None:
        areas = lay_out(outlines)
    else:
        areas = lay_out_by_hand(edits.areas, outlines, np.linalg.inv(to_closed))
    token_radius = USUAL_TOKEN * opening_radius([area.outline for area in areas])
    corners = rectangle(*plan.empty.shape[1::-1])
    lake = Lake(plan.empty, open_above, closed_above, corners, areas, token_radius, to_closed)
    fitted = fit_to_tokens(lake, designs) if designs else lake
    if fitted is None and edits.areas is None:
        raise LakeError(OPEN, msg("None of this box's tokens show in it."))
    return fitted or lake


def check_lake_photo(name: str, picture: Picture, earlier: Mapping[str, Picture]) -> None:
    """Raises `LakeError` if a photo that was just taken will not do, given the ones before it."""
    if name == EMPTY:
        _plan(picture, [], LakeEdits())
    elif EMPTY in earlier:
        plan = _plan(earlier[EMPTY], [picture], LakeEdits())
        aligned = plan.align(name, picture, LakeEdits())[0]
        (_check_closed if name == CLOSED else _check_open)(plan.contents, aligned)


def _aligned(photos: Mapping[str, Picture], edits: LakeEdits) -> tuple[_Plan, Picture, Picture, Array]:
    """The plan, the open and the closed lake laid on it, and the map into the closed lake's photo."""
    plan = _plan(photos[EMPTY], [photos[CLOSED], photos[OPEN]], edits)
    opened, _ = plan.align(OPEN, photos[OPEN], edits)
    closed, to_closed = plan.align(CLOSED, photos[CLOSED], edits)
    if edits.areas is None:
        if plan.contents.changed(opened) > plan.contents.changed(opened, closed) + SAME_LIDS:
            raise LakeError(EMPTY, msg("It shows lids."))
        _check_open(plan.contents, opened)
        _check_closed(plan.contents, closed)
    return plan, opened, closed, to_closed


def _plan(empty: Picture, others: list[Picture], edits: LakeEdits) -> _Plan:
    openings = find_openings(empty, [])
    if len(openings) != AREAS and others:
        helped = find_openings(empty, _differences(empty, others))
        openings = min(helped, openings, key=lambda found: abs(len(found) - AREAS))
    by_hand = edits.areas is not None or (EMPTY in edits.corners and len(openings) >= FEWEST_OPENINGS)
    if len(openings) != AREAS and not by_hand:
        raise LakeError(EMPTY, _miscounted(len(openings)))
    if EMPTY in edits.corners:
        corners = clockwise(np.array(edits.corners[EMPTY]))
    elif len(openings) >= FEWEST_OPENINGS:
        corners = find_corners(empty, openings)
    else:
        raise LakeError(EMPTY, msg("No lake was found in it."))
    to_photo, size = from_above(empty, corners)
    outlines = [project(np.linalg.inv(to_photo), outline).astype(np.float32) for outline in openings]
    on_lake = [outline for outline in outlines if ((outline.mean(0) > 0) & (outline.mean(0) < size)).all()]
    plan = _Plan(cut_out(empty, to_photo, size), on_lake)
    if not by_hand:
        spanned = cv2.contourArea(cv2.convexHull(np.concatenate(outlines)))
        if sum(map(cv2.contourArea, on_lake)) < max(LEAST_OPEN * size[0] * size[1], LEAST_PACKED * spanned):
            raise LakeError(EMPTY, msg("Its openings were not found."))
        if len(on_lake) != AREAS:
            raise LakeError(EMPTY, _miscounted(len(on_lake)))
        if plan.contents.shows_peekholes(plan.empty):
            raise LakeError(EMPTY, msg("It shows lids."))
    return plan


def _miscounted(count: int) -> str:
    return msg("{areas} openings should show, and the count is {count}.", areas=AREAS, count=count)


def _differences(empty: Picture, others: list[Picture]) -> list[Array]:
    """Where other photos differ from the empty lake's, which finds openings over a busy lakebed."""
    known = find_landmarks(empty, HELP_SIZE)
    maps = []
    for photo in others:
        for to_photo in guess_homographies(known, find_landmarks(photo, HELP_SIZE)):
            laid = cut_out(photo, to_photo, empty.shape[1::-1])
            middle = np.s_[empty.shape[0] // 4 : -empty.shape[0] // 4 : 8, ::8]
            gain = np.median((empty[middle] + 1.0) / (laid[middle] + 1.0), (0, 1))
            maps.append(np.sqrt(_difference(empty, np.clip(laid * gain, 0, 255).astype(np.uint8))))
    return [blur(difference, max(empty.shape) / 500) for difference in maps]


def _difference(one: Picture, other: Picture) -> Array:
    labs = [
        blur(cv2.cvtColor(picture, cv2.COLOR_BGR2Lab).astype(np.float32), 1.5) for picture in (one, other)
    ]
    return np.asarray(np.linalg.norm(labs[0] - labs[1], axis=-1))


def _check_open(contents: Openings, opened: Picture) -> None:
    if contents.shows_lids(opened, crowded=True):
        raise LakeError(OPEN, msg("It shows lids."))
    if contents.plainer_than_empty(opened):
        raise LakeError(EMPTY, msg("It shows tokens."))
    if contents.changed(opened) < NO_TOKENS:
        raise LakeError(OPEN, msg("It shows no tokens."))


def _check_closed(contents: Openings, closed: Picture) -> None:
    if not contents.shows_lids(closed):
        raise LakeError(CLOSED, msg("It shows open areas."))


def _check_swaps(photos: Mapping[str, Picture]) -> None:
    """Raises a more helpful error if the photos would do under each other's names."""
    for one, other in combinations(photos, 2):
        try:
            _aligned({**photos, one: photos[other], other: photos[one]}, LakeEdits())
        except LakeError:
            continue
        problem = msg("it seems to be swapped with {other}. Swap their names.", other=other)
        raise LakeError(one, problem, _SWAPPED[other])
