import errno
import os
import zipfile

import pytest

from basics import files, json_files
from basics.archive import Archive
from basics.errors import InputError
from tests.calibration.samples import write_zip


def test_a_failed_write_leaves_the_old_file_and_no_scraps(tmp_path):
    path = tmp_path / "a.box"
    path.write_bytes(b"old")
    with pytest.raises(InputError, match=r"a\.box.*disk is full"), files.atomic_write(path) as stream:
        stream.write(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize("hard_links", [True, False])
def test_a_file_that_appears_during_the_work_is_kept(tmp_path, monkeypatch, hard_links):
    if not hard_links:
        monkeypatch.delattr(os, "link")
    path = tmp_path / "a.box"
    with pytest.raises(InputError, match="already exists"), files.atomic_write(path, overwrite=False):
        files.write_bytes(path, b"first", overwrite=False)
    assert path.read_bytes() == b"first"
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("taken", "already exists"),
        (".", "is a folder"),
        ("no/a", "no folder"),
        ("a" * 300, "cannot be written"),
    ],
)
def test_outputs_that_cannot_work_are_refused(tmp_path, name, cause):
    (tmp_path / "taken").touch()
    with pytest.raises(InputError, match=cause):
        files.check_output(tmp_path / name)


def test_checking_an_output_changes_nothing(tmp_path):
    (tmp_path / "taken").write_text("kept")
    files.check_output(tmp_path / "taken", force=True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["kept"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [("empty", "is empty"), (".", "is a folder"), ("gone", "cannot be read"), ("big", "large")],
)
def test_inputs_that_cannot_work_are_refused(tmp_path, name, cause):
    (tmp_path / "empty").touch()
    (tmp_path / "big").write_bytes(bytes(11))
    with pytest.raises(InputError, match=cause):
        files.read_bytes(tmp_path / name, 10)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_json_is_read_as_editors_save_it(encoding):
    assert json_files.parse_json('\r\n{"name":\r\n"Зелёный"}\r\n'.encode(encoding), "a") == {
        "name": "Зелёный"
    }


@pytest.mark.parametrize(
    "text",
    ["[" * 100_000, "[" * 40 + "]" * 40, "NaN", "1e999", "9" * 5000, '"\\ud800"', "{", b"\xe9"],
    ids=len,
)
def test_json_outside_the_limits_is_refused(text):
    with pytest.raises(InputError, match=r"^a\.json: "):
        json_files.parse_json(text, "a.json")


@pytest.mark.parametrize("name", ["../out", "/etc/out", "a/../../out", "C:/out", "..\\out"])
def test_a_member_cannot_point_outside(tmp_path, name):
    with pytest.raises(InputError, match="points outside"):
        Archive(write_zip(tmp_path / "a.zip", {name: b"x"}))


@pytest.mark.parametrize("name_length", [1, 30_000])
def test_too_many_members_are_refused(tmp_path, name_length):
    path = write_zip(tmp_path / "a.zip", {str(number) * name_length: b"" for number in range(10)})
    with pytest.raises(InputError, match="too many files"):
        Archive(path, max_members=9)


def test_unpacked_sizes_are_limited(tmp_path):
    path = write_zip(tmp_path / "a.zip", {"zeros": bytes(2_000_000)}, zipfile.ZIP_DEFLATED)
    with pytest.raises(InputError, match="limit is 1 MB"):
        Archive(path, max_unpacked=1_000_000)
    with Archive(path) as archive:
        assert archive.read("zeros", 2_000_000) == bytes(2_000_000)
        with pytest.raises(InputError, match="zeros: is too large"):
            archive.read("zeros", 1_999_999)


def test_a_member_that_understates_its_size_is_damaged(tmp_path):
    path = write_zip(tmp_path / "a.zip", {"zeros": bytes(2_000_000)}, zipfile.ZIP_DEFLATED)
    path.write_bytes(path.read_bytes().replace((2_000_000).to_bytes(4, "little"), (5).to_bytes(4, "little")))
    with Archive(path) as archive, pytest.raises(InputError, match="zeros is damaged"):
        archive.read("zeros", 10)


def test_names_from_macos_and_windows_are_understood(tmp_path):
    path = write_zip(tmp_path / "a.zip", {"tokens\\XXX.jpg": b"x"})
    path.write_bytes(path.read_bytes().replace(b"XXX", "魚".encode()))
    with Archive(path) as archive:
        assert archive.names == ["tokens/魚.jpg"]
