"""What the app remembers between launches, apart from boxes and games."""

import json
from dataclasses import dataclass, replace
from pathlib import Path

from basics.errors import InputError
from basics.files import make_folder, write_bytes
from basics.json_files import check_format, read_json
from basics.messages import msg
from basics.shapes import MalformedError, decode, encode, keyed
from companion.games.protocol import Player
from companion.household.home import home

FORMAT = "nessie-settings"
VERSION = 3
"""Each version only adds fields, which take their defaults in an older file."""

LONGEST_NAME = 40
"""Characters."""

MOST_NAMES = 12
"""A household and its regular guests."""

MOST_CAMERA_GAMES = 20
"""More than a household leaves unfinished."""


@dataclass(frozen=True)
class Renaming:
    """In the house games up to a moment, one name is shown as another. The records keep theirs."""

    old: str
    new: str
    until: str
    """In ISO 8601 and UTC: the start of the last game that it covers."""
    seat: str = ""
    """The color in the line-up whose name it changed, if any."""


@dataclass(frozen=True)
class Settings:
    muted: bool = False
    every_foul_halts: bool = False
    names: tuple[str, ...] = ()
    """Players' names, the latest first."""
    camera: str = ""
    """The address of the camera that was used last."""
    camera_games: tuple[str, ...] = ()
    """The ids of the games that get that camera back when resumed, the latest first."""
    voice: bool = True
    voiceless: tuple[str, ...] = ()
    """The languages for which the user has been told how to get a voice."""
    language: str = ""
    """Empty for the system's own."""
    line_up: tuple[Player, ...] = ()
    """Who played Finding Nessie last, in turn order."""
    renamings: tuple[Renaming, ...] = ()
    """In the order in which they were made."""
    undone: tuple[Renaming, ...] = ()
    """Renamings that were taken back, which an older backup must not bring back."""

    def remembering(self, names: list[str]) -> "Settings":
        return replace(self, names=tuple(dict.fromkeys([*names, *self.names]))[:MOST_NAMES])

    def for_sharing(self) -> "Settings":
        """A network camera's password may be anywhere in its address, so all of that stays behind."""
        return replace(self, camera="") if "://" in self.camera else self

    def with_players_of(self, other: "Settings") -> "Settings":
        """Adds the other's names and renamings. Where a name was changed on both sides, ours comes first."""
        undone = tuple(
            dict.fromkeys([*self.undone, *(it for it in other.undone if it not in self.renamings)])
        )
        added = (it for it in other.renamings if it not in (*self.renamings, *undone))
        renamings = (*self.renamings, *added)
        former = {it.old for it in renamings} | {it.new for it in undone}
        names = dict.fromkeys([*self.names, *(name for name in other.names if name not in former)])
        return replace(self, names=tuple(names)[:MOST_NAMES], renamings=renamings, undone=undone)

    def playing(self, game_id: str, *, by_camera: bool) -> "Settings":
        others = tuple(other for other in self.camera_games if other != game_id)
        return replace(self, camera_games=(game_id, *others)[:MOST_CAMERA_GAMES] if by_camera else others)


def settings_path() -> Path:
    return home() / "settings.json"


def load_settings() -> Settings:
    """The defaults until something has been saved. Raises InputError for a file that cannot be understood."""
    path = settings_path()
    if not path.exists():
        return Settings()
    try:
        data = keyed(read_json(path), "settings")
        check_format(data, FORMAT, VERSION, path)
        settings: Settings = decode(data, Settings, "settings")
    except MalformedError as error:
        raise InputError(msg("{path}: {cause}.", path=path, cause=error)) from error
    return settings


def save_settings(settings: Settings) -> None:
    """A file that cannot be understood, such as a newer version's, is kept aside and not replaced."""
    path = settings_path()
    make_folder(path.parent)
    try:
        load_settings()
    except InputError:
        kept = len(list(path.parent.glob("settings-unread-*.json")))
        path.rename(path.with_name(f"settings-unread-{kept + 1}.json"))
    data = {"format": FORMAT, "version": VERSION, **encode(settings, Settings)}
    write_bytes(path, json.dumps(data, ensure_ascii=False, indent=2).encode() + b"\n")


def change_settings(before: Settings, after: Settings) -> None:
    """Saves only what differs, so that what another window or a restore has saved meanwhile stays."""
    try:
        stored = load_settings() if settings_path().exists() else before
    except InputError:
        stored = before
    changes = {name: value for name, value in vars(after).items() if value != getattr(before, name)}
    changed = replace(stored, **changes)
    save_settings(changed.with_players_of(stored) if "renamings" in changes else changed)
