"""Remakes sample_images/ and the app's art. Run it from the top folder: python -m tools.make_sample."""

import argparse
import sys
from pathlib import Path

from calibration.names import LAKE_PHOTOS
from calibration.photos import encode_jpeg, read_photo
from companion.cameras.clip import write_clip
from companion.cameras.source import Frame
from companion.cli.main import main as nessie
from companion.flows.wizard.photo_step import EXAMPLES
from tools.render.art.assets import write_assets
from tools.render.chance import Dice
from tools.render.files import write_json
from tools.render.games.demo import demo_game
from tools.render.games.film import pictures
from tools.render.kit import make_kit
from tools.render.photos import Owner
from tools.render.recipes import SAMPLE
from tools.render.stills import write_stills

ROOT = Path(__file__).resolve().parent.parent
FOLDER = ROOT / "sample_images"
STILLS = 12 * ["plain"] + 5 * ["hard"] + 3 * ["piled"]
PHOTO_QUALITY = 70
DEMO_FPS, DEMO_QUALITY = 6, 62
"""JPEG qualities and a frame rate that keep the whole folder under 15 MB."""
EXAMPLE_SIDE, EXAMPLE_QUALITY = 720, 78
EXAMPLE_PHOTOS = {
    "tile": "tile.jpg",
    "diver": "photos/divers/red.jpg",
    **{side: f"unsorted/{side}.jpg" for side in ("side-a", "side-b")},
    **{name: f"photos/{name}.jpg" for name in LAKE_PHOTOS},
}
"""What the wizard shows at each step."""


def _art() -> None:
    write_assets(ROOT / "companion" / "art")


def _photos() -> None:
    owner = Owner(make_kit(SAMPLE), "oak", PHOTO_QUALITY)
    write_json(FOLDER / "lake.json", owner.photograph_box(FOLDER / "photos"))
    owner.photograph_unsorted(FOLDER / "unsorted")
    owner.photograph_tile(FOLDER / "tile.jpg")
    owner.photograph_tile(FOLDER / "photos" / "tile.jpg", cropped=True)


def _examples() -> None:
    for name, photo in EXAMPLE_PHOTOS.items():
        picture = read_photo(FOLDER / photo, EXAMPLE_SIDE).picture
        (EXAMPLES / f"{name}.jpg").write_bytes(encode_jpeg(picture, EXAMPLE_QUALITY))


def _stills() -> None:
    kinds = {f"{number:02}-{kind}.jpg": kind for number, kind in enumerate(STILLS, 1)}
    write_stills(make_kit(SAMPLE), FOLDER / "stills", kinds, small=True)


def _demo() -> None:
    game = demo_game(make_kit(SAMPLE), DEMO_FPS)
    write_json(FOLDER / "demo" / "game.json", game.truth)
    frames = (Frame(picture, index / game.fps) for index, picture in enumerate(pictures(game, Dice("demo"))))
    write_clip(FOLDER / "demo" / "game.zip", frames, DEMO_QUALITY)


def _box() -> None:
    if status := nessie(
        [
            "calibrate",
            str(FOLDER / "photos"),
            "--out",
            str(FOLDER / "sample.box"),
            "--name",
            "Sample box",
            "--force",
        ]
    ):
        sys.exit(status)


STEPS = {"art": _art, "photos": _photos, "examples": _examples, "stills": _stills, "demo": _demo, "box": _box}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", nargs="?", choices=STEPS, help="default: all of them, in this order")
    chosen = parser.parse_args().step
    for name in [chosen] if chosen else STEPS:
        print(f"Making the {name}", file=sys.stderr)
        STEPS[name]()


if __name__ == "__main__":
    main()
