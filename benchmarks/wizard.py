"""Teaches a set's box through the wizard's flows, as a truthful owner would, so that it can be scored.

python -m benchmarks.wizard SET OUT.box
"""

import argparse
import math
import os
import shutil
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

from basics.errors import InputError
from basics.json_files import read_json
from basics.labels import LUCKY_FISH
from benchmarks.spreads import write_spreads
from calibration.designs import Face
from calibration.names import LAKE_PHOTOS
from companion.flows.play.tokens import token_name
from companion.flows.wizard.draft import token_title
from companion.flows.wizard.labels_step import LabelsStep, Relabel
from companion.flows.wizard.photo_step import PhotoStep
from companion.flows.wizard.splitting import PickToken
from companion.games.colors import color_name
from companion.household import shelf
from tools.driver.flows import User


class Owner:
    """Knows each token's label from the `truth.json` beside the photos of them all."""

    def __init__(self, user: User, spreads: Path) -> None:
        self._user, truth = user, read_json(spreads / "truth.json")
        self.sides = [spreads / photo["file"] for photo in truth]
        self._tokens = {token_title(index): photo["tokens"] for index, photo in enumerate(truth)}
        self.corrections = 0

    def label_of(self, face: Face) -> str:
        return str(
            min(self._tokens[face.photo], key=lambda it: math.dist(it["center"], face.center))["label"]
        )

    def give(self, photo: Path) -> None:
        """Goes on past a warning. Raises InputError if the photo is refused."""
        user, step = self._user, self._user.front
        user.tap("From a file")
        user.choose_files(photo)
        if user.front is step and isinstance(step, PhotoStep) and step.verdict:
            if not step.verdict.usable:
                raise InputError(f"{photo}: {step.verdict.words}")
            user.tap("Next")

    def check_labels(self) -> None:
        user, step = self._user, self._user.front
        assert isinstance(step, LabelsStep) and step.labelling
        labelling = step.labelling

        def wrong() -> int | None:
            """A lucky fish that is taken for nothing special is left for the app to ask about."""
            for index, proposal in enumerate(labelling.proposals):
                true = {self.label_of(face) for face in proposal.group.faces}
                asked = proposal in labelling.lucky_fish_rivals and true <= {LUCKY_FISH, "nothing"}
                if true != {labelling.labels[proposal.group]} and not (asked and len(true) == 1):
                    return index
            return None

        while (index := wrong()) is not None:
            self.corrections += 1
            if self.corrections > len(labelling.proposals):
                raise InputError("The labels cannot be put right.")
            labels = [self.label_of(face) for face in labelling.proposals[index].group.faces]
            label = Counter(labels).most_common()[-1][0]
            user.send(Relabel(index))
            if len(set(labels)) > 1:
                user.tap("Not all alike")
                for place in (place for place, each in enumerate(labels) if each == label):
                    user.send(PickToken(place))
                user.tap("Take them out")
            user.tap(token_name(label))
        user.tap("All are right")
        while user.view.title == "Which is the lucky fish?":
            rivals = [self.label_of(rival.group.faces[0]) for rival in labelling.lucky_fish_rivals]
            user.tap(
                *(("This one", rivals.index(LUCKY_FISH)) if LUCKY_FISH in rivals else ("None of these", 0))
            )
        if user.view.title == "Are those the right ones?":
            user.tap("Go on")


def teach(user: User, folder: Path, scratch: Path) -> int:
    """From the home page to "Your box is ready". Gives the number of labels that had to be corrected.

    A set with no `spreads` has its sorted tokens laid out anew in `scratch`.
    """
    if not (spreads := folder / "spreads").exists():
        write_spreads(folder / "photos", spreads := scratch / "spreads")
    owner = Owner(user, spreads)
    user.open("wizard")
    user.tap("Start")
    if (tile := folder / "photos" / "tile.jpg").exists():
        owner.give(tile)
    else:
        user.tap("Go on without a tile")
    for side in owner.sides:
        owner.give(side)
    owner.check_labels()
    for name in LAKE_PHOTOS:
        owner.give(folder / "photos" / f"{name}.jpg")
    user.tap("Next")
    for photo in sorted(folder.glob("photos/divers/*.jpg")):
        user.tap("Add a diver")
        user.tap(color_name(photo.stem))
        owner.give(photo)
    user.tap("Finish")
    if not user.sees("Your box is ready"):
        raise InputError(" ".join(user.texts()))
    return owner.corrections


def teach_in_wizard(folder: Path, out: Path) -> int:
    """Like `teach`, in a data folder of its own. The box is copied to `out`."""
    with TemporaryDirectory() as scratch, mock.patch.dict(os.environ, NESSIE_HOME=scratch):
        corrections = teach(User(), folder, Path(scratch))
        shutil.copyfile(shelf.box_path(), out)
    return corrections


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.wizard", description=__doc__)
    parser.add_argument("set", type=Path, help="a folder with photos/, and perhaps spreads/")
    parser.add_argument("out", type=Path, help="the box file to write")
    args = parser.parse_args()
    print(f"Labels corrected: {teach_in_wizard(args.set, args.out)}")


if __name__ == "__main__":
    main()
