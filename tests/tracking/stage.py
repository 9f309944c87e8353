"""Acts out a game on an imagined table, and shows the tracker what vision would report of it."""

import random

import numpy as np

from companion.game import Game
from companion.games.finding_nessie import RULES
from companion.tracking.tracker import Tracker
from tests.games.finding_nessie.table import LAKE, STARTS, setup_for
from vision.box import Area, Lake
from vision.observation import (
    AreaSighting,
    AreaState,
    DiverSighting,
    Observation,
    TokenSighting,
    Trouble,
    View,
    Waters,
)

CENTERS = {area.id: area.center for area in LAKE}
BLANK = np.zeros((8, 8, 3), np.uint8)
VIEW = View(np.eye(3), 0.0, 40.0, 0.5)
AREAS = tuple(Area(area.id, area.center, np.zeros((3, 2)), area.neighbors, area.edge) for area in LAKE)
SEEN_LAKE = Lake(BLANK, BLANK, BLANK, np.zeros((4, 2)), AREAS, 15.0, np.eye(3))


def token(label, whole=True, confidence=0.98, candidates=()):
    return TokenSighting(label, (0, 0), 15.0, None, whole, confidence, candidates or (label,), face=BLANK)


class Stage:
    def __init__(self, players=2, halting=(), starts=STARTS, unseen=(), noise=0.0, seed=0, step_s=0.15):
        """`unseen` divers are never sighted. `noise` is the chance of each kind of misreading."""
        self.time_s = 0.0
        self.game = Game.start(RULES, setup_for(players), clock=lambda: self.time_s)
        self.tracker = Tracker(self.game, SEEN_LAKE, frozenset(halting))
        self.divers = {color: starts[color] for color in self.game.setup.colors if color in starts}
        self.open = {}
        self.unseen, self.fallen, self.hidden = set(unseen), set(), set()
        self.covered = False
        self.noise, self.chance, self.step_s = noise, random.Random(seed), step_s
        self._glitched = False
        self.wait(2)

    @property
    def state(self):
        return self.game.state

    @property
    def turns(self):
        return [(turn.player, turn.area, turn.dived, *sorted(turn.found)) for turn in self.state.turns]

    @property
    def fouls(self):
        return [(foul.kind, foul.player, foul.turn) for foul in self.state.fouls]

    def wait(self, seconds, hand=None, moving=False, hides=False):
        """`hand` is the area that a hand is at."""
        for _ in range(round(seconds / self.step_s)):
            self.time_s += self.step_s
            self.tracker.see(self._observe(hand, moving, hides), self.time_s)

    def lift(self, color):
        self.wait(0.3, self.divers[color], hides=True)
        del self.divers[color]
        self.wait(0.3)

    def stand(self, color, area, rest_s=1.3):
        if color in self.divers:
            self.lift(color)
        self.wait(0.3, area, hides=True)
        self.divers[color] = area
        self.wait(rest_s)

    def open_lid(self, area, *tokens, look_s=1.2):
        self.wait(0.3, area, hides=True)
        self.open[area] = [token(each) if isinstance(each, str) else each for each in tokens]
        self.wait(0.15, area, moving=True)
        self.wait(look_s)

    def push(self, area, *tokens, look_s=1.0):
        self.wait(0.75, area, moving=True)
        self.open[area] = [token(each) if isinstance(each, str) else each for each in tokens]
        self.wait(look_s)

    def close_lid(self, area):
        self.wait(0.3, area, hides=True)
        del self.open[area]
        self.wait(0.6)

    def dive(self, color, area, *tokens, leaves=(), step_first=False):
        if step_first:
            self.stand(color, area, rest_s=0.6)
        self.lift(color)
        self.open_lid(area, *tokens)
        self.push(area, *leaves)
        self.close_lid(area)
        self.stand(color, area)

    def _observe(self, hand, moving, hides):
        if self.covered:
            return Observation(trouble=Trouble.NO_LAKE)
        hidden = self.hidden | ({hand} if hides else set())
        self._glitched = not self._glitched and self.chance.random() < self.noise
        misread = self.chance.choice(list(CENTERS)) if self._glitched else None
        areas = [self._area(area, area in hidden, area == hand, moving, area == misread) for area in CENTERS]
        tokens = [
            TokenSighting(**{**vars(each), "area": area.id, "lake_center": (CENTERS[area.id][0] + 30 * n, 0)})
            for area in areas
            if area.state is AreaState.OPEN and area.settled
            for n, each in enumerate(self.open.get(area.id, ()))
        ]
        divers = [
            self._diver(color, area)
            for color, area in self.divers.items()
            if color not in self.unseen and area not in hidden and self.chance.random() >= self.noise
        ]
        if misread and self.chance.random() < 0.5:
            stray = self._diver(self.chance.choice(self.game.setup.colors), self.chance.choice(list(CENTERS)))
            divers = [stray, *(diver for diver in divers if diver.color != stray.color)]
        return Observation(VIEW, None, tuple(areas), tuple(tokens), tuple(divers), hand is not None)

    def _area(self, area, hidden, touched, moving, misread):
        if hidden:
            return AreaSighting(area, AreaState.HIDDEN, touched=True)
        if (area in self.open) == misread:
            return AreaSighting(area, AreaState.CLOSED, touched=touched)
        waters = Waters.NOT_SEEN if touched else Waters.NOT_CLEAR if self.open.get(area) else Waters.CLEAR
        return AreaSighting(area, AreaState.OPEN, waters, touched, settled=not (touched and moving))

    def _diver(self, color, area):
        x, y = CENTERS[area]
        return DiverSighting(color, area, (x + 40 * (color in self.fallen), y))
