"""Tokens in an opening are found, named, and called whole or cut off, whatever the colors."""

import math
from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.finding_nessie.moves import Doubt
from companion.tracking.finds import is_whole
from tests.tracking.stage import Stage
from tests.vision.lakes import face_of
from tests.vision.openings.scenes import BEDS, NAVY, OPENING, SAND, SKIN, Scene, read, whole
from vision.box import UNKNOWN
from vision.openings.closeup import TOKEN_RADIUS
from vision.openings.detector import detect

LABELS = ["part-1", "part-2", "part-3", "part-4", "part-5", "part-6", "lookalike", "lucky-fish"]
ANGLES = st.floats(0, 2 * math.pi)
ROOM = OPENING - 1


def towards(angle, distance):
    return distance * np.array([math.cos(angle), math.sin(angle)])


def one(label, place=(0, 0), angle=1.0):
    return Scene(tokens=((face_of(label), np.array(place), angle),))


@settings(max_examples=25)
@given(st.sampled_from(LABELS), st.sampled_from(BEDS), ANGLES, ANGLES, st.floats(0.85, 1.25))
def test_a_whole_token_counts_at_the_edge_and_across_its_shadow(label, bed, side, lamp, contrast):
    scene = one(label, towards(side, ROOM - 0.05), 3 * side)
    (token,) = read(scene, bed=bed, lamp=towards(lamp, 0.8), contrast=contrast).tokens
    assert (token.label, token.fully_visible) == (label, True)
    assert token.wholeness > 0.5


@settings(max_examples=25)
@given(st.sampled_from(LABELS), ANGLES, st.floats(0.4, 1.0))
def test_a_cut_off_token_does_not_count_though_the_surface_has_its_hidden_sides_color(label, side, overhang):
    contents = read(one(label, towards(side, ROOM + overhang), 5 * side), surface=ground_of_tokens())
    assert contents.tokens
    assert all(token.wholeness < 0.1 and not token.fully_visible for token in contents.tokens)


def ground_of_tokens():
    return tuple(np.median(face_of("nothing")[10:-10, 44:52].reshape(-1, 3), 0))


def test_the_far_wall_hides_what_would_be_whole_at_the_near_one():
    far, near = (read(one("part-2", (x * (ROOM + 0.12), 0)), place=(470, 0)) for x in (1, -1))
    assert (whole(far), whole(near)) == ([], ["part-2"])


@pytest.mark.parametrize("wall", [0.08, 0.6])
@pytest.mark.parametrize("side", range(8))
def test_a_thin_or_thick_surface_changes_no_award_in_a_tilted_view(wall, side):
    def awarded(distance):
        seems_at = towards(side * math.pi / 4, distance) - (0.33, 0)
        contents = read(one("part-2", seems_at), bed=SAND, wall=wall, place=(450, 0))
        return [token.label for token in contents.tokens if is_whole(token)]

    assert (awarded(ROOM - 0.05), awarded(ROOM + 0.45)) == (["part-2"], [])


@pytest.mark.parametrize(("slip", "overhang", "expected"), [(0.3, 0.38, []), (-0.3, -0.02, ["part-2"])])
def test_the_openings_true_edge_decides_when_the_lake_was_located_a_little_off(slip, overhang, expected):
    assert whole(read(one("part-2", (ROOM + overhang, 0)), slip=(slip, 0))) == expected


@pytest.mark.parametrize("mask_margin", [0, 0.5, 4])
@pytest.mark.parametrize("skin", [SKIN, SAND, (40, 55, 95)])
def test_a_token_beside_a_finger_counts_however_much_the_hands_mask_takes_in(skin, mask_margin):
    contents = read(one("part-3", (-0.4, 0)), bed=SAND, finger=(1.3, 0), skin=skin, mask_margin=mask_margin)
    assert whole(contents) == ["part-3"]


@pytest.mark.parametrize("mask_margin", [0.1, None])
@pytest.mark.parametrize("skin", [SKIN, (40, 55, 95)])
@pytest.mark.parametrize("label", ["part-1", "part-4", "lucky-fish"])
def test_a_token_under_a_fingertip_does_not_count_even_if_the_hand_was_missed(label, skin, mask_margin):
    assert whole(read(one(label), bed=NAVY, finger=(0.9, 0), skin=skin, mask_margin=mask_margin)) == []


@pytest.mark.parametrize("tip", [(0.6, 0), (-0.2, 0.6), (-2, -0.5)])
@pytest.mark.parametrize("label", ["part-1", "part-5", "lookalike", "lucky-fish"])
def test_a_token_under_a_fingers_shadow_counts(label, tip):
    assert whole(read(one(label), bed=SAND, finger_shadow=tip, shade=(0.55, 0.5, 0.47))) == [label]


