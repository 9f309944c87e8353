import json
import math
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.scoring import match_areas
from calibration.calibrate import Learner
from calibration.folder import read_folder
from calibration.lake import CLOSED, EMPTY, OPEN, LakeError, check_first_photos, learn_lake
from calibration.lake_edits import AreaEdit, LakeEdits
from calibration.lake_layout import lay_out
from calibration.lake_openings import find_openings, vacancies
from calibration.photos import read_picture
from companion.household.home import sample_folder
from tools.render.kit import make_kit
from tools.render.photos import Owner
from tools.render.wilds import wild_recipe
from vision.geometry import circle, project, project_point, radius_of, rectangle, rotation


@cache
def photo(name):
    return read_picture(sample_folder() / "photos" / f"{name}.jpg")


def true_centers():
    return [area["center"] for area in json.loads((sample_folder() / "lake.json").read_text())]


@given(st.floats(0, 6.3), st.randoms(use_true_random=False))
def test_a_square_grid_has_no_diagonal_steps_however_it_lies(angle, random):
    centers = [(100 * x + random.uniform(-1, 1), 100 * y) for x in range(4) for y in range(4)]
    areas = lay_out([circle(center, 40, 24) for center in project(rotation(angle), np.array(centers))])
    assert [area.id for area in areas] == list(range(1, 17))
    assert sorted((len(area.neighbors), area.edge) for area in areas) == (
        [(2, True)] * 4 + [(3, True)] * 8 + [(4, False)] * 4
    )
    assert all(area.id in areas[near - 1].neighbors for area in areas for near in area.neighbors)


@pytest.mark.parametrize("order", [(OPEN, EMPTY, CLOSED), (CLOSED, OPEN, EMPTY), (EMPTY, CLOSED, OPEN)])
def test_swapped_photos_are_named(order):
    one, other = (name for name, given in zip((EMPTY, OPEN, CLOSED), order, strict=True) if name != given)
    with pytest.raises(LakeError, match=f"{one}: it seems to be swapped with {other}"):
        learn_lake(dict(zip((EMPTY, OPEN, CLOSED), map(photo, order), strict=True)), {})


@pytest.mark.parametrize(
    ("given", "blamed", "cause"),
    [
        ((CLOSED,), EMPTY, "Retake"),
        ((CLOSED, OPEN), EMPTY, "Retake"),
        ((OPEN, EMPTY), EMPTY, "It shows tokens"),
        ((EMPTY, CLOSED), OPEN, "It shows lids"),
        ((EMPTY, OPEN, OPEN), CLOSED, "It shows open areas"),
    ],
)
def test_the_photo_of_the_wrong_step_is_blamed_in_words_without_file_names(given, blamed, cause):
    with pytest.raises(LakeError) as refusal:
        check = learn_lake if len(given) == 3 else check_first_photos
        check(dict(zip((EMPTY, OPEN, CLOSED), map(photo, given), strict=False)), {})
    assert refusal.value.photo == blamed
    assert cause in refusal.value.cause and "lake-" not in refusal.value.cause


def test_long_cells_that_share_a_border_are_neighbors_however_far_apart_their_centers():
    lefts, widths = (0, 100, 200, 500, 600), (90, 90, 290, 90, 90)
    cells = [
        np.add(rectangle(width, 90), (left, top))
        for top in (0, 100)
        for left, width in zip(lefts, widths, strict=True)
    ]
    assert [sorted(area.neighbors) for area in lay_out(cells)[:3]] == [[2, 6], [1, 3, 7], [2, 4, 8]]


def test_large_cells_that_face_each_other_across_a_wide_gap_are_no_neighbors():
    def row(top, *lefts):
        return [np.add(rectangle(118 if len(lefts) < 5 else 94, 94), (left, top)) for left in lefts]

    areas = lay_out([*row(0, 88, 248), *row(100, 0, 100, 200, 300, 400), *row(200, 0, 100, 200, 300, 400)])
    assert 2 not in areas[0].neighbors
    assert 4 in areas[0].neighbors


