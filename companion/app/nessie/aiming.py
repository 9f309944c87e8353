"""The aiming guide: is the camera high enough, near enough, and is there light?"""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.app import theme
from companion.app.camera import Lookout
from companion.app.nessie.lake_map import Mark
from companion.app.nessie.lake_view import OPENED, WatchedLake
from companion.app.nessie.rig import OpenBox
from companion.app.page import Page
from companion.app.widgets import Card, Column, Icon, Meter, Notice, Row, Scroll, Split, Text, TextButton
from companion.cameras.source import Frame, FrameSource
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
        Gauge("tilt", f"Tilt {tilt:.0f}°", 1 - tilt / GOOD_TILT / 2, "Put the camera more above the box."),
        Gauge("sun", f"Light {light:.0%}", light / GOOD_BRIGHTNESS / 2, "Switch on a lamp."),
        Gauge(
            "search",
            f"{pixels:.0f} pixels a token",
            pixels / GOOD_TOKEN_PIXELS / 2,
            "Bring the camera closer.",
        ),
    ]


def advice_for(lake: Lake, seen: Observation, picture: Picture) -> str | None:
    """The first thing to put right, or None if the view is good."""
    if seen.trouble or seen.view is None:
        return (seen.trouble or Trouble.NO_LAKE).advice
    for area in lake.areas:
        outline = project(seen.view.to_picture, area.outline)
        if outline.min() < 0 or (outline.max(axis=0) > picture.shape[1::-1]).any():
            return "Part of the lake is out of the picture. Move the camera back a little."
    return next((gauge.advice for gauge in gauges(seen.view) if not gauge.good), None)


class AimPage(Page):
    """Hands the source to `then` when the players are ready. If they go back, it closes it."""

    title = "Aim the camera"

    def __init__(
        self, box: OpenBox, colors: Sequence[str], source: FrameSource, then: Callable[[FrameSource], object]
    ) -> None:
        super().__init__()
        self._box, self._lake, self._colors, self._then = box.box, box.lake, colors, then
        self._source: FrameSource | None = source
        self._view, self._readings = WatchedLake(), Column(Notice("Looking for the lake", "search"))
        self._view.source = source
        self._marks = {area.id: Mark(OPENED) for area in box.lake.areas}
        self._lookout = Lookout(source, self._measure, self._present)
        self._shown: object = None

    def build(self) -> Widget:
        return Split(self._view, Scroll(self._readings), 0.6, 0.45)

    def footer(self) -> list[Widget]:
        return [TextButton("Ready", self._hand_over, icon="check", kind="primary")]

    def on_close(self) -> None:
        self._lookout.stop()
        if self._source:
            self._source.close()

    @cached_property
    def _watcher(self) -> Watcher:
        return Watcher(self._box, self._colors)

    def _measure(self, frame: Frame) -> tuple[Observation, str | None]:
        seen = self._watcher.see(frame.picture, time.monotonic())
        return seen, advice_for(self._lake, seen, frame.picture)

    def _present(self, measured: tuple[Observation, str | None]) -> None:
        seen, advice = measured
        self._view.mark(self._lake, seen, self._marks)
        readings = gauges(seen.view) if seen.view else []
        if (shown := (advice, [gauge.words for gauge in readings])) == self._shown:
            return
        self._shown = shown
        verdict = Notice(advice, tone="warning") if advice else Notice("That is a good view!", tone="good")
        self._readings.show(verdict, Card(*map(_gauge_row, readings), spacing=dp(6)) if readings else None)

    def _hand_over(self) -> None:
        source, self._source = self._source, None
        try:
            if source:
                self._then(source)
        finally:
            if self in self.app.pages:  # The game could not be started, so the camera is still this page's.
                self._source = source


def _gauge_row(gauge: Gauge) -> Widget:
    color = theme.REED if gauge.good else theme.CORAL
    bar = Column(Text(gauge.words), Meter(max(gauge.share, 0.02), color), spacing=dp(2))
    return Row(Icon(gauge.icon, 32, theme.WATER), bar, Icon("check" if gauge.good else "warning", 26, color))
