"""The demo's rendered footage goes through the real pipeline here: the referee gets only pixels."""

import json
import math
from dataclasses import replace
from functools import partial

import numpy as np
import pytest

from companion.app.nessie.lake import WatchedLake
from companion.cameras.feed import Feed
from companion.cameras.footage import Playback
from companion.flows.core.figure import Figure
from companion.flows.play.aiming import advice_for
from companion.games.finding_nessie.setup import PARTS
from companion.games.finding_nessie.state import Foul
from companion.household import shelf
from companion.household.demo import demo_footage_path
from companion.household.problem_report import read_report
from companion.library.library import Library
from tools.driver.figures import lakes, parts_on
from tools.driver.nessie import (
    STEP_S,
    Film,
    dive,
    match,
    only_camera,
    skip_moments,
    start_by_camera,
    state,
    tap_area,
    tap_picture,
)
from tools.screenshots.scenes.nessie_by_taps import LONG_NAMES
from vision.observation import Observation, View
from vision.recognizer import Recognizer
from vision.watcher import Watcher

SCRIPT = json.loads(demo_footage_path().with_suffix(".json").read_text())
FOUL = SCRIPT["fouls"][0]


def seen_areas(picture):
    """Where the demo's divers stand, so that a camera which joins finds nothing to put right."""
    seen = Recognizer(shelf.open_box()).recognize(picture)
    return [next(diver.area for diver in seen.divers if diver.color == color) for color in SCRIPT["players"]]


def test_the_demo_plays_to_its_winner(ui, heard, monkeypatch):
    monkeypatch.setattr("companion.cameras.footage.Playback", partial(Playback, speed=math.inf))
    ui.tap("Demo")
    ui.wait_until(lambda: ui.sees("wins!") or ui.app.session.camera.finished)
    ui.settle()
    assert ui.sees(f"{SCRIPT['winner'].capitalize()} wins!")
    assert parts_on(ui.blocks(Figure))[0] == set(PARTS)
    assert [turn.player for turn in state(ui).turns] == [turn["player"] for turn in SCRIPT["turns"]]
    assert {"dive", "photo", "win"} <= set(heard)
    assert Library().games() == []
    ui.check_layout()


def test_a_camera_game_with_a_foul_a_correction_a_lesson_and_a_report(ui, heard, tmp_path):
    start_by_camera(ui, film := Film())
    ui.wait_until(lambda: ui.sees("That is a good view!"))
    ui.check_layout()
    ui.tap("Ready")
    film.run_to(ui, SCRIPT["turns"][FOUL["turn"] - 2]["at_s"])
    while not ui.sees("That spot is taken"):
        assert not film.finished
        film.run_to(ui, film.until_s + 0.5)
    assert ui.sees("Yellow, another diver is already there")
    assert ui.find("Allow it")
    ui.wait_until(lambda: "foul" in heard)
    ui.check_layout()
    film.run_to(ui, SCRIPT["turns"][FOUL["turn"]]["at_s"])
    assert not ui.sees("Allow it")
    assert state(ui).fouls == (Foul(**FOUL),)

    turn = FOUL["turn"] + 1  # The first dive that shows a whole token with no effect.
    film.run_to(ui, SCRIPT["turns"][turn]["at_s"])
    ui.tap("Fix")
    for name in (f"Turn {turn}", "Add a find", "Look-alike"):
        ui.tap(name)
    ui.check_layout()
    for name in ("Token 1", "Do not teach", "Back", "Turn 2"):
        ui.tap(name)
    ui.tap("Part 2")
    ui.tap("It was another token")
    ui.tap("Look-alike")
    assert not state(ui).tile("yellow")
    designs = len(shelf.open_box().designs)
    assert ui.sees('The box knows this token as "Part 2"')
    ui.check_layout()
    ui.tap("Teach anyway")
    assert len(match(ui).box.box.designs) == len(shelf.open_box().designs) == designs + 1
    ui.press_back()
    ui.tap("Unteach Look-alike")
    assert len(match(ui).box.box.designs) == len(shelf.open_box().designs) == designs
    ui.press_back()

    for name in ("Menu", "Report a problem", "Save it"):
        ui.tap(name)
    ui.choose_file(tmp_path / "problem")
    report = read_report(tmp_path / "problem.nessie-report")
    assert report.frames[-1].time_s - report.frames[0].time_s == pytest.approx(20, abs=1)
    added, changed = report.corrections
    assert (added.turn, added.right, added.face.shape) == (turn, "lookalike", changed.face.shape)
    assert (changed.turn, changed.seen, changed.right) == (2, "part-2", "lookalike")

    film.run_to(ui, SCRIPT["turns"][turn + 1]["at_s"])
    assert "part-6" in state(ui).tile("red")
    assert state(ui).tile("yellow") == {"part-1", "part-6"}
    assert Library().resume(match(ui).game.id).state == state(ui)


