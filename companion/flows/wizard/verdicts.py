"""Judges a photo at the step where it is given. All of this is slow, and runs in jobs."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from basics.errors import InputError
from basics.messages import joined, msg, msg_n
from calibration.box_file import tile_picture
from calibration.calibrate import open_lake_photos
from calibration.divers import learn_diver
from calibration.lake import CLOSED, EMPTY, LakeError, check_first_photos
from calibration.lake_openings import AREAS
from calibration.marking import projected
from calibration.names import LAKE_PHOTOS
from calibration.photos import Photo, scaled_to
from calibration.quality import TOKEN_COUNTS, check_photo
from calibration.sorting import Repeat, Spread, repeat_of
from calibration.source import PhotoFile, Source, Tile
from calibration.tile import find_tile
from companion.flows.checking.taking import SHOWN_SIDE
from companion.flows.core.marks import Pin
from companion.flows.wizard.draft import Draft
from companion.flows.wizard.shots import (
    SIDES,
    DiverShot,
    LakeShot,
    Shot,
    TileShot,
    TokenShot,
    with_areas,
    with_tile,
)
from vision.arrays import Picture, Point

ALL_TOKENS = sum(TOKEN_COUNTS.values())
MANY_TOKENS = 12
"""Round things in one photo. The art of a camera tile may have a few."""
RING = 1.08
"""Token radii: just outside the rim."""
RING_COLOR = "#3cff5a"
"""Brighter than any print."""

_WILL_NOT_DO = {
    "lake-empty": msg("The photo of the empty lake will not do."),
    "lake-open": msg("The photo of the open lake will not do."),
    "lake-closed": msg("The photo of the closed lake will not do."),
}


@dataclass(frozen=True, eq=False)
class Verdict:
    picture: Picture
    words: str
    source: Source | None = None
    """The draft's source with this photo in its place. None if the photo is refused."""
    doubts: tuple[str, ...] = ()
    rings: tuple[Pin, ...] = ()
    size: Point = (1, 1)
    """Of the original photo, in whose pixels the rings are."""
    blames: LakeShot | None = None
    """An earlier photo, which this one has shown to be wrong."""

    @property
    def usable(self) -> bool:
        return self.source is not None


def explain(error: LakeError) -> str:
    return joined([_WILL_NOT_DO[error.photo], error.cause])


def judge(shot: Shot, file: PhotoFile, draft: Draft, source: Source) -> Verdict:
    """`source` holds the other photos. One that is in it already keeps what was marked on it."""
    photo = file.open()
    after = source if shot.taken(source) == file else shot.put(source, file)
    match shot:
        case TileShot():
            verdict = _tile(photo, file, draft, after, is_new=after is not source)
        case TokenShot():
            verdict = _tokens(shot, photo, draft.learner.spread(file, photo), draft, after)
        case LakeShot():
            verdict = _lake(shot, photo, draft, source, after)
        case DiverShot():
            verdict = _diver(shot, photo, after)
    if max(verdict.picture.shape) <= SHOWN_SIDE:
        return verdict
    return replace(verdict, picture=scaled_to(verdict.picture, SHOWN_SIDE))


def _faults(photo: Photo) -> tuple[str, ...]:
    return tuple(finding.message for finding in check_photo("", photo.picture))


def _tile(photo: Photo, file: PhotoFile, draft: Draft, source: Source, is_new: bool) -> Verdict:
    tile = Tile(file, find_tile(photo) or ()) if is_new or source.tile is None else source.tile
    picture, doubts = tile_picture(tile), _faults(photo)
    if is_new and not tile.corners:
        if len(draft.learner.spread(file, photo).faces) >= MANY_TOKENS:
            words = msg("This shows round tokens or the lake, not a camera tile. They come later.")
            return Verdict(photo.picture, words)
        doubts += (msg("No tile was found. If it is there, tap Corners and mark it. If not, retake."),)
    words = msg("Is Nessie whole, and the right way up?")
    return Verdict(picture, words, with_tile(source, tile) if is_new else source, doubts)


def _shows_openings(photo: Photo) -> bool:
    try:
        return check_first_photos({EMPTY: photo.picture}, {}) == AREAS
    except LakeError:
        return False


