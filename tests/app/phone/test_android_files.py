import sys

import pytest

from companion.app import host
from tests.android.conftest import device  # noqa: F401
from tests.android.stand_in import answer_picker


@pytest.fixture
def android(device, monkeypatch):  # noqa: F811
    monkeypatch.setattr(host, "ON_ANDROID", True)
    yield device
    del sys.modules["companion.app.android_files"]


def test_saving_opens_the_share_sheet(ui, android):
    ui.act(lambda: ui.app.host.save_file("Results", "results.csv", lambda path: path.write_text("red,blue")))
    ui.wait_until(lambda: android.intents)
    assert android.intents[0].facts["setType"] == ("text/csv",)
    assert [path.read_text() for path in android.cache.glob("passing/*/results.csv")] == ["red,blue"]


def test_opening_uses_the_picker_and_explains_a_failure(ui, android, tmp_path):
    opened, photo = [], tmp_path / "photo"

    def choose():
        ui.app.session.pick_file("A photo", (".jpg", ".png"), opened.append)
        answer_picker(android, [("lake.jpg", photo)])

    photo.write_bytes(b"lake")
    choose()
    ui.wait_until(lambda: opened)
    assert opened[0].read_bytes() == b"lake"
    photo.unlink()
    choose()
    ui.wait_until(lambda: ui.sees("lake.jpg: cannot be fetched"))
