"""Who is who across games, once players have been renamed or merged."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import datetime

from basics.errors import InputError
from companion.games.protocol import Player
from companion.household.settings import Renaming, Settings, load_settings
from companion.library.library import Library
from companion.library.listing import Listing, key_of


def as_named(game: Listing, renamings: Sequence[Renaming]) -> Listing:
    players = game.players
    for each in renamings:
        if game.started.isoformat() <= each.until:
            old = key_of(each.old)
            players = tuple(one._replace(name=each.new) if one.key == old else one for one in players)
    return game if players is game.players else replace(game, players=players)


def named_now(
    players: Sequence[Player], started: datetime, renamings: Sequence[Renaming]
) -> tuple[Player, ...]:
    """A game's players, for the next game. Two who have been merged since keep a name each."""
    for each in renamings:
        if started.isoformat() <= each.until:
            players = _called(players, each.old, each.new)
    return tuple(players)


def _called(players: Sequence[Player], old: str, new: str) -> tuple[Player, ...]:
    if any(key_of(one.name) == key_of(new) != key_of(old) for one in players):
        return tuple(players)
    return tuple(replace(one, name=new) if key_of(one.name) == key_of(old) else one for one in players)


def with_renaming(settings: Settings, old: str, new: str, until: datetime) -> Settings:
    """The remembered names and the line-up follow, so that the next game is under the new name."""
    line_up = _called(settings.line_up, old, new)
    seat = next((one.color for one in line_up if one not in settings.line_up), "")
    renaming = Renaming(old, new, until.isoformat(), seat)
    return replace(
        settings,
        names=tuple(dict.fromkeys(new if key_of(each) == key_of(old) else each for each in settings.names)),
        line_up=line_up,
        renamings=(*settings.renamings, renaming),
        undone=tuple(each for each in settings.undone if each != renaming),
    )


def without_renaming(settings: Settings, renaming: Renaming) -> Settings:
    seated = Player(renaming.new, renaming.seat) in settings.line_up
    return replace(
        settings.remembering([renaming.old]),
        line_up=_called(settings.line_up, renaming.new, renaming.old) if seated else settings.line_up,
        renamings=tuple(each for each in settings.renamings if each is not renaming),
        undone=(*settings.undone, renaming),
    )


def house_games(library: Library) -> list[Listing]:
    """The latest first, under the names that the household has given. Unreadable settings hide no game."""
    renamings: Sequence[Renaming] = ()
    with suppress(InputError):
        renamings = load_settings().renamings
    return [as_named(game, renamings) for game in library.games()]
