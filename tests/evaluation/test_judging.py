from pathlib import Path

import numpy as np
import pytest

from companion.evaluation.judging import judge_tokens, lake_problem
from companion.evaluation.labels import Scene, Token
from companion.evaluation.results import NoToken, Outcome, Results, Thresholds
from tests.calibration.samples import tiny_box
from vision.box import UNKNOWN
from vision.observation import AreaSighting, AreaState, Observation, TokenSighting, Trouble, View

HERE, THERE = (50.0, 50.0), (120.0, 50.0)


def seen(label, center=HERE, whole=True):
    return TokenSighting(label, center, 20, 1, whole, 0.9)


def judged(tokens, sightings):
    outcomes = judge_tokens("a.jpg", np.zeros((100, 200, 3), np.uint8), tokens, sightings)
    return [(it.real, it.seen, it.right, it.false_award) for it in outcomes]


@pytest.mark.parametrize(
    ("token", "sighting", "expected"),
    [
        (Token("part-1", HERE), seen("part-1"), [("part-1", "part-1", True, False)]),
        (Token("lookalike", HERE), seen("part-1"), [("lookalike", "part-1", False, True)]),
        (Token("part-1", HERE), seen("nothing"), [("part-1", "nothing", False, False)]),
        (Token("part-1", HERE), seen("part-1", whole=False), [("part-1", NoToken.CUT_OFF, False, False)]),
        (Token("part-1", HERE, 0.6), seen("part-1"), [(NoToken.CUT_OFF, "part-1", False, True)]),
        (Token("part-1", HERE, 0.6), seen("part-1", whole=False), []),
        (Token("part-1", HERE, 0.9), seen("part-1", whole=False), []),
        (Token("part-1", HERE, 0.9), seen("part-2"), [("part-1", "part-2", False, True)]),
        (Token("part-1", HERE, washed_out=True), seen(UNKNOWN), []),
        (Token(UNKNOWN, HERE), seen(UNKNOWN), [(UNKNOWN, UNKNOWN, True, False)]),
        (Token(UNKNOWN, HERE), seen("lucky-fish"), [(UNKNOWN, "lucky-fish", False, True)]),
        (
            Token("part-1", HERE),
            seen("part-1", THERE),
            [("part-1", NoToken.ABSENT, False, False), (NoToken.ABSENT, "part-1", False, True)],
        ),
    ],
)
def test_one_token_against_one_sighting(token, sighting, expected):
    assert judged([token], [sighting]) == expected


def test_tokens_with_no_place_pair_off_by_label():
    outcomes = judged([Token("a"), Token("b")], [seen("b"), seen("c", THERE), seen("d", whole=False)])
    assert [outcome[:2] for outcome in outcomes] == [("a", "c"), ("b", "b")]


def test_a_token_under_another_may_show_less_before_it_is_cut_off():
    covered, above = Token("part-1", HERE, 0.8), Token("nothing", (75.0, 50.0), 0.5)
    assert judged([covered], [seen("part-1")]) == [(NoToken.CUT_OFF, "part-1", False, True)]
    assert judged([covered, above], [seen("part-1")]) == [("part-1", "part-1", True, False)]


def test_figures_and_thresholds():
    pairs = [("part-1", "part-1")] * 3 + [("part-1", UNKNOWN), ("lookalike", "part-1"), (UNKNOWN, UNKNOWN)]
    results = Results(outcomes=[Outcome("a.jpg", *pair) for pair in pairs])
    part, lookalike = results.by_label["part-1"], results.by_label["lookalike"]
    assert (part.precision, part.recall, lookalike.precision, lookalike.recall) == (0.75, 0.75, None, 0)
    assert (results.overall.recall, results.false_awards) == (0.6, 1)
    assert len(Thresholds().failures(results)) == 3
    assert Thresholds(0.75, 0.6, 1).failures(results) == []


def test_the_lake_is_judged_by_how_many_areas_are_open():
    one_open = Observation(View(np.eye(3), 0, 50, 0.5), areas=(AreaSighting(9, AreaState.OPEN),))

    def problem(lake, open_areas, hand=False, observation=one_open):
        return lake_problem(Scene(Path("a.jpg"), (), lake, open_areas, hand), observation, tiny_box().lake)

    assert problem(True, 1) is None
    assert problem(True, 2, hand=True) is None
    assert "1 seen, 2 really" in problem(True, 2)
    assert "where there is none" in problem(False, 0)
    assert "too dark" in problem(True, 1, observation=Observation(trouble=Trouble.TOO_DARK))


def test_an_open_area_must_be_the_one_that_its_tokens_show_in():
    scene = Scene(Path("a.jpg"), (Token("part-1", (32.0, 48.0)),), True, 1, False)

    def problem(area):
        view = View(np.diag([2.0, 2.0, 1.0]), 0, 50, 0.5)
        return lake_problem(
            scene, Observation(view, areas=(AreaSighting(area, AreaState.OPEN),)), tiny_box().lake
        )

    assert problem(1) is None
    assert "area 1 is open" in problem(2)
