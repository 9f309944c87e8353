"""On Android the system's picker and share sheet take the place of the app's own file pages."""

from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from companion.android.files import pick_files, scratch_path, share_file
from companion.app import dialogs
from companion.app.worker import on_ui_thread, reraise

_TYPES = {".csv": "text/csv", ".jpg": "image/jpeg", ".png": "image/png", ".zip": "application/zip"}


def pick(suffixes: Collection[str], then: Callable[[list[Path]], object], many: bool = False) -> None:
    """Android filters by type, and knows none for a box or a record."""
    pick_files(
        "image/*" if ".jpg" in suffixes and ".zip" not in suffixes else "*/*",
        lambda paths: on_ui_thread(partial(then, paths)),
        lambda error: on_ui_thread(partial(reraise, error)),
        many,
    )


def share(title: str, name: str, write: Callable[[Path], object]) -> None:
    path = scratch_path(name)
    mime_type = _TYPES.get(path.suffix, "application/octet-stream")
    dialogs.wait_for(title, lambda _: write(path), lambda _: share_file(path, mime_type))
