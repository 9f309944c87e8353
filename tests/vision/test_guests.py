"""A diver that joins another, where one look alone does not show it."""

from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from tests.vision.lakes import AREA, spot
from tests.vision.test_divers_in_doubt import BLACK, BLUE, CARDBOARD, beside, box_with, places
from tests.vision.test_lake_state import LID, ORANGE, RADIUS, look, reader_for, set_up, with_arm, with_diver
from vision.lake.glances import Glancer
from vision.lake.guests import looks_same
from vision.lake_reader import LakeReader


def test_a_place_has_changed_when_a_dull_diver_joins_a_vivid_one_but_not_when_the_light_has():
    alone = np.full((60, 60, 3), (200, 140, 60), np.uint8)
    alone[:27] = 20, 200, 250
    outline = np.array([(25, 28), (35, 28), (35, 34), (25, 34)])
    joined, guest = cv2.fillPoly(alone.copy(), [outline], (130, 50, 20)), SimpleNamespace(center=(30, 31))
    guest.outline = outline
    assert not looks_same(alone, joined, guest)
    assert looks_same(joined, np.uint8(0.6 * joined), guest)


def test_a_guest_is_given_up_once_its_diver_plainly_stands_elsewhere():
    reader, alone = reader_for(LID), with_diver(set_up(LID), ORANGE, AREA)
    look(reader, alone, memory := reader.new_memory())
    host, small = memory.divers._seen["orange"]
    memory.divers._guests._guest = replace(host, color="blue"), 255 - small, small
    images = alone, with_diver(alone.copy(), BLUE, 4), alone
    assert [places(look(reader, image, memory)).get("blue") for image in images] == [AREA, 4, None]


DUSKY = tuple(round(0.7 * level) for level in LID)


def guests_in(*images, paint=DUSKY):
    """Who is seen at each look. The blue diver differs from the lids as little as a shadow does."""
    lake = reader_for(LID).lake
    reader = LakeReader(box_with(lake, blue=paint, orange=ORANGE), lake, ["blue", "orange"])
    memory = reader.new_memory()
    return [places(look(reader, image, memory)).get("blue") for image in images]


def test_a_diver_of_the_lids_color_is_seen_for_as_long_as_it_stands_beside_another():
    alone = with_diver(set_up(LID), ORANGE, AREA)
    joined = beside(alone.copy(), DUSKY)
    reaching, pointing = (with_arm(each.copy(), spot(area=17), CARDBOARD, 1.2) for each in (alone, joined))
    assert guests_in(joined, joined) == [None, None]
    seen = guests_in(alone, reaching, *[joined] * 6, pointing, joined, reaching, alone, alone)
    assert seen == [None, None, *[AREA] * 8, None, None, None]


def test_a_diver_right_behind_another_is_seen_by_its_head_and_arms():
    alone, (x, y) = with_diver(set_up(LID), ORANGE, AREA), spot().astype(int)
    joined = alone.copy()
    for across, down in ((0, -0.42), (-0.58, -0.05), (0.58, -0.05)):
        cv2.circle(
            joined, (x + round(across * RADIUS), y + round(down * RADIUS)), round(0.2 * RADIUS), BLACK, -1
        )
    joined = with_diver(joined, ORANGE, AREA)
    elsewhere = with_diver(alone.copy(), BLACK, 4)
    assert guests_in(joined, paint=BLACK) == [None]
    assert guests_in(elsewhere, joined, joined, elsewhere, paint=BLACK) == [4, AREA, AREA, 4]


def test_a_guest_of_nearly_its_hosts_hue_is_seen_though_the_two_make_one_patch():
    amber, lake = (20, 140, 225), reader_for(LID).lake
    reader = LakeReader(box_with(lake, orange=ORANGE, yellow=(20, 190, 225)), lake, ["orange", "yellow"])
    alone, memory = with_diver(set_up(LID), ORANGE, AREA), reader.new_memory()
    look(reader, with_diver(alone.copy(), (20, 160, 225), 4), memory)
    joined = beside(alone.copy(), amber)
    assert places(look(reader, joined)) == {"orange": AREA}
    assert places(look(reader, joined, memory)) == {"orange": AREA, "yellow": AREA}


def test_what_comes_to_lie_beside_a_diver_is_no_guest_unless_it_has_a_missing_divers_color():
    alone = with_diver(set_up(LID), ORANGE, AREA)
    assert guests_in(alone, beside(alone.copy(), CARDBOARD)) == [None, None]


def test_a_shadow_that_leaves_a_divers_lid_is_no_guest_of_the_lids_color():
    alone = with_diver(set_up(LID), ORANGE, AREA)
    assert guests_in(beside(alone.copy(), DUSKY), alone, paint=LID) == [None, None]


def with_an_arms_shadow(image):
    shaded, (top, bottom) = image.copy(), np.rint(spot()[1] + np.array([0.3, 0.7]) * RADIUS).astype(int)
    shaded[top:bottom] = 0.7 * image[top:bottom]
    return shaded


def test_an_arms_shadow_beside_a_diver_is_no_guest():
    alone = with_diver(set_up(LID), ORANGE, AREA)
    shaded = with_an_arms_shadow(alone)
    assert guests_in(alone, shaded) == [None, None]


def test_a_shadow_over_a_diver_and_its_lid_is_no_guest():
    alone = with_diver(set_up(LID), ORANGE, AREA)
    shaded, (x, y) = alone.copy(), spot().astype(int)
    shaded[y - 70 : y + 70, x - 70 : x + 70] = 0.7 * alone[y - 70 : y + 70, x - 70 : x + 70]
    assert guests_in(alone, shaded) == [None, None]


def block(image, color, left, top, right, bottom):
    """The sides are in opening radii from the area's center."""
    corners = (spot() + RADIUS * np.array([(left, top), (right, bottom)])).astype(int)
    return cv2.rectangle(image.copy(), *corners, color, cv2.FILLED)


def test_a_guest_of_nearly_its_hosts_hue_is_seen_though_it_hides_most_of_the_host():
    amber, lake = (20, 150, 245), reader_for(LID).lake
    reader = LakeReader(box_with(lake, orange=ORANGE, yellow=(20, 190, 225)), lake, ["orange", "yellow"])
    alone, memory = with_diver(set_up(LID), ORANGE, AREA), reader.new_memory()
    look(reader, with_diver(alone.copy(), (20, 170, 245), 4), memory)
    joined = block(alone, amber, -0.42, -0.08, 0.42, 0.6)
    assert places(look(reader, joined)) == {"orange": AREA}
    assert places(look(reader, joined, memory)) == {"orange": AREA, "yellow": AREA}


@pytest.mark.parametrize(("came", "area"), [(True, AREA), (False, None)])
def test_a_faint_figure_that_comes_with_a_long_shadow_is_a_guest(came, area, monkeypatch):
    plainly = Glancer._figure

    def faint_if_dark(*args):
        figure = plainly(*args)
        return replace(figure, confidence=figure.confidence / 20) if figure.paint.max() < 100 else figure

    monkeypatch.setattr(Glancer, "_figure", faint_if_dark)
    alone = with_diver(set_up(LID), ORANGE, AREA)
    joined = beside(alone.copy(), BLACK)
    shaded = with_an_arms_shadow(joined)
    assert guests_in(alone if came else joined, shaded, paint=BLACK) == [None, area]
