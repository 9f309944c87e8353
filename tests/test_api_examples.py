import doctest
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_examples_in_the_docs_run(tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    result = doctest.testfile(
        str(ROOT / "docs" / "programmers" / "api.md"), module_relative=False, globs={"folder": tmp_path}
    )
    assert result.attempted > 30 and not result.failed
