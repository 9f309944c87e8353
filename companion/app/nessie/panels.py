"""The parts of the play page that show the turn, the camera tiles and the detector's state."""

from dataclasses import dataclass

from kivy.metrics import dp
from kivy.uix.gridlayout import GridLayout
from kivy.uix.widget import Widget

from companion.app import theme
from companion.app.nessie.camera_tile import CameraTile
from companion.app.nessie.moments import FOUL_LOOKS, headline
from companion.app.widgets import Card, Column, DiverBadge, Icon, Row, Text, diver_color
from companion.games.finding_nessie.state import Phase, State
from companion.household.box_pictures import BoxPictures
from companion.tracking.status import Detector, Status

DETECTOR_LOOKS = {
    Detector.NO_CAMERA: ("camera-off", "No picture", theme.SUN),
    Detector.PAUSED: ("pause", "Paused", theme.SUN),
    Detector.WATCHING: ("eye", "Watching", theme.MINT),
    Detector.HAND_IN_VIEW: ("hand", "Hand in view", theme.WHITE),
    Detector.LAKE_LOST: ("search", "Lake lost", theme.SUN),
    Detector.TOO_DARK: ("moon", "Too dark", theme.SUN),
    Detector.BAD_VIEW: ("tilt", "Poor view", theme.SUN),
    Detector.FAILED: ("warning", "Stopped", theme.SUN),
}
SEEING = (Detector.WATCHING, Detector.HAND_IN_VIEW)


@dataclass(frozen=True)
class Prompt:
    """What the players should do now."""

    player: str
    title: str
    icon: str
    text: str
    warning: bool = False


def prompt_for(state: State, status: Status | None) -> Prompt:
    """A foul on the table comes first, then trouble with the camera, then the step of the turn."""
    title = headline(state)
    if state.phase is Phase.OVER:
        return Prompt(state.player, title, "trophy", "All six parts of Nessie are in the picture.")
    if status and status.alert:
        icon, title = FOUL_LOOKS[status.alert.kind]
        return Prompt(status.alert.player, title, icon, status.alert.message, warning=True)
    player = state.unplaced[0] if state.phase is Phase.SETTING_UP else state.player
    if status and status.detector not in SEEING and status.advice:
        return Prompt(player, title, DETECTOR_LOOKS[status.detector][0], status.advice, warning=True)
    if state.phase is Phase.SETTING_UP:
        how = "put your diver on a flag, or tap one" if status else "tap where your diver starts"
        return Prompt(player, title, "flag", f"{state.setup.name(player)}, {how}.")
    if state.phase is Phase.CHOOSING:
        return Prompt(player, title, "mask", "Dive at a yellow area, or jump to a white one.")
    if status and status.cut_off:
        return Prompt(player, title, "hand", "Something is peeking out. Pull it out!")
    first = "Look around" if status else "Tap what you find"
    return Prompt(player, title, "waves", f"{first}, clear the waters, close the lid.")


class Banner(Card):
    def __init__(self) -> None:
        super().__init__(padding=[dp(10), dp(7), dp(10), dp(9)])
        self._shown: tuple[Prompt, bool] | None = None

    def present(self, prompt: Prompt, large: bool) -> None:
        if self._shown == (prompt, large):
            return
        self._shown = prompt, large
        color = diver_color(prompt.player)
        self.backing.paint(theme.BLUSH if prompt.warning else theme.WHITE, color)
        step = Row(
            Icon(prompt.icon, 40 if large else 26, theme.CORAL if prompt.warning else theme.WATER),
            Text(prompt.text, "strong" if large else "small"),
            spacing=dp(8 if large else 6),
        )
        badge = DiverBadge(prompt.player, 84 if large else 46)
        if large:
            self.show(Row(badge, Text(prompt.title, "title")), step)
        else:
            self.show(
                Row(
                    badge,
                    Column(
                        Text(prompt.title, "strong", one_line=True, shorten_from="center"), step, spacing=0
                    ),
                    spacing=dp(8),
                )
            )


class DetectorChip(Row):
    def __init__(self) -> None:
        self._icon, self._words = Icon("tap", 26, theme.WHITE), Text(color=theme.WHITE)
        super().__init__(self._icon, self._words, spacing=dp(4))
        self.bind(width=self._fit)

    def present(self, status: Status | None) -> None:
        icon, words, color = DETECTOR_LOOKS[status.detector] if status else ("tap", "Taps only", theme.WHITE)
        if words != self._words.text:
            self._icon.show(icon, color)
            self._words.text, self._words.color = words, color

    def _fit(self, *_: object) -> None:
        self._words.font_size = theme.TEXT_SIZES["heading" if self.width > dp(200) else "small"]


class Scoreboard(GridLayout):
    """Everyone's camera tile, in as many columns as makes the tiles largest."""

    def __init__(self) -> None:
        super().__init__(cols=2, spacing=dp(6))
        self._built_for: tuple[BoxPictures, bool] | None = None
        self._tiles: dict[str, CameraTile] = {}
        self.bind(size=self._arrange)

    def present(self, state: State, pictures: BoxPictures, large: bool) -> None:
        if (pictures, large) != self._built_for:
            self._built_for = pictures, large
            self.clear_widgets()
            for color in state.setup.colors:
                self.add_widget(self._place_for(color, state.setup.name(color), pictures, large))
            self._arrange()
        for color, tile in self._tiles.items():
            if tile.parts != state.tile(color):
                tile.show(state.tile(color))

    def _place_for(self, color: str, name: str, pictures: BoxPictures, large: bool) -> Widget:
        self._tiles[color] = CameraTile(color, (), pictures.squares, columns=pictures.columns)
        label = Row(
            DiverBadge(color, 32 if large else 22),
            Text(name, "heading" if large else "small", one_line=True),
            spacing=dp(3),
        )
        return Card(label, self._tiles[color], fill=True, spacing=dp(2), padding=[dp(4), dp(4), dp(4), dp(7)])

    def _arrange(self, *_: object) -> None:
        count = max(1, len(self.children))

        def tile_height(columns: int) -> float:
            rows = -(-count // columns)
            return float(min(self.width / columns / 1.5, self.height / rows - dp(40)))

        self.cols = max(range(1, count + 1), key=tile_height)
