"""Referees recorded footage as fast as it can be read. Nobody is there to answer, so nothing halts."""

import statistics
from collections import Counter
from collections.abc import Callable
from datetime import datetime
from functools import cached_property

from basics.callbacks import Progress
from basics.messages import listed, msg
from companion.cameras.footage import Footage
from companion.cameras.source import Frame
from companion.corrections import NessieGame
from companion.game import Game
from companion.games.colors import color_word
from companion.games.finding_nessie import RULES
from companion.games.finding_nessie.setup import Setup
from companion.records.events import Sink
from companion.tracking.finds import lacks_lookalikes
from companion.tracking.layout import lake_of
from companion.tracking.status import CROPPED
from companion.tracking.tracker import Tracker
from vision.box import Box
from vision.observation import Observation
from vision.watcher import Watcher

WORTH_A_WARNING = 0.25
"""Share of the footage that could not be judged. Hands and set-up account for less."""

FASTEST_PLAY, ENOUGH_DIVES = 0.2, 3
"""Dives a second, and how many it takes to tell. Brisk play has one in six seconds."""

QUICKEST_DIVE_S = 0.9
"""In a time-lapse a lid is usually off for less. At three times the speed, it is still off for longer."""

BETWEEN_VIDEOS_S = 0.2
"""The next video's first frame comes this long after the last one that was looked at."""


class VideoReferee:
    def __init__(
        self, setup: Setup, box: Box, sink: Sink | None = None, started: datetime | None = None
    ) -> None:
        """Events are timed by the footage, not by the clock on the wall."""
        self.time_s = 0.0
        """Counted through all the footage so far."""
        self.listeners: list[Callable[[Frame, Observation], None]] = []
        """Each is called once a frame has been refereed."""
        self._troubles: Counter[str | None] = Counter()
        self._cropped = 0
        self._time_lapse = False
        self._box, self._colors = box, setup.colors
        self.game: NessieGame = Game.start(RULES, setup, sink, lambda: self.time_s, started)
        self.tracker = Tracker(self.game, lake_of(box, setup), wary=lacks_lookalikes(box))

    @cached_property
    def _watcher(self) -> Watcher:
        return Watcher(self._box, self._colors)

    def see(self, observation: Observation, time_s: float) -> None:
        self.time_s = time_s
        self._cropped += observation.cropped
        self.tracker.see(observation, time_s)
        self._troubles[observation.trouble.advice if observation.trouble else self.tracker.advice] += 1

    def follow(self, footage: Footage, progress: Progress, *, more_to_come: bool = False) -> None:
        """Reads to the win, or else to the end. With `more_to_come`, the next footage goes on from there."""
        start_s = self.time_s + BETWEEN_VIDEOS_S if self._troubles else 0.0
        if start_s:
            self.tracker.cut()
        for frame in footage.frames(lambda time_s: self._watcher.wants(start_s + time_s)):
            observation = self._watcher.see(frame.picture, start_s + frame.time_s)
            self.see(observation, start_s + frame.time_s)
            for listener in self.listeners:
                listener(frame, observation)
            if self.game.state.winner:
                break
            if footage.duration_s:
                progress(frame.time_s / footage.duration_s)
        if self.game.state.winner or not more_to_come:
            self.finish()

    def finish(self) -> None:
        """Most of what happens in a time-lapse falls between two looks, so none of it can be trusted."""
        dives_s = self.tracker.table.dives_s
        many = len(dives_s) >= max(ENOUGH_DIVES, FASTEST_PLAY * self.time_s)
        self._time_lapse = many and statistics.median(dives_s) < QUICKEST_DIVE_S
        if self._time_lapse:
            self.game.revise(0, [])
        else:
            self.tracker.finish()

    @property
    def warnings(self) -> list[str]:
        """What may have kept the game from being followed. Each reads on from the footage's name."""
        looks = self._troubles.total()
        warnings: list[str] = [
            msg(
                "{share} of it could not be judged. {advice}",
                share=f"{count / looks:.0%}",
                advice=trouble,
            )
            for trouble, count in self._troubles.items()
            if trouble and count >= WORTH_A_WARNING * looks
        ]
        if self._cropped >= WORTH_A_WARNING * looks > 0:
            warnings.append(CROPPED)
        if self._time_lapse:
            return [
                *warnings,
                msg(
                    "this looks like a time-lapse, which is too fast to referee. Use a video at normal speed."
                ),
            ]
        unseen = [color for color in self.game.state.playing if not self.tracker.table.latest(color)]
        if wrong := self.tracker.wrong_colors:
            warnings.append(wrong.message)
        elif self._troubles[None] and unseen:
            colors = listed(map(color_word, unseen))
            warnings.append(
                msg("these divers were never seen on the lake: {colors}. Check the colors.", colors=colors)
            )
        return warnings + self.tracker.warnings
