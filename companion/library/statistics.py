"""Wins, streaks and turns to win, counted over finished games."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import fmean

from companion.library.listing import Listing, Result


@dataclass(frozen=True)
class Standing:
    """One person's tally. Their name and color are those of their latest game."""

    name: str
    color: str
    played: int
    wins: int
    streak: int
    """Wins in a row, up to their latest game. Games that they sat out do not break it."""
    best_streak: int
    fewest_turns: int | None
    """Their own turns in their quickest win by the rulebook."""
    mean_turns: float | None
    house_rule_wins: int = 0
    """Those of the wins that came in a short game, a game with a head start, or one that was ended early."""


def _standing(played: Sequence[tuple[Listing, Result]]) -> Standing:
    results = [result for _, result in played]
    streak = best_streak = 0
    for result in results:
        streak = streak + 1 if result.winner else 0
        best_streak = max(best_streak, streak)
    won = [(game, result) for game, result in played if result.winner]
    turns = [result.turns for game, result in won if not (game.house_rules or game.reported)]
    return Standing(
        name=results[-1].name,
        color=results[-1].color,
        played=len(results),
        wins=len(won),
        streak=streak,
        best_streak=best_streak,
        fewest_turns=min(turns, default=None),
        mean_turns=round(fmean(turns), 1) if turns else None,
        house_rule_wins=sum(game.house_rules for game, _ in won),
    )


def standings(games: Sequence[Listing]) -> list[Standing]:
    """Most wins first. `games` are of one kind, newest first, as `Library.games` gives them."""
    people: dict[str, list[tuple[Listing, Result]]] = {}
    for game in reversed(games):
        if game.over:
            # Namesakes at one table count as one person, who won if either did.
            for key, result in {player.key: player for player in (*game.players, *game.winners)}.items():
                people.setdefault(key, []).append((game, result))
    return sorted(map(_standing, people.values()), key=lambda one: (-one.wins, one.played, one.name))
