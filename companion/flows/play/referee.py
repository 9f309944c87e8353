"""Referees from one camera, for one box and one set of players."""

import logging
import math
from dataclasses import replace

from basics.errors import InputError
from basics.messages import message_of, msg
from companion.cameras.source import Frame
from companion.corrections import NessieGame
from companion.flows.play.boxes import OpenBox
from companion.flows.play.evidence import Cutout, ringed, surroundings
from companion.games.finding_nessie.moves import FoulKind
from companion.games.finding_nessie.state import Foul
from companion.games.protocol import RefusedError
from companion.household import diagnostics
from companion.tracking.finds import lacks_lookalikes
from companion.tracking.layout import fitting_lakes, lake_of, likeliest_lake
from companion.tracking.status import Detector, Status, detector_state
from companion.tracking.tracker import Tracker
from vision.box import Lake
from vision.observation import Observation, Waters
from vision.watcher import Watcher

RETRY_S = 3.0
"""After a failure: long enough for its message to be read."""

_log = logging.getLogger(__name__)


class Referee:
    """`wants` and `look` may run on the host's thread for vision. The rest runs on the flows' thread."""

    def __init__(self, game: NessieGame, box: OpenBox, live: bool, unbroken: bool = False) -> None:
        """A video is not `live`: it goes on whatever is said. Raises InputError for another lake's box."""
        self.live = live
        self.cast = cast_of(game)
        self._game, self._lake = game, lake_of(box.box, game.setup)
        self.box = _with_lake(box, self._lake)
        """With its areas numbered as the game has them."""
        self._ways_round = fitting_lakes(self._lake, game.setup)
        self._colors = game.state.playing
        self._resting_until_s, self._finished = -math.inf, False
        self._watcher: Watcher | None = None
        self._seen = Status(Detector.NO_CAMERA)
        self._uncleared: dict[int, Cutout] = {}
        """For each area, the last look in which a token showed there."""
        self._start_afresh(unbroken)

    @property
    def status(self) -> Status:
        seen, tracker = self._seen, self.tracker
        alert = tracker.alert
        if alert and not any(
            (foul.kind, foul.player) == (alert.kind, alert.player) for foul in self._game.state.fouls
        ):
            alert = None
        if tracker.advice:
            seen = replace(seen, detector=Detector.NO_CAMERA, advice=tracker.advice)
        return Status(seen.detector, seen.advice, seen.frame, seen.observation, alert, tracker.cut_off)

    def wants(self, time_s: float) -> bool:
        watcher = self._watcher
        return time_s >= self._resting_until_s and (watcher is None or watcher.wants(time_s))

    def look(self, frame: Frame) -> Observation | Exception:
        try:
            watcher = self._watcher = self._watcher or Watcher(self.box.box, self._colors)
            return watcher.see(frame.picture, frame.time_s)
        except Exception as error:
            return error

    def conclude(self, frame: Frame, seen: Observation | Exception, halting: frozenset[FoulKind]) -> None:
        """Whatever goes wrong, the game must go on: the referee says so, rests, and starts afresh."""
        if isinstance(seen, Exception):
            self._fail(frame, seen)
            return
        if self._turn_lake_round(seen):
            return
        self._seen = Status(*detector_state(seen), frame, seen)
        for area in seen.areas:
            if area.fresh and area.waters is Waters.NOT_CLEAR and (cutout := self._around(area.id)):
                self._uncleared[area.id] = cutout
        self.tracker.halting = halting if self.live else frozenset()
        try:
            self.tracker.see(seen, frame.time_s)
        except Exception as error:
            self._fail(frame, error)

    def finish(self) -> None:
        """The video is over."""
        if not self._finished:
            self._finished = True
            self.tracker.finish()

    def evidence(self, foul: Foul, area: int | None) -> bytes | None:
        """The picture of a foul that has just been called."""
        alert, token = self.tracker.alert, None
        if alert and (alert.kind, alert.player) == (foul.kind, foul.player):
            area, token = alert.area if alert.area is not None else area, alert.spot
        if area is None:
            return None
        about_waters = foul.kind is FoulKind.WATERS_NOT_CLEARED
        cutout = self._uncleared.get(area) if about_waters else self._around(area)
        return ringed(cutout, token) if cutout else None

    def _around(self, area: int) -> Cutout | None:
        frame, seen = self._seen.frame, self._seen.observation
        return (
            surroundings(frame.picture, seen.view, self._lake, area) if frame and seen and seen.view else None
        )

    def _turn_lake_round(self, seen: Observation) -> bool:
        """If the first sight of the divers shows that the box was taught again the other way round."""
        if len(self._ways_round) < 2 or self.tracker.table.looked_round_s < math.inf:
            self._ways_round = []
            return False
        lake = likeliest_lake(self._ways_round, seen, self._game.state.divers)
        if lake is self._lake:
            return False
        self.box, self._lake, self._ways_round = _with_lake(self.box, lake), lake, []
        self._start_afresh()
        return True

    def _start_afresh(self, unbroken: bool = False) -> None:
        """A tracker takes the game up where it stands."""
        state = self._game.state
        self._watcher = None
        unbegun = not state.divers and not state.turns
        self.tracker = Tracker(
            self._game,
            self._lake,
            attended=self.live,
            unbroken=unbroken,
            await_reset=self.live and unbegun,
            wary=lacks_lookalikes(self.box.box),
        )

    def _fail(self, frame: Frame, error: Exception) -> None:
        if isinstance(error, InputError | RefusedError):
            advice = message_of(error)
        else:
            _log.error("Refereeing a picture failed", exc_info=error)
            diagnostics.note_error(error)
            advice = msg("The camera referee ran into a problem. You can go on by tapping.")
        self._seen, self._resting_until_s = Status(Detector.FAILED, advice, frame), frame.time_s + RETRY_S
        self._start_afresh()


def _with_lake(box: OpenBox, lake: Lake) -> OpenBox:
    return box if lake is box.lake else replace(box, lake=lake, box=replace(box.box, lake=lake))


def cast_of(game: NessieGame) -> tuple[tuple[str, ...], ...]:
    """Who plays which color. A referee serves for as long as this stays the same."""
    return game.state.setup.colors, tuple(sorted(game.state.playing))
