import csv
import io
import json
import subprocess
import sys

import pytest
from PIL import Image

from companion.cli.main import main
from companion.games.protocol import Player
from companion.library.library import Library
from tests.library.household import branch, contents, cut, fill, nessie
from tools import sample_games

ID = nessie(0).header.id


@pytest.fixture
def games(capsys):
    def run(*words, status=0):
        assert main(["games", *map(str, words)]) == status
        return capsys.readouterr()

    return run


def write(path, record):
    path.write_text(record.to_text(), encoding="utf-8")
    return path


def test_an_empty_library(games):
    assert games().out == "No games yet.\n"
    assert json.loads(games("list", "--json").out) == []
    assert games("stats").out == "No finished games yet.\n"


def test_import_then_list(games, tmp_path):
    files = [write(tmp_path / f"{seed}.jsonl", nessie(seed)) for seed in (0, 1)]
    assert games("import", *files).out.count("1 game: added.") == 2
    assert "already in the library" in games("import", files[0]).out
    _, first = json.loads(games("list", "--json").out)
    assert (first["id"], first["game"], first["finished"]) == (ID, "finding-nessie", True)
    assert first["winners"] == [player["name"] for player in first["players"] if player["score"] == 6]


def test_a_record_saved_again_on_windows_is_the_same_game(games, tmp_path):
    before = contents(fill(Library(), [0]))
    path = tmp_path / "copy.TXT"
    path.write_bytes(
        nessie(0).to_text().replace("\n", "\r\n\r\n").replace('"dive"', '"Dive"').encode("utf-8-sig")
    )
    games("import", path)
    assert contents(Library()) == before


def test_a_bad_file_is_named_and_the_others_are_still_imported(games, tmp_path):
    (tmp_path / "empty").touch()
    good = write(tmp_path / "good", nessie(0))
    errors = games("import", tmp_path / "empty", tmp_path, tmp_path / "absent", good, status=2).err
    assert all(cause in errors for cause in ("empty: is empty", "is a folder", "absent: cannot be read"))
    assert len(Library().games()) == 1


def test_an_unfinished_game_gives_nothing_away(games):
    library = Library()
    ids = [library.add(cut(nessie(0), 9)).id, library.add(cut(sample_games.true_identity_record(1), 4)).id]
    commands = [["list"], ["stats"], *(["show", game_id] for game_id in ids)]
    printed = [games(*words, *flag).out for words in commands for flag in ([], ["--json"])]
    printed = "".join([*printed, games("export").out])
    assert "dives" in printed and "kettle" in printed
    assert "area" not in printed and sample_games.SECRET not in printed


def test_show_tells_a_finished_game(games):
    fill(Library(), [0])
    assert "Blue dives and finds part" in games("show", ID[:4].upper()).out


def test_a_fork_and_its_original_can_each_be_named(games):
    fork = fill(Library(), [0]).add(branch(nessie(0), 9, 8, seed=1)).id
    shown = [line.split()[0] for line in games("list").out.splitlines()]
    assert [json.loads(games("show", typed, "--json").out)["id"] for typed in shown] == [fork, ID]


def test_stats(games):
    library = fill(Library(), (0, 1, 2))
    players = json.loads(games("stats", "--json").out)["finding-nessie"]
    winners = [game.winners[0].name for game in library.games()]
    assert {one["name"]: one["wins"] for one in players} == {
        name: winners.count(name) for name in ("Red", "Blue")
    }
    assert games("stats").out.splitlines()[2].split()[:2] == ["3", str(players[0]["wins"])]


def test_names_cannot_steer_the_terminal_or_forge_a_row(games):
    Library().add(sample_games.nessie_record(0, [Player("\x1b[2J\nRed", "red"), Player("Blue", "blue")]))
    assert len(games("list").out.splitlines()) == 1
    assert not any("\x1b" in games(*words).out for words in (["list"], ["stats"], ["show", ID], ["export"]))


