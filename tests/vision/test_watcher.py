import itertools

import cv2
import numpy as np
import pytest

from tests.vision.lakes import (
    AREA,
    SIZE,
    camera,
    face_of,
    in_picture,
    lake_with,
    photograph,
    room,
    sample_box,
    spot,
)
from vision.geometry import radius_of
from vision.observation import Trouble, Waters
from vision.watcher import Watcher

FRAME_S = 0.14


@pytest.fixture
def show():
    """Shows one watcher a picture for some frames, and returns what it made of each."""
    watcher, clock = Watcher(sample_box(), ["red", "yellow"]), itertools.count(0, FRAME_S)
    return lambda picture, frames=1: [watcher.see(picture, next(clock)) for _ in range(frames)]


def part_at(x, **more):
    return photograph(lake_with([(face_of("part-6"), spot(x), 0)], **more))


def test_a_token_is_named_once_it_has_lain_still(show):
    first, second = show(part_at(0), 2)
    assert (first.open_areas, first.tokens) == ([AREA], ())
    assert [token.label for token in second.tokens] == ["part-6"]


def test_a_second_watcher_of_a_box_remembers_nothing_of_the_first(show):
    show(part_at(0), 3)
    first = Watcher(sample_box(), ["red", "yellow"]).see(part_at(0), 0)
    assert (first.open_areas, first.tokens) == ([AREA], ())


def test_a_token_that_slides_through_view_is_never_listed(show):
    seen = [show(part_at(x))[0] for x in np.arange(-1.2, 1.3, 0.4)]
    assert not any(observation.tokens or observation.areas[AREA - 1].settled for observation in seen)


def test_the_waters_are_read_again_after_a_push(show):
    assert show(part_at(room() + 0.9), 4)[-1].areas[AREA - 1].waters is Waters.NOT_CLEAR
    assert show(photograph(lake_with(finger=spot())), 2)[-1].areas[AREA - 1].waters is Waters.NOT_SEEN
    assert show(photograph(lake_with()), 4)[-1].clear_areas == [AREA]


def test_an_unchanged_scene_is_not_read_again(show):
    lake = lake_with(opened=(), divers={"red": 3})
    (first,), (second,) = (show(photograph(lake, seed=seed)) for seed in (1, 2))
    assert (first.fresh, second.fresh, second.divers) == (True, False, first.divers)
    assert not any(area.fresh for area in second.areas)
    assert [(diver.color, diver.area) for diver in first.divers] == [("red", 3)]


@pytest.mark.parametrize("moved", [camera(shift=(4, -3)), camera(shift=(90, 30)), camera(turns=1)])
def test_the_lake_is_followed_when_the_camera_or_the_box_moves(show, moved):
    lake = lake_with(divers={"yellow": 2})
    show(photograph(lake), 2)
    seen = show(photograph(lake, moved), 4)[-1]
    assert (seen.clear_areas, [diver.area for diver in seen.divers]) == ([AREA], [2])


def test_a_covered_camera_is_reported_and_the_lake_is_picked_up_again(show):
    show(part_at(0), 2)
    lost = show(np.full_like(part_at(0), 120), 3)[-1]
    assert (lost.trouble, lost.tokens) == (Trouble.NO_LAKE, ())
    assert show(part_at(0), 2)[-1].tokens[0].label == "part-6"


@pytest.mark.parametrize(
    "color", [(0, 0, 0), (4, 6, 14), (30, 40, 160)], ids=["black", "a sleeve", "a thumb"]
)
def test_a_covered_lens_is_told_from_a_dark_room(show, color):
    glow = np.linspace(0.6, 1, SIZE[0])[:, None] * color
    covered = np.clip(glow + np.random.default_rng(0).normal(0, 2, (*SIZE[::-1], 3)), 0, 255).astype(np.uint8)
    assert show(covered)[0].trouble is Trouble.COVERED
    assert show(photograph(lake_with(), light=[0.04] * 3))[0].trouble is Trouble.TOO_DARK


def test_a_frozen_picture_is_told_from_a_still_table(show):
    first, second = (photograph(lake_with(), seed=seed) for seed in (1, 2))
    frames = [first, second, second.copy(), second.copy()]
    assert [show(frame)[0].repeated for frame in frames] == [False, False, True, True]


def test_the_same_array_again_stands_for_a_still_table_unless_it_was_written_to(show):
    picture = photograph(lake_with(opened=()))
    assert not any(seen.fresh or seen.repeated for seen in show(picture, 20)[1:])
    picture[:] = photograph(lake_with())
    assert show(picture)[0].open_areas == [AREA]


def test_areas_beyond_the_pictures_edge_are_named_and_are_no_hand(show):
    whole = photograph(lake_with(opened=(), divers={"red": AREA}))
    assert not show(whole)[0].cropped
    seen = show(whole[:730].copy(), 4)[-1]
    low = {area.id for area in sample_box().lake.areas if in_picture(area.center)[1] > 690}
    assert low == {area.id for area in seen.areas if area.out_of_picture} != set()
    assert not any(area.touched for area in seen.areas)
    assert (seen.open_areas, [diver.area for diver in seen.divers]) == ([], [AREA])


