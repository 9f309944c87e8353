"""Learns the lake from its three photos: empty, with tokens, and with lids."""

from collections.abc import Mapping
from itertools import combinations, compress

import cv2
import numpy as np

from basics.errors import InputError
from basics.messages import joined, msg
from calibration.lake_changes import LakePhoto, compare
from calibration.lake_contents import LIDS_KEEP, Contents
from calibration.lake_edits import Corners
from calibration.lake_layout import lay_out
from calibration.lake_openings import AREAS, find_openings, vacancies
from calibration.lake_outlines import trace_edge
from calibration.lake_plane import find_corners, from_above
from calibration.names import LAKE_CURES, LAKE_PHOTOS
from vision.arrays import Array, Picture
from vision.box import Lake
from vision.geometry import cut_out, project, radius_of, rectangle
from vision.light.lighting import LightMeter
from vision.locating.locator import Locator
from vision.locating.quads import clockwise
from vision.locating.surface import opening_radius, surface_around

EMPTY, OPEN, CLOSED = LAKE_PHOTOS
LID_MARGIN = 0.18
"""Opening radii that lids are taken to overhang, until that has been measured."""
TOKENS_KEEP = 0.45
"""Share of the openings' edges that nearly always shows with the tokens in."""
TOKEN_CHANGE, NO_TOKENS = 0.2, 0.02
"""Log levels by which a token changes a spot, and the share of the spots that noise and light change so."""
BUSIER = 1.25
"""How many times more detail tells the photo with tokens from the one without."""
FEWEST_OPENINGS = 6
"""Without the lids to compare with, a photo that shows this many openings may show all."""
TRIES = 3
"""Outlines that may be tried in vain."""
AS_GOOD = 0.8
"""The first guess at a missing opening that has this share of the best one's merit is taken."""
SURE_MATCH = 0.7
"""Correlation of the surface's print from which a photo needs no search of its own."""
LEAST_PACKED = 0.25
"""Share of their convex hull that the openings take. Peekholes and bits of print lie farther apart."""

_RETAKE = msg("Retake it from above, in even light, with the whole box in the picture.")
_SWAPPED = {
    OPEN: msg("It seems to be swapped with the photo of the open lake. Retake both."),
    CLOSED: msg("It seems to be swapped with the photo of the closed lake. Retake both."),
}


class LakeError(InputError):
    """One of the lake's photos cannot be used."""

    def __init__(self, photo: str, problem: str, cause: str = "") -> None:
        """`problem` is a sentence, which gets the usual cure unless `cause` is given."""
        self.photo = photo
        self.detail = problem if cause else joined([problem, _RETAKE, LAKE_CURES[photo]])
        """What follows the name of the photo's file."""
        self.cause = cause or self.detail
        """The same for somebody who has never seen a file's name."""
        super().__init__(joined([photo, self.detail], ": "))


class _Plan:
    """The empty lake from above, onto which the other photos are laid."""

    def __init__(self, empty: Picture, openings: list[Array]) -> None:
        whole = np.ones(empty.shape[:2], np.uint8)
        surface = surface_around(openings, empty.shape, LID_MARGIN) if openings else whole
        self._size, self._locator = empty.shape[1::-1], Locator(empty, None, openings, surface)
        self._meter = LightMeter(empty.astype(np.float32), surface)

    def align(
        self, name: str, photo: Picture, guess: Array | None, corners: Corners
    ) -> tuple[Picture, Array]:
        """The photo from above, lit like the empty lake, and the map from the lake into it."""
        guesses = [] if guess is None else [guess]
        if name in corners:
            guesses = list(self._locator.by_corners(clockwise(np.array(corners[name]))))
        fits = (self._locator.refine(photo, it) for it in guesses)
        best, match = max(fits, key=lambda fit: fit[1], default=(None, 0))
        to_photo = best if match >= SURE_MATCH or name in corners else self._locator.find(photo)
        if to_photo is None:
            raise LakeError(
                name, msg("It does not match the photo of the empty lake, and may show a different box.")
            )
        above = cut_out(photo, to_photo, self._size)
        return self._meter.measure(above).removed_from(above), to_photo


def learn_lake(pictures: Mapping[str, Picture], corners: Corners, counted: bool = True) -> Lake:
    """The lake with whatever openings were found, and no token size yet.

    `corners` are those marked by hand. Unless `counted`, any number of openings will do.
    """
    photos = {name: LakePhoto(picture) for name, picture in pictures.items()}
    try:
        outlines, above, to_closed = _aligned(photos, corners, counted)
    except LakeError:
        if not corners:
            _check_swaps(photos)
        raise
    areas = lay_out(outlines) if len(outlines) >= FEWEST_OPENINGS else ()
    return Lake(above[0], above[1], above[2], rectangle(*above[0].shape[1::-1]), areas, 0.0, to_closed)


def check_first_photos(pictures: Mapping[str, Picture], corners: Corners) -> int:
    """Counts the openings. Raises `LakeError` unless the empty lake, and the open one if given, may do."""
    return len(_aligned({name: LakePhoto(picture) for name, picture in pictures.items()}, corners, False)[0])


