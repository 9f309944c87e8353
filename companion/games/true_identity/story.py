"""A game told round by round. A secret, and who guessed it, are told only once its mystery is over."""

from collections.abc import Sequence

from companion.games.passages import gather_passages
from companion.games.protocol import Passage, Step
from companion.games.true_identity.moves import ChooseSecret, GiveHint, Guess, Judge, Move, Point, Verdict
from companion.games.true_identity.state import Mystery, Outcome, State

SHIP_NEWS = {
    Verdict.FAR: "Nothing was close. The ship drifts away.",
    Verdict.CLOSE: "Somebody was close! The ship sails nearer.",
    Verdict.RIGHT: "Somebody is right! The ship reaches Nessie.",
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
        return "Nobody guessed it, so nobody wins."
    guessers = " and ".join(map(state.name, mystery.right_guessers))
    verdict = "The fanatics win" if mystery.outcome is Outcome.FANATICS else "The witness wins"
    return (
        f"{guessers} guessed it. {mystery.pointed_right} of {len(mystery.fanatics)} pointed right. {verdict}!"
    )


def _step_words(step: Step[State, Move], latest: State) -> str:
    state, move = step.state, step.move
    mystery = state.mystery
    match move:
        case ChooseSecret():
            is_out = latest.mysteries[len(state.mysteries) - 1].outcome is not None
            secret = f'the secret "{mystery.secret}"' if is_out else "a secret"
            words = f"{state.name(mystery.witness)} chooses {secret}."
        case GiveHint():
            words = f'{state.name(mystery.witness)} hints "{mystery.rounds[-1].hint}".'
        case Guess():
            words = f'{state.name(move.fanatic)} guesses "{mystery.rounds[-1].guesses[-1].word}".'
        case Judge():
            words = SHIP_NEWS[mystery.rounds[-1].best or Verdict.FAR]
        case Point():
            words = f"{state.name(move.fanatic)} points at {state.name(move.at)}."
    return f'{words} It was "{mystery.secret}". {outcome_words(state, mystery)}' if mystery.outcome else words