def test_frames_that_come_too_soon_are_not_wanted():
    watcher = Watcher(sample_box(), ["red"])
    watcher.see(part_at(0), 10.0)
    assert [watcher.wants(time_s) for time_s in (10.03, 10.2, 0.0)] == [False, True, True]


def test_a_diver_with_no_photo_is_found_by_its_color_word():
    lake = lake_with(opened=())
    x, y = spot(area=5).astype(int)
    lake[y - 18 : y + 18, x - 28 : x + 28] = (25, 110, 235)
    seen = Watcher(sample_box(), ["orange", "red"]).see(photograph(lake), 0)
    assert [(diver.color, diver.area) for diver in seen.divers] == [("orange", 5)]


def test_an_unknown_color_is_refused_with_the_choices():
    with pytest.raises(ValueError, match=r"'plaid' is not a diver color.*yellow"):
        Watcher(sample_box(), ["red", "plaid"])


def with_patches(lake, areas, radius):
    for area in areas:
        cv2.circle(lake, spot(area=area).astype(int), radius, (38, 38, 183), cv2.FILLED)
    return photograph(lake)


def test_peekholes_in_a_divers_color_are_no_diver(show):
    radius = round(0.31 * radius_of(sample_box().lake.areas[0].outline))
    assert not show(with_patches(lake_with(opened=()), (2, 5, 11), radius))[-1].divers
    assert show(with_patches(lake_with(opened=()), (2,), radius))[-1].divers


def test_a_small_patch_that_came_first_does_not_hide_the_diver(show):
    radius = round(0.31 * radius_of(sample_box().lake.areas[0].outline))
    assert show(with_patches(lake_with(opened=()), (2,), radius))[-1].divers[0].area == 2
    lake = lake_with(opened=())
    with_patches(lake, (2,), radius)
    assert show(with_patches(lake, (AREA,), 2 * radius))[-1].divers[0].area == AREA


def test_a_ring_in_a_divers_color_is_no_diver(show):
    lake, radius = lake_with(opened=()), radius_of(sample_box().lake.areas[AREA - 1].outline)
    cv2.circle(lake, spot().astype(int), round(0.75 * radius), (38, 38, 183), round(0.2 * radius))
    assert not show(photograph(lake))[-1].divers


@pytest.mark.parametrize("playing", [[], ["yellow"]])
def test_divers_that_are_not_in_play_are_named_apart(playing):
    seen = Watcher(sample_box(), playing).see(photograph(lake_with(divers={"yellow": 2, "purple": 12})), 0)
    assert [diver.color for diver in seen.divers] == playing
    assert {diver.color: diver.area for diver in seen.divers + seen.other_divers} == {
        "yellow": 2,
        "purple": 12,
    }


@pytest.mark.parametrize(
    "fault", [np.s_[:, ::-1], np.s_[..., ::-1]], ids=["mirrored", "red and blue swapped"]
)
def test_a_camera_that_mirrors_or_swaps_channels_is_followed_through_a_bump(show, fault):
    lake = lake_with([(face_of("part-6"), spot(), 0)], divers={"red": 3})
    show(photograph(lake)[fault].copy(), 2)
    seen = show(photograph(lake, camera(shift=(70, 20)))[fault].copy(), 4)[-1]
    assert [token.label for token in seen.tokens] == ["part-6"]
    assert [(diver.color, diver.area) for diver in seen.divers] == [("red", 3)]


def test_a_reading_holds_only_once_the_opening_has_been_read(show):
    first, *_, last = show(part_at(0), 4)
    assert first.holds_until_s == 0
    assert 3 * FRAME_S < last.holds_until_s <= 3 * FRAME_S + 1


@pytest.mark.parametrize("view", [camera(), camera(shift=(90, 30)), camera(turns=1), camera(turns=2)])
def test_the_next_game_finds_the_lake_wherever_the_last_left_it(show, view):
    lake = lake_with(opened=(), divers={"red": 3})
    show(photograph(lake))
    seen = Watcher(sample_box(), ["yellow", "red"]).see(photograph(lake, view), 0)
    assert [(diver.color, diver.area) for diver in seen.divers] == [("red", 3)]


@pytest.mark.parametrize(("tip", "drift", "is_read"), [(3.5, 0.2, False), (3.5, 1.2, True), (0.5, 0.2, True)])
def test_a_finger_may_tremble_unread_only_beside_the_opening(show, tip, drift, is_read):
    show(photograph(lake_with(finger=spot(0, tip))), 5)
    assert any(seen.fresh for seen in show(photograph(lake_with(finger=spot(drift, tip))), 2)) == is_read
