"""Small games for tests of the library."""

import random
from dataclasses import replace
from functools import cache

from companion.game import Game
from companion.games.finding_nessie import RULES
from companion.games.finding_nessie.moves import Find
from tools import sample_games

nessie = cache(sample_games.nessie_record)


def cut(record, events):
    return replace(record, events=record.events[:events])


def renamed(record, game_id):
    return replace(record, header=replace(record.header, id=game_id))


def new_game(library):
    return library.start(RULES, sample_games.nessie_setup())


def play(game, moves, seed=0):
    """Each find comes with a picture, as it does from the camera."""
    chance = random.Random(seed)
    for _ in range(moves):
        move = sample_games.nessie_move(game.state, chance)
        game.play(move, sample_games.token_picture(move.label) if isinstance(move, Find) else None)
    return game


def branch(record, after, moves, seed):
    """The same game, played on differently from some point."""
    return play(Game.resume(cut(record, after)), moves, seed).record


def fill(library, seeds):
    for record in map(nessie, seeds):
        library.add(record, sample_games.pictures_for(record))
    return library


def contents(library):
    return {game.id: (library.record(game.id), library.pictures(game.id)) for game in library.games()}
