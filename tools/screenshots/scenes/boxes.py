"""My boxes, and the calibration wizard from start to finish."""

from collections.abc import Iterator

from calibration.box_file import load_box
from companion.app.wizard.sort_page import ASKED
from companion.household import shelf
from tools.driver import TABLET
from tools.driver.driver import Driver
from tools.driver.owner import SIDES, give_photo, tap_designs
from tools.screenshots import Figure

LONG_NAME = "The box that lives under the stairs at the summer cottage 湖の箱"


def _tokens(ui: Driver) -> Iterator[Figure | str]:
    yield "wizard-ask"
    give_photo(ui, SIDES[0])
    yield Figure("wizard-tokens")
    ui.tap("Next")
    give_photo(ui, SIDES[1])
    yield "wizard-other-side"
    ui.tap("Next")
    for label in ASKED:
        tap_designs(ui, label)
        if label == "part-3":
            yield Figure("wizard-sort")
        ui.tap("Next")
        if ui.app.dialogs:
            ui.tap("Go on")


def _lake(ui: Driver) -> Iterator[Figure | str]:
    give_photo(ui, "photos/divers/red.jpg")
    yield "wizard-retake"
    ui.tap("Retake")
    for name in ("empty", "open", "closed"):
        give_photo(ui, f"photos/lake-{name}.jpg")
        ui.tap("Next")
    yield "wizard-lake"
    yield Figure("wizard-lake-tablet", TABLET)
    ui.tap("Next")


def _finish(ui: Driver) -> Iterator[Figure | str]:
    ui.tap("Add a diver")
    ui.tap("Red")
    give_photo(ui, "photos/divers/red.jpg")
    yield "wizard-diver"
    ui.tap("Next")
    ui.tap("Add the camera tile")
    give_photo(ui, "tile.jpg")
    ui.tap("Next")
    yield "wizard-corners"
    ui.tap("Done")
    ui.tap("Name")
    ui.type("Name", LONG_NAME, enter=True)
    yield "wizard-finish"
    ui.tap("Finish")
    yield "wizard-ready"
    ui.tap("Done")


def scenes(ui: Driver) -> Iterator[Figure | str]:
    ui.open("boxes")
    yield "boxes-first"
    ui.tap("New box")
    yield "wizard-welcome"
    ui.tap("Start")
    yield from _tokens(ui)
    ui.tap("Finish later")
    yield "boxes-draft"
    ui.tap("Our box")
    ui.tap("Go on")
    yield from _lake(ui)
    yield from _finish(ui)
    yield "boxes"
    design = load_box(shelf.box_path()).designs[0]
    shelf.teach(shelf.box_path(), design.label, design.face)
    ui.tap(LONG_NAME)
    yield "boxes-details"
