"""Reading files that may be anything, and writing files that are never left half-written."""

import codecs
import errno
import os
import secrets
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from basics.errors import InputError
from basics.messages import msg

MEGABYTE = 1_000_000


_CAUSES = {
    errno.ENOENT: msg("no such file or directory"),
    errno.EACCES: msg("permission denied"),
    errno.EROFS: msg("read-only file system"),
    errno.ENOSPC: msg("no space left on device"),
}
"""The system says why only in English."""


def system_cause(error: OSError) -> str:
    return _CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()


def system_complaint(error: OSError) -> str:
    """For an error that nothing has put into words yet."""
    cause = system_cause(error)
    return msg("{path}: {cause}", path=error.filename, cause=cause) if error.filename else cause


def _exists_error(path: Path) -> InputError:
    return InputError(
        msg("{path}: already exists. Choose another name, or replace it with --force.", path=path)
    )


def _temporary_beside(path: Path) -> Path:
    return path.parent / f".nessie-{secrets.token_hex(8)}.partial"


def check_output(path: Path, force: bool = False, spare: Iterable[Path] = ()) -> None:
    """Refuses an output path that will not work, or is one of the inputs in `spare`, before long work."""
    try:
        if path.exists() and any(other.exists() and path.samefile(other) for other in spare):
            raise InputError(
                msg("{path}: is one of the files that this command reads. Choose another name.", path=path)
            )
        if path.is_dir():
            raise InputError(msg("{path}: is a folder. Give the name of a file.", path=path))
        if path.exists() and not path.is_file():
            raise InputError(msg("{path}: is not an ordinary file.", path=path))
        if os.path.lexists(path) and not force:
            raise _exists_error(path)
        if not path.parent.is_dir():
            raise InputError(
                msg(
                    "{path}: cannot be written, because there is no folder {parent}.",
                    path=path,
                    parent=path.parent,
                )
            )
        probe = _temporary_beside(path)
        probe.touch(exist_ok=False)
        probe.unlink()
    except OSError as error:
        raise InputError(
            msg("{path}: cannot be written: {cause}.", path=path, cause=system_cause(error))
        ) from error


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except FileExistsError as error:
        raise InputError(msg("{path}: is a file, where a folder is needed.", path=path)) from error
    except OSError as error:
        raise InputError(
            msg("{path}: the folder cannot be made: {cause}.", path=path, cause=system_cause(error))
        ) from error


def _publish(temporary: Path, path: Path, overwrite: bool) -> None:
    if not overwrite:
        # A hard link fails if the name is taken, even in a race. FAT and Android have no such links.
        with suppress(OSError, AttributeError):
            os.link(temporary, path)
            return
        if os.path.lexists(path):
            raise _exists_error(path)
    temporary.replace(path)


def _sync(path: Path, flags: int) -> None:
    descriptor = os.open(path, flags)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


@contextmanager
def atomic_path(path: Path, overwrite: bool = True) -> Iterator[Path]:
    """Yields a scratch path to fill. It becomes `path` only if the block succeeds."""
    temporary = _temporary_beside(path)
    try:
        yield temporary
        _sync(temporary, os.O_RDWR)
        _publish(temporary, path, overwrite)
        with suppress(OSError):  # Windows cannot open a folder.
            _sync(path.parent, os.O_RDONLY)
    except OSError as error:
        cause = msg("the disk is full") if error.errno == errno.ENOSPC else system_cause(error)
        raise InputError(msg("{path}: cannot be written: {cause}.", path=path, cause=cause)) from error
    finally:
        with suppress(OSError):
            temporary.unlink()


@contextmanager
def atomic_write(path: Path, overwrite: bool = True) -> Iterator[BinaryIO]:
    """Like `atomic_path`, but yields an open binary stream."""
    with atomic_path(path, overwrite) as temporary, temporary.open("xb") as stream:
        yield stream


def write_bytes(path: Path, data: bytes, overwrite: bool = True) -> None:
    with atomic_write(path, overwrite) as stream:
        stream.write(data)


def check_size(name: object, size: int, limit: int) -> None:
    if size > limit:
        raise InputError(
            msg("{name}: is too large. The limit is {number} MB.", name=name, number=f"{limit / MEGABYTE:g}")
        )


def check_input(path: Path, limit: int | None = None) -> None:
    """Refuses anything but an ordinary, readable file of 1 to `limit` bytes."""
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            raise InputError(f"{path}: is a folder, not a file.")
        if not stat.S_ISREG(status.st_mode):
            raise InputError(msg("{path}: is not an ordinary file.", path=path))
        path.open("rb").close()
    except OSError as error:
        raise InputError(
            msg("{path}: cannot be read: {cause}.", path=path, cause=system_cause(error))
        ) from error
    if status.st_size == 0:
        raise InputError(msg("{path}: is empty.", path=path))
    if limit is not None:
        check_size(path, status.st_size, limit)


def read_bytes(path: Path, limit: int) -> bytes:
    check_input(path, limit)
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(
            msg("{path}: cannot be read: {cause}.", path=path, cause=system_cause(error))
        ) from error


def decode_text(data: bytes, name: object) -> str:
    """UTF-8 with or without a byte-order mark, or UTF-16 with one, as Windows editors save it."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(msg("{name}: is not UTF-8 text. Save it again as UTF-8.", name=name)) from error
