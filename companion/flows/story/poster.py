"""A game as one picture, for a chat."""

import math

import numpy as np

from basics.errors import InputError
from basics.languages import translate
from basics.messages import msg
from basics.wording import one_line
from calibration.photos import read_picture
from companion.flows.core.figure import Figure, badge_shapes
from companion.flows.core.looks import faded, look_of
from companion.flows.core.pictures import ART_FOLDER
from companion.flows.story.canvas import Canvas
from companion.flows.story.figures import RACE_SIZE, race, tile_of
from companion.flows.story.story import Story
from vision.arrays import Picture

WIDTH, MARGIN = 1080, 50
"""Pixels: the width that messaging apps keep without scaling."""
TALLEST = 3200
LONGEST_LINE = 120
"""Characters. A longer line would have to be shrunk until nobody could read it."""
MOST_PHOTOS = 60

_MIDDLE, _INSIDE = WIDTH / 2, WIDTH - 2 * MARGIN
_BUBBLES = ((70, 190, 60), (130, 110, 28), (1010, 150, 44), (965, 220, 22))


def draw_poster(story: Story, language: str) -> Picture:
    """As tall as the story needs."""
    if not story.listing.over:
        raise InputError(msg("The game {id} is not finished, so it has no picture yet.", id=story.listing.id))
    return _Poster(story, language).draw()


class _Poster:
    """Each part is drawn under the one before."""

    def __init__(self, story: Story, language: str) -> None:
        self._story, self._language, self._top = story, language, 40.0
        self._canvas = Canvas(WIDTH, TALLEST)

    def draw(self) -> Picture:
        story, canvas = self._story, self._canvas
        canvas.picture[:] = np.linspace((117, 86, 13), (170, 138, 22), TALLEST).astype(np.uint8)[:, None]
        for x, y, across in _BUBBLES:
            canvas.rect((x, y), (across, across), faded("white", 0.12), across)
        self._line(story.dateline, 40, "shallows")
        self._line(story.headline, 124, "sun")
        self._winner()
        self._line(story.summary, 38, "shallows")
        for rule in story.house_rules:
            self._line(rule, 32, "pale-sun")
        if story.scenes:
            self._others()
            self._race()
            self._dives()
        return canvas.picture[: round(self._top + MARGIN)]

    def _row(self, height: float, gap: float = 0) -> float:
        """Makes room, and gives its middle."""
        self._top += gap + height
        return self._top - height / 2

    def _words(self, text: str) -> str:
        line = one_line(translate(text, self._language)) or "?"
        return (
            line if len(line) <= LONGEST_LINE else f"{line[: LONGEST_LINE // 2]}…{line[-LONGEST_LINE // 2 :]}"
        )

    def _line(self, text: str, size: float, color: str, gap: float = 0) -> None:
        self._canvas.text((_MIDDLE, self._row(1.3 * size, gap)), self._words(text), size, color, _INSIDE)

    def _tile(self, center: tuple[float, float], room: tuple[float, float], color: str, frame: float) -> None:
        tile = tile_of(self._story, color)
        zoom = min(room[0] / tile.size[0], room[1] / tile.size[1])
        width, height = zoom * tile.size[0], zoom * tile.size[1]
        self._canvas.rect(center, (width + 2 * frame, height + 2 * frame), "white", 0.12 * zoom + frame)
        self._canvas.figure(center, width, tile, self._story.box_pictures.squares)

    def _winner(self) -> None:
        """Their tile, with the dive that filled it."""
        story, canvas, y = self._story, self._canvas, self._row(540, 20)
        if not (story.final and story.listing.winners):
            canvas.rect((_MIDDLE, y), (778, 528), "white", 28)
            canvas.photo((_MIDDLE, y), (750, 500), read_picture(ART_FOLDER / "portrait.png"), 16)
            self._row(16)
            return
        moment = story.winning_moment
        photo = story.picture_of(moment[0]) if moment else None
        self._tile((_MIDDLE if photo is None else 412, y), (700, 500), story.listing.winners[0].color, 12)
        if moment and photo is not None:
            canvas.rect((880, y + 100), (324, 324), "sun", 162)
            canvas.photo((880, y + 100), (300, 300), photo, 150)
            self._line(moment[1], 58, "white", 6)

    def _others(self) -> None:
        story = self._story
        others = [one for one in story.listing.players if one not in story.listing.winners[:1]]
        y, room = self._row(200, 36), _INSIDE / len(others)
        names_y = self._row(54, 12)
        for index, player in enumerate(sorted(others, key=lambda one: -one.score)):
            x = MARGIN + room * (index + 0.5)
            self._tile((x, y), (room - 36, 200), player.color, 6)
            badge = Figure((24, 24), badge_shapes(player.color, (12, 12), 21))
            self._canvas.figure((x - min(room / 2 - 22, 142), y - 86), 56, badge, {})
            self._canvas.text((x, names_y), self._words(player.shown_name), 42, "white", room - 16)

    def _race(self) -> None:
        width = _INSIDE - 100
        height = width * RACE_SIZE[1] / RACE_SIZE[0]
        y = self._row(height + 90, 24)
        self._canvas.rect((_MIDDLE, y), (_INSIDE, height + 90), "white", 40)
        self._canvas.text(
            (_MIDDLE, y - height / 2), self._words(msg("Parts of Nessie, turn by turn")), 38, "deep", width
        )
        self._canvas.figure((_MIDDLE, y + 36), width, race(self._story), {})

    def _dives(self) -> None:
        """Each in a ring of its diver's color."""
        photos = [(scene, scene.photo.picture) for scene in self._story.scenes if scene.photo]
        shown = [(scene, picture) for scene, picture in photos if picture is not None][-MOST_PHOTOS:]
        columns = max(7, math.ceil(math.sqrt(2.4 * len(shown))))
        cell = _INSIDE / columns
        for first in range(0, len(shown), columns):
            y, row = self._row(cell, 0 if first else 30), shown[first : first + columns]
            for index, (scene, picture) in enumerate(row):
                center = _MIDDLE + cell * (index - (len(row) - 1) / 2), y
                self._canvas.rect(center, (0.94 * cell,) * 2, look_of(scene.turn.player)[0], cell)
                self._canvas.photo(center, (0.86 * cell,) * 2, picture, cell)
