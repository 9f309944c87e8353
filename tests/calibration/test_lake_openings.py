import math

import cv2
import numpy as np
import pytest

from calibration.lake import LakeError, _check_contents
from calibration.lake_changes import LakePhoto
from calibration.lake_contents import Contents
from calibration.lake_openings import find_openings
from calibration.lake_outlines import trace_edge
from vision.geometry import blur, centroid, circle, filled, project, radius_of

WATER, SAND, TABLE = (200, 140, 50), (120, 165, 205), (60, 90, 140)
RADIUS = 48
CENTERS = [
    (250 + 125 * column + (62 if count == 3 else 0), 150 + 112 * row)
    for row, count in enumerate((3, 4, 3, 4, 3))
    for column in range(count)
]
HOLES = [circle(center, RADIUS, 96) for center in CENTERS]


def empty_lake(bed, shadow):
    """A deep lakebed, on which the rim casts a shadow that is offset by `shadow` pixels."""
    picture = np.full((750, 900, 3), TABLE, np.float32)
    picture[70:680, 160:720] = WATER
    holes = filled(HOLES, picture.shape)
    lit = blur(np.roll(holes, shadow, (1, 0)).astype(np.float32), 1.5)
    picture[holes > 0] = (np.float32(bed) * (0.45 + 0.5 * lit[..., None]))[holes > 0]
    noise = np.random.default_rng(0).normal(0, 1.5, picture.shape)
    return (blur(picture, 0.7) + noise).astype(np.uint8)


def outlines_in(picture, changed=None):
    """`changed` are the outlines within which the other photos differ."""
    photo = LakePhoto(picture)
    change = changed and cv2.resize(
        0.5 * filled(changed, picture.shape).astype(np.float32), photo.small.shape[1::-1]
    )
    blobs = find_openings(photo.small, change)
    return [project(photo.from_small, blob).astype(np.float32) for blob in blobs]


def traced_in(picture, lidded=HOLES, lids=(90, 200, 90)):
    closed = cv2.fillPoly(picture.copy(), [np.round(outline).astype(np.int32) for outline in lidded], lids)
    return [trace_edge(rough, picture, picture, closed) for rough in outlines_in(picture, lidded)]


def worst_miss(outlines):
    assert len(outlines) == len(CENTERS)
    return max(
        min(math.dist(centroid(outline), center) + abs(radius_of(outline) - RADIUS) for outline in outlines)
        for center in CENTERS
    )


@pytest.mark.parametrize("bed", [SAND, WATER], ids=["sand", "blue on blue"])
@pytest.mark.parametrize("shadow", [(20, 6), (-8, 14)])
def test_outlines_follow_the_edge_and_not_its_shadow(bed, shadow):
    assert worst_miss(traced_in(empty_lake(bed, shadow))) < 2


def test_a_printed_disc_among_the_openings_is_dropped_because_it_never_changes():
    picture = cv2.circle(empty_lake(WATER, (14, 6)), (668, 150), RADIUS, (235, 235, 235), cv2.FILLED)
    assert worst_miss(traced_in(picture)) < 2


def test_long_and_pointed_openings_are_found_beside_round_ones():
    picture, holes = np.full((750, 900, 3), WATER, np.uint8), [*HOLES]
    holes[3] = (holes[3] - CENTERS[3]) * (0.6, 1.6) + np.add(CENTERS[3], (-30, 40))
    holes[2] = circle(np.add(CENTERS[2], (25, -20)), 1.5 * RADIUS, 3)
    picture[filled(holes, picture.shape) > 0] = SAND
    found = traced_in(picture, holes)
    assert len(found) == len(holes)
    assert all(min(math.dist(centroid(hole), centroid(it)) for it in found) < 3 for hole in holes)


def test_an_opening_that_has_its_lid_on_is_not_made_up():
    picture = cv2.circle(empty_lake(SAND, (14, 6)), CENTERS[8], RADIUS + 3, WATER, cv2.FILLED)
    assert len(outlines_in(picture)) == len(HOLES) - 1


def test_a_frame_of_crisp_printed_dots_is_not_taken_for_the_openings():
    picture = empty_lake(WATER, (20, 6))
    for along in range(9):
        for center in [(130, 250 + 55 * along), (130 + 55 * (along + 1), 715)]:
            cv2.circle(picture, center, 17, (40, 220, 250), cv2.FILLED)
    closed = cv2.fillPoly(picture.copy(), [np.round(hole).astype(np.int32) for hole in HOLES], WATER)
    assert worst_miss([trace_edge(rough, picture, picture, closed) for rough in outlines_in(picture)]) < 2