def test_a_photo_of_another_box_is_refused():
    with pytest.raises(LakeError, match="different box") as refusal:
        check_first_photos({EMPTY: photo(EMPTY), OPEN: np.ascontiguousarray(photo(OPEN)[:, ::-1])}, {})
    assert refusal.value.photo == OPEN


def test_a_photo_without_a_lake_says_how_to_retake_it():
    with pytest.raises(
        LakeError, match=r"17 openings should show, and the count is 0\. Retake it .* no tokens and no lids"
    ):
        check_first_photos({EMPTY: np.full((600, 800, 3), 128, np.uint8)}, {})


def test_an_area_placed_by_hand_snaps_to_its_opening_or_else_stays_put():
    (x, y), between = true_centers()[0], tuple(np.mean(true_centers()[4:6], 0))
    edits = (
        AreaEdit(1, (x + 9, y), 30, frozenset({2}), True),
        AreaEdit(2, between, 20, frozenset({1}), False),
    )
    lake = Learner().lake(replace(read_folder(sample_folder() / "photos"), lake_edits=LakeEdits(areas=edits)))
    snapped, kept = (project_point(lake.to_closed_photo, area.center) for area in lake.areas)
    assert math.dist(snapped, (x, y)) < 3
    assert math.dist(kept, between) < 1
    assert [(area.neighbors, area.edge) for area in lake.areas] == [({2}, True), ({1}, False)]


def test_a_vacancy_under_a_lid_takes_the_place_of_print_that_passed_for_an_opening(monkeypatch):
    def misjudged(*pictures):
        first, *others = find_openings(*pictures)
        centers = np.array([outline.mean(0) for outline in (first, *others)])
        scenery = circle(centers.min(0) - 0.3 * radius_of(first), 0.6 * radius_of(first), 24)
        return [*others, scenery]

    monkeypatch.setattr("calibration.lake.find_openings", misjudged)
    lake = learn_lake({name: photo(name) for name in (EMPTY, OPEN, CLOSED)}, {})
    found = [project_point(lake.to_closed_photo, area.center) for area in lake.areas]
    assert len(found) == 17
    assert all(min(math.dist(center, it) for it in found) < 5 for center in true_centers())


def packing(openings):
    outlines = [np.float32(it.outline) for it in openings]
    return sum(map(cv2.contourArea, outlines)) / cv2.contourArea(cv2.convexHull(np.vstack(outlines)))


HARD_LAKES = {
    "two faint openings side by side": 1445,
    "so few motifs that they lay a photo wrongly": 1489,
    "a ring printed on both sides of the cut": 1492,
}


@pytest.mark.parametrize("seed", HARD_LAKES.values(), ids=HARD_LAKES)
def test_the_openings_of_a_hard_lake_are_found_at_their_size(tmp_path, seed):
    truth = Owner(kit := make_kit(wild_recipe(seed))).photograph_box(tmp_path)
    lake = learn_lake({name: read_picture(tmp_path / f"{name}.jpg") for name in (EMPTY, OPEN, CLOSED)}, {})
    found = [{"id": it.id, "center": project_point(lake.to_closed_photo, it.center)} for it in lake.areas]
    assert sorted(match_areas(truth, found).values()) == list(range(17))
    assert packing(lake.areas) == pytest.approx(packing(kit.layout.holes), rel=0.04)


def test_an_opening_that_makes_no_blob_is_sought_where_the_other_photos_differ():
    empty = np.full((720, 960, 3), (170, 110, 50), np.uint8)
    *plain, faint = [(240 + 120 * (n % 5), 180 + 120 * (n // 5)) for n in range(17)]
    changed = empty.copy()
    for center in plain:
        cv2.circle(changed, center, 44, (90, 200, 90), cv2.FILLED)
    for speck in circle(faint, 28, 5).astype(int):
        cv2.circle(changed, speck, 6, (90, 200, 90), cv2.FILLED)
    likeliest = next(vacancies([circle(it, 44, 24) for it in plain], empty, changed))
    assert math.dist(likeliest.mean(0), faint) < 16
