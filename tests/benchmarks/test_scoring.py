import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.scoring import align, score_game, score_lake, score_spread, score_still

NUMBERS = {1: 0, 2: 1, 3: 2}


def test_a_missing_area_an_invented_one_and_a_lost_neighbor_are_each_wrong():
    near = [[1], [0, 2], [1]]
    true = [
        {"area": n, "center": [100 * n, 0], "neighbors": near[n], "apart": [2 - n] * (n != 1), "edge": True}
        for n in range(3)
    ]
    learned = [
        {"id": n + 1, "center": [100 * n, 9], "neighbors": [m + 1 for m in near[n]], "edge": True}
        for n in range(3)
    ]
    assert score_lake(true, learned)["areas_wrong"] == 0
    assert score_lake(true, [*learned, learned[0] | {"id": 4, "center": [0, 90]}])["areas_wrong"] == 1
    assert score_lake(true, [learned[0] | {"neighbors": [2, 3]}, *learned[1:]])["areas_wrong"] == 1
    assert score_lake(true, learned[:2])["areas_wrong"] == 2


@pytest.mark.parametrize(
    ("visible", "read_as", "named", "false_awards", "right"),
    [
        (1, "part-1", 1, 0, 1),
        (1, "part-2", 0, 1, 0),
        (1, "unknown", 0, 0, 0),
        (1, None, 0, 0, 0),
        (0.9, "part-1", 0, 0, 1),
        (0.9, None, 0, 0, 1),
        (0.8, "part-1", 0, 1, 0),
    ],
)
def test_a_token_is_judged_by_how_much_of_it_shows(visible, read_as, named, false_awards, right):
    token = {"label": "part-1", "center": [50, 50], "radius": 20, "area": 0, "washed_out": False}
    labels = {"lake": True, "hand": False, "open_areas": [0], "tokens": [token | {"visible": visible}]}
    sighting = {"label": read_as, "center": [55, 50], "area": 1, "fully_visible": read_as is not None}
    seen = {"lake_found": True, "open_areas": [1], "clear_areas": [], "tokens": [sighting]}
    counts = score_still(labels, seen, NUMBERS)
    assert [counts[n] for n in ("tokens_named", "false_awards", "pictures_right")] == [
        named,
        false_awards,
        right,
    ]
    assert counts["waters_right"] == 1
    assert score_still(labels, seen | {"clear_areas": [1]}, NUMBERS)["waters_right"] == 0


def test_two_labels_in_one_group_are_mixed():
    tokens = [{"label": label, "center": [50 * n, 0], "radius": 20} for n, label in enumerate("aab")]
    for groups, mixed in (((1, 2, 3), 0), ((1, 2, 2), 1)):
        seen = [token | {"design": group} for token, group in zip(tokens, groups, strict=True)]
        assert score_spread({"tokens": tokens}, {"tokens": seen})["mixed_groups"] == mixed


@given(st.lists(st.integers(), unique=True, max_size=12), st.randoms(use_true_random=False))
def test_lost_turns_are_aligned_with_nothing_and_all_others_with_themselves(turns, random):
    kept = [turn for turn in turns if random.random() < 0.7]
    assert align(turns, kept) == [(i, kept.index(t) if t in kept else None) for i, t in enumerate(turns)]


def turn(player, area, *found):
    return {"player": player, "area": area, "dived": True, "extra": False, "found": found}


@pytest.mark.parametrize(
    ("found", "asked", "wrong", "unasked"),
    [
        (["part-1"], [], 0, 0),
        ([], [], 1, 1),
        ([], ["unseen-dive"], 1, 0),
        ([], ["doubtful-waters"], 1, 1),
        (["part-2"], ["unseen-dive"], 1, 1),
    ],
)
def test_a_question_excuses_a_lost_find_but_no_false_award(found, asked, wrong, unasked):
    labels = {"turns": [turn("red", 0, "part-1"), turn("blue", 1)], "fouls": [], "winner": None}
    seen = labels | {
        "turns": [turn("red", 1, *found), turn("blue", 2, "nothing")],
        "questions": [{"player": "red", "turn": 1, "doubt": doubt} for doubt in asked],
        "tiles": {"red": found, "blue": []},
    }
    counts = score_game(labels, seen, NUMBERS)
    assert (counts["turns_wrong"], counts["turns_wrong_unasked"]) == (wrong, unasked)
    assert counts["winners_right"] == 1 - wrong


def test_fouls_are_matched_across_a_lost_turn():
    shared, dirty = ({"kind": kind, "player": "red"} for kind in ("occupied-area", "waters-not-cleared"))
    turns = [turn("red", 0), turn("blue", 1), turn("red", 2)]
    labels = {"turns": turns, "fouls": [shared | {"turn": 1}, dirty | {"turn": 3}], "winner": None}
    seen = {"turns": [turn("red", 1), turn("red", 3)], "questions": [], "tiles": {}, "winner": None}
    counts = score_game(labels, seen | {"fouls": [dirty | {"turn": 2}, dirty | {"turn": 1}]}, NUMBERS)
    assert [counts[n] for n in ("fouls_missed", "shared_areas_missed", "fouls_invented")] == [1, 1, 1]
