import pytest

from basics.languages import system_language
from companion.household.home import home
from tests.cameras.waiting import until


def pick(device, name, path, result=-1):
    outcomes = []
    device.files.pick_files("image/*", outcomes.extend, outcomes.append)
    assert device.intents[0][0].facts == {
        "action": "open",
        "addCategory": ("openable",),
        "setType": ("image/*",),
    }
    device.answer_picker([(name, path)], result)
    return outcomes


@pytest.mark.parametrize(
    ("name", "kept"), [("湖 1.JPG", "湖 1.JPG"), ("../../up.jpg", "up.jpg"), ("..", "file")]
)
def test_a_picked_file_is_copied_into_the_cache_under_its_own_name(device, tmp_path, name, kept):
    (tmp_path / "original").write_bytes(b"photo")
    outcomes = pick(device, name, tmp_path / "original")
    [copy] = until(lambda: outcomes)
    assert (copy.name, copy.read_bytes(), copy.parents[1]) == (kept, b"photo", device.cache / "passing")


def test_several_files_of_one_name_can_be_picked_at_once(device, tmp_path):
    for name in "ab":
        (tmp_path / name).write_text(name)
    copies = []
    device.files.pick_files("image/*", copies.extend, copies.append, many=True)
    device.answer_picker([("IMG.jpg", tmp_path / name) for name in "ab"])
    assert [copy.read_text() for copy in until(lambda: copies)] == ["a", "b"]


def test_a_file_that_cannot_be_fetched_is_named(device, tmp_path):
    outcomes = pick(device, "lake.jpg", tmp_path / "gone")
    assert "lake.jpg: cannot be fetched" in str(until(lambda: outcomes)[0])


def test_backing_out_of_the_picker_does_nothing(device, tmp_path):
    assert pick(device, "lake.jpg", tmp_path, result=0) == []


def test_a_shared_file_goes_through_the_provider_for_reading_only(device):
    path = device.files.scratch_path("games.csv")
    device.files.share_file(path, "text/csv")
    stream = ("stream", ("org.nessie.companion.files", str(path)))
    assert device.intents[0].facts == {
        "action": "send",
        "setType": ("text/csv",),
        "putExtra": stream,
        "addFlags": (1,),
    }


def test_start_up_uses_private_storage_and_clears_old_copies(device, tmp_path, monkeypatch):
    monkeypatch.setattr("os.environ", {})
    old = device.files.scratch_path("old")
    old.touch()
    device.language = "de"
    device.start.prepare()
    assert system_language() == "de"
    assert home() == tmp_path / "files" / "nessie"
    assert not old.exists()
