"""Files in through the system's picker and out through its share sheet, with no storage permission."""

import os
import shutil
import tempfile
import threading
from collections.abc import Callable
from pathlib import Path, PurePosixPath
from typing import Any

from android.activity import bind
from jnius import JavaException, autoclass, cast

from basics.errors import InputError
from basics.messages import msg
from companion.android.system import activity

_PICK_REQUEST = 0x4E45
_RESULT_OK = -1
_LONGEST_NAME = 60
"""Characters. At four bytes each they still fit a file name."""

_Intent = autoclass("android.content.Intent")
_File = autoclass("java.io.File")
_FileProvider = autoclass("androidx.core.content.FileProvider")

_awaited: list[tuple[Callable[[list[Path]], None], Callable[[InputError], None]]] = []


def _passing_folder() -> Path:
    """The one folder that tools/android/shared_paths.xml lets other apps be given files from."""
    return Path(activity.getCacheDir().getAbsolutePath()) / "passing"


def scratch_path(name: str) -> Path:
    """A place for a file on its way in or out. Only the last part of `name` is used."""
    _passing_folder().mkdir(exist_ok=True)
    plain = PurePosixPath(name.replace("\0", "")).name[-_LONGEST_NAME:].lstrip(".") or "file"
    return Path(tempfile.mkdtemp(dir=_passing_folder())) / plain


def clear_scratch() -> None:
    shutil.rmtree(_passing_folder(), ignore_errors=True)


def pick_files(
    mime_type: str,
    on_picked: Callable[[list[Path]], None],
    on_error: Callable[[InputError], None],
    many: bool = False,
) -> None:
    """Calls back on another thread with private copies. If the user backs out, nothing is called."""
    intent = _Intent(_Intent.ACTION_OPEN_DOCUMENT)
    intent.addCategory(_Intent.CATEGORY_OPENABLE)
    intent.setType(mime_type)
    if many:
        intent.putExtra(_Intent.EXTRA_ALLOW_MULTIPLE, True)
    _awaited[:] = [(on_picked, on_error)]
    try:
        activity.startActivityForResult(intent, _PICK_REQUEST)
    except JavaException:
        on_error(InputError(msg("This device has no app for choosing files.")))


def share_file(path: Path, mime_type: str) -> None:
    """Offers a file that was written at a `scratch_path`."""
    uri = _FileProvider.getUriForFile(activity, f"{activity.getPackageName()}.files", _File(str(path)))
    intent = _Intent(_Intent.ACTION_SEND)
    intent.setType(mime_type)
    intent.putExtra(_Intent.EXTRA_STREAM, cast("android.os.Parcelable", uri))
    intent.addFlags(_Intent.FLAG_GRANT_READ_URI_PERMISSION)
    activity.startActivity(_Intent.createChooser(intent, None))


def _on_result(request: int, result: int, intent: Any) -> None:
    if request == _PICK_REQUEST and result == _RESULT_OK and intent is not None and _awaited:
        several = intent.getClipData()
        uris = (
            [intent.getData()]
            if several is None
            else [several.getItemAt(n).getUri() for n in range(several.getItemCount())]
        )
        # A file may have to come from a cloud, and this is Android's UI thread.
        threading.Thread(target=_fetch, args=(uris, *_awaited.pop()), daemon=True).start()


def _fetch(
    uris: list[Any], on_picked: Callable[[list[Path]], None], on_error: Callable[[InputError], None]
) -> None:
    try:
        paths = [_copy_of(uri) for uri in uris]
    except InputError as error:
        on_error(error)
    else:
        on_picked(paths)


def _copy_of(uri: Any) -> Path:
    name: str = msg("The file")
    try:
        name = _display_name(uri) or name
        path = scratch_path(name)
        descriptor = activity.getContentResolver().openFileDescriptor(uri, "r")
        if descriptor is None:
            raise FileNotFoundError
        with os.fdopen(descriptor.detachFd(), "rb") as original, path.open("wb") as copy:
            shutil.copyfileobj(original, copy)
    except (JavaException, OSError) as error:
        words = msg(
            "{name}: cannot be fetched. Check that it is on the device, and there is room.", name=name
        )
        raise InputError(words) from error
    return path


def _display_name(uri: Any) -> str | None:
    cursor = activity.getContentResolver().query(uri, ["_display_name"], None, None, None)
    if cursor is None:
        return None
    try:
        return cursor.getString(0) if cursor.moveToFirst() else None
    finally:
        cursor.close()


bind(on_activity_result=_on_result)
