from collections import Counter

from benchmarks.accuracy import COLUMNS, table


def test_the_last_row_adds_up_the_counts_and_owns_up_to_a_box_that_was_not_taught():
    first = Counter(areas_wrong=1, pictures=10, pictures_right=9, false_awards=2)
    second = Counter(areas_wrong=0, pictures=10, pictures_right=5, false_awards=0)
    lines = table({"a": first, "b": second, "c": None}).splitlines()
    *_, failed, total = (dict(zip(["Box", *COLUMNS], n.strip("| ").split(" | "), strict=True)) for n in lines)
    assert failed["Box"] == "c (not taught)"
    assert (total["Box"], total["Pictures right"], total["False awards"]) == ("2 of 3", "14/20", "2")
    assert total["Turns wrong"] == "-"
