"""Names a diver's color, from the owner's photos of their divers and from what color words usually mean."""

from collections.abc import Sequence

import numpy as np

from basics.messages import joined, msg
from vision.arrays import Array
from vision.box import Box
from vision.lake.tones import BLACK

Color = tuple[int, int, int]

COMMON_COLORS: dict[str, Color] = {
    "red": (40, 40, 185),
    "orange": (30, 120, 225),
    "yellow": (40, 200, 225),
    "green": (60, 150, 45),
    "teal": (150, 150, 25),
    "blue": (185, 75, 35),
    "purple": (150, 45, 115),
    "pink": (175, 125, 230),
    "brown": (40, 70, 115),
    "white": (225, 225, 225),
    "gray": (125, 125, 125),
    "black": (35, 35, 35),
}
"""What a color word usually means on painted wood, for boxes with no photo of that diver."""
PHOTO_DOUBT, WORD_DOUBT = np.radians(7), np.radians(10)
"""The standard deviation of a diver's hue from its photo's, or from its color word's."""
SHADE_DOUBT = 0.45
"""The same for brightness, as a natural logarithm. A diver's sides are in shade."""
SHADOW_DOUBT = np.radians(8)
"""The same for the hue of a shadow on a lid, from the lid's own."""
LONE_SHADOW = 0.1
"""The odds of a shadow with nothing in sight that casts it."""
LID_LIKE = np.radians(18)
"""A diver whose hue is this near a lid's may stand out by its shading alone."""
STRANGE = 3.2
"""Standard deviations at which a color is as likely to be no diver's at all."""
DIVERS = 4
"""In a box."""
SPARE, UNHEARD_OF = 0.4, 0.01
"""Against a diver in play, the odds of another from the box, and of a color that the box does not have."""


def check_colors(box: Box, colors: Sequence[str]) -> None:
    """Raises ValueError for a color that no diver can be matched to."""
    known = dict.fromkeys([*(diver.color.casefold() for diver in box.divers), *COMMON_COLORS])
    for color in colors:
        if color.casefold() not in known:
            choices = joined(known, ", ")
            raise ValueError(
                msg("'{color}' is not a diver color. Choose from {choices}.", color=color, choices=choices)
            )


class DiverColors:
    def __init__(self, box: Box, in_play: Sequence[str]) -> None:
        check_colors(box, in_play)
        photos = {diver.color.casefold(): diver.bgr for diver in box.divers}
        words = [*COMMON_COLORS, *(diver.color for diver in box.divers), *in_play]
        names = {word.casefold(): word for word in words}
        self.names = list(names.values())
        colors = np.array([_looks(photos.get(key), COMMON_COLORS.get(key)) for key in names]) + BLACK
        self._lengths = np.linalg.norm(colors, axis=2)
        self._hues = colors / self._lengths[..., None]
        self._doubts = np.array([[PHOTO_DOUBT if key in photos else WORD_DOUBT] for key in names])
        unseen = UNHEARD_OF + SPARE * max(0, DIVERS - len(photos)) / len(COMMON_COLORS)
        self._priors = np.array(
            [1 if name in in_play else SPARE if key in photos else unseen for key, name in names.items()]
        )

    def name(self, bgr: Array, lid: Array, alone: bool) -> tuple[str, float]:
        """The likeliest diver for an evenly lit color, and how likely it is.

        `lid` is the color beneath it, whose shadow it may be unless it stands `alone`.
        """
        shades = np.log(np.linalg.norm(bgr + BLACK) / self._lengths) / SHADE_DOUBT
        squares = (_angles(self._hues, bgr) / self._doubts) ** 2 + shades**2
        odds = self._priors * np.exp(-squares.min(1) / 2)
        from_lid = _angles((lid + BLACK) / np.linalg.norm(lid + BLACK), bgr) / SHADOW_DOUBT
        rivals = np.exp(-(STRANGE**2) / 2) + (LONE_SHADOW if alone else 1) * np.exp(-(from_lid**2) / 2)
        return self.names[odds.argmax()], float(odds.max() / (odds.sum() + rivals))

    def any_like(self, lid: Array) -> bool:
        """Whether a diver of this box has about the hue of a lid."""
        return bool((_angles(self._hues, lid)[self._priors >= SPARE] < LID_LIKE).any())


def _angles(hues: Array, bgr: Array) -> Array:
    return np.asarray(np.arccos(np.minimum(1, hues @ (bgr + BLACK) / np.linalg.norm(bgr + BLACK))))


def _looks(photo: Color | None, word: Color | None) -> Array:
    """(3, 3) colors from a diver's photo to its word's. A camera exposed that photo for the table."""
    taken, usual = np.array(photo or word, float), np.array(word or photo, float)
    taken *= np.sqrt((usual.max() + BLACK) / (taken.max() + BLACK))
    return np.array([taken, (taken + usual) / 2, usual])
