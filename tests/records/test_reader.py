import codecs
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from basics.errors import InputError
from companion.game import Game
from companion.games.finding_nessie.moves import Amendment, NamePart, Rename
from companion.records.events import MAX_EVENTS, MAX_LINE_BYTES, Bookmark
from companion.records.reader import MAX_RECORD_BYTES, parse_record, read_record
from companion.tracking.report import game_json

FIXTURE = Path(__file__).parents[1] / "fixtures" / "record-v1.jsonl"
DATA = FIXTURE.read_bytes()
HEADER, *EVENTS = DATA.splitlines()
UNDO = b'{"action": "undo", "time_s": 1}'

EXAMPLES = settings(max_examples=int(os.environ.get("FUZZ_EXAMPLES", "150")))
JSON = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 20) | st.integers() | st.floats() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=4,
)


def test_version_1_opens_and_is_written_back_the_same():
    record = read_record(FIXTURE)
    assert record.to_text().encode() == DATA.replace(b"\r\n", b"\n")
    report = game_json(Game.resume(record).state)
    assert (report["winner"], len(report["turns"]), len(report["fouls"])) == ("red", 4, 2)


def test_version_2_opens_and_is_written_back_the_same():
    path = FIXTURE.with_name("record-v2.jsonl")
    record = read_record(path)
    assert record.to_text() == path.read_text(encoding="utf-8")
    game = Game.resume(record)
    assert not any(step.flag for step in game.steps)
    assert {type(step.move) for step in game.steps} >= set(get_args(Amendment)) - {NamePart}
    assert (game.state.winners, game.state.fouls) == (("purple",), ())
    assert record.events[3].bookmark == Bookmark("game.mp4", 12.5)


def test_version_3_opens_and_is_written_back_the_same():
    path = FIXTURE.with_name("record-v3.jsonl")
    record = read_record(path)
    assert record.to_text() == path.read_text(encoding="utf-8")
    game = Game.resume(record)
    assert (game.state.winner, game.summary.scores, game.summary.house_rules) == ("blue", (1, 3), True)
    assert [event.photo.subject for event in record.events if event.photo] == ["opening", "waters"]
    assert game.describe()[1].text == "Red dives and finds the head and a look-alike."


def test_version_4_opens_and_is_written_back_the_same():
    path = FIXTURE.with_name("record-v4.jsonl")
    record = read_record(path)
    assert record.to_text() == path.read_text(encoding="utf-8")
    state = Game.resume(record).state
    assert [(foul.kind, foul.player, foul.turn) for foul in state.fouls] == [("waters-not-cleared", "red", 1)]
    assert [(each.doubt, each.player) for each in state.questions] == [("doubtful-waters", "blue")]


def test_a_game_that_was_played_without_the_app_opens():
    game = Game.resume(read_record(FIXTURE.with_name("reported-v3.jsonl")))
    assert (game.setup.game, game.summary.winners, game.summary.finished) == ("yakatabune", (1,), True)


def test_a_game_begun_in_version_1_goes_on_with_the_new_moves():
    game = Game.resume(read_record(FIXTURE))
    game.play(Rename("red", "Player 1"))
    assert Game.resume(parse_record(game.record.to_text().encode(), "record")).state == game.state


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + DATA,
        DATA.replace(b"\n", b"\r\n"),
        DATA.replace(b"\n", b"\r"),
        b"\n" + DATA.replace(b"\n", b"  \n\n \t\n"),
        DATA.rstrip(),
        DATA.decode().encode("utf-16"),
        DATA.replace(b'"red"', b'"RED"')
        .replace(b'"part-', b'"Part-')
        .replace(b'"action": "p', b'"Action": "P'),
    ],
    ids=["bom", "crlf", "cr", "blank-lines", "no-last-newline", "utf-16", "case"],
)
def test_ordinary_variations_read_the_same(data):
    assert parse_record(data, "a", warn=pytest.fail) == parse_record(DATA, "b")


def test_a_record_cut_anywhere_in_its_last_line_keeps_the_rest():
    whole = parse_record(DATA, "whole")
    for cut in range(2, len(EVENTS[-1])):
        warnings = []
        assert parse_record(DATA.rstrip()[:-cut], "torn", warnings.append).events == whole.events[:-1]
        assert "cut short" in warnings[0]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([b" "], "is empty"),
        ([b"\xff\xd8\xff"], "is not a game record"),
        ([b'{"format": "other"}'], "not a game record"),
        ([HEADER[:50]], "line 1: is not valid JSON"),
        ([HEADER.replace(b'"version": 1', b'"version": 5')], "newer version"),
        ([HEADER.replace(b"finding-nessie", b"os.path")], "game must be one of"),
        ([HEADER.replace(b'"id": "', b'"id": "../', 1)], "id must be"),
        ([HEADER.replace(b'"blue"', b'"red"')], "Only one player"),
        ([HEADER, EVENTS[0][:20], EVENTS[1]], "line 2: is not valid JSON"),
        ([HEADER, EVENTS[0] + b",", b""], "line 2: is not valid JSON"),
        ([HEADER, b"", UNDO], "line 3: there is nothing to undo"),
        ([HEADER, b'{"action": "remove", "time_s": 1, "index": 0}'], "no move 0"),
        ([HEADER, b"[" * 100_000, UNDO], "nested"),
        ([HEADER, b"x" * (MAX_LINE_BYTES + 1)], "line 2: is too large"),
        ([HEADER, *[UNDO] * (MAX_EVENTS + 1)], "too long"),
        ([HEADER, b" " * MAX_RECORD_BYTES], "too large"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_with_its_name_and_cause(lines, message):
    with pytest.raises(InputError, match=f"^game.jsonl.*{message}"):
        parse_record(b"\n".join(lines), "game.jsonl")


def refused_or_playable(data):
    with suppress(InputError):
        record = parse_record(data, "record")
        game = Game.resume(record)
        assert json.dumps(game_json(game.state)) and game.summary.players
        assert all(passage.text.encode() is not None for passage in game.describe())
        assert parse_record(record.to_text().encode(), "again") == record


@EXAMPLES
@given(st.integers(0, len(DATA)), st.integers(0, 30), st.binary(max_size=6))
def test_damaged_bytes_never_crash(at, length, junk):
    refused_or_playable(DATA[:at] + junk + DATA[at + length :])


@EXAMPLES
@given(st.randoms(use_true_random=False), JSON)
def test_any_value_in_any_place_never_crashes(chance, value):
    lines = [json.loads(line) for line in DATA.splitlines()]
    holder, key = lines, chance.choice([0, chance.randrange(len(lines))])
    while holder[key] and isinstance(holder[key], dict | list) and chance.random() < 0.9:
        holder = holder[key]
        key = chance.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
    holder[key] = value
    refused_or_playable("\n".join(map(json.dumps, lines)).encode())


@EXAMPLES
@given(st.lists(st.sampled_from(EVENTS), max_size=40))
def test_events_in_any_order_never_crash(events):
    refused_or_playable(b"\n".join([HEADER, *EVENTS[:2], *events]))
