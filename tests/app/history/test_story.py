"""What needs a real screen. The history's logic is tested in `tests/flows/history`."""

import math
from functools import partial

from kivy.uix.scrollview import ScrollView
from kivy.uix.widget import Widget

from calibration.photos import read_picture
from companion.app.drawing.slider import DragBar
from companion.cameras.footage import Playback
from companion.flows.core.marks import MarkedPicture
from companion.flows.history import page
from companion.games.protocol import Player
from companion.library.library import Library
from tests.library.household import fill
from tools import sample_games
from tools.driver.nessie import drag_to_the_end, match, state


def test_the_demo_is_refereed_a_quarrel_is_settled_and_the_story_is_sent(ui, tmp_path, monkeypatch):
    monkeypatch.setattr("companion.cameras.footage.Playback", partial(Playback, speed=math.inf))
    ui.tap("Demo")
    ui.wait_until(lambda: ui.app.session.camera and ui.app.session.camera.finished)
    ui.settle()
    assert ui.sees("Red wins!") and not ui.sees("No picture")
    for name in ("Undo", "Menu", "Fix something", "Look again"):
        ui.tap(name)
    assert state(ui).winner is None
    ui.check_layout()
    token = next(
        token for token in match(ui).dive_photo(len(state(ui).turns)).tokens if token.label == "part-2"
    )
    picture = next(each for each in ui.all(Widget) if isinstance(getattr(each, "block", None), MarkedPicture))
    side = min(picture.size)
    ui.tap(picture, at=(picture.center_x + side * (token.x - 0.5), picture.center_y - side * (token.y - 0.5)))
    assert state(ui).winner == "red"
    ui.press_back()
    ui.tap("Story")
    ui.choose_file(tmp_path / "story.html")
    story = (tmp_path / "story.html").read_text(encoding="utf-8")
    assert "Red found part 2!" in story and story.count('class="rings"') == 8
    ui.tap("Picture")
    ui.choose_file(tmp_path / "story.jpg")
    assert read_picture(tmp_path / "story.jpg").shape[1] == 1080


def test_every_screen_fits_with_long_names(ui):
    players = (*sample_games.LONG_NAMES[:3], Player("[b]Green[/b] &bl;", "green"))
    Library().add(sample_games.nessie_record(0, players))
    (game,) = Library().games()
    for name in ("House games", "Winners", "Players", "Files", "Games", game.verdict, "Replay"):
        ui.tap(name)
        ui.check_layout()
    drag_to_the_end(ui)
    assert ui.sees(f"Turn {game.turns} of {game.turns}") and ui.all(DragBar)[0].block.value == game.turns
    ui.check_layout()


def test_older_games_open_at_the_top_and_keep_their_place(ui, monkeypatch):
    monkeypatch.setattr(page, "LISTED_AT_ONCE", 8)
    oldest = fill(Library(), range(16)).games()
    ui.tap("House games")
    ui.tap("Older games")
    assert ui.all(ScrollView)[0].scroll_y == 1
    ui.tap(oldest[-1].verdict, [game.verdict for game in oldest[8:-1]].count(oldest[-1].verdict))
    ui.press_back()
    assert ui.all(ScrollView)[0].scroll_y < 0.9
