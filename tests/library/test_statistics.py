from datetime import UTC, datetime

from hypothesis import given
from hypothesis import strategies as st

from companion.library.listing import Listing, Result
from companion.library.statistics import Standing, standings


def game(names, winners, turns=10, over=True):
    players = tuple(Result(name, "red", seat in winners, 0, turns, False) for seat, name in enumerate(names))
    return Listing("id", "finding-nessie", datetime(2026, 1, 1, tzinfo=UTC), 0, over, turns, players)


def tally(*oldest_first):
    return standings(oldest_first[::-1])


def test_wins_streaks_and_turns_to_win():
    games = [game("AB", [0], 12), game("AB", [0], 9), game("AB", [1], 20), game("AB", [0], 10)]
    assert tally(*games) == [
        Standing("A", "red", 4, 3, 1, 2, 9, 10.3),
        Standing("B", "red", 4, 1, 0, 1, 20, 20),
    ]


def test_a_streak_survives_sitting_out_and_an_unfinished_game():
    best, *_ = tally(game("AB", [0]), game("BC", [0]), game("AB", [], over=False), game("AC", [0]))
    assert (best.name, best.played, best.streak) == ("A", 2, 2)


def test_a_shared_win_counts_for_each_and_a_game_without_winner_for_nobody():
    players = tally(game("ABC", [0, 1]), game("ABC", []))
    assert [(one.wins, one.streak, one.mean_turns) for one in players] == [
        (1, 0, 10),
        (1, 0, 10),
        (0, 0, None),
    ]


def test_a_name_is_one_person_however_it_was_typed():
    best, _ = tally(game([" bleu  foncé", "B"], [0]), game(["Bleu Fonce\u0301", "B"], [0]))
    assert (best.name, best.wins) == ("Bleu Fonce\u0301", 2)


def test_namesakes_at_one_table_count_once():
    assert [(one.played, one.wins) for one in tally(game("AA", [0]))] == [(1, 1)]


@given(st.lists(st.sets(st.integers(0, 2)), max_size=12))
def test_the_figures_agree_with_each_other(winners):
    players = tally(*(game("ABC", seats) for seats in winners))
    assert sum(one.wins for one in players) == sum(map(len, winners))
    assert all(one.streak <= one.best_streak <= one.wins <= one.played == len(winners) for one in players)
