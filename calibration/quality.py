"""Checks an owner's photos and the box learned from them. Each finding says what to do."""

import itertools
import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from basics.labels import LOOKALIKE, LUCKY_FISH, NOTHING, PARTS
from basics.messages import joined, msg, msg_n
from calibration.designs import Comparer, Face
from calibration.photos import scaled_to
from vision.arrays import Array, Picture
from vision.box import Box, Design, Diver, Lake
from vision.geometry import blur, scale_at
from vision.loose.rims import Disc
from vision.loose.sharpness import edge_width, is_blurred
from vision.naming.differences import PRINT
from vision.naming.edges import structure_tensor

TOKEN_COUNTS = {**dict.fromkeys(PARTS, 2), LOOKALIKE: 6, LUCKY_FISH: 4, NOTHING: 46}
"""How many round tokens the rulebook lists for each label."""
LEAST_PHOTO_WIDTH = 48
"""Pixels across a token in its own photo. Any fewer teach less detail than play can see."""
LEAST_LAKE_WIDTH = 24
"""Pixels across a token in the photos of the lake."""
BLURRED_TOKENS = 1 / 3
"""Share of a photo's tokens. A camera that turns as it shakes leaves those near the pivot sharp."""
JUDGED_TOKENS = 12
"""Enough to judge a photo's sharpness by."""
PHOTO_BLUR = 2.8
"""Pixels at `JUDGED_SIDE`."""
JUDGED_SIDE = 600
"""Pixels along the longer side at which the middle three fifths of a photo are judged."""
BURNT_OUT = 250
"""A pixel with every channel at this level has lost its print."""
FACE_GLARE, PHOTO_GLARE = 0.12, 0.02
"""Burnt-out share of a face (more than the white of an eye), and of the middle of a photo."""
DARK = 55
"""Level of 255 that the brightest twentieth of a usable photo exceeds."""
CUT_OFF = 0.8
"""Token radii. A token whose center is nearer the photo's edge has lost part of its art."""
ALIKE_DIVERS = 22.0
"""CIELAB distance within which a change of light can turn one color into the other."""

TOKENS_BLURRED = msg("The tokens are blurred.")
_HOLD_STILL = msg("Hold the camera still, a little farther away, and tap the screen to focus.")
_AVOID_GLARE = msg("Switch off the flash, and move so that no lamp or window is mirrored in the print.")
_ADD_LIGHT = msg("Switch on a lamp or move near a window.")


@dataclass(frozen=True)
class Finding:
    """Something that will make recognition worse. None of them stops calibration."""

    photo: str | None
    problem: str
    advice: str

    @property
    def message(self) -> str:
        """All of it, for a person to read."""
        words = joined([self.problem, self.advice])
        return joined([self.photo, words], ": ") if self.photo else words

    def __str__(self) -> str:
        return str(self.message)


