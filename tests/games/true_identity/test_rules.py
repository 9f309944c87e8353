import pytest

from companion.games.protocol import RefusedError
from companion.games.true_identity import RULES
from companion.games.true_identity.engine import Reason
from companion.games.true_identity.moves import ChooseSecret, GiveHint, Guess, Judge, Point
from companion.games.true_identity.state import Outcome, Phase
from tests.games.true_identity.playing import (
    CLOSE,
    FAR,
    RIGHT,
    after_round,
    begun,
    guessed,
    play,
    pointing,
    refusal,
    setup_for,
)


@pytest.mark.parametrize(
    ("setup", "reason"),
    [
        (setup_for(2), "player-count"),
        (setup_for(9), "player-count"),
        (setup_for(3, first_witness=3), "starter"),
        (setup_for(3, witness_points=-1), "house-rules"),
    ],
)
def test_an_unplayable_setup_is_refused(setup, reason):
    with pytest.raises(RefusedError) as refused:
        RULES.start(setup)
    assert refused.value.reason == reason


def test_everyone_but_the_witness_is_a_fanatic():
    assert begun(3, first_witness=1).mystery.fanatics == (0, 2)


@pytest.mark.parametrize(("word", "reason"), [(" - ", Reason.NO_WORD), ("x" * 41, Reason.TOO_LONG)])
def test_a_secret_must_be_a_word(word, reason):
    assert refusal(RULES.start(setup_for()), ChooseSecret(word)) == reason


def test_a_proper_noun_is_only_discouraged():
    assert play(RULES.start(setup_for()), ChooseSecret(" Loch  Ness")).mystery.secret == "Loch Ness"


def test_a_hint_is_one_word():
    assert refusal(begun(), GiveHint("hot drink")) == Reason.NOT_ONE_WORD
    assert play(begun(), GiveHint(" red-hot ")).mystery.rounds[0].hint == "red-hot"


def test_a_hint_that_is_the_secret_is_refused_by_a_house_rule():
    assert refusal(begun(), GiveHint("Téapot")) == Reason.HINT_TELLS
    assert play(begun(no_telling=False), GiveHint("teapot")).phase is Phase.GUESSING


def test_a_round_is_a_hint_then_guesses_then_the_verdict():
    assert refusal(begun(), Guess(1, "cup")) == Reason.NOT_NOW
    state = play(begun(), GiveHint("hot"), Guess(1, "cup"))
    for early in (GiveHint("more"), Judge((FAR,) * 3), Point(1, 1), ChooseSecret("other")):
        assert refusal(state, early) == Reason.NOT_NOW


def test_each_fanatic_guesses_once_in_any_order():
    state = play(begun(), GiveHint("hot"), Guess(3, "sun"), Guess(1, "soup"))
    assert state.mystery.awaited == (2,)
    assert refusal(state, Guess(3, "fire")) == Reason.ONLY_ONCE
    assert refusal(state, Guess(0, "fire")) == refusal(state, Guess(-1, "fire")) == Reason.NOT_A_FANATIC
    assert play(state, Guess(2, "fire")).phase is Phase.JUDGING


def test_repeats_are_refused_by_a_house_rule():
    moves = (GiveHint("hot"), Guess(1, "Sun"), Guess(2, "fire"), Judge((FAR, FAR)), GiveHint("wet"))
    assert refusal(play(begun(3), *moves[:2]), Guess(2, "sun")) == Reason.REPEATED_GUESS
    assert refusal(play(begun(3), *moves), Guess(2, "SÚN")) == Reason.REPEATED_GUESS
    assert play(begun(3, no_repeats=False), *moves, Guess(2, "sun")).mystery.awaited == (1,)


def test_a_right_guess_changes_nothing_until_the_round_ends():
    state = play(begun(), GiveHint("hot"), Guess(1, "teapot"))
    assert (state.phase, state.mystery.found, state.scores) == (Phase.GUESSING, False, (0, 0, 0, 0))


def test_the_witness_has_the_last_word():
    state = play(begun(3), GiveHint("hot"), Guess(2, "Tea Pot"), Guess(1, "kettle"))
    assert state.mystery.suggested_verdicts() == (RIGHT, FAR)
    assert play(state, Judge((FAR, RIGHT))).mystery.right_guessers == (1,)
    assert not play(state, Judge((CLOSE, CLOSE))).mystery.found


