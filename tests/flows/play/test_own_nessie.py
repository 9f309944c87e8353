from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import numpy as np

from calibration import box_file
from calibration.source import PartLook
from companion.flows.core.blocks import Image, Slider
from companion.flows.play.players import TapSquare
from companion.games.finding_nessie.setup import PARTS
from companion.household import shelf
from companion.library.library import Library
from tests.flows.history.steps import tap
from tests.flows.play.steps import aim, demo_frames, dive, match, place_divers, start_by_taps, state, table


def shelve_a_box_with_no_tile():
    source, computed = box_file.read_stored(shelf.sample_path())
    box_file.save_box(path := shelf.new_path(), replace(source, name="Ours", tile=None), computed)
    shelf.choose(path)
    return path


def test_a_box_keeps_its_parts_names_and_which_way_up_they_go(user):
    path = shelve_a_box_with_no_tile()
    tap(user, "New game", "Nessie's parts", "Head")
    user.send(user.all(Slider)[0].command, value=9)
    tap(user, "Part 2", "Type a name")
    user.type("Name", "Wiggly  {bit}", enter=True)
    user.tap("Done")
    user.restart()
    assert box_file.read_stored(path)[1] is not None, "the box need not be learned again"
    start_by_taps(user)
    pictures = match(user).pictures
    assert np.abs(pictures.tokens["part-1"] - np.rot90(pictures.faces["part-1"], -1).astype(int)).max() <= 1
    middle = pictures.squares["part-1"][100:200, 100:200].mean(axis=(0, 1))
    side = len(pictures.faces["part-1"])
    assert side >= 256
    assert (
        np.abs(
            middle
            - pictures.faces["part-1"][side // 3 : -side // 3, side // 3 : -side // 3].mean(axis=(0, 1))
        ).max()
        < 8
    )
    dive(user, "Head", "Wiggly {bit}", "Part 3")
    assert user.host.spoken[-4:-2] == ["Red found the head!", "Well spotted! Red found Wiggly {bit}."]


def test_a_part_is_named_in_the_middle_of_a_game(user):
    start_by_taps(user)
    user.send(TapSquare("red", "part-6"))
    tap(user, "Name this part", "Tail", "Done")
    dive(user, "Tail")
    assert "Red found the tail!" in user.host.spoken
    assert Library().resume(match(user).game.id).describe()[1].text == "Red dives and finds the tail."


def test_nessie_reacts_beside_the_lake_while_a_lid_is_off(user):
    user.open("demo")
    shown = set()

    def look():
        if state(user).phase == "diving":
            assert table(user).splash is None
            shown.add(table(user).prompt.evidence and table(user).prompt.title)
        return state(user).winner

    user.film(demo_frames(), until=look)
    assert {"Click!", "So close!", "Lucky fish!"} <= shown
    assert "Something is peeking out. Pull it out!" in user.host.spoken
    user.host.camera.finished = True
    assert user.view.title == "Finding Nessie" and "art:nessie-cheering" in [
        image.key for image in user.all(Image)
    ]


def test_a_short_game_with_a_head_start_is_marked_and_played_again_alike(user, tmp_path):
    tap(user, "New game", "House rules", "4", "More: Yellow", "More: Yellow", "OK", "By taps")
    assert "Yellow starts with 2 parts" in user.host.spoken[-1]
    place_divers(user)
    dive(user)
    dive(user, "Part 5", "Part 6", close=False)
    assert state(user).winner == "yellow" and not user.sees("All six") and "whole" not in user.host.spoken[-1]
    user.tap("Story")
    assert "House rule: 4 parts win." in user.save_into(tmp_path).read_text(encoding="utf-8")
    user.press_back()
    tap(user, "BG Stats", "Send", "Play again")
    assert (state(user).setup.goal, state(user).tile("yellow"), len(user.host.links)) == (
        4,
        set(PARTS[:2]),
        1,
    )
    user.restart()
    tap(user, "House games", "Winners")
    assert user.sees("1 of 1, with house rules: 1") and not user.sees("Turns to win")


def test_a_game_from_a_video_has_the_videos_date(user, monkeypatch):
    filmed = datetime(2025, 7, 1, 15, 30, tzinfo=UTC)
    monkeypatch.setattr(type(user.host.camera), "recorded", filmed, raising=False)
    user.host.camera_address = "video:july.mp4"
    user.tap("New game")
    aim(user)
    user.tap("Ready")
    assert Library().games()[0].started == filmed


def test_how_to_play_is_read_aloud(user):
    user.tap("How to play")
    user.tap("Read it to me", 1)
    assert user.host.spoken[-1].startswith("Get ready. Each diver")


def test_undoing_a_correction_says_which_find_went(user):
    start_by_taps(user)
    dive(user, "Part 1")
    tap(user, "Fix", "Turn 1", "Add a find", "Part 4")
    user.press_back()
    user.press_back()
    user.tap("Undo")
    assert user.sees("Taken back: A correction to turn 1. Red finds part 4.")


def test_a_version_2_box_opens_with_its_parts_names():
    fixtures = Path(__file__).parents[2] / "fixtures"
    old, new = (box_file.read_source(fixtures / f"box-v{version}.box") for version in (1, 2))
    assert (old.parts, new.parts) == ({}, {"part-1": PartLook("head", 90)})
    assert box_file.covers(new, old) and not box_file.covers(old, new)
