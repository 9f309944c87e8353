"""What the Android app does, run by .ci/android-packages with only the APK's files and packages.

The argument is the full sample folder. It stands for the owner's own photos, which no APK holds.
Any further ones name the only scenes to walk.
"""

import importlib
import importlib.util
import os
import pkgutil
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path
from types import SimpleNamespace
from typing import Any
from unittest.mock import patch

import cv2

import companion.android

NOT_ON_ANDROID = (
    "a2wsgi",
    "cryptography",
    "flask",
    "pi_heif",
    "pyttsx3",
    "scipy",
    "skimage",
    "tqdm",
    "uvicorn",
    "wakepy",
)
APP_FOLDER = Path(companion.__file__).parents[1]


def check(holds: object, claim: str) -> None:
    """Not an `assert`, which -OO would drop."""
    if not holds:
        sys.exit(f"FAILED: {claim}")
    print(f"ok: {claim}", flush=True)


def become_android(folder: Path) -> SimpleNamespace:
    """Before any screen is imported. Kivy itself stays a desktop's."""
    made: tuple[SimpleNamespace, Any] = importlib.import_module("tests.android.stand_in").stand_in(folder)
    device, modules = made
    sys.modules.update(modules)
    companion.android.ON_ANDROID = True
    patch("webbrowser.open", return_value=True).start()
    del cv2.videoio_registry  # This wheel has FFmpeg; Android's OpenCV has not.
    importlib.import_module("companion.android.start").prepare()
    return device


def main(owners_photos: Path, scenes: list[str], folder: Path) -> None:
    check(cv2.__version__.startswith("4.12."), "OpenCV is 4.12")
    check(not any(map(importlib.util.find_spec, NOT_ON_ANDROID)), "the desktop's packages are absent")
    check(not (APP_FOLDER / "docs").exists(), "the app runs from the APK's files")
    device = become_android(folder)
    importlib.import_module("tools.driver")
    for name in ("companion.flows", "companion.app"):
        for module in pkgutil.walk_packages(importlib.import_module(name).__path__, f"{name}."):
            importlib.import_module(module.name)
    check(True, "every screen imports")
    del cv2.VideoCapture

    from tools.android import family, walk

    with patch("companion.household.home.sample_folder", return_value=owners_photos):
        for name in walk.scene_names():
            importlib.import_module(f"tools.screenshots.scenes.{name}")
    shown, tried, chance = set[type](), Counter[tuple[object, str]](), random.Random(0)
    if not scenes:
        check(
            family.finds_the_winner(owners_photos / "photos"), "a box is learned, and finds the demo's winner"
        )
    for name in scenes or [*walk.scene_names(), walk.RARE]:
        os.environ["NESSIE_HOME"] = str(folder / name)
        with walk.AndroidDriver(device, shown, check) as ui:
            for steps in (walk.follow(ui, name), walk.wander(ui, tried, chance)):
                for _ in steps:
                    ui.check_files_are_there(APP_FOLDER)
        check(True, f"the screens of {name}")
    print("Not shown:", *sorted(f"{kind.__module__}.{kind.__name__}" for kind in walk.screens() - shown))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]), sys.argv[2:], Path(scratch))