@pytest.mark.parametrize("patch", [(44, 50), (66, 40), (30, 28)])
def test_a_dark_patch_in_an_untaught_look_alike_is_not_lifted_as_a_shadow(patch):
    face = face_of("part-4")
    darker = cv2.circle(np.zeros_like(face), patch, 14, (1, 1, 1), cv2.FILLED) > 0
    assert whole(read(tokens=((np.where(darker, face // 3, face), np.zeros(2), 0),))) in ([], [UNKNOWN])


@settings(max_examples=12)
@given(st.sampled_from(LABELS), st.sampled_from(LABELS), ANGLES, st.floats(0.8, 1.2))
def test_of_two_piled_tokens_only_the_upper_counts(lower, upper, side, apart):
    pile = (face_of(lower), towards(side, 0.6), 0), (face_of(upper), towards(side, 0.6 - apart), 2)
    assert whole(read(tokens=pile)) == [upper]


def test_glare_or_a_hand_that_could_hide_a_whole_token_is_reported():
    assert not read(one("part-1")).sighting(1, touched=False).hiding
    for cover in ({"glare": (0, 0, 1.6, 500)}, {"finger": (-0.5, 0), "mask_margin": 0.4}):
        contents = read(one("part-1"), **cover)
        assert "part-1" not in whole(contents)
        assert contents.sighting(1, touched=False).hiding
        assert contents.reading.unseen > 0.1


def test_a_token_that_only_the_near_rim_hides_is_whole_to_the_players_or_worth_a_question():
    def wholeness(x):
        (token,) = read(one("part-2", (x, 0)), place=(470, 0)).tokens
        assert (token.label, token.fully_visible) == ("part-2", False)
        return token.wholeness

    assert wholeness(-ROOM - 0.3) > wholeness(-ROOM - 0.5) > 0.35 > wholeness(ROOM + 0.4)


def test_a_token_that_a_resting_finger_covers_in_part_is_worth_a_question():
    (token,) = read(one("part-4"), bed=NAVY, finger=(1.0, 0)).tokens
    assert (token.fully_visible, token.candidates[0]) == (False, "part-4")
    assert token.wholeness > 0.35


@pytest.mark.parametrize("bed", BEDS)
def test_art_that_nothing_explains_is_asked_about_though_it_has_no_rim(bed):
    art = np.full((96, 96, 3), bed, np.uint8)
    cv2.putText(art, "X", (24, 72), cv2.FONT_HERSHEY_SIMPLEX, 2.4, (200, 30, 230), 12)
    contents = read(bed=bed, tokens=((art, np.array([0.3, -0.2]), 0),), thickness=0)
    stage, tokens = Stage(), tuple(replace(token, area=1) for token in contents.tokens)
    stage.lift("red")
    stage.open_lid(1, look_s=0)
    stage.camera = lambda look: replace(
        look, areas=(contents.sighting(1, False), *look.areas[1:]), tokens=tokens
    )
    stage.wait(1.5)
    stage.camera = lambda look: look
    stage.push(1)
    stage.close_lid(1)
    assert stage.turns == [("red", 1, True)]
    assert [question.doubt for question in stage.state.questions] == [Doubt.UNSEEN_DIVE]


@pytest.mark.parametrize("label", ["part-1", "lookalike", "lucky-fish"])
def test_a_token_that_the_detector_overlooks_is_found_by_its_art(monkeypatch, label):
    monkeypatch.setattr("vision.openings.reading.detect", lambda maps: replace(detect(maps), spots=()))
    assert whole(read(one(label), bed=NAVY)) == [label]


@pytest.mark.parametrize("radii", [0.4, 0.8])
def test_a_second_spot_on_a_named_token_is_no_second_token(monkeypatch, radii):
    def twice(maps):
        spot = (found := detect(maps)).spots[0]
        second = spot._replace(center=np.add(spot.center, (radii * TOKEN_RADIUS, 0)), log_odds=2)
        return replace(found, spots=(spot, second))

    monkeypatch.setattr("vision.openings.reading.detect", twice)
    assert [token.label for token in read(one("part-1", (-0.4, 0))).tokens] == ["part-1"]


@pytest.mark.parametrize("label", ["part-2", "part-5"])
def test_the_better_fit_places_a_token_that_the_print_seems_to_explain(monkeypatch, label):
    def twice(maps):
        spot = (found := detect(maps)).spots[0]._replace(log_odds=1.6, printed=0.7)
        beside = spot._replace(center=np.add(spot.center, (0.5 * TOKEN_RADIUS, 0)), log_odds=1.7, share=0.3)
        return replace(found, spots=(beside, spot))

    monkeypatch.setattr("vision.openings.reading.detect", twice)
    [token] = read(one(label, (ROOM - 0.1, 0))).tokens
    assert (token.candidates[:1], token.fully_visible) == ((label,), True)


def test_a_nameless_token_under_a_named_one_is_not_worth_a_question():
    stranger = np.random.default_rng(0).integers(0, 255, (6, 6, 3), np.uint8).repeat(16, 0).repeat(16, 1)
    contents = read(
        bed=SAND, tokens=((stranger, np.array([0.6, 0]), 0), (face_of("part-2"), np.array([-0.5, 0]), 0))
    )
    assert [token.label for token in contents.tokens if token.wholeness > 0.35] == ["part-2"]


def test_a_token_that_the_detector_sees_whole_under_another_is_worth_a_question(monkeypatch):
    def generous(maps):
        return replace(found := detect(maps), spots=tuple(it._replace(share=1.0) for it in found.spots))

    def wholeness():
        pile = (face_of("part-3"), np.array([0.8, 0]), 0), (face_of("part-2"), np.array([-0.7, 0]), 0)
        [lower] = (token for token in read(bed=SAND, tokens=pile).tokens if token.candidates[0] == "part-3")
        return lower.wholeness

    assert wholeness() < 0.35
    monkeypatch.setattr("vision.openings.reading.detect", generous)
    assert 0.35 < wholeness() < 0.8


def test_a_named_token_that_seems_to_lie_under_a_faint_one_is_worth_a_question(monkeypatch):
    def upper_faint(maps):
        lower, upper = sorted((found := detect(maps)).spots[:2], key=lambda it: -it.center[0])
        return replace(found, spots=(lower, upper._replace(log_odds=1)))

    monkeypatch.setattr("vision.openings.reading.detect", upper_faint)
    monkeypatch.setattr("vision.openings.finds.ART", 0)
    pile = (face_of("part-3"), np.array([0.8, 0]), 0), (face_of("part-2"), np.array([-0.7, 0]), 0)
    [lower] = (token for token in read(bed=SAND, tokens=pile).tokens if token.candidates[0] == "part-3")
    assert 0.35 < lower.wholeness < 0.8
