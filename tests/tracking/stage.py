"""Acts out a game on an imagined table, and shows the tracker what vision would report of it."""

from collections import Counter

import numpy as np

from companion.game import Game
from companion.games.finding_nessie import RULES
from companion.games.finding_nessie.moves import Jump
from companion.games.finding_nessie.setup import LABELS
from companion.games.finding_nessie.state import Phase
from companion.tracking.tracker import Tracker
from tests.games.finding_nessie.table import LAKE, STARTS, dive, new_game, setup_for
from tests.tracking.eyes import Errors, Eyes
from vision.box import Area, Lake
from vision.observation import TokenSighting

BLANK = np.zeros((8, 8, 3), np.uint8)
NO_ERRORS = Errors()
AREAS = tuple(
    Area(area.id, area.center, np.zeros((3, 2), np.float32), area.neighbors, area.edge) for area in LAKE
)
SEEN_LAKE = Lake(BLANK, BLANK, BLANK, np.zeros((4, 2)), AREAS, 15.0, np.eye(3))


def token(label, whole=True, confidence=0.98, candidates=()):
    return TokenSighting(label, (0, 0), 15.0, None, whole, confidence, candidates or (label,), face=BLANK)


class Stage:
    def __init__(
        self,
        players=2,
        halting=(),
        starts=STARTS,
        unseen=(),
        errors=NO_ERRORS,
        seed=0,
        step_s=0.15,
        **options,
    ):
        """`unseen` divers are never sighted. `options` are the tracker's."""
        self.time_s = 0.0
        self.game = Game.start(RULES, setup_for(players), clock=lambda: self.time_s)
        self.tracker = Tracker(self.game, SEEN_LAKE, frozenset(halting), **options)
        self.divers = {color: starts[color] for color in self.game.setup.colors if color in starts}
        self.open = {}
        self.unseen, self.fallen, self.hidden = set(unseen), set(), set()
        self.strangers, self.placings = {}, Counter()
        self.covered = self.glare = self.lids_missed = False
        self.eyes, self.step_s = Eyes(self, errors, seed), step_s
        self.camera, self.clock_runs = lambda look: look, True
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
            self.time_s += self.step_s * self.clock_runs
            if look := self.camera(self.eyes.look(hand, moving, hides)):
                self.tracker.see(look, self.time_s)

    def lift(self, color):
        self.wait(0.3, self.divers[color], hides=True)
        del self.divers[color]
        self.wait(0.3)

    def stand(self, color, area, rest_s=1.3):
        if color in self.divers:
            self.lift(color)
        self.wait(0.3, area, hides=True)
        self.divers[color] = area
        self.placings[color] += 1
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

    def play_at_random(self, chance, turns):
        """Fair play. Returns the same game as it would be if it were tapped in."""
        truth = new_game(len(self.game.setup.players))
        while truth.state.phase is not Phase.OVER and len(truth.state.turns) < turns:
            self.take_turn(truth, chance)
        return truth.state

    def take_turn(self, truth, chance):
        player, state = truth.state.player, truth.state
        if chance.random() < 0.2:
            area = chance.choice(state.jump_areas)
            truth.play(Jump(player, area))
            self.stand(player, area, rest_s=1.8)
            return
        area, labels = chance.choice(state.dive_areas), chance.sample(LABELS, chance.randrange(2))
        self.dive(player, area, *labels, step_first=chance.random() < 0.3)
        for move in dive(player, area, *labels):
            if not truth.state.winner:
                truth.play(move)
