import json

import pytest

from benchmarks.practice import ScoringError, score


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
