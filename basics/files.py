"""Reading files that may be anything, and writing files that are never left half-written."""

import codecs
import errno
import io
import json
import math
import os
import secrets
import stat
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO, Self

from basics.errors import InputError
from basics.messages import message_of, msg, renamed

MEGABYTE = 1_000_000
MAX_JSON_BYTES = 8 * MEGABYTE
MAX_JSON_DEPTH = 32
"""No stored format nests half as deep."""
MAX_MEMBERS = 5_000
MAX_UNPACKED_BYTES = 4_000 * MEGABYTE

_CHUNK_BYTES = 1 << 18
_DIRECTORY_BYTES_PER_MEMBER = 400
"""Room in a zip's directory for a long path and its extra fields."""
_UTF8_NAME_FLAG, _ENCRYPTED_FLAG = 0x800, 0x1
_ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, OverflowError, RuntimeError)


_CAUSES = {
    errno.ENOENT: msg("no such file or directory"),
    errno.EACCES: msg("permission denied"),
    errno.EROFS: msg("read-only file system"),
    errno.ENOSPC: msg("no space left on device"),
}
"""The system says why only in English."""


def _cause(error: OSError) -> str:
    return _CAUSES.get(error.errno or 0) or (error.strerror or str(error)).lower()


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
            msg("{path}: cannot be written: {cause}.", path=path, cause=_cause(error))
        ) from error


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except FileExistsError as error:
        raise InputError(msg("{path}: is a file, where a folder is needed.", path=path)) from error
    except OSError as error:
        raise InputError(
            msg("{path}: the folder cannot be made: {cause}.", path=path, cause=_cause(error))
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
        cause = msg("the disk is full") if error.errno == errno.ENOSPC else _cause(error)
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
        raise InputError(msg("{path}: cannot be read: {cause}.", path=path, cause=_cause(error))) from error
    if status.st_size == 0:
        raise InputError(msg("{path}: is empty.", path=path))
    if limit is not None:
        check_size(path, status.st_size, limit)


def read_bytes(path: Path, limit: int) -> bytes:
    check_input(path, limit)
    try:
        return path.read_bytes()
    except OSError as error:
        raise InputError(msg("{path}: cannot be read: {cause}.", path=path, cause=_cause(error))) from error


def decode_text(data: bytes, name: object) -> str:
    """UTF-8 with or without a byte-order mark, or UTF-16 with one, as Windows editors save it."""
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return data.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        raise InputError(msg("{name}: is not UTF-8 text. Save it again as UTF-8.", name=name)) from error


def _check_json(value: object, depth: int) -> None:
    if depth > MAX_JSON_DEPTH:
        raise RecursionError
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError("a number is not finite")
    if isinstance(value, str):
        value.encode()  # Half a surrogate pair would fail later, wherever it is stored or shown.
    elif isinstance(value, dict | list):
        for item in (*value, *value.values()) if isinstance(value, dict) else value:
            _check_json(item, depth + 1)


def parse_json(data: bytes | str, name: object) -> Any:
    """JSON of bounded size and depth, with only finite numbers and well-formed text."""
    check_size(name, len(data), MAX_JSON_BYTES)
    try:
        value = json.loads(data if isinstance(data, str) else decode_text(data, name))
        _check_json(value, 0)
    except RecursionError:
        raise InputError(
            msg(
                "{name}: is nested more than {max_json_depth} levels deep.",
                name=name,
                max_json_depth=MAX_JSON_DEPTH,
            )
        ) from None
    except ValueError as error:
        raise InputError(msg("{name}: is not valid JSON: {error}.", name=name, error=error)) from error
    return value


def read_json(path: Path) -> Any:
    return parse_json(read_bytes(path, MAX_JSON_BYTES), path)


def check_format(header: Any, kind: str, newest: int, name: object) -> int:
    """Returns the version from a header such as `{"format": "nessie-box", "version": 1}`."""
    if not isinstance(header, dict) or header.get("format") != kind:
        raise InputError(msg("{name}: is not a {kind} file.", name=name, kind=kind))
    version = header.get("version")
    if type(version) is not int or version < 1:
        raise InputError(
            msg('{name}: its "version" must be a whole number such as 1, without quotes.', name=name)
        )
    if version > newest:
        raise InputError(
            msg("{name}: comes from a newer version of Nessie Companion. Update to open it.", name=name)
        )
    return version


def is_zip(path: Path) -> bool:
    """By its first bytes, so that one that is cut short is still refused as a zip."""
    check_input(path)
    with path.open("rb") as stream:
        return stream.read(2) == b"PK"


class _ShortReads(io.BufferedReader):
    """`zipfile` takes in a zip's whole directory with one read, before members can be counted."""

    longest = 0

    def read(self, size: int | None = -1, /) -> bytes:
        if size is not None and size > self.longest:
            raise InputError(msg("{name}: holds too many files.", name=self.name))
        return super().read(size)


def _member_name(member: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 names without saying so, and some Windows tools write backslashes."""
    name = member.filename
    if not member.flag_bits & _UTF8_NAME_FLAG:
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/").removeprefix("./")


class Archive:
    """A zip file read within limits. No member's name is absolute or climbs out with `..`."""

    def __init__(
        self, path: Path, max_members: int = MAX_MEMBERS, max_unpacked: int = MAX_UNPACKED_BYTES
    ) -> None:
        check_input(path)
        self.path = path
        self._file = _ShortReads(io.FileIO(str(path)))
        self._file.longest = max(max_members * _DIRECTORY_BYTES_PER_MEMBER, _CHUNK_BYTES)
        try:
            self._zip = zipfile.ZipFile(self._file)
            self._members = self._list(max_members, max_unpacked)
        except InputError:
            self.close()
            raise
        except _ZIP_DAMAGE as error:
            self.close()
            raise InputError(
                msg("{path}: is cut short, damaged or another kind of file.", path=path)
            ) from error

    def _list(self, max_members: int, max_unpacked: int) -> dict[str, zipfile.ZipInfo]:
        if len(self._zip.infolist()) > max_members:
            raise InputError(
                msg(
                    "{path}: holds too many files. The limit is {max_members}.",
                    path=self.path,
                    max_members=f"{max_members:,}",
                )
            )
        members: dict[str, zipfile.ZipInfo] = {}
        for member in self._zip.infolist():
            name = _member_name(member)
            if not name or name.endswith("/"):
                continue
            if name.startswith("/") or name[1:3] == ":/" or ".." in name.split("/"):
                raise InputError(msg("{path}: {name} points outside the archive.", path=self.path, name=name))
            if name in members:
                raise InputError(msg("{path}: holds {name} twice.", path=self.path, name=name))
            if member.flag_bits & _ENCRYPTED_FLAG:
                raise InputError(msg("{path}: is locked with a password. Unpack it first.", path=self.path))
            if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise InputError(
                    msg("{path}: uses an unusual kind of compression. Unpack it first.", path=self.path)
                )
            members[name] = member
        check_size(
            msg("{path}, unpacked", path=self.path),
            sum(item.file_size for item in members.values()),
            max_unpacked,
        )
        return members

    @property
    def names(self) -> list[str]:
        """Its files, without folders, in stored order."""
        return list(self._members)

    def __contains__(self, name: str) -> bool:
        return name in self._members

    def _chunks(self, name: str, limit: int) -> Iterator[bytes]:
        """`zipfile` stops at the declared size and checks the CRC, so a false size does no harm."""
        if name not in self._members:
            raise InputError(msg("{path}: {name} is missing from it.", path=self.path, name=name))
        check_size(f"{self.path}: {name}", self._members[name].file_size, limit)
        try:
            with self._zip.open(self._members[name]) as stream:
                while chunk := stream.read(_CHUNK_BYTES):
                    yield chunk
        except _ZIP_DAMAGE as error:
            raise InputError(msg("{path}: {name} is damaged.", path=self.path, name=name)) from error

    def read(self, name: str, limit: int) -> bytes:
        return b"".join(self._chunks(name, limit))

    def head(self, name: str, size: int) -> bytes:
        """A member's first bytes, which tell what kind of file it is."""
        return next(self._chunks(name, MAX_UNPACKED_BYTES), b"")[:size]

    def read_json(self, name: str) -> Any:
        return parse_json(self.read(name, MAX_JSON_BYTES), f"{self.path}: {name}")

    @contextmanager
    def unpacked(
        self, name: str, limit: int = MAX_UNPACKED_BYTES, within: Path | None = None
    ) -> Iterator[Path]:
        """Yields a scratch copy of a member, however large. Errors name the member, and not the copy."""
        with TemporaryDirectory(prefix=".", dir=within) as scratch:
            copy = Path(scratch, "member")
            with copy.open("wb") as stream:
                stream.writelines(self._chunks(name, limit))
            try:
                yield copy
            except InputError as error:
                raise InputError(renamed(message_of(error), str(copy), f"{self.path}: {name}")) from error

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
