from dataclasses import replace

import pytest

from basics.languages import translate
from companion.game import Game
from companion.games.finding_nessie import RULES
from companion.games.finding_nessie.moves import Dive, Find, GivePart, NamePart, Place, Recolor, TakePart
from companion.games.protocol import RefusedError
from companion.library.listing import Listing
from companion.library.statistics import standings
from companion.records.events import Photo
from tests.games.finding_nessie.table import dive, new_game, setup_for


def game_with(*moves, **rules):
    game = Game.start(RULES, replace(setup_for(), **rules))
    for move in (Place("red", 1), Place("blue", 4), *moves):
        game.play(move)
    return game


def test_a_short_game_is_won_with_fewer_parts_and_says_so():
    game = game_with(*dive("red", 1, "part-1", "part-4"), goal=3)
    assert not game.summary.finished
    game.play(GivePart("red", "part-6"))
    assert (game.state.winner, game.summary.house_rules) == ("red", True)
    assert "House rule: 3 parts win." in game.describe()[0].text
    game.play(TakePart("red", "part-1"))
    assert game.state.winner is None


def test_a_head_start_is_on_the_tile_and_follows_its_player():
    game = game_with(Recolor("blue", "green"), head_starts=(0, 2))
    assert game.state.tile("green") == {"part-1", "part-2"} and not game.state.tile("red")
    assert "House rule: Green starts with 2 parts." in game.describe()[0].text
    assert (game.summary.scores, game.summary.tallies[1]["parts"]) == ((0, 2), 0)


@pytest.mark.parametrize("rules", [{"goal": 0}, {"goal": 7}, {"goal": 3, "head_starts": (3, 0)}])
def test_nobody_has_won_before_the_game_begins(rules):
    with pytest.raises(RefusedError):
        game_with(**rules)


def test_a_win_by_a_house_rule_counts_but_sets_no_record():
    short = game_with(Dive("red", 1), Find("part-1"), goal=1)
    red = standings([Listing.from_text(short.id, Listing.of(short.record).to_text())])[0]
    assert (red.wins, red.house_rule_wins, red.fewest_turns) == (1, 1, None)
    assert not new_game().summary.house_rules


def test_a_part_is_called_by_its_name():
    game = new_game(2, *dive("red", 1, "part-1", "part-2", "part-3"))
    game.play(NamePart("part-1", "head"))
    game.play(NamePart("part-2", "{Mr} Wiggle"))
    told = game.describe()[1].text
    assert told == "Red dives and finds the head, {Mr} Wiggle and part 3."
    assert translate(told, "de") == "Rot taucht und findet den Kopf, {Mr} Wiggle und Teil 3."


def test_a_photo_is_no_step_of_undo_and_keeps_the_chance_to_redo():
    game = new_game(2, *dive("red", 1, "part-1"))
    game.undo()
    steps, edits = game.steps, game.edits
    game.attach(Photo("opening", 2, 1, 1), b"jpeg")
    assert (game.steps, game.edits, Game.resume(game.record).edits) == (steps, edits, edits)
    assert game.redo() and game.state.turns[-1].waters
