import csv
import json
from urllib.parse import unquote

import numpy as np
import pytest
from PIL import Image

from calibration.photos import encode_jpeg
from companion.app.widgets import Meter, PictureView
from companion.flows.core.figure import Figure
from companion.flows.core.looks import LOOKS
from companion.flows.history import page
from companion.game import Game
from companion.games.finding_nessie import RULES
from companion.games.finding_nessie.moves import (
    Answer,
    Ask,
    CallFoul,
    Dive,
    Doubt,
    EndDive,
    Find,
    FoulKind,
    Jump,
    Place,
)
from companion.games.finding_nessie.setup import PARTS
from companion.games.protocol import Player
from companion.household.settings import Settings
from companion.library.library import Library
from companion.records.reader import read_record
from tests.library.household import contents, cut, fill, nessie
from tools import sample_games
from tools.driver.figures import icons_in, is_tile, lakes, parts_on, pictures_in
from tools.driver.nessie import dive, match, place_divers, play_page

GREEN, BLUE, RED = (0, 200, 0), (200, 0, 0), (0, 0, 200)


def flat_jpeg(color):
    return encode_jpeg(np.full((96, 96, 3), color, np.uint8))


@pytest.fixture
def won():
    """Red finds part 1 in area 2, has part 2 there confirmed late, and finds the rest in area 3."""
    game = Library().start(RULES, sample_games.nessie_setup())
    for move in (Place("red", 1), Place("blue", 17), Dive("red", 2)):
        game.play(move)
    game.play(Find("part-1"), flat_jpeg(GREEN))
    game.play(Ask(1, Doubt.TOKEN, ("part-2",)), flat_jpeg(BLUE))
    for move in (EndDive(), Jump("blue", 8), Answer(1, ("part-2",)), Dive("red", 3)):
        game.play(move)
    for part in PARTS[2:]:
        game.play(Find(part), b"\xff\xd8\xff but then no picture")
    return game


def open_game(ui, *buttons):
    for name in ("House games", Library().games()[0].verdict, *buttons):
        ui.tap(name)


def shows_picture(ui, color):
    return any(np.abs(view.picture[..., :3].astype(int) - color).max() < 6 for view in ui.all(PictureView))


def spots(ui):
    (lake,) = lakes(ui.blocks(Figure))
    return {int(name): region for name, region in lake.regions.items()}


def places(ui):
    shown = {
        area: tuple(color for color in ("red", "blue") if LOOKS[color][1] in icons_in(spot))
        or (pictures_in(spot) and "part")
        for area, spot in spots(ui).items()
    }
    return {area: what for area, what in shown.items() if what}


def tiles(ui):
    return parts_on(ui.blocks(Figure))


def test_replay_goes_turn_by_turn_with_the_cameras_pictures(ui, won):
    open_game(ui, "Replay")
    assert ui.sees("Set-up") and places(ui) == {1: ("red",), 17: ("blue",)}
    ui.tap("Next")
    assert ui.sees("Red dives at area 2") and places(ui) == {2: ("red",), 17: ("blue",)}
    assert shows_picture(ui, GREEN) and shows_picture(ui, BLUE)
    assert tiles(ui) == [{"part-1", "part-2"}, set()]
    ui.tap("Last turn")
    assert ui.sees("Turn 3 of 3") and places(ui) == {2: "part", 3: ("red",), 8: ("blue",)}
    assert tiles(ui)[0] == set(PARTS) and ui.find("Next").disabled
    ui.tap("Turn before")
    assert ui.sees("Blue jumps to area 8") and not shows_picture(ui, GREEN)
    ui.tap("First turn")
    assert ui.sees("Set-up")


def test_the_map_shows_where_each_part_was_found(ui, won):
    open_game(ui, "Replay", "Map of the finds")
    assert set(places(ui)) == {2, 3}
    assert [len(pictures_in(spots(ui)[area])) for area in (2, 3)] == [2, 4]
    ui.tap("part 2")
    assert set(places(ui)) == {2} and shows_picture(ui, BLUE)
    unlit = spots(ui)[2].shapes[1].color
    ui.tap("Turn 1, area 2")
    assert spots(ui)[2].shapes[1].color != unlit


def test_an_undone_win_hides_the_places_again(ui, won):
    won.undo()
    open_game(ui)
    assert not ui.sees("BG Stats") and not ui.sees("Winner's picture")
    ui.tap("Replay")
    for _ in range(3):
        ui.tap("Next")
        assert not lakes(ui.blocks(Figure)) and not ui.all(PictureView) and not ui.sees("area")
    assert ui.sees("Red dives") and not ui.app.session.page.view().actions


def test_an_unfinished_game_keeps_its_secret(ui):
    Library().add(cut(sample_games.true_identity_record(0), 4))
    open_game(ui, "Replay", "Last turn")
    assert ui.sees("kettle") and not ui.sees(sample_games.SECRET)


@pytest.mark.parametrize("make", [sample_games.true_identity_record, sample_games.yakatabune_record])
def test_the_small_games_replay_to_their_end(ui, make):
    Library().add(record := make(0, sample_games.LONG_NAMES[: 2 if "yaka" in make.__name__ else 4]))
    story = Game.resume(record).describe()
    open_game(ui, "Replay", "Next")
    assert ui.sees(story[1].text)
    ui.tap("Last turn")
    assert ui.sees(story[-1].text)
    ui.check_layout()


def test_an_unfinished_game_resumes_from_the_list(ui):
    game_id = Library().add(cut(nessie(0), 8)).id
    open_game(ui, "Resume")
    assert ui.app.page.flow is play_page(ui) and [game.id for game in Library().games()] == [game_id]


