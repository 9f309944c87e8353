"""A game told round by round. A secret, and who guessed it, are told only once its mystery is over."""

from collections.abc import Sequence

from basics.messages import joined, listed, msg
from companion.games.passages import gather_passages
from companion.games.protocol import Passage, Step
from companion.games.true_identity.moves import (
    ChooseSecret,
    GiveHint,
    Guess,
    Judge,
    Move,
    Point,
    SayAloud,
    Verdict,
)
from companion.games.true_identity.state import Mystery, Outcome, State

SHIP_NEWS = {
    Verdict.FAR: msg("Nothing was close. The ship drifts away."),
    Verdict.CLOSE: msg("Somebody was close! The ship sails nearer."),
    Verdict.RIGHT: msg("Somebody is right! The ship reaches Nessie."),
}


def describe(steps: Sequence[Step[State, Move]]) -> list[Passage]:
    return gather_passages(steps, _turn_of, lambda index: _step_words(steps[index], steps[-1].state))


def _turn_of(step: Step[State, Move]) -> tuple[int, int | None]:
    """A turn is a round. They count on through a match, and a secret goes with its first round."""
    mysteries = step.state.mysteries
    return sum(max(len(mystery.rounds), 1) for mystery in mysteries), mysteries[
        -1
    ].witness if mysteries else None


def outcome_words(state: State, mystery: Mystery) -> str:
    """Only for a mystery that is over."""
    if mystery.outcome is Outcome.NOBODY:
        return msg("Nobody guessed it, so nobody wins.")
    fanatics_win = mystery.outcome is Outcome.FANATICS
    return joined(
        [
            msg("{names} guessed it.", names=listed(map(state.name, mystery.right_guessers))),
            msg(
                "{right} of {count} pointed right.", right=mystery.pointed_right, count=len(mystery.fanatics)
            ),
            msg("The fanatics win!") if fanatics_win else msg("The witness wins!"),
        ]
    )


def _step_words(step: Step[State, Move], latest: State) -> str:
    state, move = step.state, step.move
    mystery = state.mystery
    match move:
        case ChooseSecret():
            is_out = latest.mysteries[len(state.mysteries) - 1].outcome is not None
            told = is_out and mystery.secret
            words = msg('{name} chooses the secret "{secret}".') if told else msg("{name} chooses a secret.")
            words = words.fill(name=state.name(mystery.witness), secret=mystery.secret if told else "")
        case SayAloud():
            words = msg(
                "{name} gives a hint, and the fanatics guess aloud.", name=state.name(mystery.witness)
            )
        case GiveHint():
            words = msg(
                '{name} hints "{hint}".', name=state.name(mystery.witness), hint=mystery.rounds[-1].hint
            )
        case Guess():
            words = msg(
                '{name} guesses "{word}".',
                name=state.name(move.fanatic),
                word=mystery.rounds[-1].guesses[-1].word,
            )
        case Judge():
            words = SHIP_NEWS[mystery.rounds[-1].best or Verdict.FAR]
        case Point():
            words = msg("{name} points at {other}.", name=state.name(move.fanatic), other=state.name(move.at))
    if not mystery.outcome:
        return words
    reveal = [msg('It was "{secret}".', secret=mystery.secret)] if mystery.secret else []
    return joined([words, *reveal, outcome_words(state, mystery)])
