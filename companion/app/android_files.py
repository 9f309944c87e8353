"""On Android the system's picker and share sheet take the place of the pages for files."""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from companion.android.files import pick_files, scratch_path, share_file
from companion.flows.core import prompts
from companion.flows.core.session import Session

_TYPES = {".csv": "text/csv", ".jpg": "image/jpeg", ".png": "image/png", ".zip": "application/zip"}


def pick(
    session: Session, suffixes: Collection[str], then: Callable[[list[Path]], object], many: bool
) -> None:
    """Android filters by type, and knows none for a box or a record."""
    pick_files(
        "image/*" if ".jpg" in suffixes and ".zip" not in suffixes else "*/*",
        lambda paths: session.post(partial(then, paths)),
        lambda error: session.post(partial(session.complain, error)),
        many,
    )


def share(session: Session, title: str, name: str, write: Callable[[Path], object]) -> None:
    path = scratch_path(name)
    mime_type = _TYPES.get(path.suffix, "application/octet-stream")
    prompts.wait_for(session, title, lambda _: write(path), lambda _: share_file(path, mime_type))
