"""What the Android app does, run by .ci/android-packages where only Android's packages are installed."""

import importlib
import importlib.util
import math
import pkgutil
import sys
import time

import cv2

from basics.json_files import read_json
from calibration.box_file import load_box, save_box
from calibration.calibrate import calibrate
from calibration.folder import read_folder
from companion import app
from companion.cameras.footage import Playback, open_footage
from companion.game import Game
from companion.games.finding_nessie import RULES
from companion.games.finding_nessie.setup import Setup
from companion.household import shelf
from companion.household.demo import DEMO_PLAYERS, demo_footage_path
from companion.household.home import sample_folder
from companion.library.library import Library
from companion.records.reader import parse_record
from companion.tracking.layout import lake_layout
from companion.tracking.live import LiveReferee
from vision.box import Box

NOT_ON_ANDROID = ("cheroot", "cryptography", "flask", "pi_heif", "scipy", "skimage", "tqdm")
NEEDS_A_DEVICE = "companion.app.android_files"


def check(holds: object, claim: str) -> None:
    """Not an `assert`, which -OO would drop."""
    if not holds:
        sys.exit(f"FAILED: {claim}")
    print(f"ok: {claim}")


def calibrated_box() -> Box:
    source, path = read_folder(sample_folder() / "photos"), shelf.new_path()
    save_box(path, source, calibrate(source).box)
    return load_box(path)


def play(box: Box) -> str:
    """Referees the demo as the app does, and returns the game's id."""
    check(box.lake and len(box.lake.areas) == 17, "calibration finds 17 areas")
    game = Library().start(RULES, Setup(DEMO_PLAYERS, lake_layout(box.lake) if box.lake else ()))
    referee, camera = (
        LiveReferee(game, box, halting=frozenset()),
        Playback(open_footage(demo_footage_path()), math.inf),
    )
    referee.watch(camera)
    while not camera.finished:
        time.sleep(0.1)
    referee.close()
    return game.id


def main() -> None:
    check(cv2.__version__.startswith("4.12."), "OpenCV is 4.12")
    check(not any(map(importlib.util.find_spec, NOT_ON_ANDROID)), "the desktop's packages are absent")

    screens = [module.name for module in pkgutil.walk_packages(app.__path__, f"{app.__name__}.")]
    check(
        [importlib.import_module(name) for name in screens if name != NEEDS_A_DEVICE], "every screen imports"
    )

    del cv2.VideoCapture  # This wheel has FFmpeg; Android's OpenCV has not.
    text = Library().record(play(calibrated_box())).to_text()
    state = Game.resume(parse_record(text.encode(), "the record")).state
    truth = read_json(demo_footage_path().with_suffix(".json"))
    check(
        state.winner == truth["winner"], "the demo's record, read back from the library, has the right winner"
    )


if __name__ == "__main__":
    main()
