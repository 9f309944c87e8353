"""What vision would report of an imagined table, with the real watcher's kinds of error.

Its errors last. A token is read twice as it comes to rest, mostly alike, and that reading is then repeated.
A lid or a diver that is misjudged stays so for as long as it lies there.
"""

import random
from dataclasses import dataclass, replace

import numpy as np

from companion.games.finding_nessie.setup import COPIES
from tests.games.finding_nessie.table import LAKE
from vision.observation import AreaSighting, AreaState, DiverSighting, Observation, Trouble, View, Waters

CENTERS = {area.id: area.center for area in LAKE}
VIEW = View(np.eye(3), 0.0, 40.0, 0.5)
CLOSED = {area: AreaSighting(area, AreaState.CLOSED) for area in CENTERS}
FRESH_LOOKS = 2


@dataclass(frozen=True)
class Errors:
    """The chance of each kind."""

    flicker: float = 0.0
    """In one look: a lid is misread, a diver left out, or one listed anywhere."""
    missed_lid: float = 0.0
    """A lid looks closed for all the time that it is off."""
    blink: float = 0.0
    """It looks closed for half a second to a second, in the middle."""
    phantom_lid: float = 0.0
    """A hand's shadow makes the next lid look open, for up to two seconds."""
    glare: float = 0.0
    """It hides an opening's tokens throughout a dive."""
    unnamed: float = 0.0
    mislabel: float = 0.0
    """One weak look gives a token another label, and is repeated."""
    missing_diver: float = 0.0
    """A diver is not sighted for all the time that it stands on a lid."""
    phantom_diver: float = 0.0
    """While a diver is off the lake, a patch of print is taken for it."""


UNKIND = Errors(0.03, 0.06, 0.1, 0.05, 0.05, 0.08, 0.05, 0.08, 0.2)


class Eyes:
    def __init__(self, stage, errors, seed):
        self.stage, self.errors, self.chance = stage, errors, random.Random(seed)
        self._lids, self._readings, self._divers, self._hand, self._shadow = {}, {}, {}, None, (None, 0)
        self._flickered = False

    def _happens(self, kind):
        return self.chance.random() < getattr(self.errors, kind)

    def look(self, hand, moving, hides):
        stage = self.stage
        sighted = [self._diver(color) for color in stage.game.setup.colors]
        self._lids = {area: self._lids.get(area) or self._lid_errors() for area in stage.open}
        if stage.covered:
            return Observation(trouble=Trouble.NO_LAKE)
        if hand and hand != self._hand and self._happens("phantom_lid"):
            beside = self.chance.choice(sorted(stage.game.setup.areas[hand].neighbors))
            self._shadow = beside, stage.time_s + self.chance.uniform(0.3, 2)
        self._hand, hidden = hand, stage.hidden | ({hand} if hides else set())
        areas, tokens = dict(CLOSED), []
        if hand:
            areas[hand] = AreaSighting(hand, AreaState.CLOSED, touched=True)
        shaded, until_s = self._shadow
        if stage.time_s < until_s:
            areas[shaded] = AreaSighting(shaded, AreaState.OPEN, Waters.NOT_CLEAR, bool(hand), openness=0.8)
        for area in stage.open:
            if area not in hidden and not self._looks_closed(area):
                areas[area], listed = self._opening(area, area == hand, moving and area == hand)
                tokens += listed
        for area in hidden:
            areas[area] = AreaSighting(area, AreaState.HIDDEN, touched=True)
        divers = [
            diver for diver in sighted if diver and diver.area not in hidden and not self._happens("flicker")
        ]
        self._flickered = not self._flickered and self._happens("flicker")
        if self._flickered:
            divers, tokens = self._flicker(areas, divers, tokens)
        others = tuple(DiverSighting(color, area, CENTERS[area]) for color, area in stage.strangers.items())
        return Observation(
            VIEW, None, tuple(areas.values()), tuple(tokens), tuple(divers), bool(hand), others
        )

    def _flicker(self, areas, divers, tokens):
        area, color = self.chance.choice(list(CENTERS)), self.chance.choice(self.stage.game.setup.colors)
        areas[area] = (
            CLOSED[area] if area in self.stage.open else AreaSighting(area, AreaState.OPEN, Waters.CLEAR)
        )
        if self.chance.random() < 0.5:
            divers = [DiverSighting(color, area, CENTERS[area]), *(d for d in divers if d.color != color)]
        return divers, [token for token in tokens if token.area != area]

    def _lid_errors(self):
        now_s, glare = self.stage.time_s, self._happens("glare") or self.stage.glare
        if self._happens("missed_lid") or self.stage.lids_missed:
            return now_s, float("inf"), glare
        start_s = now_s + self.chance.uniform(0.5, 2)
        return start_s, start_s + self.chance.uniform(0.5, 1) * self._happens("blink"), glare

    def _looks_closed(self, area):
        start_s, end_s, _ = self._lids[area]
        return start_s <= self.stage.time_s < end_s

    def _opening(self, area, touched, moving):
        lying, glare = self.stage.open[area], self._lids[area][2]
        if moving:
            return AreaSighting(area, AreaState.OPEN, touched=True, settled=False), []
        if glare:
            return AreaSighting(area, AreaState.OPEN, touched=touched, unseen=0.4, hiding=True), []
        read, tokens, looks = self._readings.get(area, (None, None, 0))
        if read is not lying:
            tokens, looks = [self._token(area, place, each) for place, each in enumerate(lying)], 0
        self._readings[area] = lying, tokens, looks + 1
        fresh = looks < (1 if any(token.confidence == 0.6 for token in tokens) else FRESH_LOOKS)
        waters = Waters.NOT_SEEN if touched else Waters.NOT_CLEAR if lying else Waters.CLEAR
        return AreaSighting(area, AreaState.OPEN, waters, touched, fresh=fresh), tokens

    def _token(self, area, place, token):
        token = replace(token, area=area, lake_center=(CENTERS[area][0] + 30 * place, 0))
        other = self.chance.choice(list(COPIES))
        if self._happens("unnamed"):
            return replace(token, label="unknown", confidence=0.4, candidates=(token.label, other))
        if self._happens("mislabel"):
            return replace(token, label=other, confidence=0.6, candidates=(other, token.label))
        return token

    def _diver(self, color):
        stage = self.stage
        placing = stage.divers.get(color), stage.placings.get(color, 0)
        if color not in self._divers or self._divers[color][0] != placing:
            area = placing[0]
            if area is None:
                area = stage.game.setup.colors.index(color) + 9 if self._happens("phantom_diver") else None
            elif self._happens("missing_diver"):
                area = None
            offset = 4 * (placing[1] % 3 - 1)
            self._divers[color] = placing, area, offset
        _, area, offset = self._divers[color]
        if area is None or color in stage.unseen:
            return None
        x, y = CENTERS[area]
        return DiverSighting(color, area, (x + 40 * (color in stage.fallen), y + offset))
