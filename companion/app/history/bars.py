"""Each player's wins, streaks and turns to win, drawn as bars."""

from collections.abc import Sequence

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.app import theme
from companion.app.widgets import Card, Column, DiverBadge, Icon, Meter, Row, Text, diver_color
from companion.library.statistics import Standing

MOST_BARS = 12
"""A household and its regular guests. The terminal lists everybody."""


def _chart(title: str, icon: str, note: str, bars: Sequence[tuple[Standing, float, str]]) -> Widget:
    """Each bar is a player, its length, and the words beside it."""
    longest = max((length for _, length, _ in bars), default=0) or 1
    rows = [
        Row(
            DiverBadge(player.color, 34),
            Column(
                Row(Text(player.name, "strong", one_line=True), Text(words, "small", compact=True)),
                Meter(length / longest, diver_color(player.color)),
                spacing=dp(2),
            ),
        )
        for player, length, words in bars[:MOST_BARS]
    ]
    heading = Column(Text(title, "heading"), Text(note, "small", color=theme.MUTED), spacing=0)
    return Card(Row(Icon(icon, 34, theme.WATER), heading), *rows)


def charts(players: Sequence[Standing]) -> list[Widget]:
    wins = [(one, one.wins, f"{one.wins} of {one.played}") for one in players]
    streaks = [
        (one, one.best_streak, f"{one.best_streak}, now {one.streak}")
        for one in sorted(players, key=lambda one: -one.best_streak)
    ]
    turns = [
        (one, one.mean_turns, f"{one.mean_turns:g}, best {one.fewest_turns}")
        for one in sorted(players, key=lambda one: one.mean_turns or 0)
        if one.mean_turns is not None
    ]
    return [
        _chart("Wins", "trophy", "Out of the games played", wins),
        _chart("Streaks", "star", "The most wins in a row", streaks),
        *([_chart("Turns to win", "clock", "On average. Fewer is better", turns)] if turns else []),
    ]
