import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from basics.errors import InputError
from companion.evaluation.folder import SortedPicture, find_cases
from companion.evaluation.labels import Token, encode_labels, read_labels
from vision.box import UNKNOWN

FIXTURE = Path(__file__).parents[1] / "fixtures" / "labels-v1.json"
LABELS = ["lucky-fish", "part-2"]
TEXT = FIXTURE.read_text()
PICTURES = json.loads(TEXT)["pictures"]


def read(folder, content):
    path = folder / "truth.json"
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return read_labels(path, LABELS)


def touch(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()


def test_version_1_opens():
    dive, table = read_labels(FIXTURE, LABELS)
    assert (dive.path.name, dive.lake, dive.open_areas) == ("dive.jpg", True, 1)
    assert dive.tokens == (Token("part-2", (980.1, 544.0)), Token("lucky-fish", (1030, 580), 0.4, True))
    assert (table.lake, table.open_areas, table.tokens) == (None, None, (Token("part-2"), Token(UNKNOWN)))


@pytest.mark.parametrize(
    "data",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.replace("\n", "\r\n\r\n").encode(),
        TEXT.replace("part-2", "Part 2").replace("tokens", "Tokens").replace("dive.jpg", "DIVE.JPG").encode(),
        json.dumps(PICTURES).encode(),
        "\r".join(map(json.dumps, PICTURES)).encode(),
        "\r\n\r\n".join(map(json.dumps, PICTURES)).encode(),
    ],
)
def test_other_ways_of_saving_it_read_the_same(tmp_path, data):
    touch(tmp_path, "dive.jpg")
    assert read(tmp_path, data) == read(tmp_path, TEXT.encode())


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"format": "nessie-labels", "version": 3}, "newer version"),
        (b"[{", "not valid JSON"),
        ([], "no pictures"),
        ([{"file": "a.jpg"}], 'picture 1: it needs "file" and "tokens"'),
        ([{"file": "../a.jpg", "tokens": []}], "must lie within"),
        ([{"file": "a.jpg", "tokens": []}] * 2, "picture 2: a.jpg is listed twice"),
        ([{"file": "a.jpg", "tokens": ["prat-2"]}], 'no label "prat-2"'),
        ([{"file": "a.jpg", "tokens": [], "lake": "no"}], "true or false"),
        ([{"file": "a.jpg", "tokens": [{"label": "part-2", "visible": 40}]}], "from 0 to 1"),
        ([{"file": "a.jpg", "tokens": [{"label": "part-2", "center": [1]}]}], r"\[x, y\]"),
    ],
)
def test_a_faulty_file_is_named_with_the_cause(tmp_path, content, cause):
    with pytest.raises(InputError, match=rf"truth\.json.*{cause}"):
        read(tmp_path, content)


KEYS = st.sampled_from(["file", "tokens", "label", "center", "visible", "lake", "pictures", "open_areas"])
SCALARS = st.none() | st.booleans() | st.integers() | st.sampled_from(["", "a.jpg", "part-2"])


@given(st.recursive(SCALARS, lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner)))
def test_any_token_is_read_or_refused(tmp_path_factory, token):
    try:
        (scene,) = read(tmp_path_factory.getbasetemp(), [{"file": "a.jpg", "tokens": [token]}])
    except InputError as error:
        assert "picture 1" in str(error)
    else:
        assert scene.tokens[0].label == "part-2"


def test_label_folders_are_found_however_they_are_spelled(tmp_path):
    touch(tmp_path, "Part 2/a.JPG", "Part 2/._a.jpg", "Strangers/b.png", "coins/c.jpg", "loose.jpg")
    warnings = []
    assert find_cases(tmp_path, LABELS, warnings.append) == [
        SortedPicture(tmp_path / "Part 2/a.JPG", "part-2"),
        SortedPicture(tmp_path / "Strangers/b.png", UNKNOWN),
        SortedPicture(tmp_path / "coins/c.jpg", UNKNOWN),
    ]
    assert "coins" in warnings[0]
    assert warnings[1].endswith("1.")


def test_a_calibration_folder_gives_only_its_tokens(tmp_path):
    touch(tmp_path, "tokens/part-2/a.jpg", "divers/red.jpg", "lake-open.jpg")
    assert find_cases(tmp_path, LABELS, print) == [SortedPicture(tmp_path / "tokens/part-2/a.jpg", "part-2")]


def test_a_folder_with_nothing_labelled_is_refused(tmp_path):
    touch(tmp_path, "holiday/a.jpg")
    with pytest.raises(InputError, match="no labelled pictures"):
        find_cases(tmp_path, LABELS, print)


def test_version_2_opens_and_is_written_back_the_same():
    fixture = FIXTURE.with_name("labels-v2.json")
    (dive,) = read_labels(fixture, LABELS)
    assert (dive.area_numbers, dive.lessons) == ((7,), ("0123456789abcdef01234567",))
    assert json.loads(encode_labels([dive])) == json.loads(fixture.read_text())
