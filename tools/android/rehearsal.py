"""What the Android app does, run by .ci/android-packages where only Android's packages are installed."""

import importlib
import importlib.util
import pkgutil
import sys

import cv2

from basics.json_files import read_json
from calibration.box_file import save_box
from calibration.calibrate import calibrate
from calibration.folder import read_folder
from companion import app
from companion.cameras.footage import open_footage
from companion.flows.play.boxes import OpenBox, open_box, setup_for
from companion.flows.play.table import start_game
from companion.game import Game
from companion.household import shelf
from companion.household.demo import DEMO_PLAYERS, demo_footage_path
from companion.household.home import sample_folder
from companion.library.library import Library
from companion.records.reader import parse_record
from tools.driver.flows import User

NOT_ON_ANDROID = ("cheroot", "cryptography", "flask", "pi_heif", "scipy", "skimage", "tqdm")
NEEDS_A_DEVICE = "companion.app.android_files"


def check(holds: object, claim: str) -> None:
    """Not an `assert`, which -OO would drop."""
    if not holds:
        sys.exit(f"FAILED: {claim}")
    print(f"ok: {claim}")


def calibrated_box() -> OpenBox:
    source, path = read_folder(sample_folder() / "photos"), shelf.new_path()
    save_box(path, source, calibrate(source).box)
    return open_box(path)


def play(box: OpenBox) -> str:
    """Referees the demo as the app does, and returns the game's id."""
    check(len(box.lake.areas) == 17, "calibration finds 17 areas")
    user = User()
    user.session.open_camera("camera:0")
    start_game(user.session, setup_for(box, DEMO_PLAYERS), box)
    user.film(open_footage(demo_footage_path()).frames())
    return Library().games()[0].id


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
