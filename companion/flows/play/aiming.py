"""The aiming guide: is the camera high enough and near enough, is there light, and whose divers are these?"""

from collections import Counter, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from basics.messages import listed, msg, msg_n
from companion.cameras.source import Frame
from companion.flows.core.blocks import (
    Block,
    Button,
    Card,
    Column,
    Icon,
    Meter,
    Notice,
    Page,
    Row,
    Scroll,
    Split,
    Text,
    badge,
    blocks,
)
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.host import Action
from companion.flows.core.session import Session
from companion.flows.play.boxes import OpenBox
from companion.flows.play.lake import OPENED, Mark, Overlay
from companion.games.colors import color_word
from companion.games.finding_nessie.setup import PLAYER_COUNTS
from vision.arrays import Picture
from vision.box import Lake
from vision.geometry import project
from vision.observation import Observation, Trouble, View
from vision.watcher import Watcher

GOOD_TILT = 35.0
"""Degrees from straight above. Steeper than this, the openings' walls begin to hide tokens."""
GOOD_BRIGHTNESS = 0.18
"""The lake's mean level, from 0 to 1. Below this, cameras blur every movement."""
GOOD_TOKEN_PIXELS = 28.0
"""Across a token. With fewer, the patch that gives a look-alike away is only a few pixels."""
LOOK_INTERVAL_S = 0.3
"""So that a slow device keeps time for its screen."""
COLOR_LOOKS = 5
"""A color is believed if most of this many looks show it: a passing sleeve does not last so long."""


@dataclass(frozen=True)
class Ready(Command):
    pass


@dataclass(frozen=True)
class UseColors(Command):
    colors: tuple[str, ...] = ()


@dataclass(frozen=True)
class Gauge:
    icon: str
    words: str
    share: float
    """A half is just good enough."""
    advice: str

    @property
    def good(self) -> bool:
        return self.share >= 0.5


def gauges(view: View) -> list[Gauge]:
    tilt, light, pixels = view.tilt_degrees, view.brightness, view.token_pixels
    return [
        Gauge(
            "tilt",
            msg("Tilt {degrees}°", degrees=round(tilt)),
            1 - tilt / GOOD_TILT / 2,
            msg("Put the camera more above the box."),
        ),
        Gauge(
            "sun",
            msg("Light {share}", share=f"{light:.0%}"),
            light / GOOD_BRIGHTNESS / 2,
            msg("Switch on a lamp."),
        ),
        Gauge(
            "search",
            msg("Token size {share}", share=f"{min(1, pixels / GOOD_TOKEN_PIXELS):.0%}"),
            pixels / GOOD_TOKEN_PIXELS / 2,
            msg("Bring the camera closer."),
        ),
    ]


def advice_for(lake: Lake, seen: Observation, picture: Picture) -> str | None:
    """The first thing to put right, or None if the view is good."""
    if seen.trouble or seen.view is None:
        return (seen.trouble or Trouble.NO_LAKE).advice
    for area in lake.areas:
        outline = project(seen.view.to_picture, area.outline)
        if outline.min() < 0 or (outline.max(axis=0) > picture.shape[1::-1]).any():
            return msg("Part of the lake is out of the picture. Move the camera back a little.")
    return next((gauge.advice for gauge in gauges(seen.view) if not gauge.good), None)


