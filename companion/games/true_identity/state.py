"""Where a game stands. A game is one mystery, or in a match one for each player."""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

from companion.games.true_identity.moves import Guess, Point, Verdict
from companion.games.true_identity.setup import Setup
from companion.games.true_identity.words import same_word

LETTERS = "WHAT?"
"""One stands up for each round without a right guess."""


class Phase(StrEnum):
    SECRET = "secret"
    HINT = "hint"
    GUESSING = "guessing"
    JUDGING = "judging"
    POINTING = "pointing"
    OVER = "over"


class Outcome(StrEnum):
    FANATICS = "fanatics"
    WITNESS = "witness"
    NOBODY = "nobody"


@dataclass(frozen=True)
class Round:
    hint: str
    guesses: tuple[Guess, ...] = ()
    verdicts: tuple[Verdict, ...] = ()

    @cached_property
    def best(self) -> Verdict | None:
        """All that the fanatics learn of the verdicts: how the ship moves. None until they are given."""
        return max(self.verdicts, key=list(Verdict).index, default=None)


@dataclass(frozen=True)
class Mystery:
    """One witness's secret, and the hunt for it."""

    witness: int
    fanatics: tuple[int, ...]
    secret: str
    rounds: tuple[Round, ...] = ()
    pointing: tuple[Point, ...] = ()

    @property
    def found(self) -> bool:
        """The ship has reached Nessie."""
        return bool(self.rounds) and self.rounds[-1].best is Verdict.RIGHT

    @property
    def letters_standing(self) -> int:
        return sum(played.best in (Verdict.FAR, Verdict.CLOSE) for played in self.rounds)

    @property
    def ship(self) -> int:
        """Steps toward Nessie from where the ship began, in the rounds without a right guess."""
        bests = [played.best for played in self.rounds]
        return bests.count(Verdict.CLOSE) - bests.count(Verdict.FAR)

    @property
    def right_guessers(self) -> tuple[int, ...]:
        """Usually one. The witness may accept two words for the same thing."""
        if not self.found:
            return ()
        judged = zip(self.rounds[-1].guesses, self.rounds[-1].verdicts, strict=True)
        return tuple(guess.fanatic for guess, verdict in judged if verdict is Verdict.RIGHT)

    @property
    def pointed_right(self) -> int:
        return sum(point.at in self.right_guessers for point in self.pointing)

    @cached_property
    def phase(self) -> Phase:
        if self.found:
            return Phase.POINTING if len(self.pointing) < len(self.fanatics) else Phase.OVER
        if self.letters_standing == len(LETTERS):
            return Phase.OVER
        if not self.rounds or self.rounds[-1].verdicts:
            return Phase.HINT
        return Phase.GUESSING if len(self.rounds[-1].guesses) < len(self.fanatics) else Phase.JUDGING

    @property
    def awaited(self) -> tuple[int, ...]:
        """The fanatics who have yet to guess in this round, or to point."""
        if self.phase not in (Phase.GUESSING, Phase.POINTING):
            return ()
        done = {move.fanatic for move in (self.pointing if self.found else self.rounds[-1].guesses)}
        return tuple(fanatic for fanatic in self.fanatics if fanatic not in done)

    @property
    def outcome(self) -> Outcome | None:
        if self.phase is not Phase.OVER:
            return None
        if not self.found:
            return Outcome.NOBODY
        return Outcome.FANATICS if 2 * self.pointed_right > len(self.fanatics) else Outcome.WITNESS

    @property
    def winners(self) -> tuple[int, ...]:
        if self.outcome is Outcome.FANATICS:
            return self.fanatics
        return (self.witness,) if self.outcome is Outcome.WITNESS else ()

    def suggested_verdicts(self) -> tuple[Verdict, ...]:
        """For the witness's eyes only: the guesses that match the secret are right."""
        words = (guess.word for guess in self.rounds[-1].guesses)
        return tuple(
            Verdict.RIGHT if word and same_word(word, self.secret) else Verdict.FAR for word in words
        )


@dataclass(frozen=True)
class State:
    setup: Setup
    mysteries: tuple[Mystery, ...] = ()

    @property
    def mystery(self) -> Mystery:
        """The latest. There is none before the first secret."""
        return self.mysteries[-1]

    @property
    def phase(self) -> Phase:
        if self.mysteries and self.mystery.phase is not Phase.OVER:
            return self.mystery.phase
        length = len(self.setup.players) if self.setup.match else 1
        return Phase.OVER if len(self.mysteries) == length else Phase.SECRET

    @property
    def witness(self) -> int:
        """Who holds the secret, or is to choose the next."""
        if self.phase is Phase.SECRET:
            return (self.setup.first_witness + len(self.mysteries)) % len(self.setup.players)
        return self.mystery.witness

    def name(self, player: int) -> str:
        return self.setup.players[player].shown_name

    def _points(self, mystery: Mystery, player: int) -> int:
        rules = self.setup.house_rules
        for_winning = rules.witness_points if player == mystery.witness else rules.fanatic_points
        for_guessing = rules.guesser_points * (player in mystery.right_guessers)
        return for_winning * (player in mystery.winners) + for_guessing

    @property
    def scores(self) -> tuple[int, ...]:
        """Only finished mysteries count: a point given sooner would show who guessed right."""
        ended = [mystery for mystery in self.mysteries if mystery.outcome]
        players = range(len(self.setup.players))
        return tuple(sum(self._points(mystery, player) for mystery in ended) for player in players)

    @property
    def winners(self) -> tuple[int, ...]:
        """A match goes to all who share the highest score, unless nobody scored."""
        if self.phase is not Phase.OVER:
            return ()
        if not self.setup.match:
            return self.mystery.winners
        scores = self.scores
        return tuple(player for player, score in enumerate(scores) if score == max(scores) > 0)
