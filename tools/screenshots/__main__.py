"""Usage: python -m tools.screenshots [MODULE...] [--review FOLDER] [--language CODE]"""

import argparse
import importlib
import os
import pkgutil
import sys
import tempfile
from pathlib import Path

from PIL import Image

from basics.languages import ENGLISH, LANGUAGES
from tools.driver import PHONE, PHONE_SIDEWAYS, TABLET
from tools.driver.driver import Driver
from tools.screenshots import Figure, scenes

IMAGES = Path(__file__).parents[2] / "docs" / "images"


def _save_small(picture: Image.Image, path: Path) -> None:
    """A palette makes a screenshot several times smaller."""
    picture.quantize(256, Image.Quantize.MEDIANCUT, kmeans=2, dither=Image.Dither.NONE).save(
        path, optimize=True
    )


def _look(ui: Driver, scene: Figure | str, review: Path | None) -> list[str]:
    """Returns the scene's faults. A review picture shows it at all three sizes."""
    name = scene if isinstance(scene, str) else scene.name
    sheet, faults, before = Image.new("RGB", (1940, 1010), "gray"), [], ui.size
    for size, corner in ((PHONE, (0, 0)), (PHONE_SIDEWAYS, (0, 650)), (TABLET, (660, 0))):
        ui.resize(size)
        faults += [f"{name}: {fault}" for fault in ui.faults()]
        if review:
            sheet.paste(ui.screenshot(), corner)
    if review:
        sheet.save(review / f"{name}.png", compress_level=1)
    if isinstance(scene, Figure) and ui.app.session.language == ENGLISH:
        ui.resize(scene.size)
        _save_small(ui.screenshot(), IMAGES / f"{name}.png")
    ui.resize(before)
    return faults


def main() -> int:
    known = [module.name for module in pkgutil.iter_modules(scenes.__path__)]
    parser = argparse.ArgumentParser(prog="python -m tools.screenshots", description="Remake docs/images.")
    parser.add_argument("modules", nargs="*", metavar="MODULE", help=f"of {', '.join(known)}; by default all")
    parser.add_argument("--review", type=Path, metavar="FOLDER", help="also save every scene at three sizes")
    parser.add_argument(
        "--language", choices=LANGUAGES, default=ENGLISH, help="only English makes docs/images"
    )
    args = parser.parse_args()
    os.environ["LANGUAGE"] = args.language
    for folder in (IMAGES, args.review or IMAGES):
        folder.mkdir(parents=True, exist_ok=True)
    faults = []
    for name in args.modules or known:
        with tempfile.TemporaryDirectory() as home:
            os.environ["NESSIE_HOME"] = home
            with Driver() as ui:
                for scene in importlib.import_module(f"{scenes.__name__}.{name}").scenes(ui):
                    faults += _look(ui, scene, args.review)
    print("\n".join(faults) or "No layout faults.")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
