import random
import sqlite3
from contextlib import closing, suppress

import pytest

from basics.errors import InputError
from companion.cli.main import main
from companion.library import database, rows
from companion.library.library import Library
from companion.library.restore import import_file
from tests.library.household import contents, cut, fill, nessie, new_game, play, renamed
from tools.sample_games import true_identity_record

PAGE = 4096


def kept_aside(library):
    return [path.read_bytes() for path in library.path.parent.glob("library-damaged-*.sqlite3")]


@pytest.mark.parametrize("damaged", [b"", b"not a database" * 100, bytes(PAGE * 3)], ids=len)
def test_an_unreadable_library_is_kept_aside_and_the_user_is_told_once(capsys, damaged):
    library = fill(Library(), [0])
    library.path.write_bytes(damaged)
    assert main(["games", "list", "--json"]) == main(["games", "list", "--json"]) == 0
    printed = capsys.readouterr()
    assert printed.out == "[]\n[]\n"
    assert printed.err.count("was damaged") == 1 and "library-damaged-" in printed.err
    assert kept_aside(library) == [damaged]


def test_the_notice_waits_until_somebody_has_taken_it():
    library = fill(Library(), [0])
    library.path.write_bytes(b"junk")
    new_game(library)
    assert "kept as" in Library().take_notice()


def test_a_second_damage_does_not_replace_the_first_ones_file():
    library = fill(Library(), [0])
    for damaged in (b"first", b"second"):
        library.path.write_bytes(damaged)
        library.games()
    assert sorted(kept_aside(library)) == [b"first", b"second"]


def test_a_library_cut_short_keeps_its_earlier_games():
    library = fill(Library(), [0])
    first, size = contents(library), library.path.stat().st_size
    fill(library, [1])
    library.path.write_bytes(library.path.read_bytes()[: size + PAGE])
    assert contents(library) | first == contents(library)
    assert "was damaged" in library.take_notice()


def test_a_large_library_cut_in_half_gives_every_game_that_is_left_and_no_deleted_one():
    library, record, picture = Library(), nessie(0), random.Random(0).randbytes(9000)
    ends = {}

    def add(db, game_id):
        rows.write_lines(db, game_id, rows.to_lines(renamed(record, game_id)), 0)
        rows.write_pictures(db, game_id, {3: picture})
        ends[game_id] = db.execute("PRAGMA page_count").fetchone()[0] * PAGE

    library.write(lambda db: [add(db, f"game-{number}") for number in range(300)])
    library.delete("game-7")
    half = library.path.stat().st_size // 2
    library.path.write_bytes(library.path.read_bytes()[:half])
    lengths = library.lengths()
    whole = {game_id for game_id, end in ends.items() if end <= half} - {"game-7"}
    assert len(whole) > 140 and "game-7" not in lengths
    assert all(lengths[game_id] == len(record.events) for game_id in whole)
    assert library.pictures("game-100") == {3: picture}


def test_one_changed_letter_costs_only_the_rest_of_that_game_and_a_copy_mends_it():
    library = Library()
    records = [true_identity_record(0), nessie(1)]
    for record in records:
        library.add(record)
    library.path.write_bytes(library.path.read_bytes().replace(b"spout", b"snout"))
    assert [record for record, _ in contents(library).values()] == [nessie(1), cut(records[0], 5)]
    assert "in whole or in part: 2" in library.take_notice()
    library.add(records[0])
    assert library.record(records[0].header.id) == records[0]


def test_a_game_under_way_outlives_its_library():
    library = Library()
    game = play(new_game(library), 6)
    library.path.write_bytes(b"junk")
    assert play(game, 1).record == library.record(game.id)


def test_a_wrong_summary_is_worked_out_again():
    games = (library := fill(Library(), [0])).games()
    library.path.write_bytes(library.path.read_bytes().replace(b'["Red", "red"', b'["Rod", "red"'))
    assert library.games() == games


def test_damage_to_any_page_never_yields_a_wrong_event_or_a_silent_loss(tmp_path):
    sound, chance = Library(tmp_path / "sound.sqlite3"), random.Random(0)
    records = {record.header.id: record for record in (cut(nessie(seed), 40) for seed in range(3))}
    for record in records.values():
        sound.add(record)
    data, rescues = sound.path.read_bytes(), 0
    for page in range(0, len(data), PAGE):
        for start, length in ((page, PAGE), (page + chance.randrange(PAGE - 64), 64)):
            library = Library(tmp_path / f"{start}-{length}" / "library.sqlite3")
            library.path.parent.mkdir()
            library.path.write_bytes(data[:start] + chance.randbytes(length) + data[start + length :])
            with suppress(InputError):  # A game that was listed may turn out to be lost.
                contents(library)
            found = {game_id: record for game_id, (record, _) in contents(library).items()}
            assert all(record == cut(records[key], len(record.events)) for key, record in found.items())
            rescues += (told := library.take_notice() is not None)
            assert (told and kept_aside(library)) or found == records
    assert rescues > 10


@pytest.mark.parametrize("words", [["list"], ["delete", "a", "--force"]])
def test_a_newer_library_is_refused_and_left_untouched(capsys, words):
    library = fill(Library(), [0])
    with closing(sqlite3.connect(library.path)) as db:
        db.executescript(f"PRAGMA user_version = {database.VERSION + 1}; ALTER TABLE games RENAME TO plays")
    newer = library.path.read_bytes()
    assert main(["games", *words]) == 2
    assert "library.sqlite3: comes from a newer version" in capsys.readouterr().err
    assert library.path.read_bytes() == newer and not kept_aside(library)


def test_a_record_torn_anywhere_in_its_last_line_gives_the_game_so_far(tmp_path):
    library, path = Library(), tmp_path / "torn.jsonl"
    record = cut(true_identity_record(0), 3)
    whole = record.to_text().replace("kettle", "やかん").encode()
    for end in range(whole.rindex(b'{"action"') + 1, len(whole) - 1, 2):
        path.write_bytes(whole[:end])
        assert "cut short" in import_file(library, path).warnings[0]
        assert library.record(record.header.id) == cut(record, 2)
    path.write_bytes(whole)
    assert not import_file(library, path).warnings and len(library.record(record.header.id).events) == 3
