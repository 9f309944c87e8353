"""What only seems to hide the surface is no hand, or the divers beside it would go unseen."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.lakes import AREA, SKIN, camera, in_picture, photograph, sample_box, spot
from tests.vision.test_lake_state import (
    HOLES,
    LAKE,
    LID,
    NAVY,
    ORANGE,
    RADIUS,
    look,
    reader_for,
    set_up,
    with_arm,
)
from vision.lake.hands import MISSING, HandFinder
from vision.lake.slopes import slopes_of
from vision.lake_reader import LakeReader
from vision.light.lighting import LightMeter

SIDE, WHITE = LAKE.empty.shape[0], (235, 235, 235)


def hand_in(picture):
    reader = reader_for(LID)
    small = reader.small_lake.cut_out(picture, camera())
    return reader.overviews.read(picture, camera(), small).hand_in_view


def across_the_rim(colors, beyond):
    """Two bars side by side, which reach so many opening radii past the near rim."""
    picture = photograph(set_up(LID))
    for left, color in zip((150, 150 + 0.8 * RADIUS), colors, strict=True):
        right, top, bottom = left + 0.8 * RADIUS, SIDE - 1.3 * RADIUS, SIDE + beyond * RADIUS
        corners = [
            in_picture(point) for point in ((left, top), (right, top), (right, bottom), (left, bottom))
        ]
        cv2.fillPoly(picture, [np.int32(corners)], color)
    return picture


def test_two_divers_that_lean_over_the_rim_are_no_hand():
    assert not hand_in(across_the_rim([ORANGE, (40, 40, 200)], 0.3))


@pytest.mark.parametrize("colors", [(SKIN, SKIN), (ORANGE, (40, 40, 200))])
def test_as_much_of_something_that_goes_on_beyond_the_rim_is_a_hand(colors):
    assert hand_in(across_the_rim(colors, 2))


def test_a_diver_whose_head_reaches_the_wall_of_the_box_is_no_hand():
    picture, wall, foot = across_the_rim([ORANGE, ORANGE], 0), (40, 50, 90), SIDE - 0.12 * RADIUS
    beyond = [(0, foot), (SIDE, foot), (SIDE, 2 * SIDE), (0, 2 * SIDE)]
    assert not hand_in(cv2.fillPoly(picture, [np.int32([in_picture(point) for point in beyond])], wall))


def test_a_lamp_on_the_other_side_takes_no_print_away():
    slope = np.exp(0.25 * np.sin(np.arange(SIDE) / (1.5 * RADIUS)))[:, None, None]
    plain = {
        name: np.where(HOLES[..., None], getattr(LAKE, name), (170, 130, 60))
        for name in ("empty", "opened", "closed")
    }
    lake = replace(LAKE, **{name: np.uint8(0.75 * photo * slope) for name, photo in plain.items()})
    reader = LakeReader(replace(sample_box(), lake=lake), lake, [])
    reversed_below = np.where(
        np.arange(SIDE)[:, None, None] > 0.7 * SIDE, slope[round(0.7 * SIDE)] ** 2 / slope, slope
    )
    assert not look(reader, np.uint8(0.7 * plain["closed"] * reversed_below)).hand_in_view
    small = reader.small_lake.cut_out(photograph(np.uint8(0.7 * plain["closed"] / slope)), camera())
    assert HandFinder(reader.small_lake).print_shown(slopes_of(small)).min() > MISSING


def test_light_is_measured_all_over_a_lake_whose_photos_were_washed_out():
    vivid = np.full((120, 120, 3), (180, 130, 20), np.uint8)
    glare = np.linspace(0.2, 0.45, 120)[:, None, None]
    washed = np.float32(vivid * (1 - glare) + 200 * glare)
    meter = LightMeter(washed, np.ones((120, 120), np.uint8))
    under_a_white_lamp = replace(meter.measure(vivid), lamp=np.ones(3, np.float32))
    evened = meter.measure(vivid, earlier=under_a_white_lamp).removed_from(vivid)
    assert np.abs(evened - washed).max() < 10


def test_nothing_white_makes_a_hand_of_the_white_border_round_every_lid():
    plain, outlines = np.full_like(LAKE.closed, LID), [np.int32(area.outline) for area in LAKE.areas]
    empty = np.where(HOLES[..., None], np.uint8(NAVY), plain)
    closed = cv2.polylines(plain, outlines, True, WHITE, round(0.14 * RADIUS))
    lake = replace(LAKE, empty=empty, opened=empty, closed=closed)
    reader, image = LakeReader(replace(sample_box(), lake=lake), lake, []), closed.copy()
    for foot in (spot(area=area) for area in (2, 5, 9, 12)):
        cv2.line(image, np.int32(foot), np.int32(np.add(foot, (0, 1.8 * RADIUS))), WHITE, round(0.8 * RADIUS))
    assert not look(reader, image).hand_in_view
    touched = [
        area.id for area in look(reader, with_arm(closed.copy(), spot(), WHITE, 0.6)).areas if area.touched
    ]
    assert AREA in touched
    assert len(touched) < 6
