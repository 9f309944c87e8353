import csv
import json
from urllib.parse import unquote

import pytest

from calibration.photos import read_picture
from companion.cli.main import main
from companion.flows.core.blocks import Image, Meter, Scroll, TapCard
from companion.flows.history import album, page
from companion.game import Game
from companion.library.library import Library
from companion.records.events import Photo
from companion.records.reader import read_record
from tests.flows.history.steps import BLUE, GREEN, RED, flat_jpeg, open_game, shows_picture, tap
from tests.flows.play.steps import match
from tests.library.household import contents, cut, fill, nessie


def test_an_unfinished_game_resumes_from_the_list_and_cannot_be_sent(user):
    game_id = Library().add(cut(nessie(0), 8)).id
    open_game(user)
    assert not user.sees("BG Stats") and not user.sees("Send")
    user.tap("Resume")
    assert match(user).game.id == game_id


def test_the_standings_are_in_proportion(user, won):
    library = fill(Library(), range(4))
    wins = sorted(sum(game.verdict == f"{name} won" for game in library.games()) for name in ("Red", "Blue"))
    tap(user, "House games", "Winners")
    assert user.sees(f"{wins[1]} of 5")
    assert [bar.share for bar in user.all(Meter)[:2]] == [1, wins[0] / wins[1]]


def test_older_games_are_a_new_list_and_a_visit_to_one_changes_nothing(user, monkeypatch):
    monkeypatch.setattr(page, "LISTED_AT_ONCE", 2)
    newest, _, oldest = fill(Library(), range(3)).games()
    user.tap("House games")
    first = user.all(Scroll)[0].key
    user.tap("Older games")
    older = user.view
    assert user.sees(oldest.when) and not user.sees(newest.when) and user.all(Scroll)[0].key != first
    user.tap(oldest.verdict)
    user.press_back()
    assert user.view == older


def test_one_game_is_exported_and_sent(user, won, tmp_path):
    open_game(user, "Export", "The record only")
    assert read_record(user.save_into(tmp_path)) == won.record
    tap(user, "Send to BG Stats", "Send")
    assert json.loads(unquote(user.host.links[0].partition("=")[2]))["sourcePlayId"] == won.id
    tap(user, "Send this game", "Picture")
    assert read_picture(user.save_into(tmp_path)).shape == user.session.picture(user.all(Image)[0].key).shape
    user.tap("Story")
    assert main(["games", "export", won.id, "--out", str(tmp_path / "same.html")]) == 0
    assert user.save_into(tmp_path).read_bytes() == (tmp_path / "same.html").read_bytes()


def test_results_go_to_a_spreadsheet(user, won, tmp_path):
    tap(user, "House games", "Files", "Export results")
    with user.save_into(tmp_path).open(encoding="utf-8-sig") as table:
        assert [(row["player"], row["winner"]) for row in csv.DictReader(table)] == [
            ("Red", "yes"),
            ("Blue", "no"),
        ]


@pytest.mark.parametrize(
    ("out", "back"), [("Export games", "Import games"), ("Make a backup", "Restore a backup")]
)
def test_a_dives_picture_reaches_a_new_device(user, won, tmp_path, monkeypatch, out, back):
    won.attach(Photo("opening", 2, 1, 2), flat_jpeg(RED))
    before = contents(Library())
    tap(user, "House games", "Files", out)
    path = user.save_into(tmp_path)
    monkeypatch.setenv("NESSIE_HOME", str(tmp_path / "new"))
    user.restart()
    tap(user, "House games", "Files", back)
    user.choose_files(path)
    tap(user, *["Restore"] * user.sees("Restore this backup?"), "OK", "Games", "Red won", "Replay", "Next")
    assert contents(Library()) == before and shows_picture(user, RED)


def test_damage_is_told(user, won):
    Library().path.write_bytes(b"junk")
    user.tap("House games")
    assert user.sees("library-damaged-")


def test_a_game_without_the_app_is_added_and_counted(user, won, capsys):
    tap(user, "House games", "Add a game")
    assert not user.find("Add the game").enabled
    user.tap("Blue")
    for wrong in ("yesterday", "2026-01-02", "1900-01-01"):
        user.type("Date", wrong)
        user.tap("Add the game")
        assert user.sees("Write the date")
        user.tap("OK")
    user.type("Date", "2025-12-25")
    tap(user, "A day earlier", "Add the game")
    assert user.sees("2025-12-24") and Library().games()[1].reported
    user.tap("Blue won")
    assert (
        user.sees("Played without the app") and not user.sees("Correct this game") and not user.sees("Replay")
    )
    assert main(["games", "stats", "--json"]) == 0
    blue = next(one for one in json.loads(capsys.readouterr().out)["finding-nessie"] if one["name"] == "Blue")
    assert (blue["played"], blue["wins"], blue["fewest_turns"]) == (2, 1, None)


def test_a_players_album_has_their_finds_and_replays_only_the_games_on_its_page(user, won, monkeypatch):
    fill(Library(), range(6)).games()
    resumed, resume = [], Game.resume
    monkeypatch.setattr(Game, "resume", lambda record: resumed.append(record) or resume(record))
    tap(user, "House games", "Players", "Red")
    assert len(resumed) == len(user.all(TapCard)) == album.LEAVES_AT_ONCE
    assert shows_picture(user, GREEN) and shows_picture(user, BLUE) and user.sees("7 games played")
    parts = sum(game.players[0].score for game in Library().games())
    assert user.sees(f"{parts} parts of Nessie found")
    user.tap("Older games")
    assert len(user.all(TapCard)) == 2
    user.tap(user.all(TapCard)[0].text)
    assert user.find("Replay")
