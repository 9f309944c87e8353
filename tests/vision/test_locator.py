import cv2
import numpy as np
import pytest

from tests.vision.lakes import camera, photograph, sample_box
from tests.vision.tabletop import table
from vision.geometry import circle, filled, project, rectangle
from vision.locating import landmarks
from vision.locating.locator import FOUND, Locator
from vision.locating.patch import find_patches, tint_of
from vision.locating.surface import surface_around, surface_of

WATER = (200, 150, 60)


def misses(found, true):
    """How far each area's center is from the nearest true one: a bare, symmetric lake has no top."""
    centers = np.array([area.center for area in sample_box().lake.areas])
    return np.linalg.norm(project(found, centers)[:, None] - project(true, centers), axis=-1).min(1)


def without_print(picture):
    lids = filled([area.outline for area in sample_box().lake.areas], picture.shape)
    return np.where(lids[..., None], picture, np.uint8(WATER))


def locator_and_lake(change):
    lake = sample_box().lake
    outlines, closed = [area.outline for area in lake.areas], change(lake.closed)
    return Locator(change(lake.empty), closed, outlines, surface_of(lake)), closed


@pytest.mark.parametrize("change", [np.copy, without_print])
@pytest.mark.parametrize("view", [camera(), camera(turns=1, squeeze=0.15)])
def test_the_lake_is_found_with_its_print_or_without(change, view):
    locator, closed = locator_and_lake(change)
    assert misses(locator.find(photograph(closed, view)), view).max() < 3


@pytest.mark.parametrize("change", [np.copy, without_print])
def test_a_book_of_the_same_shape_is_no_lake(change):
    locator, closed = locator_and_lake(change)
    book = cv2.putText(np.full_like(closed, WATER), "ATLAS", (120, 400), 0, 7, (250, 250, 250), 20)
    assert locator.find(photograph(book)) is None


def test_a_bare_lake_that_fits_both_ways_round_is_found_again_as_it_lay():
    size, centers = 600, [(x, y) for x in (120, 300, 480) for y in (130, 300, 470)]
    empty, outlines = np.full((size, size, 3), WATER, np.uint8), [circle(one, 66, 64) for one in centers]
    closed = cv2.polylines(empty.copy(), [np.int32(one) for one in outlines], True, (90, 60, 20), 3)
    locator = Locator(empty, closed, outlines, surface_around(outlines, empty.shape, 0.1))
    corners = np.float32([[260, 90], [1030, 100], [1060, 880], [230, 870]])
    found = cv2.getPerspectiveTransform(rectangle(size, size), corners)
    picture = photograph(closed, found)
    for turns in (0, 2):
        lay = np.roll(corners, turns, 0)
        last_seen = cv2.getPerspectiveTransform(rectangle(size, size), lay + 60)
        again = locator.turned_as_before(picture, found, last_seen)
        assert np.abs(project(again, rectangle(size, size)) - lay).max() < 6


def with_motifs(picture):
    """A bare lake but for four small figures in its margin."""
    plain, (height, width) = without_print(picture), picture.shape[:2]
    for x, y, side in [(0.06, 0.05, 22), (0.93, 0.06, 12), (0.05, 0.9, 16), (0.4, 0.96, 14)]:
        center = np.rint([x * width, y * height]).astype(int)
        cv2.rectangle(plain, center - side, center + side, (40, 210, 240), cv2.FILLED)
        cv2.circle(plain, center, side // 2, (30, 30, 160), cv2.FILLED)
    return plain


def on_checked_cloth(picture, view):
    lake = filled([project(view, rectangle(*sample_box().lake.empty.shape[1::-1]))], picture.shape)
    cloth = table("checked", picture.shape[1::-1], None).astype(np.uint8)
    return np.where(lake[..., None], picture, cloth)


@pytest.mark.parametrize("turns", range(4))
def test_a_few_motifs_tell_which_way_round_a_lake_lies_on_a_checked_cloth(turns):
    (locator, closed), view = locator_and_lake(with_motifs), camera(turns, squeeze=0.15)
    found = locator.find(on_checked_cloth(photograph(closed, view), view))
    centers = np.array([area.center for area in sample_box().lake.areas])
    assert np.abs(project(found, centers) - project(view, centers)).max() < 3


@pytest.mark.parametrize("turns", range(4))
def test_a_mirrored_lake_is_found_by_the_quick_search_and_near_its_last_place(turns):
    (locator, closed), view = locator_and_lake(np.copy), camera(turns, squeeze=0.1)
    picture = cv2.flip(photograph(closed, view), 1)
    mirrored = np.array([[-1, 0, picture.shape[1] - 1], [0, 1, 0], [0, 0, 1]]) @ view
    centers = np.array([area.center for area in sample_box().lake.areas])
    for found in (locator.find(picture, lambda: False), locator.find_near(picture, mirrored)):
        assert np.abs(project(found, centers) - project(mirrored, centers)).max() < 3


@pytest.mark.parametrize("size", [(720, 405), (405, 720), (1000, 562), (480, 480), (1000, 7), (9, 9)])
def test_the_tiles_for_sift_are_small_and_cover_each_pixel_once(size):
    covered = np.zeros(size[::-1], int)
    for (left, top), (right, bottom) in landmarks._tiles(*size):
        covered[top:bottom, left:right] += 1
        assert (right - left) * (bottom - top) <= 1.01 * landmarks.MOST_PIXELS
    assert (covered == 1).all()


def test_walls_in_the_taught_photos_do_not_outvote_sparse_print():
    lake = sample_box().lake
    outlines, (height, width) = [area.outline for area in lake.areas], lake.closed.shape[:2]
    keep = np.zeros((height, width, 1), bool)
    keep[height // 4 : 3 * height // 4, width // 12 : 11 * width // 12] = True
    empty, closed = (np.where(keep, one, without_print(one)) for one in (lake.empty, lake.closed))
    walled = [one.copy() for one in (empty, closed)]
    for picture in walled:
        for inset, color in ((14, (40, 30, 20)), (32, (120, 70, 30))):
            cv2.rectangle(picture, (inset, inset), (width - inset, height - inset), color, 9)
    locator = Locator(*walled, outlines, surface_around(outlines, empty.shape, 0.1))
    found, agreement = locator.nudge(photograph(closed), camera())
    assert agreement > 0.6
    assert misses(found, camera()).max() < 3


def test_some_of_a_few_motifs_are_no_lake_unless_the_lids_lie_there_too():
    locator, closed = locator_and_lake(with_motifs)
    closed[closed.shape[0] // 2 :, :] = without_print(closed)[closed.shape[0] // 2 :, :]
    lidless = closed.copy()
    lidless[filled([area.outline for area in sample_box().lake.areas], closed.shape) > 0] = WATER
    assert locator.refine(photograph(closed), camera())[1] > FOUND
    assert locator.refine(photograph(lidless), camera())[1] < FOUND


def test_a_plain_lake_is_outlined_by_its_color_under_a_warm_lamp():
    vivid = np.uint8([230, 185, 20])
    picture = np.full((720, 1280, 3), (150, 150, 160), np.uint8)
    picture[120:600, 400:900] = (150, 125, 55)
    outline = next(find_patches(picture, tint_of(vivid)))
    assert np.abs(outline - np.add(rectangle(500, 480), (400, 120))).max() < 8
