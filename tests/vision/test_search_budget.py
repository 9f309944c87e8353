import numpy as np

from vision.locating.search_budget import INCOME, SAVINGS, THOROUGH, SearchBudget


def scene(seed):
    return np.random.default_rng(seed).integers(0, 256, (6, 8, 3), np.uint8).repeat(20, 0).repeat(20, 1)


def spent(budget, picture_at, start_s, end_s):
    """In quick searches, none of which finds the lake."""
    return sum(
        THOROUGH if budget.allows_thorough() else 1
        for time_s in np.arange(start_s, end_s, 0.25)
        if budget.allows(picture_at(time_s), time_s)
    )


def test_a_scene_that_keeps_changing_is_searched_within_a_budget():
    assert (
        10 < spent(SearchBudget(), lambda time_s: scene(round(4 * time_s)), 0, 120) <= SAVINGS + 120 * INCOME
    )


def test_a_camera_that_is_pointed_at_something_new_is_searched_at_once():
    budget = SearchBudget()
    spent(budget, lambda _: scene(0), 0, 61)
    assert spent(budget, lambda _: scene(1), 61, 61.75) >= 1
