"""The middle of the play page: the camera's picture, the map, the tokens to tap, or the winner."""

from collections.abc import Callable, Sequence
from functools import partial

from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.widget import Widget

from companion.app import theme
from companion.app.nessie.camera_tile import CameraTile
from companion.app.nessie.lake_map import LakeMap
from companion.app.nessie.lake_view import WatchedLake, marks_of
from companion.app.nessie.moment_view import MomentView
from companion.app.nessie.rig import Rig
from companion.app.nessie.taps import tap_area
from companion.app.nessie.tokens import WORTH_A_TAP, token_grid
from companion.app.widgets import Card, Icon, IconButton, Row, Scroll, Spacer
from companion.games.finding_nessie.moves import Find
from companion.games.finding_nessie.setup import PARTS
from companion.games.finding_nessie.state import Phase, State
from companion.household.box_pictures import BoxPictures
from companion.tracking.status import Status


class Stage(AnchorLayout):
    """While the camera gives no picture the map takes its place, so that play can go on by taps."""

    def __init__(
        self, rig: Rig, pictures: Callable[[], BoxPictures], after_the_win: Callable[[], Sequence[Widget]]
    ) -> None:
        super().__init__()
        self._rig, self._pictures, self._after_the_win = rig, pictures, after_the_win
        self._state, self._marks = rig.game.state, marks_of(rig.game.state)
        self.map = LakeMap(rig.game.setup.lake, self._marks, partial(tap_area, rig.game))
        self.camera = WatchedLake(self._tap_on_picture)
        self.moments = MomentView(pictures)
        self._map_wanted = False
        self._built_for: object = None

    @property
    def shows_camera(self) -> bool:
        return self._has_picture and not self._map_wanted

    @property
    def _has_picture(self) -> bool:
        source = self._rig.source
        return source is not None and not source.problem and not source.finished

    def present(self, state: State, status: Status | None) -> None:
        if state is not self._state:
            self._state, self._marks = state, marks_of(state)
            self.map.show(self._marks)
        self.camera.source = self._rig.source
        if self.shows_camera and self._rig.box and status:
            found = state.turns[-1].found if state.phase is Phase.DIVING else ()
            self.camera.mark(self._rig.box.lake, status.observation, self._marks, found)
            self.camera.follow_lake()
        tapping = state.phase is Phase.DIVING and not self.shows_camera
        dive = (state.turns[-1].found, self._roomy) if tapping else None
        needs = (self.shows_camera, self._has_picture, state.winner, dive, self._pictures())
        if needs != self._built_for:
            self._built_for = needs
            self._build(state, tapping)

    def on_touch_down(self, touch: MotionEvent) -> bool:
        """A tap on an area puts the tokens under the finger, and a child's second tap must not award one."""
        if touch.is_double_tap and self.collide_point(*touch.pos):
            return True
        return bool(super().on_touch_down(touch))

    @property
    def _roomy(self) -> bool:
        return bool(min(self.size) > dp(420))

    def _build(self, state: State, tapping: bool) -> None:
        self.clear_widgets()
        if state.winner:
            self.add_widget(self._winner(state.winner))
            return
        self.add_widget(self._tokens(state) if tapping else self.camera if self.shows_camera else self.map)
        if switch := self._switch():
            corner = AnchorLayout(anchor_x="right", anchor_y="bottom", padding=dp(6))
            corner.add_widget(switch)
            self.add_widget(corner)
        self.add_widget(self.moments)

    def _switch(self) -> Widget | None:
        if not self._has_picture:
            return None
        return IconButton(
            *(("camera", "Show the camera") if self._map_wanted else ("lake", "Show the map")), self._flip
        )

    def _flip(self) -> None:
        self._map_wanted = not self._map_wanted

    def _tap_on_picture(self, area: int) -> None:
        """Only starting areas are tapped here. A touch to steady the device must not make a move."""
        if self._rig.game.state.phase is Phase.SETTING_UP:
            tap_area(self._rig.game, area)

    def _tokens(self, state: State) -> Widget:
        grid = token_grid(
            self._pictures(),
            WORTH_A_TAP,
            lambda label: self._rig.game.play(Find(label)),
            selected=state.turns[-1].found,
            size=140 if self._roomy else 52,
            most=3,
        )
        return Scroll(grid, widest=dp(640))

    def _winner(self, color: str) -> Widget:
        pictures = self._pictures()
        stars = [
            Icon("trophy" if place == 2 else "star", 44 - 9 * abs(place - 2), theme.CORAL)
            for place in range(5)
        ]
        return Card(
            Row(Spacer(), *stars, Spacer()),
            CameraTile(color, PARTS, pictures.squares, columns=pictures.columns),
            Row(*self._after_the_win()),
            color=theme.PALE_SUN,
            fill=True,
            spacing=dp(8),
        )
