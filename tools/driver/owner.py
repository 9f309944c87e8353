"""Does in the calibration wizard what the sample box's owner would do."""

import math
from pathlib import Path

from basics.files import read_json
from companion.app.wizard.draft import token_title
from companion.app.wizard.sort_page import DesignTile
from companion.app.wizard.touch_picture import CornerPicker
from companion.household.home import sample_folder
from tools.driver.driver import Driver
from vision.arrays import Point

SIDES = ("unsorted/side-a.jpg", "unsorted/side-b.jpg")


def give_photo(ui: Driver, name: str | Path) -> None:
    """`name` is within the sample's folder, unless it is a full path."""
    ui.tap("From a file")
    ui.choose_file(sample_folder() / name)


def designs_of(ui: Driver, label: str) -> list[DesignTile]:
    """The pictures that truly show `label`, going by where the renderer laid each token."""
    truth = read_json(sample_folder() / "unsorted" / "truth.json")
    tokens = {token_title(index): photo["tokens"] for index, photo in enumerate(truth)}

    def true_label(tile: DesignTile) -> object:
        face = tile.group.faces[0]
        return min(tokens[face.photo], key=lambda token: math.dist(token["center"], face.center))["label"]

    return [tile for tile in ui.all(DesignTile) if true_label(tile) == label]


def tap_designs(ui: Driver, label: str) -> None:
    for tile in designs_of(ui, label):
        ui.tap(tile)


def drag_corners(ui: Driver, corners: list[Point]) -> None:
    """Takes four points of the shown picture, clockwise from the top left."""
    (picker,) = ui.all(CornerPicker)
    for start, end in zip(list(picker.corners), corners, strict=True):
        ui.drag(picker, [picker.to_screen(start), picker.to_screen(end)])