class Aim(Flow):
    """Looks through the session's camera, and lets go of it unless the players are ready.

    `recolor` takes the colors that the camera proposes, and returns those that are then in play.
    """

    def __init__(
        self,
        session: Session,
        box: OpenBox,
        colors: Sequence[str],
        then: Action,
        recolor: Callable[[Sequence[str]], Sequence[str]] | None = None,
    ) -> None:
        super().__init__(session)
        self.frame_reader = self
        self._box, self._colors, self._then, self._recolor = box, tuple(colors), then, recolor
        self._watcher: Watcher | None = None
        self._watched_colors: tuple[str, ...] = ()
        self._last_look_s: float | None = None
        self._seen: Observation | None = None
        self._advice: str | None = None
        self._colors_seen: deque[list[str]] = deque(maxlen=COLOR_LOOKS)
        self._ever_steady: set[str] = set()
        self._overlay, self._ready = Overlay(), False

    def wants(self, time_s: float) -> bool:
        return self._last_look_s is None or not 0 <= time_s - self._last_look_s < LOOK_INTERVAL_S

    def look(self, frame: Frame) -> Action:
        self._last_look_s, colors = frame.time_s, self._colors
        if self._watcher is None or colors != self._watched_colors:
            self._watcher, self._watched_colors = Watcher(self._box.box, colors), colors
        return partial(self._conclude, frame, self._watcher.see(frame.picture, frame.time_s))

    def _conclude(self, frame: Frame, seen: Observation) -> None:
        self._seen, self._advice = seen, advice_for(self._box.lake, seen, frame.picture)
        self._overlay.follow(self._box.lake, frame, seen)
        self._colors_seen.append(
            list(dict.fromkeys(diver.color for diver in (*seen.divers, *seen.other_divers)))
        )
        self._ever_steady |= self._steady

    @property
    def _steady(self) -> set[str]:
        counts = Counter(color for colors in self._colors_seen for color in colors)
        return {color for color, count in counts.items() if count > COLOR_LOOKS / 2}

    @property
    def _proposal(self) -> tuple[str, ...]:
        """The colors on the lake, if any of them is nobody's.

        While a player's own has never shown, a diver that somebody has since picked up still counts.
        """
        missing = set(self._colors) - self._ever_steady
        steady = self._ever_steady if missing else self._steady
        known = tuple(color for color in self._box.colors if color in steady)[: max(PLAYER_COUNTS)]
        return known if set(known) - set(self._colors) else ()

    def view(self) -> Page:
        marks = {area.id: Mark(OPENED) for area in self._box.lake.areas}
        lake = self._overlay.block(marks, zoom=False, note=self.session.camera_block().note)
        view = self._seen.view if self._seen else None
        readings = Card(tuple(map(_gauge_row, gauges(view))), gap=6) if view else None
        body = Split((lake, Scroll(blocks(*self._verdict(), readings))), 0.6, 0.45)
        return Page(msg("Aim the camera"), body, footer=(Button(msg("Ready"), Ready(), "check", "primary"),))

    def _verdict(self) -> list[Block]:
        if self._seen is None:
            return [Notice(msg("Looking for the lake"), "search")]
        verdict: list[Block] = [Notice(self._advice, tone="warning")] if self._advice else []
        if colors := self._proposal:
            words = msg_n(
                "I see a {colors} diver.",
                "I see {colors} divers.",
                len(colors),
                colors=listed(map(color_word, colors)),
            )
            use = (
                Button(msg("Use these colors"), UseColors(colors), "swap", "good") if self._recolor else None
            )
            badges = Row(tuple(badge(color, 30) for color in colors), gap=4)
            verdict.append(Card(blocks(badges, Text(words), use), "sand", gap=6))
        return verdict or [Notice(msg("That is a good view!"), tone="good")]

    def on_close(self) -> None:
        if not self._ready:
            self.session.use_camera(None)

    @handles
    def _use_colors(self, command: UseColors) -> None:
        if self._recolor:
            self._colors = tuple(
                self._recolor([color for color in command.colors if color in self._box.colors])
            )

    @handles
    def _hand_over(self, _command: Ready) -> None:
        self._ready = True
        try:
            self._then()
        except Exception:
            self._ready = False
            raise
        self.session.remove(self)


def _gauge_row(gauge: Gauge) -> Block:
    color = "reed" if gauge.good else "coral"
    bar = Column((Text(gauge.words), Meter(round(min(max(gauge.share, 0.02), 1), 2), color)), gap=2)
    return Row((Icon(gauge.icon, 32), bar, Icon("check" if gauge.good else "warning", 26, color)))
