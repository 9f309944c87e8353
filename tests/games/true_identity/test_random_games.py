import random
from collections import Counter

from companion.games.protocol import RefusedError
from companion.games.true_identity import RULES
from companion.games.true_identity.moves import ChooseSecret, GiveHint, Guess, Judge, Point
from companion.games.true_identity.state import LETTERS, Outcome, Phase
from companion.games.true_identity.words import NOUNS, essence
from tests.games.true_identity.playing import CLOSE, FAR, RIGHT, setup_for

GAMES = 2000


def some_move(state, chance):
    """Usually of the kind that is due. Now and then it is any move by anybody, to be refused."""
    stray = chance.random() < 0.1
    phase = chance.choice(list(Phase)) if stray else state.phase
    count = len(state.setup.players)
    who = (
        chance.randint(-1, count)
        if stray or not state.mysteries
        else chance.choice(state.mystery.awaited or (0,))
    )
    if phase is Phase.SECRET:
        return ChooseSecret(chance.choice(NOUNS))
    if phase is Phase.HINT:
        return GiveHint(chance.choice(NOUNS))
    if phase is Phase.GUESSING:
        return Guess(who, chance.choice(NOUNS))
    if phase is Phase.JUDGING:
        return Judge(tuple(chance.choices((FAR, CLOSE, RIGHT), (7, 2, 1), k=count - 1 + stray)))
    return Point(who, chance.randrange(count))


def check_mystery(mystery, rules):
    assert 1 <= len(mystery.rounds) <= len(LETTERS)
    assert mystery.letters_standing == len(mystery.rounds) - mystery.found
    assert abs(mystery.ship) <= mystery.letters_standing
    for played in mystery.rounds:
        assert sorted(guess.fanatic for guess in played.guesses) == list(mystery.fanatics)
        assert len(played.hint.split()) == 1
    assert not any(RIGHT in played.verdicts for played in mystery.rounds[:-1])
    words = [essence(guess.word) for played in mystery.rounds for guess in played.guesses]
    assert len(set(words)) == len(words) or not rules.no_repeats
    assert len(mystery.pointing) == len(mystery.fanatics) * mystery.found
    right = sum(point.at in mystery.right_guessers for point in mystery.pointing)
    assert (mystery.outcome is Outcome.FANATICS) == (right > len(mystery.fanatics) / 2)


def test_random_games_end_with_their_invariants_intact():
    outcomes, refusals = Counter(), 0
    for seed in range(GAMES):
        chance = random.Random(seed)
        count = chance.choice((3, 3, 4, 4, 5, 8))
        setup = setup_for(count, seed % 10 == 0, chance.randrange(count), no_repeats=seed % 3 > 0)
        state = RULES.start(setup)
        for _ in range(2000):
            if state.phase is Phase.OVER:
                break
            try:
                state = RULES.apply(state, some_move(state, chance))
            except RefusedError:
                refusals += 1
        summary = RULES.summarize(state)
        assert summary.finished, seed
        witnesses = sorted(mystery.witness for mystery in state.mysteries)
        assert witnesses == (list(range(count)) if setup.match else [setup.first_witness])
        assert not setup.match or all(summary.scores[one] == max(summary.scores) for one in summary.winners)
        for mystery in state.mysteries:
            check_mystery(mystery, setup.house_rules)
            outcomes[mystery.outcome] += 1
    assert set(outcomes) == set(Outcome)
    assert refusals > GAMES
