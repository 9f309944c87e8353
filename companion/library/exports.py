"""Results for other programs: JSON, a spreadsheet, and a link for the BG Stats app."""

import csv
import io
import json
import re
from collections.abc import Iterable
from typing import Any
from urllib.parse import quote

from basics.errors import InputError
from basics.messages import msg
from companion.library.listing import Listing

BG_STATS_ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="

_COLUMNS = ("id", "game", "started_utc", "minutes", "finished", "player", "color", "winner", "score", "turns")
_FORMULA_START = re.compile(r"""(^|[;\t\r\n])(?=[\s"]*[-=+@\uff0b\uff0d\uff1d\uff20])""")
"""Spreadsheets also take full-width signs, and some begin a new cell at a semicolon or a tab."""


def file_stem(game: Listing) -> str:
    """A name for a game's files that sorts by date and holds nothing that a player typed."""
    return f"{game.started.astimezone():%Y-%m-%d}-{game.kind}-{game.id[:8]}"


def game_json(game: Listing) -> dict[str, Any]:
    return {
        "id": game.id,
        "game": game.kind,
        "started": game.started.isoformat(),
        "duration_s": game.duration_s,
        "finished": game.over,
        "turns": game.turns,
        "winners": [player.name for player in game.winners],
        "players": [player._asdict() | {"tally": dict(player.tally)} for player in game.players],
        "house_rules": game.house_rules,
        "reported": game.reported,
    }


def _inert(text: str) -> str:
    return _FORMULA_START.sub(r"\1'", text)


def _yes_no(value: bool) -> str:
    return "yes" if value else "no"


def results_csv(games: Iterable[Listing]) -> str:
    """One row for each player of each game. Save it as `utf-8-sig`, or Excel misreads the names."""
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    table.writerow(_COLUMNS)
    for game in games:
        about = (
            _inert(game.id),
            game.kind,
            _utc(game),
            0 if game.reported else game.minutes,
            _yes_no(game.over),
        )
        for player in game.players:
            who = (_inert(player.name), _inert(player.color))
            table.writerow((*about, *who, _yes_no(player.winner), player.score, player.turns))
    return text.getvalue()


def _utc(game: Listing) -> str:
    return f"{game.started:%Y-%m-%d %H:%M:%S}"


def bg_stats_link(game: Listing) -> str:
    """Opening it hands the names and the result to BG Stats. Making it sends nothing."""
    if not game.over:
        raise InputError(msg("The game {id} is not finished, so it has no result for BG Stats.", id=game.id))
    keys = [player.key for player in game.players]
    players = [
        {
            "name": player.name,
            "sourcePlayerId": player.key if keys.index(player.key) == seat else f"{player.key} #{seat + 1}",
            "winner": player.winner,
            "startPlayer": player.started,
            "score": player.score,
        }
        for seat, player in enumerate(game.players)
    ]
    play = {
        "sourceName": "Nessie Companion",
        "sourcePlayId": game.id,
        "playDate": _utc(game),
        "durationMin": 0 if game.reported else game.minutes,
        "game": {
            "name": game.title,
            "sourceGameId": game.kind,
            "highestWins": True,
            "noPoints": game.reported,
        },
        "players": players,
    }
    return BG_STATS_ADDRESS + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe="")
