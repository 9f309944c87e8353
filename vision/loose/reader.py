"""Reads tokens that lie loose anywhere in a picture, with the classifier that play uses.

A rim is only a guess at where the print is. It may be a printed border, take in a side wall or
be lost to a tight crop, so a token that is not named at once is tried in other outlines.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from vision.arrays import Array, Picture
from vision.box import UNKNOWN
from vision.geometry import cut_out, sample, scaling
from vision.loose.discs import CLEAR_SUPPORT, Disc, cut_face, overlap, survey
from vision.loose.second_opinion import review
from vision.naming.alignment import Fit
from vision.naming.classifier import Classifier, Naming
from vision.observation import TokenSighting

BEYOND_DOUBT = 0.7
"""A confidence at which no other outline is tried, and no second opinion is sought."""
OTHER_SIZES = (0.84, 1.19, 0.7, 1.42)
"""The design may have been cut at a printed border and this token at its rim, or the reverse."""
CROP_SIZES = (1.1, 0.9, 1.3)
"""How a token may fill a picture that shows no rim, as a share of the picture's size."""
STRAY_RIMS = 10
"""Rims of another size than the tokens' that are tried as well."""
STRAY_RADIUS_PIXELS = 16
"""A smaller stray rim holds too little detail to rule out a chance match."""
LONG_SHOT = 0.58
"""The confidence needed to list a token that its rim alone did not show."""
WHOLE = 0.95
"""Share of a token that must be inside the picture for it to be fully visible."""
PRINT_REACH = 0.93
"""Radii of a rim out to which the print is free of the table's color."""

_RADIUS, _MIDDLE = 40, 56
_GRID = np.stack(np.meshgrid(*[np.arange(-_MIDDLE, _MIDDLE + 1) / _RADIUS] * 2), axis=-1)
_DISTANCES = np.linalg.norm(_GRID, axis=-1)
_DRAWN_OUT = _GRID * (PRINT_REACH / np.maximum(_DISTANCES, PRINT_REACH))[..., None] * _RADIUS + _MIDDLE
_POSE = scaling(_RADIUS, (_MIDDLE, _MIDDLE))


@dataclass(frozen=True)
class _Reading:
    disc: Disc
    naming: Naming

    @property
    def named(self) -> bool:
        return self.naming.label != UNKNOWN


def read_loose(picture: Picture, classifier: Classifier) -> tuple[TokenSighting, ...]:
    """Every token in the picture, from the top down. One that was never taught is `UNKNOWN`."""
    found = survey(picture)
    readings = [_read(picture, classifier, disc, OTHER_SIZES) for disc in found.tokens]
    for disc in _long_shots(picture, found.rims, readings):
        extra = _read(picture, classifier, disc, ()) if _is_unclaimed(disc, readings) else None
        if extra and extra.naming.confidence >= LONG_SHOT:
            readings = [extra, *(it for it in readings if not overlap(extra.disc, it.disc))]
    readings.sort(key=lambda reading: reading.disc.center[::-1])
    return tuple(_sighting(picture, reading) for reading in readings)


def _is_unclaimed(disc: Disc, readings: Sequence[_Reading]) -> bool:
    """Not on a named token. Within an unnamed disc, such as a saucer, only a clear rim is more than art."""

    def leaves_room(under: _Reading) -> bool:
        size = disc.radius / under.disc.radius
        return size > max(OTHER_SIZES) or (size < min(OTHER_SIZES) and disc.support > CLEAR_SUPPORT)

    return all(not it.named and leaves_room(it) for it in readings if overlap(disc, it.disc))


def _long_shots(picture: Picture, rims: Sequence[Disc], readings: Sequence[_Reading]) -> list[Disc]:
    """Outlines that are listed only if a design fits them: the crop itself, and left-over rims."""
    height, width = picture.shape[:2]
    crops = [
        Disc.circle(((width - 1) / 2, (height - 1) / 2), size * max(width, height) / 2) for size in CROP_SIZES
    ]
    spare = [rim for rim in rims if rim.radius >= STRAY_RADIUS_PIXELS and _is_unclaimed(rim, readings)]
    return crops + sorted(spare, key=lambda rim: -rim.radius * rim.support**4)[:STRAY_RIMS]


def _read(picture: Picture, classifier: Classifier, disc: Disc, sizes: Sequence[float]) -> _Reading:
    fits: list[Fit] = []
    for outline in (disc, *map(disc.scaled, sizes)):
        fits = sorted([*fits, *_fits(picture, classifier, outline)], key=lambda fit: fit.misfit)
        naming = classifier.judge(fits)
        if naming.confidence >= BEYOND_DOUBT:
            break
    if naming.confidence < BEYOND_DOUBT and (sizes or naming.label != UNKNOWN):
        naming = review(picture, disc, naming, classifier)
    return _Reading(Disc(naming.to_picture) if naming.label != UNKNOWN else disc, naming)


def _fits(picture: Picture, classifier: Classifier, outline: Disc) -> list[Fit]:
    """Fits with the table painted out, since no two tokens are punched at the same place in the print."""
    back = _to_picture(outline)
    alone = sample(cut_out(picture, back, _DISTANCES.shape), _DRAWN_OUT)
    return [replace(fit, pose=back @ fit.pose) for fit in classifier.fits(alone, _POSE[:2])]


def _to_picture(disc: Disc) -> Array:
    return np.asarray(np.vstack([disc.to_picture, [0, 0, 1]]) @ np.linalg.inv(_POSE))


def _sighting(picture: Picture, reading: _Reading) -> TokenSighting:
    disc, naming = reading.disc, reading.naming
    points = _GRID[_DISTANCES < 1] @ disc.to_picture[:, :2].T + disc.to_picture[:, 2]
    shown = ((points >= -0.5) & (points <= np.array(picture.shape[1::-1]) - 0.5)).all(axis=1).mean()
    return TokenSighting(
        label=naming.label,
        center=disc.center,
        radius=disc.radius,
        area=None,
        fully_visible=bool(shown >= WHOLE),
        confidence=naming.confidence,
        candidates=naming.candidates,
        face=cut_face(picture, disc),
    )