def test_bars_are_in_proportion(ui, won):
    library = fill(Library(), range(4))
    wins = sorted(sum(game.verdict == f"{name} won" for game in library.games()) for name in ("Red", "Blue"))
    ui.open("history")
    ui.tap("Winners")
    assert ui.sees(f"{wins[1]} of 5")
    assert [bar.share for bar in ui.all(Meter)[:2]] == [1, wins[0] / wins[1]]


def test_a_long_history_comes_in_pages(ui, monkeypatch):
    monkeypatch.setattr(page, "LISTED_AT_ONCE", 2)
    newest, _, oldest = fill(Library(), range(3)).games()
    ui.open("history")
    ui.tap("Older games")
    assert ui.sees(oldest.when) and not ui.sees(newest.when)
    ui.tap("Newer games")
    assert ui.sees(newest.when) and not ui.sees(oldest.when)


def test_delete_asks_first(ui, won):
    open_game(ui, "Delete", "Keep")
    assert len(Library().games()) == 1
    ui.tap("Delete")
    ui.tap("Delete")
    assert Library().games() == [] and ui.sees("No games yet")


def test_one_game_is_exported_and_shared(ui, won, tmp_path, monkeypatch):
    monkeypatch.setattr(ui.app.host, "open_link", (links := []).append)
    open_game(ui, "Export", "The record only")
    ui.choose_file(tmp_path / "game.jsonl")
    assert read_record(tmp_path / "game.jsonl") == won.record
    for name in ("Send to BG Stats", "Send", "Winner's picture", "Save and share"):
        ui.tap(name)
    ui.choose_file(tmp_path / "won.png")
    assert json.loads(unquote(links[0].partition("=")[2]))["sourcePlayId"] == won.id
    with Image.open(tmp_path / "won.png") as picture:
        assert np.array_equal(np.asarray(picture)[..., ::-1], ui.all(PictureView)[0].picture)


def use_file(ui, button, path):
    ui.tap(button)
    ui.choose_file(path)


def test_export_then_import_twice(ui, won, tmp_path):
    before = contents(Library())
    ui.open("history")
    ui.tap("Files")
    use_file(ui, "Export results", tmp_path / "results.csv")
    with (tmp_path / "results.csv").open(encoding="utf-8-sig") as table:
        assert [(row["player"], row["winner"]) for row in csv.DictReader(table)] == [
            ("Red", "yes"),
            ("Blue", "no"),
        ]
    use_file(ui, "Export games", tmp_path / "games.zip")
    Library().delete(won.id)
    for outcome in ("1 game: added", "already in the library"):
        use_file(ui, "Import games", tmp_path / "games.zip")
        assert ui.sees(outcome) and contents(Library()) == before
        ui.tap("OK")
    use_file(ui, "Import games", tmp_path / "results.csv")
    assert ui.sees("results.csv: is not a game record")


def test_backup_then_restore_on_a_new_device(ui, won, tmp_path, monkeypatch):
    before = contents(Library())
    ui.app.session.keep(Settings(muted=True))
    ui.open("history")
    ui.tap("Files")
    use_file(ui, "Make a backup", tmp_path / "all.zip")
    monkeypatch.setenv("NESSIE_HOME", str(tmp_path / "new"))
    ui.restart()
    ui.open("history")
    ui.tap("Files")
    use_file(ui, "Restore a backup", tmp_path / "all.zip")
    for name in ("Restore", "OK", "Games"):
        ui.tap(name)
    assert ui.sees("Red won") and contents(Library()) == before and ui.app.session.settings.muted


def test_damage_is_told(ui, won):
    Library().path.write_bytes(b"junk")
    ui.open("history")
    assert ui.sees("library-damaged-")


def test_every_screen_fits_with_long_names(ui):
    players = (*sample_games.LONG_NAMES[:3], Player("[b]Green[/b] &bl;", "green"))
    Library().add(sample_games.nessie_record(0, players))
    verdict = Library().games()[0].verdict
    for name in (
        "House games",
        "Winners",
        "Players",
        "Files",
        "Games",
        verdict,
        "Replay",
        "Last turn",
        "Map of the finds",
    ):
        ui.tap(name)
        ui.check_layout()


def test_replay_shows_the_tile_of_the_box_that_was_played_with(ui):
    for name in ("New game", "By taps"):
        ui.tap(name)
    place_divers(ui)
    squares = match(ui).pictures.squares
    dive(ui, *(f"Part {number}" for number in range(1, 7)), close=False)
    ui.tap("Replay")
    ui.tap("Last turn")
    tile = next(filter(is_tile, ui.blocks(Figure)))
    shown = {part: ui.app.session.picture(pictures_in(square)[0]) for part, square in tile.regions.items()}
    assert all(np.array_equal(shown[part], squares[part]) for part in PARTS)


def test_a_player_is_renamed_by_touch(ui, won):
    for name in ("House games", "Players", "Red", "Rename"):
        ui.tap(name)
    ui.type("Name", "Player 1", enter=True)
    assert ui.sees("6 parts of Nessie found")
    ui.check_layout()
    ui.press_back()
    ui.tap("Games")
    assert ui.sees("Player 1 won")


def test_a_fouls_picture_is_kept_for_the_end(ui, won):
    for _ in PARTS[2:]:
        won.undo()
    won.play(CallFoul(FoulKind.OUT_OF_TURN, "blue"), flat_jpeg(RED))
    for finished in (False, True):
        open_game(ui, "Replay", "Last turn")
        assert ui.sees("played out of turn") and shows_picture(ui, RED) == finished
        ui.go_home()
        for part in () if finished else PARTS[2:]:
            won.play(Find(part))
