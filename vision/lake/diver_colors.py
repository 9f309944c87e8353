"""Names a diver's color, from the owner's photos of their divers and from what color words usually mean."""

import copy
from collections.abc import Iterable, Sequence

import numpy as np

from basics.messages import joined, msg
from vision.arrays import Array
from vision.box import Box
from vision.lake.masks import Color
from vision.lake.tones import BLACK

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
PITCH_BLACK = 2 * BLACK * np.sqrt(3)
"""The length of a color under which it says nothing of brightness. Removing glare leaves black at 0."""
STRANGE = 3.2
"""Standard deviations at which a color is as likely to be no diver's at all."""
DIVERS = 4
"""In a box."""
SPARE, UNHEARD_OF = 0.4, 0.01
"""Against a diver in play, the odds of another from the box, and of a color that the box does not have."""

_STRANGE = np.exp(-(STRANGE**2) / 2)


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
        self.in_play = tuple(in_play)
        photos = {diver.color.casefold(): diver.bgr for diver in box.divers}
        words = [*COMMON_COLORS, *(diver.color for diver in box.divers), *in_play]
        names = {word.casefold(): word for word in words}
        self.names = list(names.values())
        self._looks = np.array([_looks(photos.get(key), COMMON_COLORS.get(key)) for key in names])
        self._doubts = np.array([[PHOTO_DOUBT if key in photos else WORD_DOUBT] for key in names])
        unseen = UNHEARD_OF + SPARE * max(0, DIVERS - len(photos)) / len(COMMON_COLORS)
        self._priors = np.array(
            [1 if name in in_play else SPARE if key in photos else unseen for key, name in names.items()]
        )

    def name(self, bgr: Array) -> tuple[str, float]:
        """The likeliest diver for an evenly lit color, and how likely it is to be as much in play.

        A red diver is no less surely a diver because an orange one plays too.
        """
        odds = self._odds(bgr)
        peers = self._priors == self._priors[odds.argmax()]
        return self.names[odds.argmax()], float(odds[peers].sum() / (odds.sum() + _STRANGE))

    def likeliest_of(self, bgr: Array, names: Iterable[str]) -> tuple[str, float]:
        """With its odds, which are 1 for its very paint."""
        odds = dict(zip(self.names, self._odds(bgr).tolist(), strict=True))
        return max(((name, odds[name]) for name in sorted(names)), key=lambda each: each[1])

    def likest(self, paints: Sequence[Array], name: str, other: str) -> int:
        """Which of the paints that got one name is likeliest to be the `other` instead."""
        own, theirs = self.names.index(name), self.names.index(other)
        return int(np.argmax([odds[theirs] / odds[own] for odds in map(self._odds, paints)]))

    def told_apart(self, other: str, paint: Array, name: str, own: Array | None) -> "DiverColors | None":
        """Gives the `other` a paint that got this `name`, if it may be theirs. The name keeps its `own`.

        The other keeps the looks of its photo and its word, since its paint may differ only in this place.
        """
        rows, learned = [self.names.index(name), self.names.index(other)], copy.deepcopy(self)
        odds, theirs = self._odds(paint)[rows]
        learned._looks[rows[1], 1] = paint
        if own is not None:
            learned._looks[rows[0]] = own
        return learned if theirs > (_STRANGE if name in self.in_play else SPARE * odds) else None

    def _odds(self, bgr: Array) -> Array:
        """For each of `names`."""
        length, lengths = np.linalg.norm(bgr + BLACK), np.linalg.norm(self._looks + BLACK, axis=2)
        cosines = (self._looks + BLACK) @ (bgr + BLACK) / (length * lengths)
        shades = np.log(length.clip(PITCH_BLACK) / lengths) / SHADE_DOUBT
        squares = 2 * (1 - cosines) / self._doubts**2 + shades**2
        return np.asarray(self._priors * np.exp(-squares.min(1) / 2))


def _looks(photo: Color | None, word: Color | None) -> Array:
    """(3, 3) colors from a diver's photo to its word's. A camera exposed that photo for the table."""
    taken, usual = np.array(photo or word, float), np.array(word or photo, float)
    taken *= np.sqrt((usual.max() + BLACK) / (taken.max() + BLACK))
    return np.array([taken, (taken + usual) / 2, usual])
