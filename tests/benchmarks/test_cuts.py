import pytest

from benchmarks.cuts import cut_game, score_cut


def test_the_look_after_a_cut_comes_when_the_next_one_would_have():
    looks = [(number / 4, number) for number in range(12)]
    labels = {"turns": [{"at_s": 0}], "seconds": 2.6}
    assert cut_game(looks, labels, 0.4, 2.1)[0] == [(0, 0), (0.25, 1), (0.5, 9), (0.75, 10)]


@pytest.mark.parametrize(
    ("found", "asked", "fouls", "wrong"),
    [
        (["part-1"], [], [], 0),
        ([], [], [], 1),
        ([], ["unseen-time"], [], 0),
        ([], ["doubtful-waters"], [], 1),
        (["part-1", "part-2"], ["unseen-time"], [], 1),
        (["part-1"], ["unseen-time"], ["out-of-turn"], 1),
    ],
)
def test_a_question_excuses_a_lost_part_and_nothing_that_was_invented(found, asked, fouls, wrong):
    labels = {"turns": [{"player": "red", "found": ["part-1"]}], "fouls": []}
    seen = {
        "turns": [{"player": "red", "found": found}],
        "fouls": [{"kind": kind, "player": "red"} for kind in fouls],
        "questions": [{"player": "red", "turn": 1, "doubt": doubt} for doubt in asked],
    }
    assert score_cut(labels, seen)["wrong in silence"] == wrong