def test_every_guess_needs_a_verdict():
    assert refusal(guessed(begun()), Judge((RIGHT,))) == Reason.VERDICT_COUNT


@pytest.mark.parametrize(("verdicts", "ship"), [((FAR, FAR), -1), ((FAR, CLOSE), 1), ((CLOSE, CLOSE), 1)])
def test_with_no_right_guess_the_ship_moves_and_a_letter_stands_up(verdicts, ship):
    state = after_round(begun(), *verdicts)
    assert (state.mystery.ship, state.mystery.letters_standing, state.phase) == (ship, 1, Phase.HINT)


def test_a_right_guess_brings_the_ship_to_nessie_and_stands_no_letter():
    state = after_round(after_round(begun()), CLOSE, RIGHT)
    assert (state.mystery.found, state.mystery.letters_standing, state.phase) == (True, 1, Phase.POINTING)


@pytest.mark.parametrize(
    ("targets", "winners"),
    [
        ((1, 1), (1, 2)),
        ((1, 2), (0,)),
        ((2, 1, 1), (1, 2, 3)),
        ((1, 1, 3, 3), (0,)),
        ((1, 1, 1, 4), (1, 2, 3, 4)),
    ],
)
def test_the_fanatics_win_only_if_more_than_half_point_right(targets, winners):
    summary = RULES.summarize(pointing(after_round(begun(len(targets) + 1), RIGHT), *targets))
    assert (summary.finished, summary.winners) == (True, winners)


def test_with_two_right_guesses_pointing_at_either_counts():
    assert pointing(after_round(begun(), RIGHT, RIGHT), 1, 2, 3).mystery.outcome is Outcome.FANATICS


def test_each_fanatic_points_once_at_a_fanatic():
    state = play(after_round(begun(), RIGHT), Point(2, 2))
    assert refusal(state, Point(2, 1)) == Reason.ONLY_ONCE
    assert refusal(state, Point(0, 1)) == refusal(state, Point(1, 0)) == Reason.NOT_A_FANATIC


def five_rounds(state, *last_verdicts):
    for _ in range(4):
        state = after_round(state, CLOSE)
    return after_round(state, *last_verdicts)


def test_after_five_rounds_with_no_right_guess_nobody_wins():
    state = five_rounds(begun(), CLOSE)
    assert (state.phase, state.mystery.outcome, state.winners) == (Phase.OVER, Outcome.NOBODY, ())
    assert refusal(state, GiveHint("sixth")) == Reason.NOT_NOW


def test_a_right_guess_in_the_fifth_round_still_counts():
    assert five_rounds(begun(), RIGHT).phase is Phase.POINTING


def test_a_match_has_everyone_be_the_witness_once_and_keeps_score():
    state = pointing(after_round(begun(3, match=True, first_witness=2), RIGHT), 0, 0)
    assert (state.phase, state.witness, state.scores, state.winners) == (Phase.SECRET, 0, (3, 2, 0), ())
    state = pointing(after_round(play(state, ChooseSecret("owl")), FAR, RIGHT), 1, 2)
    assert (state.witness, state.scores) == (1, (6, 2, 1))
    state = five_rounds(play(state, ChooseSecret("kite")))
    assert (state.phase, state.scores, state.winners) == (Phase.OVER, (6, 2, 1), (0,))


def test_points_are_house_rules():
    state = after_round(begun(3, fanatic_points=5, witness_points=7, guesser_points=0), RIGHT)
    assert pointing(state, 1, 1).scores == (0, 5, 5)
    assert pointing(state, 2, 2).scores == (7, 0, 0)


def test_a_level_match_is_shared_unless_nobody_scored():
    level = scoreless = RULES.start(setup_for(3, match=True, guesser_points=0))
    for _ in range(3):
        level = after_round(play(level, ChooseSecret("owl")), RIGHT)
        level = pointing(level, *level.mystery.fanatics)
        scoreless = five_rounds(play(scoreless, ChooseSecret("owl")))
    assert (level.winners, scoreless.winners) == ((0, 1, 2), ())
