"""Everything that surrounds a game on the table: its box, its camera and the live referee."""

import math
from dataclasses import dataclass
from pathlib import Path

from basics.errors import InputError
from calibration import box_file
from calibration.photos import decode_picture
from companion.cameras.source import FrameSource
from companion.corrections import NessieGame
from companion.game import Change
from companion.games.finding_nessie.moves import FoulKind, Move
from companion.games.finding_nessie.setup import NOTHING, PARTS, Setup
from companion.games.finding_nessie.state import Phase, State
from companion.household import shelf
from companion.household.box_pictures import BoxPictures, box_pictures
from companion.household.problem_report import Correction, RecentFrames
from companion.records.events import Action
from companion.tracking.live import LiveReferee
from companion.tracking.status import Status
from vision.arrays import Picture
from vision.box import UNKNOWN, Box, Lake
from vision.observation import TokenSighting

MOST_PASSED_OVER = 8
"""Tokens kept from one dive, in case the players say that one of them should have counted."""


@dataclass(frozen=True, eq=False)
class OpenBox:
    path: Path
    name: str
    box: Box
    lake: Lake
    pictures: BoxPictures


def open_box(path: Path | None = None) -> OpenBox:
    """The given box, or the chosen one, if a game can be played with it. It may be slow."""
    path = shelf.box_path(path)
    box = shelf.open_box(path)
    name = shelf.SAMPLE_NAME if path == shelf.sample_path() else box_file.read_source(path).name
    if box.lake is None:
        raise InputError(f"{name}: knows only tokens, and no lake. Choose another box.")
    if missing := [label for label in PARTS if label not in box.labels]:
        raise InputError(f"{name}: has not been taught {', '.join(missing)}. Choose another box.")
    return OpenBox(path, name, box, box.lake, box_pictures(box, box_file.read_tile(path)))


def box_for(setup: Setup) -> OpenBox | None:
    """The box that a saved game began with. It may have been renamed or copied, so its lake decides."""
    if not setup.box:
        return None
    chosen, wanted = shelf.box_path(), {area.id: area.neighbors for area in setup.lake}
    for shelved in sorted(shelf.list_boxes(), key=lambda each: (each.path != chosen, each.name != setup.box)):
        try:
            opened = open_box(shelved.path)
        except InputError:
            continue
        if {area.id: area.neighbors for area in opened.lake.areas} == wanted:
            return opened
    return None


class Rig:
    """Without a box there is no referee, and the game is played by taps."""

    def __init__(self, game: NessieGame, halting: frozenset[FoulKind]) -> None:
        self.game = game
        self.box: OpenBox | None = None
        self.live: LiveReferee | None = None
        self.source: FrameSource | None = None
        self.recent = RecentFrames()
        self.photos: dict[int, bytes] = {}
        """The camera's picture of a token, by the number of the event that it came with."""
        self.passed_over: dict[int, list[TokenSighting]] = {}
        """By turn: whole tokens that were seen and had no effect."""
        self.lessons: dict[int, tuple[str, Picture]] = {}
        """What the box was taught during this sitting, by the lesson's id."""
        self._halting = halting
        self._changes = 0
        """Up by one for each move or edit, and down by one for each undo."""
        self._corrections: list[tuple[int, Correction]] = []
        """Each with the value that `_changes` had once it was made."""
        self._stop_listening = game.listen(self._follow)

    @property
    def corrections(self) -> tuple[Correction, ...]:
        """Those that have not been undone."""
        return tuple(correction for made, correction in self._corrections if made <= self._changes)

    @property
    def status(self) -> Status | None:
        return self.live.status if self.live and self.source else None

    @property
    def paused(self) -> bool:
        return bool(self.live and self.live.paused)

    def pause(self, paused: bool) -> None:
        if self.live:
            self.live.paused = paused

    def halt_on(self, halting: frozenset[FoulKind]) -> None:
        self._halting = halting
        if self.live:
            self.live.halting = halting

    def use_box(self, box: OpenBox) -> None:
        """A box that has learned something needs a new referee, which takes the game up where it stands."""
        paused = self.paused
        if self.live:
            self.live.close()
        self.box, self.live = box, LiveReferee(self.game, box.box, self._halting)
        self.live.paused = paused
        self.live.listen(self._note)
        self.live.watch(self.source)

    def use_camera(self, source: FrameSource | None) -> None:
        old, self.source = self.source, source
        if self.live:
            self.live.watch(source)
        if old:
            old.close()

    def face_of(self, event: int) -> Picture | None:
        """None if the event came with no picture, or with a damaged one, which must not stop the game."""
        try:
            return decode_picture(self.photos[event], "The token's picture")
        except (KeyError, InputError):
            return None

    def note_correction(self, turn: int, seen: str | None, right: str | None, face: Picture | None) -> None:
        turns = self.game.state.turns
        area = turns[turn - 1].area if turn <= len(turns) else None
        correction = Correction(self.recent.now_s, turn, area, seen, right, face)
        self._corrections.append((self._changes, correction))

    def close(self) -> None:
        self._stop_listening()
        self.use_camera(None)
        if self.live:
            self.live.close()

    def _follow(self, change: Change[State, Move]) -> None:
        events = self.game.record.events
        if change.picture:
            self.photos[len(events) - 1] = change.picture
        if change.action in (Action.UNDO, Action.REDO):
            self._changes += 1 if change.action is Action.REDO else -1
        elif not events[-1].joined:
            self._corrections[:] = [each for each in self._corrections if each[0] <= self._changes]
            self._changes += 1

    def _note(self, status: Status) -> None:
        if status.frame is None or status.observation is None:
            return
        self.recent.add(status.frame, status.observation)
        state = self.game.state
        if state.phase is not Phase.DIVING:
            return
        kept = self.passed_over.setdefault(len(state.turns), [])
        for token in status.observation.tokens:
            no_effect = token.label in (UNKNOWN, NOTHING) and token.fully_visible and token.face is not None
            if no_effect and all(math.dist(token.center, other.center) > token.radius for other in kept):
                kept[:] = [*kept, token][-MOST_PASSED_OVER:]
