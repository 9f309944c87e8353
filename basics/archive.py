"""Reading zip files that may be anything."""

import copy
import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Self

from basics.errors import InputError
from basics.files import MEGABYTE, check_input, check_size
from basics.json_files import MAX_JSON_BYTES, parse_json
from basics.messages import message_of, msg, renamed

MAX_MEMBERS = 5_000
MAX_UNPACKED_BYTES = 4_000 * MEGABYTE

_CHUNK_BYTES = 1 << 18
_DIRECTORY_BYTES_PER_MEMBER = 400
"""Room in a zip's directory for a long path and its extra fields."""
_UTF8_NAME_FLAG, _ENCRYPTED_FLAG = 0x800, 0x1
_ZIP_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, ValueError, OverflowError, RuntimeError)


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

    def _chunks(self, name: str, limit: int, checked: bool = True) -> Iterator[bytes]:
        """`zipfile` stops at the declared size and checks the CRC, so a false size does no harm."""
        if name not in self._members:
            raise InputError(msg("{path}: {name} is missing from it.", path=self.path, name=name))
        check_size(f"{self.path}: {name}", self._members[name].file_size, limit)
        member = copy.copy(self._members[name])
        if not checked:
            del member.CRC
        try:
            with self._zip.open(member) as stream:
                while chunk := stream.read(_CHUNK_BYTES):
                    yield chunk
        except _ZIP_DAMAGE as error:
            raise InputError(msg("{path}: {name} is damaged.", path=self.path, name=name)) from error

    def read(self, name: str, limit: int) -> bytes:
        return b"".join(self._chunks(name, limit))

    def verify(self) -> None:
        """Reads every member, against its checksum."""
        for name in self._members:
            for _ in self._chunks(name, MAX_UNPACKED_BYTES):
                pass

    def head(self, name: str, size: int) -> bytes:
        """A member's first bytes, which tell what kind of file it is."""
        return next(self._chunks(name, MAX_UNPACKED_BYTES), b"")[:size]

    def read_json(self, name: str) -> Any:
        return parse_json(self.read(name, MAX_JSON_BYTES), f"{self.path}: {name}")

    @contextmanager
    def unpacked(
        self, name: str, limit: int = MAX_UNPACKED_BYTES, within: Path | None = None, checked: bool = True
    ) -> Iterator[Path]:
        """Yields a scratch copy of a member, however large. Errors name the member, and not the copy.

        A member that is a zip need not be `checked`: its own checksums tell which part of it is damaged.
        """
        with TemporaryDirectory(prefix=".", dir=within) as scratch:
            file = Path(scratch, "member")
            with file.open("wb") as stream:
                stream.writelines(self._chunks(name, limit, checked))
            try:
                yield file
            except InputError as error:
                raise InputError(renamed(message_of(error), str(file), f"{self.path}: {name}")) from error

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
