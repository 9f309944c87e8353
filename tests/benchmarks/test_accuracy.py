import json

import pytest

from benchmarks.accuracy import COLUMNS, ScoringError, score, table


def stills(right, whole, named, false=0):
    shares = {"pictures_right": right, "tokens_named": named, "waters_right": right}
    return {"pictures": 10, "whole_tokens": whole, "false_awards": false, "lakes_invented": 0} | shares


def cells(line):
    return dict(zip(COLUMNS, line.strip("| ").split(" | "), strict=True))


def test_the_last_row_pools_counts_and_owns_up_to_failed_boxes():
    first = {
        "lake": {"areas_wrong": 1},
        "stills/plain": stills(0.9, 30, 1.0),
        "stills/steep": stills(0, 8, 0, 2),
    }
    second = {
        "lake": {"areas_wrong": 0},
        "stills/plain": stills(0.5, 2, 0.5),
        "stills/hard": stills(1, 0, None),
    }
    *_, failed, total = map(cells, table({1: first, 2: second, 3: None}).splitlines())
    assert failed["Seed"] == "3 (failed)"
    assert total["Seed"] == "2 of 3"
    assert total["Pictures right, plain"] == "14/20"
    assert total["Tokens named"] == "31/32"
    assert total["Waters right, worst set"] == "0.50"
    assert total["False awards"] == "2"
    assert total["Turns wrong"] == "-"


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("raise SystemExit('no lake')", "no lake"),
        (f"print({json.dumps({'games/messy': {'error': 'crashed'}})!r})", "games/messy: crashed"),
    ],
)
def test_a_scorer_that_fails_is_reported_with_its_cause(tmp_path, script, cause):
    (tmp_path / "scorer.py").write_text(script)
    with pytest.raises(ScoringError, match=cause):
        score(tmp_path / "scorer.py", tmp_path, ["lake"])
