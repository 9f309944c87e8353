"""Does in the calibration wizard what the sample box's owner would do."""

import math
import shutil
from pathlib import Path

from basics.json_files import read_json
from calibration.designs import Group
from companion.app.drawing.marks import MarkedView
from companion.flows.wizard.draft import token_title
from companion.flows.wizard.labels_step import LabelsStep
from companion.household.home import sample_folder
from tools.driver.driver import Driver
from vision.arrays import Point

SIDES = ("unsorted/side-a.jpg", "unsorted/side-b.jpg")
SIX_PHOTOS = ("tile.jpg", *SIDES, "photos/lake-empty.jpg", "photos/lake-open.jpg", "photos/lake-closed.jpg")


def give_photo(ui: Driver, name: str | Path) -> None:
    """`name` is within the sample's folder, unless it is a full path."""
    ui.tap("From a file")
    ui.choose_file(sample_folder() / name)


def camera_roll(folder: Path, names: tuple[str, ...] = SIX_PHOTOS) -> list[Path]:
    """Copies of sample photos, under names that say nothing about them."""
    folder.mkdir(parents=True, exist_ok=True)
    return [
        Path(shutil.copy(sample_folder() / name, folder / f"IMG_{n:04}.jpg"))
        for n, name in enumerate(names, 1)
    ]


def true_label(group: Group) -> str:
    """Going by where the renderer laid each token."""
    truth = read_json(sample_folder() / "unsorted" / "truth.json")
    tokens = {token_title(index): photo["tokens"] for index, photo in enumerate(truth)}
    face = group.faces[0]
    return str(min(tokens[face.photo], key=lambda token: math.dist(token["center"], face.center))["label"])


def designs_of(ui: Driver, label: str) -> list[str]:
    """The names of the pictures that truly show `label`."""
    step = ui.app.session.page
    assert isinstance(step, LabelsStep) and step.labelling
    proposals = enumerate(step.labelling.proposals, 1)
    return [f"Design {number}" for number, proposal in proposals if true_label(proposal.group) == label]


def drag_corners(ui: Driver, corners: list[Point]) -> None:
    """Takes four points of the photo, clockwise from the top left."""
    (picker,) = ui.all(MarkedView)
    for pin, end in zip(picker.block.pins, corners, strict=True):
        ui.drag(picker, [picker.place_of((pin.x, pin.y)), picker.place_of(end)])
