"""Checks each move and gives the state after it.

A refusal is shown to everybody, so none that a fanatic can cause depends on the secret.
"""

from dataclasses import replace
from enum import StrEnum

from basics.messages import Message, msg
from companion.games.protocol import RefusedError
from companion.games.true_identity.moves import ChooseSecret, GiveHint, Guess, Judge, Move, Point, SayAloud
from companion.games.true_identity.state import Mystery, Phase, Round, State
from companion.games.true_identity.words import essence, same_word

LONGEST_WORD = 40
"""Characters: what fits on two lines of a phone."""


class Reason(StrEnum):
    NOT_NOW = "not-now"
    NO_WORD = "no-word"
    TOO_LONG = "too-long"
    NOT_ONE_WORD = "not-one-word"
    HINT_TELLS = "hint-tells"
    NOT_A_FANATIC = "not-a-fanatic"
    ONLY_ONCE = "only-once"
    REPEATED_GUESS = "repeated-guess"
    VERDICT_COUNT = "verdict-count"


_PHASE_OF = {
    ChooseSecret: Phase.SECRET,
    GiveHint: Phase.HINT,
    SayAloud: Phase.HINT,
    Guess: Phase.GUESSING,
    Judge: Phase.JUDGING,
    Point: Phase.POINTING,
}
_WHAT_COMES_NEXT = {
    Phase.SECRET: msg("First the witness chooses a secret."),
    Phase.HINT: msg("First the witness gives a hint."),
    Phase.GUESSING: msg("First every fanatic makes a guess."),
    Phase.JUDGING: msg("First the witness looks at the guesses."),
    Phase.POINTING: msg("First every fanatic points."),
    Phase.OVER: msg("The game is over."),
}


def apply(state: State, move: Move) -> State:
    if state.phase is not _PHASE_OF[type(move)]:
        raise RefusedError(Reason.NOT_NOW, _WHAT_COMES_NEXT[state.phase])
    match move:
        case ChooseSecret():
            fanatics = tuple(player for player in range(len(state.setup.players)) if player != state.witness)
            begun = Mystery(
                state.witness, fanatics, "" if state.setup.spoken and not move.word else _tidy(move.word)
            )
            return replace(state, mysteries=(*state.mysteries, begun))
        case GiveHint():
            mystery = _hint(state, _tidy(move.word))
        case SayAloud():
            mystery = _say_aloud(state)
        case Guess():
            mystery = _guess(state, replace(move, word=_tidy(move.word)))
        case Judge():
            mystery = _judge(state.mystery, move)
        case Point():
            mystery = _point(state, move)
    return replace(state, mysteries=(*state.mysteries[:-1], mystery))


def _tidy(typed: str) -> str:
    word = " ".join(typed.split())
    if not essence(word):
        raise RefusedError(Reason.NO_WORD, msg("Type a word first."))
    if len(word) > LONGEST_WORD:
        raise RefusedError(
            Reason.TOO_LONG,
            msg("That is too long. Use at most {longest_word} letters.", longest_word=LONGEST_WORD),
        )
    return word


def _say_aloud(state: State) -> Mystery:
    if not state.setup.spoken:
        raise RefusedError(Reason.NO_WORD, msg("Type a word first."))
    mystery = state.mystery
    guesses = tuple(Guess(fanatic, "") for fanatic in mystery.fanatics)
    return replace(mystery, rounds=(*mystery.rounds, Round("", guesses)))


def _hint(state: State, word: str) -> Mystery:
    mystery = state.mystery
    if " " in word:
        raise RefusedError(Reason.NOT_ONE_WORD, msg("A hint is just one word."))
    if state.setup.house_rules.no_telling and same_word(word, mystery.secret):
        raise RefusedError(Reason.HINT_TELLS, msg("Try a different hint (a house rule)."))
    return replace(mystery, rounds=(*mystery.rounds, Round(word)))


def _check_awaited(state: State, player: int, already: Message) -> None:
    if player not in state.mystery.fanatics:
        raise RefusedError(Reason.NOT_A_FANATIC, msg("Only the fanatics guess and point."))
    if player not in state.mystery.awaited:
        raise RefusedError(Reason.ONLY_ONCE, already.fill(name=state.name(player)))


def _with_round(mystery: Mystery, latest: Round) -> Mystery:
    return replace(mystery, rounds=(*mystery.rounds[:-1], latest))


def _guess(state: State, guess: Guess) -> Mystery:
    _check_awaited(state, guess.fanatic, msg("{name} has already guessed."))
    mystery = state.mystery
    earlier = (made.word for played in mystery.rounds for made in played.guesses)
    if state.setup.house_rules.no_repeats and essence(guess.word) in map(essence, earlier):
        raise RefusedError(
            Reason.REPEATED_GUESS, msg("That has been guessed. Try a new word (a house rule).")
        )
    latest = mystery.rounds[-1]
    return _with_round(mystery, replace(latest, guesses=(*latest.guesses, guess)))


def _judge(mystery: Mystery, move: Judge) -> Mystery:
    if len(move.verdicts) != len(mystery.fanatics):
        raise RefusedError(Reason.VERDICT_COUNT, msg("Every guess needs one answer from the witness."))
    return _with_round(mystery, replace(mystery.rounds[-1], verdicts=move.verdicts))


def _point(state: State, point: Point) -> Mystery:
    _check_awaited(state, point.fanatic, msg("{name} has already pointed."))
    if point.at not in state.mystery.fanatics:
        raise RefusedError(Reason.NOT_A_FANATIC, msg("Point at one of the fanatics. It can be yourself."))
    return replace(state.mystery, pointing=(*state.mystery.pointing, point))
