"""Writes a record to a file as the game goes."""

import os
from contextlib import suppress
from pathlib import Path

from basics.errors import InputError
from basics.files import system_cause, write_bytes
from basics.messages import msg
from companion.records.events import Event, Header


class RecordFile:
    """A `Sink`. It keeps no pictures, and holds the file open only while it appends."""

    def __init__(self, path: Path, overwrite: bool = False) -> None:
        self._path = path
        self._overwrite = overwrite
        self._first_line = b""

    def begin(self, header: Header) -> None:
        self._first_line = f"{header.to_line()}\n".encode()
        write_bytes(self._path, self._first_line, self._overwrite)

    def append(self, header: Header, number: int, event: Event, picture: bytes | None) -> None:
        try:
            self._append(f"{event.to_line()}\n".encode())
        except OSError as error:
            raise InputError(
                msg("{file}: cannot be written: {reason}.", file=self._path, reason=system_cause(error))
            ) from error

    def _append(self, line: bytes) -> None:
        with self._path.open("r+b", buffering=0) as file:
            if file.read(len(self._first_line)) != self._first_line:
                raise InputError(msg("{file}: another program has replaced this record.", file=self._path))
            end = file.seek(0, os.SEEK_END)
            try:
                while line:
                    line = line[file.write(line) :]
                os.fsync(file.fileno())
            except OSError:
                with suppress(OSError):
                    file.truncate(end)
                raise
