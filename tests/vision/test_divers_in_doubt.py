"""Divers that the light, the camera or the lid beneath them makes hard to tell."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.lakes import AREA, camera, photograph, sample_box, spot
from tests.vision.test_lake_state import (
    HOLES,
    LAKE,
    LID,
    ORANGE,
    RADIUS,
    look,
    reader_for,
    searching,
    set_up,
    with_arm,
    with_diver,
)
from vision.box import FACE_SIZE, Design, Diver
from vision.geometry import cut_out, scaling
from vision.lake.diver_colors import DiverColors
from vision.lake_reader import LakeReader
from vision.light.lighting import LightMeter
from vision.observation import AreaState
from vision.watcher import Watcher

RED, BLUE, BLACK, PINK, CARDBOARD = (
    (40, 40, 200),
    (170, 70, 40),
    (32, 30, 30),
    (175, 125, 230),
    (95, 125, 170),
)


def box_with(lake=LAKE, **divers):
    return replace(sample_box(), lake=lake, divers=tuple(Diver(*diver) for diver in divers.items()))


def places(seen):
    return {diver.color: diver.area for diver in seen.divers}


def face_down(image):
    return cv2.circle(image, spot().astype(int), round(1.05 * RADIUS), CARDBOARD, cv2.FILLED)


@pytest.mark.parametrize(("color", "paint"), [("red", RED), ("black", BLACK)])
def test_glare_in_the_calibration_photos_does_not_pale_a_diver(color, paint):
    away = np.hypot(*(np.indices(LAKE.empty.shape[1::-1]).T - spot()).T).T / RADIUS
    glare = 0.45 * np.exp(-((away / 4) ** 2))[..., None]
    photos = {name: getattr(LAKE, name) * (1 - glare) + 255 * glare for name in ("empty", "opened", "closed")}
    lake = replace(LAKE, **{name: photo.astype(np.uint8) for name, photo in photos.items()})
    reader = LakeReader(box_with(lake, black=BLACK, pink=PINK, red=RED), lake, ["red", "black"])
    assert places(look(reader, with_diver(LAKE.closed.copy(), paint, AREA))) == {color: AREA}


def test_a_more_vivid_picture_of_the_lake_is_not_taken_for_a_colored_lamp():
    water = np.full((200, 200, 3), (165, 125, 65), np.float32)
    water[np.random.default_rng(0).random((200, 200)) < 0.04] = 200
    gray = water.mean(2, keepdims=True)
    vivid = np.uint8(gray + 1.6 * (water - gray))
    lamp = LightMeter(water, np.ones((200, 200), np.uint8)).measure(vivid).lamp
    assert lamp.max() / lamp.min() < 1.1


@pytest.mark.parametrize(("color", "paint"), [("pink", PINK), ("blue", BLUE)])
def test_a_lid_that_lies_face_down_is_closed_under_its_diver(color, paint):
    lake = reader_for(LID).lake
    reader = LakeReader(box_with(lake, pink=PINK, blue=BLUE), lake, ["pink", "blue"])
    seen = look(reader, with_diver(face_down(set_up(LID)), paint, AREA))
    assert (places(seen), seen.open_areas) == ({color: AREA}, [])


def test_the_back_of_a_lid_is_no_part_of_a_hand_of_its_color():
    image = with_arm(with_diver(face_down(set_up(LID)), BLUE, AREA), spot(area=17), CARDBOARD, 1.2)
    seen = look(reader_for(LID), image)
    assert (seen.hand_in_view, seen.areas[AREA - 1].state) == (True, AreaState.CLOSED)
    assert places(seen) == {"blue": AREA}


def test_a_diver_whose_hue_lies_between_two_divers_is_not_split_into_specks():
    warmer, cooler = (20, 150, 225), (20, 185, 225)
    reader = LakeReader(box_with(orange=warmer, yellow=cooler), LAKE, ["orange", "yellow"])
    image, (x, y) = with_diver(LAKE.closed.copy(), cooler, AREA, 0.75), spot().astype(int)
    half = image[y - 40 : y + 40, x - 40 : x]
    half[(half == cooler).all(2)] = warmer
    (diver,) = look(reader, image).divers
    assert (diver.area, diver.confidence > 0.9) == (AREA, True)


def test_a_plain_diver_at_the_edge_of_a_lid_that_looks_open_is_listed_if_no_token_lies_there():
    reader = reader_for(LID)
    small = reader.small_lake.cut_out(picture := photograph(with_diver(set_up(LID), ORANGE, AREA)), camera())
    overview, view = reader.overviews.read(picture, camera(), small), reader.view(camera(), small)
    overview = replace(
        overview, evidence=replace(overview.evidence, glance=40.0 * (np.arange(17) == AREA - 1) - 2)
    )
    seen = reader.observe(picture, view, overview, searching(reader), reader.new_memory())
    assert (places(seen), seen.open_areas) == ({"orange": AREA}, [])


def beside(image, paint):
    x, y = spot().astype(int)
    image[y + 22 : y + 62, x - 33 : x + 33] = paint
    return image


def test_a_dark_diver_that_leaves_its_lid_for_anothers_is_no_shadow_but_what_lay_there_before_is():
    grays = {name: getattr(LAKE, name) @ np.full((3, 3), 0.2) for name in ("empty", "opened", "closed")}
    lake = replace(LAKE, **{name: gray.astype(np.uint8) for name, gray in grays.items()})
    reader = LakeReader(box_with(lake, black=BLACK, orange=ORANGE), lake, ["black", "orange"])
    apart, joined = (with_diver(lake.closed.copy(), ORANGE, AREA) for _ in range(2))
    beside(joined, BLACK)
    assert places(look(reader, joined)) == {"orange": AREA}
    for before, after in ((apart, {"black": AREA}), (joined, {})):
        memory = reader.new_memory()
        assert places(look(reader, with_diver(before.copy(), BLACK, 4), memory))["black"] == 4
        assert places(look(reader, joined, memory)) == {"orange": AREA, **after}


def test_a_guest_is_given_up_once_its_place_looks_more_as_it_did_before(monkeypatch):
    grays = {name: getattr(LAKE, name) @ np.full((3, 3), 0.2) for name in ("empty", "opened", "closed")}
    lake = replace(LAKE, **{name: gray.astype(np.uint8) for name, gray in grays.items()})
    reader = LakeReader(box_with(lake, black=BLACK, orange=ORANGE), lake, ["black", "orange"])
    memory, alone = reader.new_memory(), with_diver(lake.closed.copy(), ORANGE, AREA)
    look(reader, with_diver(alone.copy(), BLACK, 4), memory)
    assert places(look(reader, joined := beside(alone.copy(), BLACK), memory))["black"] == AREA
    monkeypatch.setattr("vision.lake.guests.SAME_THING", -1)  # As on bold print, which always looks alike.
    assert places(look(reader, joined, memory))["black"] == AREA
    assert places(look(reader, alone, memory)) == {"orange": AREA}


def test_two_divers_that_get_one_name_are_told_apart_and_stay_so_when_one_is_lifted():
    amber, vermilion = (20, 135, 225), (20, 80, 230)
    box = box_with(orange=ORANGE, yellow=(40, 200, 205))
    watcher, one = Watcher(box, ["orange", "yellow"]), with_diver(LAKE.closed.copy(), amber, 4)
    both = with_diver(one.copy(), vermilion, 11)
    assert places(Watcher(box, ["orange", "yellow"]).see(photograph(one), 0)) == {"orange": 4}
    seen = [watcher.see(photograph(image, seed=n), 2.0 * n) for n, image in enumerate([both, both, one])]
    assert [places(each) for each in seen[1:]] == [{"yellow": 4, "orange": 11}, {"yellow": 4}]
    assert places(Watcher(box, ["orange", "yellow"]).see(photograph(one), 0)) == {"orange": 4}


@pytest.mark.parametrize("mover", ["orange", "yellow"])
def test_two_divers_that_come_to_get_one_name_are_told_apart_by_the_one_that_has_stayed(mover):
    watcher = Watcher(box_with(orange=ORANGE, yellow=(40, 200, 205)), ["orange", "yellow"])

    def seen(time_s, **divers):
        image = LAKE.closed.copy()
        for paint, area in divers.values():
            with_diver(image, paint, area)
        return places(watcher.see(photograph(image), time_s))

    assert seen(0, orange=((20, 100, 230), 11), yellow=((30, 190, 215), 4)) == {"orange": 11, "yellow": 4}
    areas = {"orange": 11, "yellow": 4, mover: 7}
    paints = {"orange": (20, 100, 230), "yellow": (20, 135, 225)}
    assert seen(5, **{color: (paints[color], areas[color]) for color in areas}) == areas


def test_a_white_diver_that_touches_a_black_one_is_not_its_lit_side():
    lake, white = reader_for(LID).lake, (225, 225, 225)
    reader = LakeReader(box_with(lake, black=BLACK, white=white), lake, ["black", "white"])
    image = beside(with_diver(set_up(LID), white, AREA), BLACK)
    assert places(look(reader, image)) == {"black": AREA, "white": AREA}


def test_hair_that_passes_for_a_shadow_hides_the_lids_beneath_it():
    reader, image = reader_for(LID), set_up(LID)
    memory, surface = reader.new_memory(), ~HOLES[..., None]
    assert {area.state for area in look(reader, image, memory).areas} == {AreaState.CLOSED}
    under = np.hypot(*(np.indices(image.shape[1::-1]).T - spot()).T).T[..., None] < 4.2 * RADIUS
    seen = look(reader, np.where(under & ~surface, np.multiply(LID, 0.9), image), memory)
    assert seen.hand_in_view
    assert seen.areas[AREA - 1].state is not AreaState.CLOSED
    assert {area.state for area in look(reader, image, memory).areas} == {AreaState.CLOSED}


def test_lids_stay_hidden_under_what_passes_for_no_hand_though_it_leaves_some_of_them():
    reader, image = reader_for(LID), set_up(LID)
    memory, away = reader.new_memory(), np.hypot(*(np.indices(image.shape[1::-1]).T - spot()).T).T / RADIUS
    look(reader, image, memory)
    for reach in (4.2, *[1.1] * 6):
        seen = look(
            reader, np.where((HOLES & (away < reach))[..., None], np.multiply(LID, 0.9), image), memory
        )
        assert (seen.hand_in_view, seen.areas[AREA - 1].state) == (True, AreaState.HIDDEN)


def test_a_rival_that_wins_one_look_does_not_take_a_divers_place():
    reader, image = reader_for(LID), with_diver(set_up(LID), BLUE, AREA, 0.8)
    memory = reader.new_memory()
    look(reader, with_diver(image.copy(), BLUE, 4, 0.9), memory)
    assert places(look(reader, image, memory)) == {"blue": AREA}


def test_a_black_diver_that_shows_as_pitch_black_is_still_named():
    colors = DiverColors(box_with(black=(69, 56, 51)), ["black"])
    name, likelihood = colors.name(np.zeros(3))
    assert (name, likelihood > 0.9) == ("black", True)


@pytest.mark.parametrize("peekhole", [(45, 25, 15), (120, 165, 205)])
def test_a_diver_over_its_peekhole_is_no_part_though_a_part_looks_just_like_it(peekhole, monkeypatch):
    image, radius = set_up(LID), LAKE.token_radius
    cv2.circle(image, spot().astype(int), round(radius), peekhole, cv2.FILLED)
    cv2.ellipse(image, (spot().tolist(), (1.3 * radius, 0.8 * radius), 30), ORANGE, cv2.FILLED)
    face = cut_out(image, scaling(2 * radius / FACE_SIZE, spot() - radius), (FACE_SIZE, FACE_SIZE))
    box = box_with(reader_for(LID).lake, orange=ORANGE)
    reader = LakeReader(replace(box, designs=(*box.designs, Design("part-5", face))), box.lake, ["orange"])
    monkeypatch.setattr("vision.lake_reader._may_be_open", lambda _, odds, __: np.ones(len(odds), bool))
    seen = look(reader, image, read=lambda index, frame, *_: reader.openings.read(index, frame))
    assert (seen.tokens, seen.open_areas, places(seen)) == ((), [], {"orange": AREA})
