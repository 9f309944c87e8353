"""Walks the app's screens as Android shows them: along the screenshots' scenes, then down the side roads."""

import importlib
import pkgutil
import random
import threading
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from kivy.uix.widget import Widget

from companion.app.widgets import Tappable
from companion.flows.checking.pointing import Pointing
from companion.flows.core.base import BaseFlow
from companion.flows.play.fixing_turn import _PassedOver
from companion.flows.play.lost import LostTrack
from companion.tracking.status import Lost
from tools.driver.driver import Driver
from tools.driver.nessie import match, place_divers
from tools.screenshots import scenes
from vision.observation import TokenSighting

NOT_ON_ANDROID = {"phone"}
"""Scenes that need the network."""
RARE = "rare"
"""Stands among the scenes' names for `rare_screens`."""
SIDE_TAPS = 40
"""After each scene."""


class AndroidDriver(Driver):
    """Answers the system's picker, and notes each kind of screen that comes to the front."""

    def __init__(
        self, device: SimpleNamespace, shown: set[type], check: Callable[[object, str], None]
    ) -> None:
        self._device, self._shown, self._check = device, shown, check
        super().__init__()

    def frame(self, elapsed_s: float = 0.02) -> None:
        super().frame(elapsed_s)
        self._shown.update(map(type, self.app.session.flows))

    def choose_file(self, path: Path) -> None:
        """Where a computer would open a folder, all the files in it are picked."""
        paths = sorted(path.iterdir()) if path.is_dir() else [path]
        running = set(threading.enumerate())
        self._device.answer_picker([(each.name, each) for each in paths])
        for fetching in set(threading.enumerate()) - running:
            fetching.join()
        self.settle()

    def tap(self, target: str | Widget, nth: int = 0, *, at: Any = None) -> None:
        if target != "Use this folder":
            self._device.intents.clear()
            super().tap(target, nth, at=at)

    def press_back(self) -> None:
        """The system's picker or share sheet takes the key, if one is in front."""
        if self._device.intents:
            self._device.intents.clear()
        else:
            super().press_back()

    def check_files_are_there(self, app_folder: Path) -> None:
        missing = [text for text in self.texts() if str(app_folder) in text]
        if missing:
            self._check(False, f"no screen complains of one of the app's own files: {missing}")


def scene_names() -> list[str]:
    return [
        module.name for module in pkgutil.iter_modules(scenes.__path__) if module.name not in NOT_ON_ANDROID
    ]


def follow(ui: AndroidDriver, name: str) -> Iterator[object]:
    yield from (
        rare_screens(ui) if name == RARE else importlib.import_module(f"{scenes.__name__}.{name}").scenes(ui)
    )


def rare_screens(ui: AndroidDriver) -> Iterator[object]:
    """Those that only a confused referee or a camera in Test my box leads to are opened directly."""
    ui.tap("New game")
    ui.tap("By taps")
    place_divers(ui)
    session, game = ui.app.session, match(ui)
    token = TokenSighting("unknown", (0, 0), 1, None, False, 0, face=np.zeros((8, 8, 3), np.uint8))
    lost = Lost(game.state.divers, game.state.player, "")
    for flow in (LostTrack(game, lost), _PassedOver(game, [token], print), Pointing(session, print)):
        session.act(partial(session.push, flow))
        ui.settle()
        yield flow
        session.act(flow.close)


def wander(ui: AndroidDriver, tried: Counter[tuple[object, str]], chance: random.Random) -> Iterator[object]:
    """Taps whatever has been tried least on the screen in front."""
    for _ in range(SIDE_TAPS):
        screen = type(getattr(ui.front, "flow", ui.front))
        controls = [control for control in ui.all(Tappable) if not control.disabled]
        control = min(controls, key=lambda each: (tried[screen, each.name], chance.random()), default=None)
        if control:
            tried[screen, control.name] += 1
            ui.tap(control)
        else:
            ui.press_back()
        yield screen


def screens(base: type[BaseFlow] = BaseFlow) -> set[type]:
    """Every kind of page and dialog that has been imported, but for those that others only build on."""
    return {leaf for kind in base.__subclasses__() for leaf in screens(kind) or {kind}}
