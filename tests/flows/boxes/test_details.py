from dataclasses import replace

import pytest

from calibration import box_file
from companion.flows.core.blocks import Meter
from companion.flows.core.commands import Back
from companion.household import shelf
from tests.calibration.samples import tiny_box, tiny_source


@pytest.fixture
def stale():
    """As after an update that has changed the recognizer."""
    path = shelf.new_path()
    box_file.save_box(path, replace(tiny_source(), name="Old"), None)
    return path


def test_a_box_is_learned_again_with_progress_and_can_be_cancelled(user, stale, monkeypatch):
    shares, cancel = [], [True]

    def recompute(_source, progress):
        progress(0.5)
        shares.extend(meter.share for meter in user.all(Meter))
        if cancel and cancel.pop():
            user.session.send(Back())
        progress(0.9)
        return tiny_box()

    monkeypatch.setattr(box_file, "recompute", recompute)
    user.open("boxes")
    user.tap("Old")
    assert user.sees("has to learn the box again") and box_file.read_stored(stale)[1] is None
    user.tap("Learn it now")
    assert shares == [0.5, 0.5] and user.sees("2 areas") and box_file.read_stored(stale)[1]


def test_a_box_that_cannot_be_learned_again_can_still_be_exported(user, stale, tmp_path):
    user.open("boxes")
    user.tap("Old")
    assert user.sees("That did not work")
    user.tap("OK")
    user.tap("Export")
    assert user.save_into(tmp_path).read_bytes() == stale.read_bytes()
