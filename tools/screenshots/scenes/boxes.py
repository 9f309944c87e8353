"""My boxes, the calibration wizard from start to finish, and Test my box."""

from collections.abc import Iterator

from companion.household.home import home
from tools.driver import TABLET
from tools.driver.driver import Driver
from tools.driver.owner import SIDES, SIX_PHOTOS, camera_roll, designs_of, give_photo
from tools.screenshots import Figure

LONG_NAME = "The box that lives under the stairs at the summer cottage 湖の箱"


def _tile(ui: Driver) -> Iterator[Figure | str]:
    yield "wizard-ask"
    give_photo(ui, "tile.jpg")
    yield Figure("wizard-tile")
    ui.tap("Corners")
    yield "wizard-corners"
    ui.press_back()
    ui.tap("Next")


def _tokens(ui: Driver) -> Iterator[Figure | str]:
    give_photo(ui, SIDES[0])
    give_photo(ui, SIDES[0])
    yield "wizard-retake"
    ui.press_back()
    ui.wait(10)
    yield Figure("wizard-tokens")
    ui.tap("Next")
    camera_roll(home() / "roll", ("photos/divers/red.jpg", *SIX_PHOTOS[2:]))
    give_photo(ui, home() / "roll")
    yield "wizard-picker"
    ui.tap("Use this folder")
    yield Figure("wizard-files")
    ui.tap("Next")
    yield Figure("wizard-sort")
    ui.tap(designs_of(ui, "lookalike")[0])
    yield "wizard-label"
    ui.tap("Not all alike")
    ui.tap("Token 2")
    yield "wizard-split"
    ui.press_back()
    ui.tap("All are right")


def _finish(ui: Driver) -> Iterator[Figure | str]:
    yield "wizard-lake"
    yield Figure("wizard-lake-tablet", TABLET)
    ui.tap("Next")
    ui.tap("Add a diver")
    ui.tap("Red")
    give_photo(ui, "photos/divers/red.jpg")
    yield "wizard-diver"
    ui.tap("Next")
    ui.tap("Name")
    ui.type("Name", LONG_NAME, enter=True)
    yield "wizard-finish"
    ui.tap("Finish")
    yield "wizard-ready"
    give_photo(ui, "stills/12-plain.jpg")
    yield Figure("try-it")
    ui.tap("Done")


def _test(ui: Driver) -> Iterator[Figure | str]:
    ui.tap("Test my box")
    yield "test-first"
    give_photo(ui, "stills/12-plain.jpg")
    yield Figure("test-picture")
    ui.tap("Yes")
    give_photo(ui, "photos/lake-closed.jpg")
    yield "test-own-photo"
    ui.tap("Yes")
    yield Figure("test-result")
    give_photo(ui, "photos/tokens/lucky-fish/side-a.jpg")
    yield "test-loose"
    ui.tap("Lucky fish")
    yield "test-label"
    ui.tap("Nothing")
    ui.tap("Yes")
    yield "test-poor"
    ui.tap("1 mistake")
    yield "test-mistake"
    ui.press_back()
    ui.tap("Teach it 1 token that it got wrong")
    ui.tap("Teach")
    ui.press_back()


def scenes(ui: Driver) -> Iterator[Figure | str]:
    ui.open("boxes")
    yield "boxes-first"
    ui.tap("New box")
    yield "wizard-welcome"
    ui.tap("Start")
    yield from _tile(ui)
    ui.tap("Finish later")
    yield "boxes-draft"
    ui.tap("Our box")
    ui.tap("Go on")
    ui.wait(10)
    yield from _tokens(ui)
    yield from _finish(ui)
    yield "boxes"
    ui.tap(LONG_NAME)
    yield from _test(ui)
    yield "boxes-details"
    ui.tap("Change")
    yield "wizard-change"
    ui.press_back()
