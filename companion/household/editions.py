"""Yakatabune edition files on disk, and the household's own copy of one."""

import hashlib
from contextlib import suppress
from pathlib import Path

from basics.errors import InputError
from basics.files import decode_text, make_folder, read_bytes, write_bytes
from basics.messages import joined, message_of
from companion.games.yakatabune.cards import Edition
from companion.games.yakatabune.edition import parse_edition
from companion.games.yakatabune.edition_text import EditionError
from companion.games.yakatabune.edition_writer import edition_text
from companion.household.home import home

MAX_EDITION_BYTES = 100_000
"""Some thirty times the example edition, comments and all."""


def own_edition_path() -> Path:
    """The file need not exist."""
    return home() / "yakatabune-edition.toml"


def read_edition(path: Path) -> Edition:
    try:
        return parse_edition(decode_text(read_bytes(path, MAX_EDITION_BYTES), path))
    except EditionError as error:
        raise InputError(joined([path, message_of(error)], ": ")) from error


def own_edition() -> Edition | None:
    return read_edition(own_edition_path()) if own_edition_path().exists() else None


def save_own_edition(edition: Edition) -> None:
    """Writes nothing that could not be read again."""
    text = edition_text(edition)
    try:
        parse_edition(text)
    except EditionError as error:
        raise InputError(message_of(error)) from error
    make_folder(home())
    write_bytes(own_edition_path(), text.encode())


def keep_edition(path: Path) -> Edition:
    """Checks an edition file, and only then copies it over the household's own."""
    edition = read_edition(path)
    make_folder(home())
    write_bytes(own_edition_path(), read_bytes(path, MAX_EDITION_BYTES))
    return edition


def spare_editions() -> dict[Path, Edition]:
    """Those that a restore has left beside the one in use, because they differ from it."""
    spares = {}
    for path in sorted(home().glob("yakatabune-edition-*.toml")):
        with suppress(InputError):
            spares[path] = read_edition(path)
    return spares


def add_edition(path: Path, *, use: bool) -> bool:
    """Keeps both it and the household's own, the one not in `use` as a spare. False if they are the same."""
    read_edition(path)
    own, new = own_edition_path(), read_bytes(path, MAX_EDITION_BYTES)
    old = own.read_bytes() if own.exists() else None
    if old == new:
        return False
    if spare := old if use else new:
        write_bytes(_spare_path(spare), spare)
    if use:
        write_bytes(own, new)
        _spare_path(new).unlink(missing_ok=True)
    return True


def _spare_path(data: bytes) -> Path:
    return home() / f"yakatabune-edition-{hashlib.sha256(data).hexdigest()[:8]}.toml"
