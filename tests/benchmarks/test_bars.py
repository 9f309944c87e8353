import pytest

from benchmarks.bars import shortfalls, summed, wild_shortfalls


@pytest.mark.parametrize(
    ("name", "part", "figures", "faults"),
    [
        ("reef", "stills/hard", {"pictures_right": 0.96, "false_awards": 0, "seconds_per_picture": 9}, 0),
        ("reef", "stills/plain", {"pictures_right": 0.96, "false_awards": 1}, 2),
        ("reef", "games/stand", {"turns": 20, "questions": 2, "winner_right": True}, 0),
        ("reef", "games/stand", {"turns": 19, "questions": 2, "winner_right": False}, 2),
        ("reef", "games/stand", {"fouls_missed": 1}, 1),
        ("lode", "games/unsteady", {"fouls_missed": 1}, 0),
        ("caps", "scenes", {"named": 0.9, "misnamed": 1}, 1),
        ("tabletop", "spreads", {"found": None, "mixed_groups": 1, "extra_groups": 0.2, "blur_wrong": 0}, 2),
    ],
)
def test_a_figure_that_misses_its_bar_is_reported(name, part, figures, faults):
    assert len(list(shortfalls(name, part, figures))) == faults


def test_the_wild_sets_are_judged_together():
    stills = [{"whole_tokens": 90, "tokens_named": 1.0}, {"whole_tokens": 10, "tokens_named": 0.8}]
    games = [{"turns": 20, "turns_wrong": wrong, "winner_right": True} for wrong in (0, 0, 2)]
    assert list(wild_shortfalls(summed(stills + games))) == []
    worse = {"turns": 1, "turns_wrong": 1, "turns_wrong_unasked": 1, "winner_right": False}
    missed = [fault.split()[0] for fault in wild_shortfalls(summed([*stills, stills[1], *games, worse]))]
    assert missed == ["turns_wrong_unasked", "turns_wrong", "tokens_named", "winner_right"]
