"""Reads a record as people pass it on, and refuses what is not one."""

import codecs
import re
from dataclasses import replace
from pathlib import Path

from basics.callbacks import Warn, quietly
from basics.errors import InputError
from basics.files import MEGABYTE, check_size, read_bytes
from basics.json_files import parse_json
from basics.messages import joined, message_of, msg
from basics.shapes import MalformedError
from companion.games.protocol import RefusedError
from companion.games.registry import rules_for
from companion.records.events import MAX_EVENTS, MAX_LINE_BYTES, Event, Header, Record
from companion.records.history import History

MAX_RECORD_BYTES = 8 * MEGABYTE
"""Over ten times what `MAX_EVENTS` ordinary events take."""


def read_record(path: Path, warn: Warn = quietly) -> Record:
    """Raises InputError. A torn last line is left out, and `warn` is told."""
    return parse_record(read_bytes(path, MAX_RECORD_BYTES), str(path), warn)


def parse_record(data: bytes, name: str, warn: Warn = quietly) -> Record:
    """As `read_record`. The result can always be resumed, and is spelled as we would write it."""
    check_size(name, len(data), MAX_RECORD_BYTES)
    (place, first), *rest = _lines(data, name)
    try:
        header = Header.from_json(parse_json(first, place))
        rules, history, events = rules_for(header.game), History(), list[Event]()
        setup = rules.setup_from_json(header.setup)
        rules.start(setup)
        for place, line in rest:
            if place == rest[-1][0] and _is_torn(line, data):
                warn(msg("{file}: the last line is cut short, so its event is left out.", file=place))
                break
            event = Event.from_json(parse_json(line, place))
            move = None if event.move is None else rules.move_from_json(event.move)
            history.check(event)
            history.take(len(events), event, move)
            events.append(event if move is None else replace(event, move=rules.move_to_json(move)))
    except MalformedError as error:
        raise InputError(msg("{file}: {problem}.", file=place, problem=message_of(error))) from error
    except RefusedError as error:
        raise InputError(joined([place, message_of(error)], ": ")) from error
    return Record(replace(header, setup=rules.setup_to_json(setup)), tuple(events))


def _is_torn(last_line: bytes, data: bytes) -> bool:
    """Only a crash is forgiven. A finished line that is wrong was edited, and its writer should know."""
    try:
        parse_json(last_line, "")
    except InputError:
        return not data.endswith(b"\n") or last_line.count(b"{") > last_line.count(b"}")
    return False


def _lines(data: bytes, name: str) -> list[tuple[str, bytes]]:
    """The lines that are not blank, each after its place. They stay bytes: a tear can split a letter."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16", "replace").encode()
    data = data.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    lines: list[tuple[str, bytes]] = []
    number, counted = 1, 0
    for match in re.finditer(rb"\S[^\n]*", data):
        if not lines and not match.group().startswith(b"{"):
            raise InputError(msg("{file}: is not a game record.", file=name))
        if len(lines) > MAX_EVENTS:
            raise InputError(
                msg(
                    "{file}: is too long for a game record. The limit is {most} events.",
                    file=name,
                    most=f"{MAX_EVENTS:,}",
                )
            )
        number, counted = number + data.count(b"\n", counted, match.start()), match.start()
        place = msg("{file}, line {number}", file=name, number=number)
        check_size(place, match.end() - match.start(), MAX_LINE_BYTES)
        lines.append((place, match.group()))
    if not lines:
        raise InputError(msg("{file}: is empty.", file=name))
    return lines
