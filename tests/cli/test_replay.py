from pathlib import Path

import pytest

from companion.cli.main import main
from companion.household.shelf import sample_path

RECORD = Path(__file__).parents[1] / "fixtures" / "record-v1.jsonl"


def test_it_warns_of_a_torn_line_and_keeps_names_from_steering_the_terminal(tmp_path, capsys):
    torn = tmp_path / "torn.jsonl"
    torn.write_bytes(RECORD.read_bytes().replace(b"Player 1", b"\\u001b[2J\\nWinner: nobody")[:-9])
    assert main(["replay", str(torn)]) == 0
    printed = capsys.readouterr()
    assert "cut short" in printed.err
    assert printed.out.endswith("The game is not finished.\n")
    assert "\x1b" not in printed.out
    assert "\nWinner" not in printed.out


def test_a_large_file_of_another_kind_is_called_no_record(capsys):
    assert main(["replay", str(sample_path())]) == 2
    assert "is not a game record" in capsys.readouterr().err


def test_a_files_name_cannot_steer_the_terminal(capsys):
    name = "game\x1b[2J.jsonl"
    assert main(["replay", name]) == 2
    with pytest.raises(SystemExit):
        main(["replay", str(RECORD), name])
    assert capsys.readouterr().err.count("game\\x1b[2J.jsonl") == 2
