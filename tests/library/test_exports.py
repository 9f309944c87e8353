import csv
import io
import json
from dataclasses import replace
from urllib.parse import parse_qs, urlsplit

import pytest
from hypothesis import given
from hypothesis import strategies as st

from basics.errors import InputError
from companion.library.exports import bg_stats_link, results_csv
from companion.library.listing import Listing, Result
from tools.sample_games import FIRST_DAY


def game(name, other="Blue"):
    players = (Result(name, "red", True, 6, 11, False), Result(other, "blue", False, 4, 12, True))
    return Listing("abc", "finding-nessie", FIRST_DAY, 1250.0, True, 23, players)


def table(name, delimiter=","):
    return list(csv.reader(io.StringIO(results_csv([game(name)]), newline=""), delimiter=delimiter))


def test_the_csv_has_a_row_for_each_player():
    about = ["abc", "finding-nessie", "2026-01-01 17:00:00", "21", "yes"]
    assert table('湖, "Red"\nthe 2nd')[1:] == [
        [*about, '湖, "Red"\nthe 2nd', "red", "yes", "6", "11"],
        [*about, "Blue", "blue", "no", "4", "12"],
    ]


@given(st.text(alphabet='=+-@\uff1d;,"\t\r\n A1', max_size=8), st.sampled_from(",;\t"))
def test_no_cell_is_a_formula_whichever_separator_the_spreadsheet_expects(name, delimiter):
    cells = [cell for row in table(name, delimiter) for cell in row]
    assert not any(cell.lstrip().startswith(tuple("=+-@\uff1d")) for cell in cells)


def test_a_name_that_looks_like_a_formula_is_still_readable():
    assert [table(name)[1][5] for name in ("=1+1", "Blue-Green")] == ["'=1+1", "Blue-Green"]


def play_in(link):
    assert link.startswith("https://app.bgstatsapp.com/createPlay.html?data=")
    assert link.isascii() and not set(link) & set(" +#&")
    return json.loads(parse_qs(urlsplit(link).query)["data"][0])


def test_the_bg_stats_link_holds_the_play():
    assert play_in(bg_stats_link(game("R&D #1 + 湖"))) == {
        "sourceName": "Nessie Companion",
        "sourcePlayId": "abc",
        "playDate": "2026-01-01 17:00:00",
        "durationMin": 21,
        "game": {
            "name": "Finding Nessie",
            "sourceGameId": "finding-nessie",
            "highestWins": True,
            "noPoints": False,
        },
        "players": [
            {
                "name": "R&D #1 + 湖",
                "sourcePlayerId": "r&d #1 + 湖",
                "winner": True,
                "startPlayer": False,
                "score": 6,
            },
            {"name": "Blue", "sourcePlayerId": "blue", "winner": False, "startPlayer": True, "score": 4},
        ],
    }


def test_namesakes_are_two_players_to_bg_stats():
    assert len({player["sourcePlayerId"] for player in play_in(bg_stats_link(game("Blue")))["players"]}) == 2


def test_an_unfinished_game_has_no_link():
    with pytest.raises(InputError, match="not finished"):
        bg_stats_link(replace(game("Red"), over=False))
