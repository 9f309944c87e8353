from pathlib import Path

import pytest

from companion.cli.main import main
from companion.game import Game
from companion.records.reader import read_record

FIXTURE = Path(__file__).parents[2] / "fixtures" / "true-identity-v1.jsonl"


def test_a_version_1_record_still_replays():
    game = Game.resume(read_record(FIXTURE))
    assert not any(step.flag for step in game.steps)
    assert (game.summary.winners, game.summary.scores) == ((0,), (4, 1, 0))


@pytest.mark.parametrize("options", [[], ["--json"]])
def test_the_terminal_keeps_an_unfinished_games_secret(tmp_path, capsys, options):
    unfinished = tmp_path / "unfinished.jsonl"
    unfinished.write_text("".join(FIXTURE.read_text().splitlines(keepends=True)[:6]))
    for path in (unfinished, FIXTURE):
        assert main(["replay", str(path), *options]) == 0
        assert ("teapot" in capsys.readouterr().out) == (path == FIXTURE)


def test_a_spoken_game_of_version_2_replays():
    game = Game.resume(read_record(FIXTURE.with_name("true-identity-spoken-v2.jsonl")))
    assert not any(step.flag for step in game.steps) and game.summary.winners == (1, 2)
    assert "guess aloud" in game.describe()[0].text and '""' not in game.describe()[0].text
