from collections import Counter

import pytest

from benchmarks.wizard import teach_in_wizard
from calibration.box_file import load_box
from companion.household.home import sample_folder
from tests.vision.lakes import sample_box
from vision.naming.classifier import Classifier


def test_the_wizard_gives_the_box_that_sorted_folders_give(tmp_path):
    assert teach_in_wizard(sample_folder(), tmp_path / "a.box") == 0
    taught, sorted_ = load_box(tmp_path / "a.box"), sample_box()
    classifier = Classifier(taught.designs)
    named = Counter(classifier.name_face(design.face).label == design.label for design in sorted_.designs)
    assert named == {True: len(sorted_.designs)}
    assert [area.neighbors for area in taught.lake.areas] == [area.neighbors for area in sorted_.lake.areas]
    assert taught.lake.token_radius == pytest.approx(sorted_.lake.token_radius, rel=0.02)