def _tokens(shot: TokenShot, photo: Photo, spread: Spread, draft: Draft, source: Source) -> Verdict:
    doubts, count = tuple(finding.message for finding in spread.findings), len(spread.faces)
    if not count or spread.blurred:
        return Verdict(photo.picture, joined(doubts))
    others = (tokens.photo for index, tokens in enumerate(source.tokens) if index != shot.index)
    repeats = {repeat_of(draft.learner.spread(other), spread) for other in others}
    if Repeat.SAME_PHOTO in repeats:
        words = msg("You have given this photo already. Turn the tokens over, and take a new one.")
        return Verdict(photo.picture, words)
    if count != ALL_TOKENS and _shows_openings(photo):
        words = msg("This looks like the lake, which comes later. Photograph the tokens on a table.")
        if count < AREAS:
            return Verdict(photo.picture, words)
        doubts += (words,)  # As many tokens as the lake has openings can pass for it.
    if Repeat.SAME_SIDE in repeats:
        doubts += (msg("These look like the sides that you have shown already. Did you turn them over?"),)
    if count < ALL_TOKENS and shot.index < SIDES:
        words = msg(
            "The game has {all}. If one has no ring, retake. "
            "If they did not all fit, add more photos after the second."
        )
        doubts += (words.fill(all=ALL_TOKENS),)
    elif count > ALL_TOKENS:
        doubts += (msg("The game has {all}. Take away other round things, and retake.", all=ALL_TOKENS),)
    rings = tuple(Pin(*face.center, color=RING_COLOR, radius=RING * face.radius) for face in spread.faces)
    found = msg_n("Found {n} token.", "Found {n} tokens.", count)
    return Verdict(photo.picture, found, source, doubts, rings, photo.size)


def with_areas_kept(draft: Draft, before: Source, after: Source) -> Source:
    """Areas are marked on the closed lake's photo, so the owner's corrections move to a new one."""
    areas = before.lake_edits.areas
    if areas is None or after.lake_edits.areas is not None or len(before.lake) < len(LAKE_PHOTOS):
        return after
    try:
        old = draft.lake(before)
    except LakeError:
        return after  # Its photos no longer show one lake, so there is nothing to go by.
    new = draft.lake(replace(after, lake_edits=replace(after.lake_edits, areas=())))
    stretch = np.diag([*np.divide(new.empty.shape[1::-1], old.empty.shape[1::-1]), 1])
    return with_areas(
        after, projected(new.to_closed_photo @ stretch @ np.linalg.inv(old.to_closed_photo), areas)
    )


def _lake(shot: LakeShot, photo: Photo, draft: Draft, before: Source, source: Source) -> Verdict:
    doubts, names = _faults(photo), LAKE_PHOTOS[: LAKE_PHOTOS.index(shot.name) + 1]
    words = (
        msg("This lake is being marked by hand.") if source.lake_edits.corners else msg("The lake was found.")
    )
    if shot.name in source.lake_edits.corners or not source.lake.keys() >= set(names):
        return Verdict(photo.picture, words, source, doubts)
    try:
        if shot.name == CLOSED:
            source = with_areas_kept(draft, before, source)
            draft.lake(source)
        else:
            photos, corners = open_lake_photos(source, names)
            count = check_first_photos({name: each.picture for name, each in photos.items()}, corners)
            if shot.name == EMPTY and count != AREAS:
                doubt = msg("The app counts {count} openings, not {all}. If all are open and in view, go on.")
                doubts += (doubt.fill(count=count, all=AREAS),)
    except LakeError as error:
        blames = None if error.photo == shot.name else LakeShot(error.photo)
        return Verdict(photo.picture, explain(error), None, doubts, blames=blames)
    return Verdict(photo.picture, words, source, doubts)


def _diver(shot: DiverShot, photo: Photo, source: Source) -> Verdict:
    try:
        diver = learn_diver(shot.color, photo.picture)
    except InputError:
        words = msg(
            "No diver stands out from the table. "
            "Photograph it alone, in the middle of the picture, on something of another color."
        )
        return Verdict(photo.picture, words)
    border = max(photo.picture.shape) // 16
    framed = cv2.copyMakeBorder(
        photo.picture, border, border, border, border, cv2.BORDER_CONSTANT, value=diver.bgr
    )
    return Verdict(
        framed, msg("The frame shows the color that was found. Retake if it is not the diver's."), source
    )