def _aligned(
    photos: Mapping[str, LakePhoto], corners: Corners, counted: bool, known: Mapping[str, Array] = {}
) -> tuple[list[Array], list[Picture], Array]:
    """The openings' outlines, the photos from above, and the map from the lake into the last.

    A few motifs can lay a photo wrongly on the empty lake's. So if openings are missing, they are sought
    again with the homographies that are `known` by then.
    """
    empty, others = photos[EMPTY], (OPEN, CLOSED)[: len(photos) - 1]
    compared = {name: it for name in others if (it := compare(empty, photos[name], known.get(name)))}
    change = np.max([it.change for it in compared.values()], 0) if CLOSED in compared else None
    rough = [project(empty.from_small, it).astype(np.float32) for it in find_openings(empty.small, change)]
    if EMPTY not in corners:
        _check_openings(rough, False)
    frame = clockwise(np.array(corners[EMPTY])) if EMPTY in corners else find_corners(empty.picture, rough)
    to_photo, size = from_above(empty.picture, frame)
    outlines = [project(np.linalg.inv(to_photo), it).astype(np.float32) for it in rough]
    outlines = [it for it in outlines if ((it.mean(0) > 0) & (it.mean(0) < size)).all()]
    above = [cut_out(empty.picture, to_photo, size)]
    plan, guesses = _Plan(above[0], outlines), {name: it.to_photo @ to_photo for name, it in compared.items()}
    from_empty, found = np.linalg.inv(to_photo), {}
    for name in others:
        picture, to_photo = plan.align(name, photos[name].picture, guesses.get(name), corners)
        found[name] = to_photo @ from_empty
        above.append(picture)
    if checked := len(outlines) >= FEWEST_OPENINGS and not corners.keys() >= photos.keys():
        _check_contents(*(Contents(picture, outlines) for picture in above))
    if CLOSED in photos:
        outlines = [trace_edge(it, *above) for it in outlines]
        if checked and not known and len(_lidded(outlines, above[0], above[2])) < AREAS:
            return _aligned(photos, corners, counted, found)
        outlines = _under_lids(outlines, *above) if checked else outlines
    if EMPTY not in corners:
        _check_openings(outlines, counted)
    return outlines, above, to_photo


def _lidded(outlines: list[Array], empty: Picture, closed: Picture) -> list[Array]:
    return list(compress(outlines, Contents(closed, outlines).lidded(Contents(empty, outlines))))


def _under_lids(outlines: list[Array], empty: Picture, opened: Picture, closed: Picture) -> list[Array]:
    """Those that a lid covers. While they are too few, so may one in the likeliest vacancy."""
    while True:
        kept = _lidded(outlines, empty, closed)
        if not FEWEST_OPENINGS <= len(kept) < AREAS or len(outlines) >= AREAS + TRIES:
            return kept
        outlines = [*outlines, _missing(outlines, empty, opened, closed)]


def _missing(taken: list[Array], empty: Picture, opened: Picture, closed: Picture) -> Array:
    """A guess has merit for its usual size, and as a lid hides its edge. It may straddle two openings."""
    guesses = [trace_edge(it, empty, opened, closed) for it in vacancies(taken, empty, opened, closed)]
    shares = Contents(closed, taken + guesses).edges_hidden(Contents(empty, taken + guesses))
    sizes = np.array([radius_of(it) for it in guesses]) / opening_radius(taken)
    merits = shares[len(taken) :].clip(0) * np.minimum(sizes, 1 / sizes)
    return guesses[np.argmax(merits >= AS_GOOD * merits.max())]


def _check_openings(openings: list[Array], counted: bool) -> None:
    if len(openings) < FEWEST_OPENINGS or (counted and len(openings) != AREAS):
        words = msg("{areas} openings should show, and the count is {count}.")
        raise LakeError(EMPTY, words.fill(areas=AREAS, count=len(openings)))
    spanned = cv2.contourArea(cv2.convexHull(np.concatenate(openings)))
    if sum(map(cv2.contourArea, openings)) < LEAST_PACKED * spanned:
        raise LakeError(EMPTY, msg("Its openings were not found."))


def _check_contents(empty: Contents, opened: Contents | None = None, closed: Contents | None = None) -> None:
    kept = np.median(opened.edges_kept(empty)) if opened else 0
    if kept < LIDS_KEEP and (empty.has_lids_unlike(opened) if opened else empty.has_peekholes):
        raise LakeError(EMPTY, msg("It shows lids."))
    if opened is None:
        return
    alike = (
        closed
        and np.median(closed.edges_kept(empty)) > LIDS_KEEP * kept
        and not closed.has_lids_unlike(empty)
    )
    packed = opened.jumbled and not (closed and closed.jumbled)  # Pale tokens hide a dark bed's edges too.
    if (opened.has_lids_unlike(empty) and not packed) or (alike and kept < TOKENS_KEEP):
        raise LakeError(OPEN, msg("It shows lids."))
    if empty.detail > BUSIER * opened.detail:
        raise LakeError(EMPTY, msg("It shows tokens."))
    if (opened.change_from(empty) > TOKEN_CHANGE).mean() < NO_TOKENS:
        raise LakeError(OPEN, msg("It shows no tokens."))
    if alike:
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
