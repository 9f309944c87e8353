"""Short names, kind facts and what an undo says."""

import random
import re
from contextlib import suppress

from hypothesis import given
from hypothesis import strategies as st

from basics.messages import Message
from companion import corrections
from companion.flows.play.facts import kind_facts
from companion.flows.play.guidance import LONGEST_SHORT_NAME, short_name
from companion.flows.play.undoing import change_words
from companion.games.finding_nessie.moves import EndNow
from companion.games.finding_nessie.setup import PARTS
from companion.games.finding_nessie.state import Phase
from companion.games.protocol import RefusedError
from tests.games.finding_nessie.table import any_move, dive, fair_move, new_game

CHANCE = st.integers(0, 2**32).map(random.Random)


def test_names_that_begin_alike_are_told_apart():
    for names in (
        ["Alexander", "Alexandra"],
        ["Player 1", "Player 2", "Player 3"],
        ["Maria", "Marianne", "Marian"],
    ):
        short = [short_name(name, names) for name in names]
        assert len(set(short)) == len(names)
        assert max(map(len, short)) <= LONGEST_SHORT_NAME


def test_everyone_gets_a_fact_of_their_own():
    game = new_game(
        3, *dive("red", 1, "part-1"), *dive("blue", 4, "lucky-fish"), *dive("blue", 4, *PARTS[:2]), EndNow()
    )
    assert kind_facts(game.state) == {
        "red": "Red, the very first part of Nessie was your find.",
        "blue": "Blue, one dive brought you 2 parts!",
        "green": "Green, thank you for joining the search!",
    }


@given(CHANCE, st.integers(2, 4), st.integers(0, 60))
def test_the_number_in_a_fact_is_true(chance, players, moves):
    game = new_game(players)
    while len(game.steps) < moves and not game.state.winner:
        game.play(fair_move(game.state, chance))
    facts = kind_facts(game.state)
    assert list(facts) == list(game.setup.colors)
    for color, fact in facts.items():
        finds = [set(turn.found) for turn in game.state.turns if turn.player == color and turn.dived]
        truths = {
            "one dive brought": max((len(found & set(PARTS)) for found in finds), default=0),
            "lucky fish": sum("lucky-fish" in found for found in finds),
            "in your picture": len(game.state.tile(color)),
            "brave": len(finds),
        }
        for number in re.findall(r"\d+", fact):
            assert [int(number)] == [truth for words, truth in truths.items() if words in fact]


@given(CHANCE)
def test_every_undo_has_words_and_they_name_no_area(chance):
    game = new_game(3)
    for _ in range(40):
        state = game.state
        wild = state.phase is Phase.OVER or chance.random() < 0.5
        with suppress(RefusedError):
            game.play(any_move(state, chance) if wild else fair_move(state, chance))
        with suppress(RefusedError):
            corrections.add_find(game, chance.randrange(40), "lookalike")
    while (steps := game.steps) and game.undo():
        words = change_words(game.steps, steps)
        assert isinstance(words, Message) and words.endswith(".")
        assert not re.search(r"area \d", words)