def test_the_camera_joins_pauses_and_drops_out(ui, heard):
    now = [0.0]
    picture, feed = Film().latest().picture, Feed("Webcam", "Stalled.", clock=lambda: now[0])

    def show(seen, words):
        def offer():
            now[0] += 0.2
            feed.offer(lambda: seen)
            return ui.sees(words)

        ui.wait_until(offer)

    ui.tap("New game")
    ui.tap("By taps")
    for area in seen_areas(picture):
        tap_area(ui, area)
    with only_camera(feed):
        ui.tap("Use a camera")
    ui.tap("Use this camera")
    ui.tap("Ready")
    show(picture // 40, "Too dark")
    show(picture, "Watching")
    assert ui.all(WatchedLake)
    ui.tap("Pause")
    show(picture, "Paused")
    ui.tap("Go on")
    show(picture, "Watching")
    feed.fail("The webcam was unplugged.")
    ui.wait_until(lambda: ui.sees("The webcam was unplugged.") and "lost" in heard)
    assert lakes(ui.blocks(Figure))
    player = state(ui).player
    dive(ui, "Part 1")
    assert state(ui).tile(player) == {"part-1"}
    ui.tap("Menu")
    ui.tap("Play by taps only")
    assert feed.finished
    assert ui.sees("Taps only")


def test_a_cut_off_token_is_to_be_pulled_out_and_is_not_named(ui, heard, monkeypatch):
    """No token of the demo lies cut off for long, so here the whole ones are reported as cut off."""

    def see_cut_off(*arguments, see=Watcher.see):
        seen = see(*arguments)
        return replace(
            seen, tokens=tuple(replace(token, fully_visible=False, wholeness=0.0) for token in seen.tokens)
        )

    monkeypatch.setattr(Watcher, "see", see_cut_off)
    start_by_camera(ui, film := Film())
    ui.tap("Ready")
    film.run_until(ui, lambda: ui.sees("Pull it out!"))
    assert heard.count("pull") == 1
    assert not state(ui).turns[-1].found
    assert not any("part" in text.lower() for text in ui.texts())
    ui.check_layout()


def test_a_foul_that_the_camera_saw_can_be_allowed(ui):
    start_by_camera(ui, film := Film())
    ui.tap("Ready")
    film.run_to(ui, SCRIPT["turns"][FOUL["turn"] - 2]["at_s"])
    film.run_until(ui, lambda: ui.sees("Allow it"))
    ui.tap("Allow it")
    assert state(ui).divers["yellow"] == state(ui).divers["red"]
    assert state(ui).fouls[-1] == Foul(**FOUL, overruled=True)
    film.run_to(ui, film.until_s + STEP_S)
    assert not ui.sees("Allow it")


def test_unseen_divers_are_placed_by_tapping_the_picture_which_later_takes_no_taps(ui):
    start_by_camera(ui, film := Film(), LONG_NAMES)
    ui.tap("Ready")
    film.run_until(ui, lambda: len(state(ui).unplaced) == 2)
    ui.check_layout()
    for color in state(ui).unplaced:
        area = state(ui).start_areas(color)[0]
        tap_picture(ui, area)
        assert state(ui).divers[color] == area
    placed = state(ui)
    skip_moments(ui)
    tap_picture(ui, placed.divers["red"])
    assert state(ui) == placed
    ui.check_layout()


def test_a_resumed_game_gets_its_camera_back_until_it_is_sent_away(ui):
    start_by_camera(ui, Film())
    ui.tap("Ready")
    ui.restart()
    with only_camera(film := Film()):
        ui.tap("Resume")
    film.run_until(ui, lambda: state(ui).tile("red"))
    assert ui.find("Pause")
    ui.tap("Menu")
    ui.tap("Play by taps only")
    ui.restart()
    with only_camera(Film()):
        ui.tap("Resume")
    assert ui.sees("Taps only")


def test_a_camera_game_with_the_sample_box_offers_the_wizard(ui):
    for name in ("New game", "By camera", "Teach my box"):
        ui.tap(name)
    assert ui.sees("Teach your box")


@pytest.mark.parametrize(
    ("shift", "tilt", "pixels", "brightness", "advice"),
    [
        (0, 45, 40, 0.5, "more above"),
        (0, 10, 20, 0.5, "closer"),
        (0, 10, 40, 0.1, "lamp"),
        (-300, 10, 40, 0.5, "out of the picture"),
    ],
)
def test_the_aiming_guide_says_what_to_put_right(shift, tilt, pixels, brightness, advice):
    lake = shelf.open_box().lake
    view = View(np.array([[1, 0, shift], [0, 1, 0], [0, 0, 1.0]]), tilt, pixels, brightness)
    assert advice in advice_for(lake, Observation(view), lake.closed)
