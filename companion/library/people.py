"""Who is who across games, once players have been renamed or merged."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from basics.errors import InputError
from companion.household.settings import Renaming, load_settings
from companion.library.library import Library
from companion.library.listing import Listing, key_of


def as_named(game: Listing, renamings: Sequence[Renaming]) -> Listing:
    players = game.players
    for each in renamings:
        if game.started.isoformat() <= each.until:
            old = key_of(each.old)
            players = tuple(one._replace(name=each.new) if one.key == old else one for one in players)
    return game if players is game.players else replace(game, players=players)


def house_games(library: Library) -> list[Listing]:
    """The latest first, under the names that the household has given. Unreadable settings hide no game."""
    renamings: Sequence[Renaming] = ()
    with suppress(InputError):
        renamings = load_settings().renamings
    return [as_named(game, renamings) for game in library.games()]
