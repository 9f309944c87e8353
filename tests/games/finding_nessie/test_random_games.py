import random
from contextlib import suppress
from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from companion.game import Game
from companion.games.finding_nessie import RULES
from companion.games.finding_nessie.moves import Dive, Jump
from companion.games.finding_nessie.setup import PARTS
from companion.games.finding_nessie.state import Phase
from companion.games.protocol import RefusedError
from companion.records.reader import parse_record
from tests.games.finding_nessie.table import any_move, fair_move, new_game, setup_for

CHANCE = st.integers(0, 2**32).map(random.Random)
PLAYERS = st.integers(2, 4)


def allows(state, move):
    with suppress(RefusedError):
        return bool(RULES.apply(state, move))
    return False


@given(CHANCE, PLAYERS)
def test_fair_games_keep_the_invariants_and_end(chance, players):
    state = RULES.start(setup_for(players))
    while state.phase is not Phase.OVER:
        before, state = state, RULES.apply(state, fair_move(state, chance))
        assert len(set(state.divers.values())) == len(state.divers)
        assert before.tile(before.player) <= state.tile(before.player)
    assert [color for color in state.setup.colors if state.tile(color) == set(PARTS)] == [state.winner]
    assert not state.fouls
    for turn, following in pairwise(state.turns):
        lucky = "lucky-fish" in turn.found and not turn.extra
        assert following.extra == lucky
        assert following.player == (turn.player if lucky else state.setup.after(turn.player))
        assert turn.dived or not turn.found


@given(CHANCE, PLAYERS, st.integers(0, 30))
def test_the_areas_that_are_offered_are_exactly_those_that_are_allowed(chance, players, moves):
    state = RULES.start(setup_for(players))
    for _ in range(moves):
        state = state if state.winner else RULES.apply(state, fair_move(state, chance))
    for offered, kind in ((state.dive_areas, Dive), (state.jump_areas, Jump)):
        assert offered == [area for area in state.setup.areas if allows(state, kind(state.player, area))]


@given(CHANCE, PLAYERS)
def test_whatever_is_played_edited_or_undone_the_record_gives_the_same_game(chance, players):
    game = new_game(players)
    for _ in range(60):
        state, index = game.state, chance.randrange(len(game.steps) + 1)
        assert state.player in state.playing
        wild = state.phase is Phase.OVER or chance.random() < 0.5
        move = any_move(state, chance) if wild else fair_move(state, chance)
        edits = [(game.replace, index, move), (game.insert, index, move), (game.remove, index)]
        act, *arguments = chance.choice([(game.play, move)] * 10 + [(game.undo,), (game.redo,), *edits])
        try:
            act(*arguments)
        except RefusedError:
            assert game.state == state
    resumed = Game.resume(parse_record(game.record.to_text().encode(), "record"))
    assert (resumed.state, resumed.describe(), resumed.summary) == (game.state, game.describe(), game.summary)
    assert sorted(index for passage in game.describe() for index in passage.steps) == [
        *range(len(game.steps))
    ]
    while game.undo():
        pass
    assert game.state == game.first_state
