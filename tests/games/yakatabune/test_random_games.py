import random
from collections import Counter
from contextlib import suppress
from dataclasses import fields

from hypothesis import given
from hypothesis import strategies as st

from companion.game import Game
from companion.games.protocol import RefusedError
from companion.games.yakatabune import RULES
from companion.games.yakatabune.cards import STARTER
from companion.games.yakatabune.moves import Move
from companion.games.yakatabune.setup import HouseRules, Setup
from companion.games.yakatabune.state import Ending, Phase
from tests.games.yakatabune.playing import EXAMPLE, PLAYERS, legal_move

GAMES = 2000
MOST_MOVES = 500


def some_setup(chance):
    house_rules = HouseRules(
        **{rule.name: rule.default ^ (chance.random() < 0.2) for rule in fields(HouseRules)}
    )
    return Setup(PLAYERS, chance.choice((None, EXAMPLE)), house_rules)


def random_game(seed):
    """Yields each move with the states before and after it."""
    chance = random.Random(seed)
    state = RULES.start(some_setup(chance))
    for _ in range(MOST_MOVES):
        move = legal_move(state, chance)
        before, state = state, RULES.apply(state, move)
        yield before, move, state
        if state.phase is Phase.OVER:
            return


def check_end(state):
    played = [firework for cards in state.cards for firework in cards.fireworks_played]
    assert Counter(laid.firework for laid in state.river.cards.values()) == Counter([*played, *[STARTER] * 7])
    assert all(0 <= spot.column < 7 and spot.row for spot in state.river.cards)
    for seat, cards in enumerate(state.cards):
        assert cards.deck + cards.hand + len(cards.fireworks_played) == 13
        assert sum(spot.seat == seat for spot in state.river.cards) == 3 + seat + len(cards.fireworks_played)
    assert (state.ending is Ending.APPLAUSE) == (state.tokens_placed == 5)
    assert all(state.awe(seat) >= state.awe(1 - seat) for seat in state.winners)
    assert state.winners
    if state.setup.edition:
        dealt = sum(cards.programs_held + len(cards.programs_played) for cards in state.cards)
        assert dealt + state.pile + 2 * (not state.rules.spare_programs_return) == len(EXAMPLE.programs)
        assert {mooring.boat.name for mooring in state.river.moorings} == {
            boat.name for boat in EXAMPLE.boats
        }


def test_random_games_end_with_their_invariants_intact():
    endings = Counter()
    for seed in range(GAMES):
        for before, _, state in random_game(seed):
            assert before.tokens_placed <= state.tokens_placed <= 5
            assert all(cards.hand <= 2 and min(cards.hand, cards.programs_held) >= 0 for cards in state.cards)
        assert state.phase is Phase.OVER, seed
        check_end(state)
        endings[state.ending] += 1
    assert set(endings) == set(Ending)


def test_random_games_replay_from_their_records_and_are_told_turn_by_turn():
    for seed in range(20):
        history = list(random_game(seed))
        game = Game.start(RULES, history[0][0].setup)
        for _, move, _ in history:
            game.play(move)
        replayed = Game.resume(game.record)
        assert replayed.state == history[-1][2]
        passages = [passage for passage in replayed.describe() if passage.turn]
        assert [passage.turn for passage in passages] == list(range(1, replayed.summary.turns + 1))
        assert all(passage.text.startswith(f"{PLAYERS[passage.player].name} plays") for passage in passages)


@given(st.integers(0, 100), st.lists(st.from_type(Move), min_size=5, max_size=10))
def test_any_move_at_any_time_is_played_or_refused_and_leaves_the_old_state_alone(seed, moves):
    for state, _, _ in random_game(seed):
        cards = dict(state.river.cards)
        for move in moves:
            with suppress(RefusedError):
                RULES.apply(state, move)
        assert state.river.cards == cards
