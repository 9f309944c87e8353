"""The secret in the phones' link. It is kept, so that a restart shuts no phone out."""

import re
import secrets
from contextlib import suppress
from pathlib import Path

from basics.files import atomic_path
from companion.household.home import home

SECRET_BYTES = 16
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


def forget_phones() -> None:
    """No link that was handed out opens the next server."""
    private_file("secret").unlink(missing_ok=True)
