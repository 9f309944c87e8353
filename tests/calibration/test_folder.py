import pytest

from basics.errors import InputError
from calibration.folder import read_folder
from calibration.names import GAME_LABELS, LAKE_PHOTOS
from tests.calibration.samples import photo, write_zip

JPEG = photo().read()
LAKE = [f"{name}.jpg" for name in LAKE_PHOTOS]
TOKENS = [f"tokens/{label}/a.jpg" for label in GAME_LABELS]
AS_TYPED = [
    *("Lake Empty.jpeg", "lake_open.jpg.jpg", "Lake Closed.JPG", "Divers/Red Diver.JPG", "Camera Tile.png"),
    *(
        f"Tokens/{name}/IMG 1.HEIC"
        for name in ("Part 1", "part_2", "PART3", "part-04", "Part Five", "part 6")
    ),
    *("Tokens/Lucky Fish/no ending", "Tokens/look-alikes/fronts/a.jpg", "Tokens/Nothing/魚.webp"),
]
LITTER = [
    ".DS_Store",
    "._Lake Closed.JPG",
    "Tokens/Part 1/Thumbs.db",
    "Lake Closed.JPG.xmp",
    "Lake Closed.DNG",
]


@pytest.fixture(params=["folder", "zip"])
def pack(request, tmp_path):
    def make(names, other=None):
        members = dict.fromkeys(names, JPEG) | (other or {})
        if request.param == "zip":
            return write_zip(tmp_path / "Our box.zip", members)
        for name, data in members.items():
            path = tmp_path / "Our box" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        return tmp_path / "Our box"

    return make


@pytest.mark.parametrize("wrapper", ["", "Backup/My photos/"])
def test_names_as_typed_and_litter_change_nothing(pack, wrapper):
    names = [wrapper + name for name in AS_TYPED + LITTER] + ["__MACOSX/tokens/a/._a.jpg"]
    warnings = []
    source = read_folder(pack(names, {f"{wrapper}Lake Closed.txt": b"notes"}), warnings.append)
    assert warnings == []
    assert source.name == "Our box"
    assert sorted(source.lake) == sorted(LAKE_PHOTOS)
    assert [tokens.label for tokens in source.tokens] == sorted(GAME_LABELS)
    assert list(source.divers) == ["red"]
    assert source.tile.photo.read() == JPEG


def test_a_token_only_box_keeps_its_labels_as_written(pack):
    source = read_folder(pack(["tokens/Part 1/a.jpg", "tokens/红 Car/a.jpg", "tokens/tokens/a.jpg"]))
    assert not source.lake
    assert {tokens.label for tokens in source.tokens} == {"Part 1", "红 Car", "tokens"}


@pytest.mark.parametrize(
    ("names", "message"),
    [
        ([*LAKE, *TOKENS, "Lake Closed.png"], "ambiguous.*lake-closed"),
        ([*LAKE, *TOKENS, "divers/red.jpg", "divers/Red.png"], "ambiguous.*red"),
        ([*LAKE, *TOKENS, "tokens/fish/a.jpg"], "tokens/fish is ambiguous"),
        ([*LAKE, *TOKENS, "tokens/part 7/a.jpg"], "tokens/part 7 is ambiguous"),
        ([*TOKENS, "lake.jpg"], r"lake\.jpg: its name is ambiguous"),
        ([*LAKE[:2], *TOKENS], r"lake-closed\.jpg is missing.*lids on"),
        ([*LAKE, *TOKENS[1:]], "no photos in tokens/part-1"),
        (["one/tokens/a/a.jpg", "two/tokens/a/a.jpg"], "ambiguous: one and two"),
        (["holiday.jpg"], "no calibration photos"),
        (["tokens/a.jpg"], "no token photos"),
        (["tokens/unknown/a.jpg"], "rename tokens/unknown"),
        (["tokens/" + "a/" * 9 + "a.jpg"], "folders deep"),
    ],
)
def test_what_cannot_be_decided_is_said(pack, names, message):
    with pytest.raises(InputError, match=message):
        read_folder(pack(names))


@pytest.mark.parametrize(
    ("extra", "message", "used"),
    [
        ("lake-open copy.jpg", "not used", 0),
        ("tokens/Part 1/a.jpg", "both mean part-1", 1),
        ("tokens/shells/a.jpg", "count as nothing", 1),
    ],
)
def test_what_was_decided_for_the_owner_is_said(pack, extra, message, used):
    warnings = []
    source = read_folder(pack([*LAKE, *TOKENS, extra]), warnings.append)
    assert len(warnings) == 1 and message in warnings[0]
    assert len(source.tokens) == len(TOKENS) + used
