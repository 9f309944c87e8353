import pytest

from benchmarks.practice import shortfalls


@pytest.mark.parametrize(
    ("part", "figures", "faults"),
    [
        ("stills/hard", {"pictures_right": 0.96, "false_awards": 0, "seconds_per_picture": 9}, 0),
        ("stills/plain", {"pictures_right": 0.96, "false_awards": 1}, 2),
        ("games/stand", {"turns": 20, "questions": 2, "winner_right": True}, 0),
        ("games/stand", {"turns": 19, "questions": 2, "winner_right": False}, 2),
    ],
)
def test_a_figure_that_misses_its_bar_is_reported(part, figures, faults):
    assert len(list(shortfalls(part, figures))) == faults
