"""Each player's wins, streaks and turns to win, as bar charts."""

from collections.abc import Sequence

from basics.messages import joined, msg, msg_n
from companion.flows.core.blocks import Block, Blocks, Card, Column, Icon, Meter, Row, Text, badge, blocks
from companion.flows.core.looks import look_of
from companion.games.colors import player_name
from companion.library.statistics import Standing

MOST_BARS = 12
"""A household and its regular guests. The terminal lists everybody."""


def streak_words(player: Standing) -> str:
    if player.best_streak < 2:
        return msg("No two wins in a row yet")
    best = msg_n("Once won {n} game in a row.", "Once won {n} games in a row.", player.best_streak)
    if player.streak < 2:
        return best
    now = msg_n("Has won the last {n} game.", "Has won the last {n} games.", player.streak)
    return now if player.streak == player.best_streak else joined([best, now])


def _win_words(player: Standing) -> str:
    wins = msg("{wins} of {played}", wins=player.wins, played=player.played)
    eased = msg("with house rules: {count}", count=player.house_rule_wins)
    return joined([wins, eased], ", ") if player.house_rule_wins else wins


def _bar(player: Standing, share: float, words: str) -> Block:
    name = Text(player_name(player.name, player.color), "strong", one_line=True)
    lines = name, Meter(share, look_of(player.color)[0]), Text(words, "small")
    return Row((badge(player.color, 34), Column(lines, gap=2)))


def _chart(title: str, icon: str, note: str, bars: Sequence[tuple[Standing, float, str]]) -> Block:
    """Each bar is a player, its length, and the words under it."""
    longest = max((length for _, length, _ in bars), default=0) or 1
    heading = Column((Text(title, "heading"), Text(note, "small", color="muted")), gap=0)
    rows = (_bar(player, length / longest, words) for player, length, words in bars[:MOST_BARS])
    return Card((Row((Icon(icon, 34), heading)), *rows))


def charts(players: Sequence[Standing]) -> Blocks:
    wins = [(one, one.wins, _win_words(one)) for one in players]
    streaks = [
        (one, one.best_streak, streak_words(one)) for one in sorted(players, key=lambda one: -one.best_streak)
    ]
    usual = msg("Usually {mean}, and at best {fewest}")
    turns = [
        (one, one.mean_turns, usual.fill(mean=round(one.mean_turns), fewest=one.fewest_turns))
        for one in sorted(players, key=lambda one: one.mean_turns or 0)
        if one.mean_turns is not None
    ]
    return blocks(
        _chart(msg("Wins"), "trophy", msg("Out of the games played"), wins),
        _chart(msg("Streaks"), "star", msg("The most wins in a row"), streaks),
        _chart(msg("Turns to win"), "clock", msg("On average, without house rules. Fewer is better"), turns)
        if turns
        else None,
    )
