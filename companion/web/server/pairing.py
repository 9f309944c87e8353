"""The secret in the phones' link, and the family's phones. Both outlast a restart."""

import re
import secrets
from contextlib import suppress
from pathlib import Path

from basics.errors import InputError
from basics.files import atomic_path
from companion.household.home import home

SECRET_BYTES = 16
_FAMILY = "family-v1"
_WHOLE_SECRET = re.compile(r"[\w-]{22}", re.ASCII)


def private_file(name: str) -> Path:
    return home() / "phone" / name


def write_private(path: Path, data: bytes) -> None:
    """Only this user may read it."""
    with atomic_path(path) as scratch:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        scratch.touch(mode=0o600)
        scratch.write_bytes(data)


def pairing_secret() -> str:
    """The kept one. A file that is missing or damaged gives a new one."""
    path = private_file("secret")
    with suppress(OSError, ValueError):
        if _WHOLE_SECRET.fullmatch(kept := path.read_text("utf-8-sig").strip()):
            return kept
    secret = secrets.token_urlsafe(SECRET_BYTES)
    write_private(path, secret.encode())
    return secret


def family_marks() -> list[str]:
    path = private_file(_FAMILY)
    return path.read_text("ascii", "replace").split() if path.exists() else []


def keep_family_marks(marks: list[str]) -> None:
    """A full disk must not shut the phone out. It is then the family's until the program ends."""
    with suppress(InputError):
        write_private(private_file(_FAMILY), "\n".join(marks).encode())


def forget_phones() -> None:
    """No link that was handed out opens the next server, and the first phone to join it is the family's."""
    for name in ("secret", _FAMILY):
        private_file(name).unlink(missing_ok=True)
