import math

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.vision.lakes import (
    AREA,
    camera,
    face_of,
    in_picture,
    lake_with,
    photograph,
    room,
    sample_box,
    spot,
)
from vision.box import UNKNOWN
from vision.drawing import annotate
from vision.geometry import scaling
from vision.observation import AreaState, Trouble, Waters
from vision.recognizer import Recognizer


@pytest.fixture(scope="module")
def recognize():
    return Recognizer(sample_box()).recognize


def whole(observation):
    return sorted(token.label for token in observation.tokens if token.fully_visible)


@settings(max_examples=12)
@given(
    label=st.sampled_from(sample_box().labels),
    angle=st.floats(0, 2 * math.pi),
    turns=st.integers(0, 3),
    squeeze=st.floats(0, 0.2),
    light=st.tuples(*[st.floats(0.5, 1)] * 3),
)
def test_a_whole_token_is_named_in_any_light_and_from_any_side(
    recognize, label, angle, turns, squeeze, light
):
    place, view = spot(0.6 * math.cos(3 * angle), 0.6 * math.sin(3 * angle)), camera(turns, squeeze)
    seen = recognize(photograph(lake_with([(face_of(label), place, angle)]), view, light))
    (token,) = seen.tokens
    assert (seen.open_areas, seen.clear_areas) == ([AREA], [])
    assert (token.label, token.area, token.fully_visible) == (label, AREA, True)
    assert math.dist(token.center, in_picture(place, view)) < 0.1 * token.radius


@pytest.mark.parametrize(("overhang", "expected"), [(-0.05, ["part-2"]), (0.35, []), (0.8, []), (1.5, [])])
def test_a_token_partly_under_the_surface_is_not_whole_and_the_waters_are_not_clear(
    recognize, overhang, expected
):
    seen = recognize(photograph(lake_with([(face_of("part-2"), spot(room() + overhang), 1)])))
    assert whole(seen) == expected
    assert seen.areas[AREA - 1].waters is Waters.NOT_CLEAR


def test_an_opening_without_tokens_is_clear(recognize):
    seen = recognize(photograph(lake_with(opened=(2, AREA))))
    assert (seen.open_areas, seen.clear_areas, seen.tokens) == ([2, AREA], [2, AREA], ())


@pytest.mark.parametrize(("lower", "upper"), [("part-1", "nothing"), ("lucky-fish", "part-5")])
def test_of_two_tokens_only_the_upper_is_whole(recognize, lower, upper):
    pile = [(face_of(lower), spot(-0.65), 0), (face_of(upper), spot(0.65), 2)]
    assert whole(recognize(photograph(lake_with(pile)))) == [upper]


def test_a_finger_on_a_token_keeps_it_from_counting_and_the_waters_from_being_judged(recognize):
    seen = recognize(photograph(lake_with([(face_of("part-3"), spot(0, -0.5), 0)], finger=spot(0, 0.5))))
    assert seen.hand_in_view
    assert whole(seen) == []
    assert (seen.areas[AREA - 1].touched, seen.areas[AREA - 1].waters) == (True, Waters.NOT_SEEN)


def test_a_look_alike_that_was_never_taught_is_not_taken_for_its_part(recognize):
    altered = cv2.circle(face_of("part-4").copy(), (44, 50), 11, (20, 20, 20), cv2.FILLED)
    assert whole(recognize(photograph(lake_with([(altered, spot(), 0)])))) == [UNKNOWN]


def test_closed_lids_show_their_divers_and_nothing_through_their_peekholes(recognize):
    divers = {"red": 1, "white": 7, "purple": 17}
    seen = recognize(photograph(lake_with(opened=(), divers=divers)))
    assert {area.state for area in seen.areas} == {AreaState.CLOSED}
    assert {diver.color: diver.area for diver in seen.divers} == divers
    assert (seen.tokens, seen.hand_in_view) == ((), False)


@pytest.mark.parametrize(
    ("view", "light", "trouble"),
    [
        (camera(shift=(5000, 0)), 1, Trouble.NO_LAKE),
        (camera(), 0.04, Trouble.TOO_DARK),
        (scaling(0.22, (400, 300)) @ camera(), 1, Trouble.TOO_FAR),
        (camera(squeeze=0.47), 1, Trouble.TOO_STEEP),
    ],
)
def test_a_view_that_cannot_be_judged_gets_advice_and_no_tokens(recognize, view, light, trouble):
    seen = recognize(photograph(lake_with([(face_of("part-1"), spot(), 0)]), view, (light,) * 3))
    assert (seen.trouble, seen.tokens, seen.open_areas) == (trouble, (), [])


@pytest.mark.parametrize("shape", [(1, 1), (3, 2000), (2000, 3), (40, 40)])
def test_a_picture_of_any_shape_can_be_looked_at(recognize, shape):
    picture = np.random.default_rng(0).integers(100, 256, (*shape, 3), np.uint8)
    assert not recognize(picture).lake_found


def test_annotating_marks_a_copy_around_the_token(recognize):
    picture = photograph(lake_with([(face_of("part-1"), spot(), 0)]))
    before, seen = picture.copy(), recognize(picture)
    marked = annotate(picture, seen, sample_box())
    (x, y), radius = seen.tokens[0].center, seen.tokens[0].radius
    assert np.array_equal(picture, before)
    assert (marked != picture)[round(y), round(x + radius)].any()


def test_a_mirrored_picture_is_read_in_its_own_pixels(recognize):
    picture = photograph(lake_with([(face_of("part-3"), spot(0.4), 1)], divers={"red": 1}))
    seen = recognize(picture[:, ::-1].copy())
    x, y = in_picture(spot(0.4))
    assert (whole(seen), seen.open_areas, seen.divers[0].area) == (["part-3"], [AREA], 1)
    assert math.dist(seen.tokens[0].center, (picture.shape[1] - 1 - x, y)) < 0.1 * seen.tokens[0].radius


def test_a_picture_with_red_and_blue_swapped_is_read_as_usual(recognize):
    seen = recognize(
        photograph(lake_with([(face_of("part-3"), spot(), 1)], divers={"red": 1}))[..., ::-1].copy()
    )
    assert (whole(seen), [diver.color for diver in seen.divers]) == (["part-3"], ["red"])