@pytest.mark.parametrize("shadow", [(20, 6), (-8, 14)])
def test_an_outline_of_only_the_lit_part_of_the_bed_grows_to_the_edge(shadow):
    picture = empty_lake(WATER, shadow)
    closed = cv2.fillPoly(picture.copy(), [np.round(hole).astype(np.int32) for hole in HOLES], WATER)
    lit = [cv2.intersectConvexConvex(hole, hole + np.float32(shadow))[1][:, 0] for hole in HOLES]
    assert worst_miss([trace_edge(rough, picture, picture, closed) for rough in lit]) < 2


@pytest.mark.parametrize("side", [(1, 0), (0, -1), (-0.7, 0.7)])
def test_an_outline_of_only_the_shaded_half_of_an_opening_grows_to_the_edge(side):
    picture = empty_lake(WATER, np.rint(np.multiply(side, -20)).astype(int))
    closed = cv2.fillPoly(picture.copy(), [np.round(hole).astype(np.int32) for hole in HOLES], WATER)
    halves = [hole[(hole - center) @ side > 0] for hole, center in zip(HOLES, CENTERS, strict=True)]
    assert worst_miss([trace_edge(rough, picture, picture, closed) for rough in halves]) < 2


def test_lids_of_the_beds_own_color_are_told_from_open_areas_and_from_print():
    empty = cv2.circle(empty_lake(WATER, (8, 4)), (668, 150), RADIUS, (235, 235, 235), cv2.FILLED)
    closed, outlines = empty.copy(), [*HOLES, circle((668, 150), RADIUS, 96)]
    for center in CENTERS[1:]:
        cv2.circle(closed, center, RADIUS + 1, [0.95 * level for level in WATER], cv2.FILLED)
    with_lids, without = Contents(closed, outlines), Contents(empty, outlines)
    assert with_lids.lidded(without).tolist() == [False, *[True] * 16, False]
    assert with_lids.has_lids_unlike(without) and not without.has_lids_unlike(with_lids)


def test_a_lid_that_changes_its_opening_little_counts_if_it_hides_the_edge():
    empty = empty_lake(WATER, (8, 4))
    closed = cv2.circle(empty.copy(), CENTERS[0], RADIUS + 1, WATER, cv2.FILLED)
    for center in CENTERS[1:]:
        cv2.circle(closed, center, RADIUS + 1, (215, 175, 68), cv2.FILLED)
    with_lids, without = Contents(closed, HOLES), Contents(empty, HOLES)
    change = with_lids.change_from(without).mean(1)
    assert change[0] < np.median(change) / 3
    assert with_lids.lidded(without).all()


def test_a_lid_whose_border_looks_like_the_edge_counts_if_it_looks_like_the_other_lids():
    empty = empty_lake((60, 60, 70), (0, 0))
    closed = empty.copy()
    for center in CENTERS:
        cv2.circle(closed, center, RADIUS, (20, 20, 20), cv2.FILLED)
    with_lids, without = Contents(closed, HOLES), Contents(empty, HOLES)
    assert with_lids.edges_kept(without).min() > 1
    assert with_lids.lidded(without).all()


def packed_with_tokens(empty, seed):
    dice, tokens = np.random.default_rng(seed), empty.copy()
    for x, y in dice.integers((160, 70), (720, 680), (330, 2)).tolist():
        cv2.circle(tokens, (x, y), 26, (235, 235, 235), cv2.FILLED)
        cv2.circle(tokens, (x, y), 17, dice.integers(0, 255, 3).tolist(), cv2.FILLED)
    return np.where(filled(HOLES, empty.shape)[..., None] > 0, tokens, empty)


@pytest.mark.parametrize("seed", range(3))
def test_pale_tokens_that_hide_the_edges_of_a_dark_bed_are_not_taken_for_lids(seed):
    bare = empty_lake((70, 30, 15), (8, 4))
    lidded = cv2.fillPoly(bare.copy(), [np.round(hole).astype(np.int32) for hole in HOLES], WATER)
    empty, opened, closed = (Contents(it, HOLES) for it in (bare, packed_with_tokens(bare, seed), lidded))
    assert opened.has_lids_unlike(empty)
    _check_contents(empty, opened)
    _check_contents(empty, opened, closed)
    for wrong in [(closed,), (closed, opened), (opened, opened)]:
        with pytest.raises(LakeError, match="It shows lids"):
            _check_contents(empty, *wrong)
