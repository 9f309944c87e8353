"""What the play page offers beside the game itself."""

from collections.abc import Callable
from datetime import datetime
from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from companion.android import ON_ANDROID
from companion.app import dialogs, files
from companion.app.nessie.joining import join_camera, use_camera
from companion.app.nessie.rig import Rig
from companion.app.running import running_app
from companion.app.widgets.buttons import Action
from companion.household.problem_report import KEPT_S, SUFFIX, write_report


def open_menu(rig: Rig, fix: Action) -> None:
    app = running_app()
    items: list[tuple[str | Widget, str, Action]] = [("edit", "Fix something", fix)]
    items.append(("camera", "Change the camera" if rig.source else "Use a camera", partial(join_camera, rig)))
    if rig.source:
        items.append(("camera-off", "Play by taps only", partial(use_camera, rig, None)))
    if rig.box and not ON_ANDROID:
        items.append(("phone", "Show it on a phone", partial(app.open, "phone")))
    if rig.box:
        items.append(("flag", "Report a problem", partial(report_problem, rig, rig.box.path)))
    items.append(("book", "How to play", partial(app.open, "how-to")))
    items.append(("settings", "Settings", partial(app.open, "settings")))
    dialogs.menu("This game", items)


def report_problem(rig: Rig, box_path: Path) -> None:
    """The frames are taken now, before the dialogs use up the seconds that matter."""
    write: Callable[[Path], None] = partial(
        write_report,
        box_path=box_path,
        colors=rig.game.setup.colors,
        frames=rig.recent.frames,
        corrections=rig.corrections,
    )
    name = f"problem-{datetime.now():%Y-%m-%d-%H%M%S}{SUFFIX}"
    text = (
        f"This saves one file with your box's photos, the last {KEPT_S:.0f} seconds that the camera saw, and "
        "your corrections. Nothing is uploaded: you choose who gets it."
    )
    dialogs.confirm(
        "Report a problem", text, "Save it", partial(files.save_file, "Save the report", name, write)
    )
