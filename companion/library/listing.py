"""A game as lists show it. It holds no place and no secret, so it is safe to show while the game goes on."""

import json
import unicodedata
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import NamedTuple

from basics.messages import listed, msg
from companion.game import Game
from companion.games.colors import player_name
from companion.games.registry import REPORTED, rules_for
from companion.records.events import Record


@lru_cache(maxsize=256)
def key_of(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


class Result(NamedTuple):
    """How one player did."""

    name: str
    color: str
    winner: bool
    score: int
    turns: int
    started: bool
    tally: tuple[tuple[str, int], ...] = ()
    """Their `Summary.tallies`."""

    @property
    def shown_name(self) -> str:
        return player_name(self.name, self.color)

    @property
    def key(self) -> str:
        """The same for one person in every game, however their name was capitalized, spaced or encoded."""
        return key_of(self.name)


@dataclass(frozen=True)
class Listing:
    id: str
    kind: str
    started: datetime
    """In UTC."""
    duration_s: float
    over: bool
    turns: int
    players: tuple[Result, ...]
    house_rules: bool = False
    reported: bool = False
    """It was played without the app, so it has no turns, scores or length."""

    @classmethod
    def of(cls, record: Record) -> "Listing":
        """Replays the record, which is why the library keeps the result."""
        header, game = record.header, Game.resume(record)
        summary, reported = game.summary, header.game == REPORTED
        players = tuple(
            Result(
                name=player.name or player.color.capitalize() or f"Player {index + 1}",
                color=player.color,
                winner=summary.finished and index in summary.winners,
                score=summary.scores[index],
                turns=summary.turns_taken[index],
                started=index == summary.starter and not reported,
                tally=tuple(summary.tallies[index].items()) if summary.tallies else (),
            )
            for index, player in enumerate(summary.players)
        )
        return cls(
            header.id,
            game.setup.game if reported else header.game,
            header.started,
            record.duration_s,
            summary.finished,
            summary.turns,
            players,
            summary.house_rules,
            reported,
        )

    @property
    def title(self) -> str:
        return rules_for(self.kind).title

    @property
    def winners(self) -> list[Result]:
        return [player for player in self.players if player.winner]

    @property
    def minutes(self) -> int:
        return max(1, round(self.duration_s / 60))

    @property
    def when(self) -> str:
        """The start, by the local clock. Of a reported game, only the day is known."""
        return self.started.astimezone().strftime("%Y-%m-%d" if self.reported else "%Y-%m-%d %H:%M")

    @property
    def verdict(self) -> str:
        if not self.over:
            return msg("Not finished")
        names = [player.shown_name for player in self.winners]
        if len(names) > 1:
            return msg("{names} won", names=listed(names))
        return msg("{name} won", name=names[0]) if names else msg("Nobody won")

    def to_text(self) -> str:
        about = self.kind, self.started.isoformat(), self.duration_s, self.over, self.turns
        return json.dumps([*about, self.players, self.house_rules, self.reported])

    @staticmethod
    def is_current(text: str) -> bool:
        """An earlier version's text ends with the players. It has no tallies, so it is made again."""
        return not text.endswith("]]]")

    @classmethod
    def from_text(cls, game_id: str, text: str) -> "Listing":
        kind, started, duration_s, over, turns, players, *marks = json.loads(text)
        results = tuple(Result._make([*player[:-1], tuple(map(tuple, player[-1]))]) for player in players)
        return cls(game_id, kind, datetime.fromisoformat(started), duration_s, over, turns, results, *marks)
