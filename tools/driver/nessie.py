"""Steps of a game of Finding Nessie that tests, screenshots and benchmarks all take."""

import math
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from unittest.mock import patch

from companion.app.drawing.slider import DragBar
from companion.app.nessie.lake import WatchedLake
from companion.app.nessie.scoreboard import SeatCard
from companion.cameras import choices
from companion.cameras.choices import CameraChoice
from companion.cameras.footage import Playback, open_footage
from companion.cameras.source import Frame, FrameSource, Wants, every_frame
from companion.flows.desktop import cameras
from companion.flows.play.match import Match
from companion.flows.play.setup import NewGame
from companion.flows.play.table import Play
from companion.games.finding_nessie.moves import Move
from companion.games.finding_nessie.state import State
from companion.household.demo import demo_footage_path
from tools.driver.driver import Driver

STEP_S = 0.3


class Film(Playback):
    """The demo's footage as a camera that runs flat out, but stands still at `until_s`."""

    def __init__(self) -> None:
        super().__init__(open_footage(demo_footage_path()), math.inf)
        self.until_s = 0.0
        self.waiting = False

    def read(self, wants: Wants = every_frame) -> Frame | None:
        shown = self.latest()
        if shown is None or shown.time_s < self.until_s:
            self.waiting = False
            return super().read(wants)
        self.waiting = not wants(shown.time_s)
        if self.waiting:
            time.sleep(0.02)
        return None if self.waiting else shown

    def run_to(self, ui: Driver, time_s: float) -> None:
        self.until_s = time_s
        ui.wait_until(
            lambda: self.finished or ((shown := self.latest()) and shown.time_s >= time_s and self.waiting)
        )
        ui.settle()

    def run_until(self, ui: Driver, reached: Callable[[], object]) -> None:
        """In short steps, each begun with no moment on the screen."""
        while not reached():
            assert not self.finished, f"The film is over. On screen: {ui.texts()}"
            skip_moments(ui)
            self.run_to(ui, self.until_s + STEP_S)


@contextmanager
def only_camera(source: FrameSource) -> Iterator[None]:
    """While this lasts, the device has one camera, and it is `source`."""
    with (
        patch.object(cameras, "list_cameras", return_value=[CameraChoice("Webcam", "camera:0")]),
        patch.object(choices, "open_camera", return_value=source),
    ):
        yield


def play_page(ui: Driver) -> Play:
    return next(flow for flow in ui.app.session.flows if isinstance(flow, Play))


def match(ui: Driver) -> Match:
    return play_page(ui).match


def play_move(ui: Driver, move: Move, picture: bytes | None = None) -> None:
    """As the camera would."""
    ui.app.session.act(lambda: match(ui).game.play(move, picture))
    ui.settle()


def skip_moments(ui: Driver) -> None:
    ui.app.session.act(play_page(ui).announcer.clear)


def state(ui: Driver) -> State:
    return match(ui).state


def name_players(ui: Driver, names: Sequence[str]) -> None:
    """On the set-up page, which may hold last time's players."""
    page = ui.app.session.page
    assert isinstance(page, NewGame)
    for number, name in enumerate(names, 1):
        if number > len(page.line_up.players):
            ui.tap("Add a player")
        ui.tap(f"Name of player {number}")
        ui.type("Name", name, enter=True)


def choose_color(ui: Driver, number: int, color: str) -> None:
    ui.tap(f"Color of player {number}")
    ui.tap(color.capitalize())


def start_by_camera(ui: Driver, source: FrameSource, names: Sequence[str] = ()) -> None:
    """From the home page to the aiming guide. The first two players have the demo's divers."""
    ui.tap("New game")
    name_players(ui, names)
    choose_color(ui, 1, "red")
    choose_color(ui, 2, "yellow")
    with only_camera(source):
        ui.tap("By camera")
        ui.tap("Use the sample")
        ui.tap("Use this camera")


def tap_area(ui: Driver, area: int) -> None:
    ui.tap_region(str(area))


def tap_picture(ui: Driver, area: int) -> None:
    (lake,) = ui.all(WatchedLake)
    ui.wait_until(lambda: lake.overlay.block.regions)
    tap_area(ui, area)


def seat_card(ui: Driver, color: str) -> SeatCard:
    return next(card for card in ui.all(SeatCard) if card.seat.badge.color == color)


def tap_player(ui: Driver, color: str) -> None:
    ui.tap(seat_card(ui, color).label)


def tap_square(ui: Driver, color: str, part: str) -> None:
    tile = seat_card(ui, color).tile
    ui.tap(tile, at=tile.place_of(part))


def place_divers(ui: Driver) -> None:
    while waiting := state(ui).unplaced:
        tap_area(ui, state(ui).start_areas(waiting[0])[0])
        assert state(ui).unplaced != waiting


def dive(ui: Driver, *finds: str, close: bool = True) -> None:
    """The player dives where they stand, and taps the tokens of these names."""
    here = state(ui).divers[state(ui).player]
    assert here is not None
    tap_area(ui, here)
    for name in finds:
        ui.tap(name)
        if play_page(ui).announcer.showing:
            ui.tap("Skip")
    if close:
        ui.tap("Close lid")


def drag_to_the_end(ui: Driver) -> None:
    """Of a replay."""
    (bar,) = ui.all(DragBar)
    ui.drag(bar, [(bar.x + share * (bar.width - 1), bar.center_y) for share in (0.1, 0.5, 1)])
