import pytest

from companion.games.finding_nessie import RULES
from companion.games.finding_nessie.moves import Answer, Ask, Dive, Doubt, EndDive, Find, Jump, Place
from companion.games.finding_nessie.setup import PARTS
from companion.library.library import Library
from tests.flows.history.steps import BLUE, GREEN, flat_jpeg
from tools import sample_games


@pytest.fixture
def won(nessie_home):
    """Red finds part 1 in area 2, has part 2 there confirmed late, and finds the rest in area 3."""
    game = Library().start(RULES, sample_games.nessie_setup())
    for move in (Place("red", 1), Place("blue", 17), Dive("red", 2)):
        game.play(move)
    game.play(Find("part-1"), flat_jpeg(GREEN))
    game.play(Ask(1, Doubt.TOKEN, ("part-2",)), flat_jpeg(BLUE))
    for move in (EndDive(), Jump("blue", 8), Answer(1, ("part-2",)), Dive("red", 3)):
        game.play(move)
    for part in PARTS[2:]:
        game.play(Find(part), b"\xff\xd8\xff but then no picture")
    return game
