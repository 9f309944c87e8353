"""The network that tells lids from openings and finds divers, and what is made of its answers."""

from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.vision.lakes import AREA, camera, photograph, spot
from tests.vision.test_divers_in_doubt import BLUE, beside, box_with, places
from tests.vision.test_lake_state import (
    LAKE,
    LID,
    ORANGE,
    RADIUS,
    SAND,
    look,
    reader_for,
    set_up,
    shaded,
    with_diver,
)
from tools.detector.area_examples import area_examples
from tools.detector.examples import LEVELS
from vision.lake.bodies import bodies_in
from vision.lake.diver_colors import DiverColors
from vision.lake.windows import DIVERS, MIDDLE, OPEN, SIDE, WEIGHTS
from vision.lake_reader import LakeReader
from vision.network import answers
from vision.watcher import Watcher

UNTRAINED_SEED = 12_000
PAINTS = [(40, 40, 185), (40, 200, 225), (60, 150, 45), (185, 75, 35), (225, 225, 225), (35, 35, 35)]


def test_the_weights_agree_with_the_labels_of_a_box_that_they_were_not_trained_on():
    box = area_examples(UNTRAINED_SEED)
    cells = np.array([answers(WEIGHTS, each.astype(np.float32) / LEVELS) for each in box.features])
    assert np.mean((cells[:, MIDDLE, MIDDLE, OPEN].mean((1, 2)) > 0) == box.opened) > 0.93
    found = cells[..., DIVERS].reshape(*cells.shape[:3], 2, 2).swapaxes(2, 3).reshape(box.divers.shape) > 0
    true = box.divers > 127
    assert (found & true).sum() / (found | true).sum() > 0.6


def bodies_of(left, right, seam):
    window, odds = np.full((SIDE, SIDE, 3), LID, np.uint8), np.full((SIDE, SIDE), -6.0)
    window[20:36, 16:seam], window[20:36, seam:40], odds[20:36, 16:40] = left, right, 6
    return sorted(bodies_in(cv2.blur(window, (2, 2)), odds), key=lambda body: body.points[:, 0].mean())


@given(st.permutations(PAINTS), st.integers(24, 32))
def test_divers_that_touch_are_parted_by_their_paints(paints, seam):
    assert [tuple(body.paint) for body in bodies_of(*paints[:2], seam)] == paints[:2]


@given(st.sampled_from(PAINTS), st.floats(0.5, 1), st.integers(22, 28))
def test_a_diver_with_a_shaded_side_is_one_body_of_its_lit_paint(paint, shade, seam):
    assert [tuple(body.paint) for body in bodies_of(np.multiply(paint, shade), paint, seam)] == [paint]


def test_only_an_area_that_has_changed_is_glanced_at_again():
    reader = reader_for(SAND)

    def glances(image, earlier=(), seed=0):
        small = reader.small_lake.cut_out(picture := photograph(image.astype(np.uint8), seed=seed), camera())
        return reader.overviews.read(picture, camera(), small, None, earlier).glances

    first = glances(set_up(SAND))
    second = glances(shaded(with_diver(set_up(SAND), ORANGE, AREA), 0.15), first, seed=1)
    assert [number for number, glance in enumerate(second, 1) if glance not in first] == [AREA]


def test_a_glance_counts_for_nothing_on_a_box_whose_open_photo_it_takes_for_closed():
    lake = replace(LAKE, opened=LAKE.closed)
    reasons = look(LakeReader(box_with(lake), lake, []), set_up(LID, [AREA])).explain().reasons
    assert any(reason.startswith(f"area {AREA}:") for reason in reasons)
    assert all("glance +0.0" in reason or "glance -0.0" in reason for reason in reasons)


@pytest.mark.parametrize(("paint", "seen"), [((25, 108, 222), {"yellow": 4}), ((40, 40, 200), {})])
def test_a_missing_diver_is_the_one_that_shows_in_a_spares_color_if_that_is_near_its_own(paint, seen):
    watcher = Watcher(box_with(orange=ORANGE, yellow=(30, 180, 225), red=(40, 40, 200)), ["yellow"])
    image = with_diver(LAKE.closed.copy(), paint, 4)
    assert [places(watcher.see(photograph(image, seed=n), 5.0 * n)) for n in range(2)] == [seen, seen]


def test_a_diver_that_got_a_paint_from_the_picture_is_still_known_by_its_own():
    yellow, amber = np.array([30, 180, 225]), np.array([25, 108, 222])
    colors = DiverColors(box_with(orange=ORANGE, yellow=tuple(yellow)), ["yellow"])
    learned = colors.told_apart("yellow", amber, "orange", None)
    assert [each.name(paint)[0] for each in (colors, learned) for paint in (amber, yellow)] == [
        "orange",
        *["yellow"] * 3,
    ]


@pytest.mark.parametrize(("away", "seen"), [(0.5, {"orange": AREA}), (1.3, {})])
def test_a_diver_that_stands_beside_a_lid_is_not_on_it(away, seen):
    image, middle = set_up(LID), spot() + RADIUS * np.array([0, away])
    cv2.ellipse(image, (middle.tolist(), (0.75 * RADIUS, 0.55 * RADIUS), 0), ORANGE, cv2.FILLED)
    assert places(look(reader_for(LID), image)) == seen


def test_a_diver_that_is_carried_past_another_does_not_move_that_one():
    reader, alone = reader_for(LID), with_diver(set_up(LID), ORANGE, AREA)
    memory, passing = reader.new_memory(), with_diver(beside(set_up(LID), BLUE), ORANGE, AREA, 0.8)
    first, second, third = (look(reader, image, memory) for image in (alone, passing, alone))
    assert places(second) == {"orange": AREA, "blue": AREA}
    assert third.divers == first.divers


def test_two_divers_in_line_that_are_as_long_as_a_finger_are_no_hand():
    image = set_up(LID)
    for paint, away in ((ORANGE, -0.8), ((60, 150, 45), 0.8)):
        middle = spot() + RADIUS * np.array([0, away])
        cv2.ellipse(image, (middle.tolist(), (1.2 * RADIUS, 1.7 * RADIUS), 0), paint, cv2.FILLED)
    seen = look(reader_for(LID), image)
    assert (seen.hand_in_view, places(seen)) == (False, {"orange": AREA})


def test_one_long_diver_is_no_hand_once_it_has_stood_still():
    image, middle = set_up(LID), spot() + RADIUS * np.array([0, 1.2])
    cv2.ellipse(image, (middle.tolist(), (1.2 * RADIUS, 3.8 * RADIUS), 0), ORANGE, cv2.FILLED)
    reader, picture = reader_for(LID), photograph(image.astype(np.uint8))
    small = reader.small_lake.cut_out(picture, camera())
    first = reader.overviews.read(picture, camera(), small)
    again = reader.overviews.read(picture, camera(), small, first.light, first.glances)
    assert (first.hand_in_view, again.hand_in_view) == (True, False)
