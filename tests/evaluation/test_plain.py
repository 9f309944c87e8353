import pytest

from companion.evaluation.plain import Grade, in_plain_words
from companion.evaluation.results import LakeMistake, NoToken, Outcome, Results

RIGHT = Outcome("a.jpg", "part-1", "part-1")


@pytest.mark.parametrize(
    ("results", "grade", "fact"),
    [
        (Results(1, [RIGHT]), Grade.GOOD_SO_FAR, "It named 1 of 1 whole token rightly."),
        (Results(9, [RIGHT] * 20), Grade.GOOD, "It gave no part or lucky fish that nobody found."),
        (
            Results(9, [*[RIGHT] * 99, Outcome("b.jpg", NoToken.CUT_OFF, "part-1")]),
            Grade.POOR,
            "It would have given 1 part or lucky fish that nobody found.",
        ),
        (
            Results(9, [RIGHT] * 20, [LakeMistake("b.jpg", "", None)]),
            Grade.POOR,
            "It misread the lake or its lids in 1 picture.",
        ),
    ],
)
def test_the_grade_and_its_reason(results, grade, fact):
    plain = in_plain_words(results)
    assert plain.grade is grade and fact in plain.facts


def test_pictures_without_tokens_prove_nothing():
    assert in_plain_words(Results(5)).grade is Grade.UNTESTED
