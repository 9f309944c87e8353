"""Do listing and statistics keep pace with the library? Run as `python -m benchmarks.library`."""

import sys
from dataclasses import replace
from datetime import timedelta
from functools import partial
from pathlib import Path
from sqlite3 import Connection
from tempfile import TemporaryDirectory

from benchmarks.measuring import hardware, markdown, side_by_side
from companion.library import rows
from companion.library.library import Library
from companion.library.listing import Listing
from companion.library.statistics import standings
from tools.sample_games import FIRST_DAY, PLAYERS, nessie_record, pictures_for

SMALL, LARGE = 300, 3_000
MOST_GROWTH = 12.0
"""Ten times the games may cost this many times as much."""
DISTINCT_GAMES = 12
ROUNDS = 41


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


def _statistics(library: Library) -> None:
    standings(library.games())


def main() -> int:
    table, within_target = [], True
    with TemporaryDirectory() as folder:
        libraries = [Library(Path(folder, f"{count}.sqlite3")) for count in (SMALL, LARGE)]
        for library, count in zip(libraries, (SMALL, LARGE), strict=True):
            library.write(partial(_fill, count))
            assert len(library.games()) == count
        for name, job in (("Listing", Library.games), ("Listing and statistics", _statistics)):
            small, large = side_by_side([partial(job, library) for library in libraries], ROUNDS)
            table.append([name, f"{small * 1000:.1f} ms", f"{large * 1000:.1f} ms", f"{large / small:.1f}"])
            within_target &= large <= MOST_GROWTH * small
        megabytes = libraries[1].path.stat().st_size / 1e6
    print(
        markdown(
            ["CPU time", f"{SMALL} games", f"{LARGE:,} games", f"Ratio (at most {MOST_GROWTH:g})"], table
        )
    )
    print(f"\nThe larger library takes {megabytes:.0f} MB. {hardware()}.")
    return 0 if within_target else 1


if __name__ == "__main__":
    sys.exit(main())
