"""Referees recorded footage as fast as it can be read. Nobody is there to answer, so nothing halts."""

from collections import Counter

from basics.callbacks import Progress
from companion.cameras.footage import Footage
from companion.corrections import NessieGame
from companion.game import Game
from companion.games.finding_nessie import RULES
from companion.games.finding_nessie.setup import Setup
from companion.records.events import Sink
from companion.tracking.layout import lake_of
from companion.tracking.tracker import Tracker
from vision.box import Box
from vision.observation import Trouble
from vision.watcher import Watcher

WORTH_A_WARNING = 0.25
"""Share of the footage that could not be judged. Hands and set-up account for less."""


class VideoReferee:
    def __init__(self, setup: Setup, box: Box, sink: Sink | None = None) -> None:
        """Events are timed by the footage, not by the clock on the wall."""
        self._time_s = 0.0
        self._troubles: Counter[Trouble | None] = Counter()
        self._watcher = Watcher(box, setup.colors)
        self.game: NessieGame = Game.start(RULES, setup, sink, clock=lambda: self._time_s)
        self._tracker = Tracker(self.game, lake_of(box, setup))

    def follow(self, footage: Footage, progress: Progress) -> None:
        """Reads to the win, or else to the end."""
        for frame in footage.frames(self._watcher.wants):
            self._time_s = frame.time_s
            observation = self._watcher.see(frame.picture, frame.time_s)
            self._troubles[observation.trouble] += 1
            self._tracker.see(observation, frame.time_s)
            if self.game.state.winner:
                return
            if footage.duration_s:
                progress(frame.time_s / footage.duration_s)
        self._tracker.finish()

    @property
    def warnings(self) -> list[str]:
        """What may have kept the game from being followed."""
        looks, state = self._troubles.total(), self.game.state
        warnings = [
            f"{count / looks:.0%} of it could not be judged. {trouble.advice}"
            for trouble, count in self._troubles.items()
            if trouble and count >= WORTH_A_WARNING * looks
        ]
        if self._troubles[None] and state.unplaced:
            warnings.append(f"no {' or '.join(state.unplaced)} diver was seen on the lake. Check the colors.")
        return warnings
