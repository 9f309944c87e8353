"""What does a large library cost? Linux only. Run as `python -m benchmarks.library`."""

import math
import os
import re
from dataclasses import replace
from datetime import timedelta
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from tempfile import TemporaryDirectory

from benchmarks.measuring import hardware, in_new_process, markdown, side_by_side
from companion.flows.history.player import PlayerFlow
from companion.library import rows
from companion.library.backup import back_up
from companion.library.library import Library
from companion.library.listing import Listing
from tools.driver.flows import User
from tools.sample_games import FIRST_DAY, PLAYERS, nessie_record, pictures_for

COUNTS = 100, 1_000
DISTINCT_GAMES = 12
ROUNDS = 21


def _fill(count: int, db: Connection) -> None:
    """Whole games with their pictures, in the rows that `Library.add` writes, but in one transaction."""
    records = [nessie_record(seed, PLAYERS[: 2 + seed % 3]) for seed in range(DISTINCT_GAMES)]
    games = [(record, rows.to_lines(record), Listing.of(record), pictures_for(record)) for record in records]
    for number in range(count):
        record, lines, listing, pictures = games[number % len(games)]
        header = replace(record.header, id=f"{number:032x}"[::-1], started=FIRST_DAY + timedelta(days=number))
        rows.write_lines(db, header.id, [header.to_line(), *lines[1:]], 0)
        rows.write_listing(db, header.id, len(lines), replace(listing, started=header.started).to_text())
        rows.write_pictures(db, header.id, pictures)


def _open_list(home: Path, user: User) -> None:
    os.environ["NESSIE_HOME"] = str(home)
    user.open("history")
    user.session.go_home()


def _open_album(home: Path, user: User) -> None:
    os.environ["NESSIE_HOME"] = str(home)
    user.session.act(lambda: user.session.push(PlayerFlow(user.session, PLAYERS[0].name)))
    user.settle()
    user.session.go_home()


def _backup_megabytes(home: Path) -> float:
    """The most that the whole process held."""
    os.environ["NESSIE_HOME"] = str(home)
    back_up(Library(), home / "backup.zip")
    peak = re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    return int(peak[1]) / 1000 if peak else math.nan


def main() -> None:
    with TemporaryDirectory() as folder:
        homes = [Path(folder, str(count)) for count in COUNTS]
        for home, count in zip(homes, COUNTS, strict=True):
            os.environ["NESSIE_HOME"] = str(home)
            Library().write(partial(_fill, count))
        user, record = User(), nessie_record(0)
        lists = side_by_side([partial(_open_list, home, user) for home in homes], ROUNDS)
        albums = side_by_side([partial(_open_album, home, user) for home in homes], ROUNDS)
        libraries = [Library(home / "library.sqlite3") for home in homes]
        moves = side_by_side([partial(library.extend, record, {}) for library in libraries], ROUNDS)
        table = [
            ["Opening the list of games, CPU time", *(f"{each * 1000:.0f} ms" for each in lists)],
            ["Opening a player's album, CPU time", *(f"{each * 1000:.0f} ms" for each in albums)],
            ["Saving a game's last move, CPU time", *(f"{each * 1000:.0f} ms" for each in moves)],
            [
                "A backup, peak memory",
                *(f"{in_new_process(_backup_megabytes, home):.0f} MB" for home in homes),
            ],
        ]
    print(markdown(["", *(f"{count:,} games" for count in COUNTS)], table), hardware(), sep="\n\n")


if __name__ == "__main__":
    main()
