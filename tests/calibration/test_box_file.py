import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from basics.archive import Archive
from basics.errors import InputError
from calibration import box_file
from calibration.source import PhotoFile, Tile
from tests.calibration.damage import DAMAGE, opens_or_is_refused
from tests.calibration.samples import face, members_of, patches, photo, tiny_box, tiny_source, write_zip

FIXTURE = Path(__file__).parents[1] / "fixtures" / "box-v1.box"


@pytest.fixture
def path(tmp_path):
    box_file.save_box(tmp_path / "a.box", tiny_source(), tiny_box())
    return tmp_path / "a.box"


def edit_json(path, member, **changes):
    members = members_of(path)
    write_zip(path, members | {member: json.dumps(json.loads(members[member]) | changes)})


def test_version_1_still_opens():
    """Its photos are too small to learn from, so it keeps what the first recognizer stored."""
    source, expected = box_file.read_source(FIXTURE), tiny_source()
    assert (source.name, source.lake_edits) == (expected.name, expected.lake_edits)
    assert source.tokens[1].marks == expected.tokens[1].marks
    assert source.tile.corners == expected.tile.corners
    assert box_file.load_box(FIXTURE).labels == ["lucky-fish", "nothing", "part-1"]


def test_everything_comes_back_exactly(path):
    source, box = box_file.read_stored(path)
    expected = tiny_box()
    assert [item.read() for item in source.photos] == [item.read() for item in tiny_source().photos]
    assert box.divers == expected.divers
    np.testing.assert_equal([vars(item) for item in box.designs], [vars(item) for item in expected.designs])
    np.testing.assert_equal(
        [vars(area) for area in box.lake.areas], [vars(area) for area in expected.lake.areas]
    )
    np.testing.assert_equal(vars(box.lake) | {"areas": 0}, vars(expected.lake) | {"areas": 0})


def test_saving_again_gives_the_same_bytes(path):
    before = path.read_bytes()
    box_file.save_box(path, *box_file.read_stored(path), overwrite=True)
    assert path.read_bytes() == before


def test_a_fresh_cache_is_loaded_without_the_photos(path, monkeypatch):
    read, members = Archive.read, []
    monkeypatch.setattr(
        Archive, "read", lambda self, name, limit: members.append(name) or read(self, name, limit)
    )
    assert np.array_equal(box_file.load_box(path).designs[-1].face, face(7))
    photos = [name for name in members if name.startswith("photos/")]
    assert photos == [box_file.read_source(path).lessons[0].face.member]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda path: edit_json(path, "cache/index.json", recognizer=0),
        lambda path: edit_json(path, "box.json", divers={}),
        lambda path: write_zip(path, members_of(path) | {"cache/closed.png": b"junk"}),
    ],
    ids=["older recognizer", "edited source", "damaged picture"],
)
def test_a_stale_or_damaged_cache_is_recomputed(path, monkeypatch, spoil):
    monkeypatch.setattr(box_file, "recompute", lambda *_: replace(tiny_box(), divers=()))
    assert box_file.load_box(path).divers
    spoil(path)
    before = path.read_bytes()
    assert not box_file.load_box(path).divers
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 3}, "newer version"),
        ({"format": "other"}, "not a nessie-box file"),
        ({"divers": {"red": "/etc/hostname"}}, "is damaged.*is missing"),
    ],
)
def test_a_box_that_cannot_be_used_is_named(path, changes, message):
    edit_json(path, "box.json", **changes)
    with pytest.raises(InputError, match=rf"a\.box: .*{message}"):
        box_file.load_box(path)


def test_a_photo_that_vanished_leaves_no_file(tmp_path):
    source = replace(tiny_source(), divers={"red": PhotoFile(tmp_path / "gone.jpg")})
    with pytest.raises(InputError, match=r"gone\.jpg: cannot be read"):
        box_file.save_box(tmp_path / "a.box", source, None)
    assert list(tmp_path.iterdir()) == []


def test_the_tile_is_cut_out_and_turned_by_its_corners():
    picture = box_file.tile_picture(Tile(photo(), ((47, 31), (0, 31), (0, 0), (47, 0))))
    assert picture.shape == (594, 900, 3)
    assert picture[100, 100] == pytest.approx(patches()[24, 40], abs=12)


@pytest.mark.parametrize("kind", DAMAGE)
@given(st.data())
def test_any_damage_opens_or_is_refused(kind, data):
    opens_or_is_refused(data.draw(DAMAGE[kind]))
