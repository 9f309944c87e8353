import unicodedata
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from basics.errors import InputError
from companion.games.yakatabune.cards import (
    Boat,
    BoatFace,
    Edition,
    Effect,
    Firework,
    PartialEdition,
    Program,
    Target,
)
from companion.games.yakatabune.edition import example_text, parse_edition
from companion.games.yakatabune.edition_writer import edition_text
from companion.household.editions import MAX_EDITION_BYTES, keep_edition, own_edition_path, read_edition

FIXTURES = Path(__file__).parents[1] / "fixtures"
TEXT = example_text().replace("Heron", "Héron")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_from_a_windows_editor_is_read(tmp_path, encoding):
    path = tmp_path / "my cards.toml"
    path.write_text(TEXT, encoding, newline="\r\n")
    assert read_edition(path) == parse_edition(TEXT)


@pytest.mark.parametrize(
    "data",
    [b"", TEXT.encode("cp1252"), TEXT.encode() + b"#" * MAX_EDITION_BYTES, TEXT.encode()[:1500]],
    ids=["empty", "not-utf-8", "too-large", "cut-short"],
)
def test_a_bad_file_is_named_and_does_not_replace_the_kept_one(tmp_path, data):
    good, bad = tmp_path / "good.toml", tmp_path / "bad.toml"
    good.write_text(TEXT, "utf-8")
    bad.write_bytes(data)
    kept = keep_edition(good)
    with pytest.raises(InputError, match=r"bad\.toml"):
        keep_edition(bad)
    assert read_edition(own_edition_path()) == kept


def test_version_1_still_opens():
    edition = read_edition(FIXTURES / "edition-v1.toml")
    assert edition.boats[0] == Boat(
        "A", BoatFace(4, 3, (Target.OWN, Target.RIVAL)), BoatFace(5, 4, (Target.BOATS,))
    )
    assert edition.fireworks == (*[Firework(2, Effect.SWAP)] * 12, Firework(5))
    assert edition.programs == (Program(3, 1, "Every need", ("2 up down", "- any -")),) * 7


def test_version_2_holds_the_cards_known_so_far():
    boat = Boat("A", BoatFace(4, 3, (Target.OWN,)))
    assert read_edition(FIXTURES / "edition-v2.toml") == PartialEdition(
        "Our cards", (boat,), (), (Program(2, 1, "A"),)
    )


@settings(derandomize=True, max_examples=40)
@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=10), st.booleans())
def test_what_is_written_is_read_again(name, partial):
    cards = {**vars(parse_edition(TEXT)), "name": unicodedata.normalize("NFC", name)}
    edition = (PartialEdition if partial else Edition)(**cards)
    assert parse_edition(edition_text(edition)) == edition