def check_photo(photo: str, picture: Picture) -> list[Finding]:
    """Judges the light and focus of a photo of the lake."""
    height, width = picture.shape[:2]
    middle = scaled_to(
        picture[height // 5 : height - height // 5, width // 5 : width - width // 5], JUDGED_SIDE
    )
    if _is_dark(middle):
        return [Finding(photo, msg("The photo is too dark."), _ADD_LIGHT)]
    findings = []
    if _blur_pixels(middle) > PHOTO_BLUR:
        findings.append(Finding(photo, msg("The photo is blurred."), _HOLD_STILL))
    if _burnt_share(middle) > PHOTO_GLARE:
        findings.append(Finding(photo, msg("Glare hides part of the picture."), _AVOID_GLARE))
    return findings


def check_token_photo(photo: str, picture: Picture, faces: Sequence[Face]) -> list[Finding]:
    """Judges a photo of loose tokens by the faces that were found in it."""
    if not faces:
        advice = msg("Lay the tokens flat on a plain table of another color, and photograph them from above.")
        return [Finding(photo, msg("No round token was found."), advice)]
    findings = []
    width = round(2 * float(np.median([face.radius for face in faces])))
    if width < LEAST_PHOTO_WIDTH:
        problem = msg("The tokens are too small in this photo.")
        findings.append(Finding(photo, problem, msg("Move closer, or photograph fewer tokens at a time.")))
    elif _blurred_share(picture, faces) >= BLURRED_TOKENS:
        findings.append(Finding(photo, TOKENS_BLURRED, _HOLD_STILL))
    if _is_dark(np.array([face.picture[PRINT > 0] for face in faces])):
        findings.append(Finding(photo, msg("The tokens are too dark."), _ADD_LIGHT))
    if glaring := sum(_burnt_share(face.picture[PRINT > 0][None]) > FACE_GLARE for face in faces):
        problem = msg_n("Glare washes out {n} token.", "Glare washes out {n} tokens.", glaring)
        findings.append(Finding(photo, problem, _AVOID_GLARE))
    if cut := sum(_is_cut_off(face, picture) for face in faces):
        problem = msg_n(
            "The edge of the photo cuts off {n} token.", "The edge of the photo cuts off {n} tokens.", cut
        )
        findings.append(Finding(photo, problem, msg("Leave some table around the tokens.")))
    return findings


def check_box(box: Box, faces: Mapping[str, Sequence[Face]]) -> list[Finding]:
    """Judges a learned box. `faces` holds what its photos showed under each label."""
    return [*_alike_divers(box.divers), *((*_miscounts(faces), *_small_lake(box.lake)) if box.lake else ())]


def _miscounts(faces: Mapping[str, Sequence[Face]]) -> Iterator[Finding]:
    """Photos may show the tokens together or in batches, on one side or both, and more than once."""
    for label, listed in TOKEN_COUNTS.items():
        counts = Counter(face.photo for face in faces.get(label, ()))
        fullest = max(counts, key=lambda photo: counts[photo], default=None)
        if fullest is not None and counts[fullest] > listed:
            problem = msg_n(
                "{n} token is labelled {label}, but the rulebook lists {listed}.",
                "{n} tokens are labelled {label}, but the rulebook lists {listed}.",
                counts[fullest],
                label=label,
                listed=listed,
            )
            yield Finding(fullest, problem, msg("Check that none of them belongs under another label."))
        elif counts.total() < listed or listed < counts.total() < 2 * listed:
            problem = msg(
                "The photos of {label} show {shown} of the {sides} sides of the rulebook's {listed} tokens.",
                label=label,
                shown=counts.total(),
                sides=2 * listed,
                listed=listed,
            )
            advice = msg(
                "Photograph the rest, lying apart. Copies of a picture already taken can be left out."
            )
            yield Finding(None, problem, advice)


def shared_designs(designs: Sequence[Design]) -> Iterator[Finding]:
    if len({design.label for design in designs}) < 2:
        return
    comparer = Comparer([design.face for design in designs])
    pairs = set()
    for index, design in enumerate(designs):
        original = comparer.original_of(index, [n for n, it in enumerate(designs) if it.label < design.label])
        if original != index:
            pairs.add((designs[original].label, design.label))
    for first, second in sorted(pairs):
        problem = msg(
            "The same picture is labelled both {first} and {second}, so it will never be named.",
            first=first,
            second=second,
        )
        yield Finding(None, problem, msg("Take it out of the label where it does not belong."))


def _alike_divers(divers: Sequence[Diver]) -> Iterator[Finding]:
    for one, other in itertools.combinations(divers, 2):
        colors = cv2.cvtColor(np.array([[one.bgr, other.bgr]], np.float32) / 255, cv2.COLOR_BGR2Lab)[0]
        if math.dist(*colors) < ALIKE_DIVERS:
            problem = msg("The {one} and {other} divers look alike.", one=one.color, other=other.color)
            yield Finding(
                None, problem, msg("Photograph them again in white light, or play with only one of them.")
            )


def _small_lake(lake: Lake) -> Iterator[Finding]:
    width = 2 * lake.token_radius * scale_at(lake.to_closed_photo, lake.corners.mean(axis=0))
    if width < LEAST_LAKE_WIDTH:
        problem = msg("The lake is too small in its photos.")
        yield Finding(None, problem, msg("Take the lake photos again with the box filling the picture."))


def _blurred_share(picture: Picture, faces: Sequence[Face]) -> float:
    judged = faces[:: math.ceil(len(faces) / JUDGED_TOKENS)]
    return sum(is_blurred(picture, Disc.circle(it.center, it.radius)) for it in judged) / len(judged)


def _is_dark(pixels: Array) -> bool:
    return bool(cv2.inRange(pixels, (0,) * 3, (DARK,) * 3).mean() > 0.95 * 255)


def _burnt_share(pixels: Array) -> float:
    return float(cv2.inRange(pixels, (BURNT_OUT,) * 3, (255,) * 3).mean() / 255)


def _is_cut_off(face: Face, picture: Picture) -> bool:
    (x, y), (height, width) = face.center, picture.shape[:2]
    return min(x, y, width - x, height - y) < CUT_OFF * face.radius


def _blur_pixels(picture: Picture) -> float:
    """The width of the steepest edges. Extra blur flattens a sharp edge far more than a soft one."""
    slight, strong = 1.0, 3.0
    tensors = (structure_tensor(blur(picture.astype(np.float32), sigma)) for sigma in (slight, strong))
    sharp, soft = (xx + yy for xx, yy, _ in tensors)
    steepest = sharp >= np.percentile(sharp, 99)
    return edge_width(sharp[steepest], soft[steepest], slight, strong)
