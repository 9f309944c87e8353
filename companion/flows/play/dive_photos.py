"""The pictures that a game has of each dive."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

from basics.errors import InputError
from calibration.photos import decode_photo
from companion.games.finding_nessie.moves import Dive, Gap
from companion.games.finding_nessie.story import Steps
from companion.records.events import Action, PhotoToken, Record
from vision.arrays import Picture

LONGEST_SIDE = 480
"""Pixels: that of a foul's picture, the largest that the app keeps."""
MOST_PIXELS = 4_000_000
"""An imported picture could claim any size."""


@lru_cache(maxsize=32)
def decoded(jpeg: bytes | None) -> Picture | None:
    """None for a missing or damaged picture, which must not stop a game or its replay."""
    try:
        return decode_photo(jpeg or b"", "", LONGEST_SIDE, max_pixels=MOST_PIXELS).picture
    except InputError:
        return None


@dataclass(frozen=True)
class DivePhoto:
    jpeg: bytes
    tokens: tuple[PhotoToken, ...] = ()

    @property
    def picture(self) -> Picture | None:
        return decoded(self.jpeg)


def dive_events(steps: Steps) -> dict[int, int]:
    """The event that began each dive, by the number of its turn."""
    begun = [step for step in steps if isinstance(step.move, Dive | Gap) and step.state.turns]
    return {len(step.state.turns): step.event for step in reversed(begun) if step.state.turns[-1].dived}


def dive_photos(
    record: Record, steps: Steps, pictures: Mapping[int, bytes], subject: str
) -> dict[int, DivePhoto]:
    """By turn. A photo follows its dive through edits, and goes with it when it is undone."""
    begun = dive_events(steps)
    turn_of = {event: turn for turn, event in begun.items()}
    own, inherited = {}, {}
    for number, event in enumerate(record.events):
        if (photo := event.photo) is None or photo.subject != subject or number not in pictures:
            continue
        if photo.dive in turn_of:
            own[turn_of[photo.dive]] = DivePhoto(pictures[number], photo.tokens)
        elif photo.turn in begun:
            corrected = record.events[begun[photo.turn]].action is Action.REPLACE
            if corrected or steps[-1].state.turns[photo.turn - 1].area == photo.area:
                inherited[photo.turn] = DivePhoto(pictures[number], photo.tokens)
    return inherited | own
