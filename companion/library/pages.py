"""Reads rows straight from the pages of a SQLite file, for when SQLite no longer finds its way to them.

A table is a tree, and its upper pages may lie anywhere in the file. Its leaves need none of them. The layout
is that of sqlite.org/fileformat2.html.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

Row = list[int | str | bytes | None]

PAGE_BYTES = 4096
"""SQLite's default, which every library has. The header that would say so may be what is damaged."""
_TABLE_LEAF, _LEAF_HEADER_BYTES = 0x0D, 8
_MOST_LOCAL, _LEAST_LOCAL = PAGE_BYTES - 35, (PAGE_BYTES - 12) * 32 // 255 - 23
"""Bytes of a row that stay in its leaf. The rest is in a chain of overflow pages."""
_FIRST_FREELIST_TRUNK = slice(32, 36)
_INTEGER_BYTES = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0)
_DAMAGE = (IndexError, ValueError, struct.error)


def leaf_rows(file: BinaryIO) -> Iterator[Row]:
    """Every row of every table that can still be read, in the order of the pages. Any may be garbled."""
    free = _free_pages(file)
    for number in range(2, file.seek(0, 2) // PAGE_BYTES + 2):
        page = _page(file, number)
        if number in free or len(page) < _LEAF_HEADER_BYTES or page[0] != _TABLE_LEAF:
            continue
        for cell in range(min(int.from_bytes(page[3:5]), PAGE_BYTES // 2)):
            with suppress(*_DAMAGE):
                (start,) = struct.unpack_from(">H", page, _LEAF_HEADER_BYTES + 2 * cell)
                yield _values(_payload(file, page, start))


def _page(file: BinaryIO, number: int) -> bytes:
    file.seek((number - 1) * PAGE_BYTES)
    return file.read(PAGE_BYTES)


def _free_pages(file: BinaryIO) -> set[int]:
    """They may still hold the rows of games that were deleted."""
    free, trunk = set[int](), int.from_bytes(_page(file, 1)[_FIRST_FREELIST_TRUNK])
    with suppress(*_DAMAGE):
        while trunk and trunk not in free:
            following, count = struct.unpack_from(">II", page := _page(file, trunk))
            free |= {trunk, *struct.unpack_from(f">{count}I", page, 8)}
            trunk = following
    return free


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """The number, and where it ends. None here needs the ninth byte."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    raise ValueError("a number is too long")


def _payload(file: BinaryIO, page: bytes, start: int) -> bytes:
    size, at = _varint(page, start)
    _rowid, at = _varint(page, at)
    local = size
    if size > _MOST_LOCAL:
        local = _LEAST_LOCAL + (size - _LEAST_LOCAL) % (PAGE_BYTES - 4)
        local = local if local <= _MOST_LOCAL else _LEAST_LOCAL
    payload, link, visited = bytearray(page[at : at + local]), page[at + local : at + local + 4], {0}
    while len(payload) < size:
        if (number := int.from_bytes(link)) in visited:
            raise ValueError("a row breaks off")
        visited.add(number)
        overflow = _page(file, number)
        link = overflow[:4]
        payload += overflow[4:]
    return bytes(payload[:size])


def _values(payload: bytes) -> Row:
    """A header of serial types, then the values."""
    start, at = _varint(payload, 0)
    header_end, values = start, Row()
    while at < header_end:
        kind, at = _varint(payload, at)
        end = start + (_INTEGER_BYTES[kind] if kind < 12 else (kind - 12) // 2)
        data, start = payload[start:end], end
        if kind >= 12:
            values.append(data.decode() if kind % 2 else data)
        else:
            values.append(None if kind == 0 else kind - 8 if kind >= 8 else int.from_bytes(data, signed=True))
    if start != len(payload):
        raise ValueError("a row does not fit its header")
    return values