def test_export_prints_csv_or_saves_it_for_a_spreadsheet(games, tmp_path):
    fill(Library(), (0, 1))
    printed = games("export").out
    assert [row["player"] for row in csv.DictReader(io.StringIO(printed))] == ["Red", "Blue"] * 2
    games("export", "--out", tmp_path / "results.csv")
    assert (tmp_path / "results.csv").read_bytes() == printed.encode("utf-8-sig")


def test_redirected_csv_is_utf8_whatever_the_code_page(monkeypatch):
    Library().add(sample_games.nessie_record(0, sample_games.LONG_NAMES[:2]))
    monkeypatch.setattr(sys, "stdout", redirected := io.TextIOWrapper(io.BytesIO(), "cp1252"))
    assert main(["games", "export"]) == 0
    assert sample_games.LONG_NAMES[1].name.encode() in redirected.buffer.getvalue()


@pytest.mark.parametrize("name", ["game.jsonl", "games.ZIP"])
def test_an_export_can_be_imported_elsewhere(games, tmp_path, monkeypatch, name):
    record, pictures = contents(fill(Library(), [0]))[ID]
    games("export", ID[:8], "--out", tmp_path / name)
    monkeypatch.setenv("NESSIE_HOME", str(tmp_path / "elsewhere"))
    games("import", tmp_path / name)
    assert contents(Library()) == {ID: (record, pictures if name.endswith("ZIP") else {})}


def test_links_are_for_finished_games_only(games):
    unfinished = fill(Library(), [0]).add(cut(nessie(1), 5)).id
    (link,) = games("export", "--format", "bgstats").out.splitlines()
    assert ID in link
    assert "not finished" in games("export", unfinished, "--format", "bgstats", status=2).err


def test_the_winners_picture_is_made_without_kivy(tmp_path):
    Library().add(sample_games.nessie_record(0, sample_games.LONG_NAMES[:2]))
    code = "import sys; from companion.cli.main import main; sys.exit(main() or 'kivy' in sys.modules)"
    subprocess.run([sys.executable, "-c", code, "games", "export", "--out", tmp_path / "won.png"], check=True)
    with Image.open(tmp_path / "won.png") as picture:
        assert picture.width == 1080


@pytest.mark.parametrize("command", [["export", "--out"], ["backup"]])
def test_no_file_is_replaced_unasked_and_never_the_library(games, tmp_path, command):
    library, target = fill(Library(), [0]), tmp_path / "taken"
    target.write_text("mine")
    assert "already exists" in games(*command, target, status=2).err
    assert target.read_text() == "mine"
    games(*command, target, "--force")
    assert target.read_bytes() != b"mine"
    assert "that this command reads" in games(*command, library.path, "--force", status=2).err


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["show", "zzz"], "no such game"),
        (["delete", "", "--force"], "no such game"),
        (["delete", ID], "nobody can be asked"),
        (["export", "--format", "zip"], "--out"),
        (["export", "--out", "game.jsonl"], "one game"),
        (["restore", __file__], "another kind of file"),
    ],
)
def test_bad_requests_change_nothing(games, words, cause):
    library = fill(Library(), (0, 1))
    assert cause in games(*words, status=2).err
    assert len(library.games()) == 2


@pytest.mark.parametrize(("answer", "left"), [("y\n", 0), ("\n", 1), ("", 1)])
def test_delete_asks_first(games, monkeypatch, answer, left):
    library, keyboard = fill(Library(), [0]), io.StringIO(answer)
    keyboard.isatty = lambda: True
    monkeypatch.setattr(sys, "stdin", keyboard)
    games("delete", ID)
    assert len(library.games()) == left


def test_backup_and_restore(games, tmp_path):
    before = contents(fill(Library(), [0]))
    games("backup", tmp_path / "all.zip")
    games("delete", ID, "--force")
    assert "1 game: added" in games("restore", tmp_path / "all.zip").out
    assert contents(Library()) == before


def test_an_ending_that_names_no_format_is_refused(games, tmp_path):
    assert "game.pdf: has an ending" in games("export", "--out", tmp_path / "game.pdf", status=2).err
    assert not (tmp_path / "game.pdf").exists()
