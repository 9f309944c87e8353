import re
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.yakatabune import RULES
from companion.games.yakatabune.cards import Boat, BoatFace, Effect, Firework, Program, Target
from companion.games.yakatabune.edition import example_text, parse_edition
from companion.games.yakatabune.edition_text import EditionError
from companion.games.yakatabune.setup import Setup
from tests.games.yakatabune.playing import EXAMPLE, PLAYERS

TEXT = example_text()


def edited(old, new):
    assert old in TEXT
    return TEXT.replace(old, new, 1)


def mistake(text):
    with pytest.raises(EditionError) as error:
        parse_edition(text)
    return str(error.value)


def test_the_example_is_read_whole_and_says_that_it_is_made_up():
    assert "made-up" in EXAMPLE.name
    assert (len(EXAMPLE.boats), len(EXAMPLE.fireworks), len(EXAMPLE.programs)) == (7, 13, 18)
    assert EXAMPLE.boats[2] == Boat("Willow", BoatFace(4, 3, (Target.BOATS,)), BoatFace(5, 5, (Target.OWN,)))
    assert EXAMPLE.fireworks.count(Firework(2, Effect.SHIFT)) == 3
    assert Program(3, 1, "Fishhook", ("any -", "4 any")) in EXAMPLE.programs


@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace("\n", "\r\n"),
        TEXT.replace("\n", "\r"),
        TEXT.replace("\n", " \n\n"),
        TEXT.replace(" = ", "\u00a0= "),
        TEXT.replace("[[boat]]", "[[Boat]]").replace("limit", "LIMIT").replace('"own"', '"Own"'),
        edited('["own"]', '"own"'),
        edited('["any -", "4 any"]', '"""\n  ANY  -\n  4    any\n"""'),
    ],
    ids=range(7),
)
def test_a_file_reads_the_same_however_it_was_saved_or_typed(text):
    assert parse_edition(text) == EXAMPLE


def test_a_firework_may_have_no_effect():
    assert parse_edition(edited('effect = "shift"', 'effect = "none"')).fireworks[0] == Firework(1)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("version = 1", "version = 3", '"version" is newer than this app reads'),
        ("limit = 6", "limit = 1", 'boat 4 (Moon): "limit" must be a whole number from 2 to 30'),
        ("limit = 6", 'limit = "6"', 'boat 4 (Moon): "limit" must be a whole number'),
        ("limit = 6", "limt = 6", 'boat 4 (Moon): "limt" is not known here; did you mean "limit"?'),
        ("limit = 6", "Limit = 6\nlimit = 5", 'boat 4 (Moon): "limit" is written twice'),
        ('["rival"]', '["theirs"]', 'boat 2 (Lantern): "targets" cannot be "theirs"; use one of: own, rival'),
        ('["rival"]', "[]", 'boat 2 (Lantern): "targets" must be text'),
        ("{ limit = 5", "{ limit = 99", 'back of boat 3 (Willow): "limit" must be'),
        ('name = "Carp"', 'name = "HERON"', 'boat 5 (HERON): "name" is also the name of an earlier boat'),
        ("value = 5", "value = true", 'firework 8: "value" must be a whole number'),
        ('effect = "swap"', 'effect = "swop"', 'firework 4: "effect" cannot be "swop"; did you mean "swap"?'),
        ('"1 2 3"', '"1 two 3"', 'program 4 (Staircase): "pattern" has "two" in row 1'),
        ('"- up -"', '"- up"', 'program 6 (Golden Fan): "pattern" has 2 spaces in row 2 but 3 in row 1'),
        ('"1 2 3"', '"- -"', 'program 4 (Staircase): "pattern" must ask for at least one card'),
        ('"1 2 3"', '"1 2 3 4 5 6 7 8"', 'program 4 (Staircase): "pattern" must fit in 7 columns'),
    ],
)
def test_a_mistake_is_named_with_its_line_and_card(old, new, expected):
    line = TEXT[: TEXT.index(old)].count("\n") + 1
    assert mistake(edited(old, new)).startswith((f"line {line}, {expected}", f"line {line}: {expected}"))


def test_a_missing_key_is_placed_at_the_top_of_its_card():
    line = TEXT[: TEXT.index('name = "Moon"')].count("\n")
    assert mistake(edited("limit = 6\n", "")) == f'line {line}, boat 4 (Moon): "limit" is missing'


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", '"version" is missing'),
        (edited('name = "Example (made-up cards)"', ""), '^"name" is missing'),
        (edited("copies = 3", "copies = 2"), '"firework" cards add up to 12, but the game needs 13'),
        (re.sub(r'\[\[boat\]\]\nname = "Heron"[^#]*?\n\n', "", TEXT), '"boat" cards add up to 6'),
        (TEXT[: TEXT.index('[[program]]\nname = "Staircase"')], '"program" cards add up to 6'),
        (edited("limit = 6", "limit 6"), r"not valid TOML: .*line \d+, column 7"),
        (edited('name = "Moon"', "name = \u201cMoon\u201d"), "use straight quotes"),
        ("a = " + "[" * 50_000, "nested too deeply"),
        ("version = " + "9" * 5000, "too long"),
    ],
    ids=range(9),
)
def test_a_broken_file_is_refused_with_the_cause(text, expected):
    assert re.search(expected, mistake(text))


@given(
    st.integers(0, TEXT.count("\n")), st.sampled_from(["", "1", "[]", "[1]", "{}", '""', "[{}]", '"\\u0000"'])
)
def test_any_line_can_be_spoiled_and_the_file_is_refused_or_playable(index, value):
    lines = TEXT.split("\n")
    lines[index] = f"{lines[index].partition('=')[0]}= {value}" if value else ""
    with suppress(EditionError):
        setup = Setup(PLAYERS, parse_edition("\n".join(lines)))
        assert RULES.start(RULES.setup_from_json(RULES.setup_to_json(setup))).pile
