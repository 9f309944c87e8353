"""Lids, hands and divers on boxes whose colors do not help."""

import itertools
from dataclasses import replace
from functools import cache

import cv2
import numpy as np
import pytest

from tests.vision.lakes import AREA, camera, face_of, lake_with, lay_token, photograph, sample_box, spot
from vision.box import Area, Diver
from vision.geometry import blur, circle, filled
from vision.lake.glances import Glance
from vision.lake_reader import USUALLY_CLOSED, LakeReader
from vision.locating.surface import opening_radius
from vision.observation import AreaState
from vision.openings.detector import detect
from vision.openings.reader import OpeningReader

SAND, ORANGE, NAVY = (120, 165, 205), (30, 115, 220), (45, 25, 15)
LAKE = sample_box().lake
RADIUS = opening_radius([area.outline for area in LAKE.areas])
HOLES = filled([area.outline for area in LAKE.areas], LAKE.empty.shape) > 0
LID = tuple(np.median(LAKE.closed[HOLES], 0).tolist())


def deep_bed(color, shadow):
    """The empty lake with a plain bed, on which the rim casts a shadow that is offset by `shadow` radii."""
    lit = blur(np.roll(HOLES, np.rint(np.multiply(shadow, RADIUS)).astype(int), (1, 0)).astype(np.float32), 2)
    return np.where(HOLES[..., None], np.float32(color) * (0.5 + 0.45 * lit[..., None]), LAKE.empty).astype(
        np.uint8
    )


@cache
def reader_for(bed, order=(0, 1, 2)):
    """`order` exchanges the channels of the whole box, which makes a lake of another color."""
    empty = deep_bed(bed, (0.3, 0.15))
    tokens = np.abs(LAKE.opened.astype(int) - LAKE.empty).max(2, keepdims=True) > 30
    pictures = (p[..., order].copy() for p in (empty, np.where(tokens, LAKE.opened, empty), LAKE.closed))
    lake = replace(LAKE, **dict(zip(("empty", "opened", "closed"), pictures, strict=True)))
    divers = (*sample_box().divers, Diver("orange", ORANGE), Diver("blue", (170, 70, 40)))
    return LakeReader(replace(sample_box(), lake=lake, divers=divers), lake, ["orange", "blue"])


def set_up(bed, opened=(), seed=0):
    """The lids are swapped and turned, and the lamp stands elsewhere than in the photos."""
    random, image = np.random.default_rng(seed), deep_bed(bed, (-0.15, 0.3))
    for area, other in zip(LAKE.areas, random.permutation(len(LAKE.areas)), strict=True):
        if area.id not in opened:
            turn = cv2.getRotationMatrix2D(LAKE.areas[other].center, random.uniform(0, 360), 1)
            turn[:, 2] += np.subtract(area.center, LAKE.areas[other].center)
            hole = filled([area.outline], image.shape) > 0
            image[hole] = cv2.warpAffine(LAKE.closed, turn, image.shape[1::-1])[hole]
    return image


def with_arm(image, tip, color, width):
    x, y = np.rint(tip).astype(int).tolist()
    cv2.line(image, (x, y), (x, 2000), [0.6 * level for level in color], round(width * RADIUS) + 8)
    return cv2.line(image, (x, y), (x, 2000), color, round(width * RADIUS))


def with_diver(image, color, area, size=1.0):
    corner = size * RADIUS * np.array([0.42, 0.28])
    middle = spot(area=area)
    return cv2.rectangle(
        image, (middle - corner).astype(int), (middle + corner).astype(int), color, cv2.FILLED
    )


def shaded(image, depth):
    """A player's shadow, whose edge crosses the middle of the lake."""
    rows, columns = np.indices(image.shape[:2])
    return image * (1 - depth * blur((columns + 0.4 * rows < 620).astype(np.float32), 12))[..., None]


def look(reader, image, memory=None, light=(0.8, 0.9, 1), read=lambda *_: None):
    """The lake's state alone: the camera's place is given, and no opening is searched for tokens."""
    picture, to_picture = photograph(image.astype(np.uint8), light=light), camera()
    small = reader.small_lake.cut_out(picture, to_picture)
    overview, view = reader.overviews.read(picture, to_picture, small), reader.view(to_picture, small)
    return reader.observe(picture, view, overview, read, memory or reader.new_memory())


@pytest.mark.parametrize("bed", [LID, SAND], ids=["the lids' color", "sand"])
@pytest.mark.parametrize(("seed", "order"), list(enumerate(itertools.permutations(range(3))))[::2])
def test_open_areas_are_told_on_any_lakebed_and_under_a_shadow(bed, seed, order):
    opened = sorted(np.random.default_rng(seed).choice(17, 2, replace=False) + 1)
    seen = look(reader_for(bed, order), shaded(set_up(bed, opened, seed), 0.4)[..., order])
    assert (seen.open_areas, seen.hand_in_view) == (opened, False)
    assert all(area.openness > 0.9 if area.id in opened else area.openness < 0.1 for area in seen.areas)


def test_a_hand_in_the_lakebeds_color_opens_nothing():
    seen = look(reader_for(SAND), with_arm(set_up(SAND), spot(), SAND, 2.2))
    assert (seen.open_areas, seen.hand_in_view, seen.divers) == ([], True, ())
    assert seen.areas[AREA - 1].state is AreaState.HIDDEN


def test_a_finger_in_the_lakebeds_color_hides_only_what_it_covers():
    seen = look(reader_for(SAND), with_arm(set_up(SAND, [AREA]), spot(), SAND, 0.5))
    assert (seen.open_areas, seen.areas[AREA - 1].touched) == ([AREA], True)
    assert 0.1 < seen.areas[AREA - 1].unseen < 0.4


def test_a_sleeve_in_the_lakes_color_does_not_pass_for_a_lid():
    seen = look(reader_for(SAND), with_arm(set_up(SAND, [AREA]), spot(0, -2), LID, 3.2))
    assert seen.hand_in_view
    assert seen.areas[AREA - 1].state is AreaState.HIDDEN


@pytest.mark.parametrize("bed", [LID, SAND], ids=["the lids' color", "sand"])
def test_an_orange_diver_is_seen_over_sand_and_a_blue_one_on_a_blue_lid(bed):
    image = with_diver(with_diver(set_up(bed), ORANGE, 4), (170, 70, 40), 12)
    seen = look(reader_for(bed), shaded(image, 0.3))
    assert {diver.color: diver.area for diver in seen.divers} == {"orange": 4, "blue": 12}
    assert min(diver.confidence for diver in seen.divers) > 0.5
    assert (seen.open_areas, seen.other_divers) == ([], ())


def test_a_diver_that_first_looked_oversized_is_found_again():
    reader = reader_for(SAND)
    memory = reader.new_memory()
    seen = [
        look(reader, with_diver(set_up(SAND), ORANGE, area, size), memory).divers
        for area, size in [(4, 1.7), (4, 1.7), (11, 0.9)]
    ]
    assert [[diver.area for diver in divers] for divers in seen] == [[4], [4], [11]]


def test_what_was_seen_before_counts_until_a_hand_has_changed_it():
    reader = reader_for(LID)
    memory, closed, opened = reader.new_memory(), set_up(LID), set_up(LID, [AREA])
    first, second = (look(reader, opened, memory).areas[AREA - 1].openness for _ in range(2))
    assert 0.9 < first < second
    look(reader, with_arm(opened.copy(), spot(0, -2), SAND, 3), memory)
    after = look(reader, closed, memory).areas[AREA - 1]
    with_no_prior = look(reader, closed).areas[AREA - 1].openness / np.exp(USUALLY_CLOSED)
    assert after.openness == pytest.approx(with_no_prior, rel=0.05)


def test_the_debug_option_is_told_why_an_area_is_open():
    evidence = look(reader_for(SAND), set_up(SAND, [AREA])).explain()
    assert any(reason.startswith(f"area {AREA}: log odds of open +") for reason in evidence.reasons)
    assert "hands" in evidence.pictures


@pytest.mark.parametrize(("center", "radius"), [((-150, 300), 60), ((10, 890), 60), ((450, 450), 1.5)])
def test_an_area_that_was_placed_by_hand_may_be_tiny_or_off_the_lake(center, radius):
    stray = Area(18, center, circle(center, radius, 96), frozenset(), edge=True)
    lake = replace(LAKE, areas=(*LAKE.areas, stray))
    seen = look(LakeReader(replace(sample_box(), lake=lake), lake, []), lake_with())
    assert [area for area in seen.open_areas if area != stray.id] == [AREA]


def test_the_wall_of_a_box_with_a_sunken_surface_is_no_hand():
    image = set_up(SAND)
    image[: round(0.35 * RADIUS)] = NAVY
    assert not look(reader_for(SAND), image).hand_in_view


def test_a_lake_of_one_color_can_be_looked_at():
    blank = np.full_like(LAKE.empty, 120)
    lake = replace(LAKE, empty=blank, opened=blank, closed=blank)
    seen = look(LakeReader(replace(sample_box(), lake=lake), lake, []), blank)
    assert (seen.open_areas, seen.other_divers, seen.hand_in_view) == ([], (), False)


def test_two_divers_that_touch_on_one_lid_are_both_seen():
    image, (x, y) = set_up(SAND), spot().astype(int)
    image[y - 22 : y + 22, x - 36 : x] = (40, 40, 185)
    image[y - 22 : y + 22, x : x + 36] = (40, 200, 225)
    image[y + 22 : y + 36, x - 30 : x + 30] = (60, 35, 20)
    seen = look(reader_for(SAND), image).other_divers
    assert {("red", AREA), ("yellow", AREA)} <= {(diver.color, diver.area) for diver in seen}


def test_divers_of_like_hues_that_touch_are_two_and_one_with_a_shaded_side_is_one():
    reader, (x, y) = reader_for(SAND), spot().astype(int)
    for side, colors in (((40, 40, 185), {"orange", "red"}), ((20, 62, 150), {"orange"})):
        image = set_up(SAND)
        image[y - 22 : y + 22, x - 34 : x] = side
        image[y - 22 : y + 22, x : x + 38] = (28, 100, 215)
        seen = look(reader, image)
        assert {diver.color for diver in seen.divers + seen.other_divers} == colors


@pytest.mark.parametrize("color", ["orange", "blue"])
def test_a_diver_is_seen_over_a_peekhole_of_its_own_size(color):
    closed = LAKE.closed.copy()
    for area in LAKE.areas:
        cv2.circle(closed, np.rint(area.center).astype(int), round(0.38 * RADIUS), (70, 50, 25), cv2.FILLED)
    lake = replace(LAKE, closed=closed)
    reader = LakeReader(replace(sample_box(), lake=lake), lake, ["orange", "blue"])
    seen = look(reader, with_diver(closed.copy(), ORANGE if color == "orange" else (170, 70, 40), AREA))
    assert [(diver.color, diver.area) for diver in seen.divers + seen.other_divers] == [(color, AREA)]
    assert seen.divers[0].confidence > 0.7


def test_what_showed_while_a_diver_stood_elsewhere_is_not_that_diver_once_it_is_lifted():
    reader = reader_for(SAND)
    memory, printed = reader.new_memory(), with_diver(set_up(SAND), ORANGE, 11, size=0.68)
    assert [diver.area for diver in look(reader, printed).divers] == [11]
    assert [diver.area for diver in look(reader, with_diver(printed.copy(), ORANGE, 4), memory).divers] == [4]
    assert not look(reader, printed, memory).divers


def askew(image, slip):
    """The lid is off by so many opening radii, and leaves a dark gap."""
    hole, shift = filled([LAKE.areas[AREA - 1].outline], image.shape) > 0, np.rint(RADIUS * slip).astype(int)
    moved, lid = (np.roll(layer, shift, (1, 0)) for layer in (image, hole))
    return np.where(lid[..., None], moved, np.where(hole[..., None], image // 5, image))


@pytest.mark.parametrize("seed", range(3))
def test_a_lid_that_lies_askew_is_closed_with_a_diver_on_it_or_none(seed):
    image = askew(set_up(LID, seed=seed), 0.24 * np.array([np.cos(2 * seed), np.sin(2 * seed)]))
    assert look(reader_for(LID), image).areas[AREA - 1].state is AreaState.CLOSED
    seen = look(reader_for(LID), with_diver(image, ORANGE, AREA))
    assert (seen.open_areas, [diver.area for diver in seen.divers]) == ([], [AREA])


def test_a_diver_closes_an_area_that_looked_open_while_a_hand_was_at_its_crooked_lid():
    reader = reader_for(LID)
    image, memory = with_diver(askew(set_up(LID), np.array([0.26, 0])), ORANGE, AREA), reader.new_memory()
    look(reader, image, memory)
    picture = photograph(image)
    overview = reader.overviews.read(picture, camera(), reader.small_lake.cut_out(picture, camera()))
    memory.lids.remember(overview, 5.0 * (np.arange(17) == AREA - 1) - 1, np.zeros(17, bool))
    assert [diver.area for diver in look(reader, image, memory).divers] == [AREA]


@pytest.mark.parametrize("offset", [0.4, 0.8])
def test_a_loose_lid_that_hides_a_peekhole_opens_nothing(offset):
    image = set_up(LID)
    shift = np.rint(spot() - spot(area=2) + offset * RADIUS * np.array([0.6, 0.8])).astype(int)
    lid = np.roll(filled([LAKE.areas[1].outline], image.shape), shift, (1, 0))[..., None]
    image = np.where(lid, np.roll(image, shift, (1, 0)), image * (1 - 0.4 * np.roll(lid, (3, 3), (0, 1))))
    assert not look(reader_for(LID), image).open_areas


def test_a_sharp_reflection_is_no_white_diver_and_its_area_is_not_vouched_for():
    rows, columns = np.indices(HOLES.shape) - spot()[::-1, None, None]
    image = set_up(SAND) + 300 * np.exp(-(rows**2 + columns**2) / (0.42 * RADIUS) ** 2)[..., None]
    seen = look(reader_for(SAND), image.clip(0, 255), light=(1, 1, 1))
    assert (seen.areas[AREA - 1].state, seen.divers + seen.other_divers) == (AreaState.HIDDEN, ())


def test_a_lid_that_is_held_over_a_diver_counts_as_the_hand():
    reader = reader_for(SAND)
    memory, image = reader.new_memory(), with_diver(set_up(SAND), ORANGE, AREA)
    look(reader, image, memory)
    x, y = np.rint(spot() + np.array([0, 0.3 * RADIUS])).astype(int).tolist()
    cv2.circle(image, (x, y), round(1.15 * RADIUS), LID, cv2.FILLED)
    with_arm(image, (x, y + 1.2 * RADIUS), SAND, 0.6)
    assert not look(reader, image).areas[AREA - 1].touched
    assert look(reader, image, memory).areas[AREA - 1].touched


def crowded(image):
    """Pale tokens lie all round the edge of the open area, and one in its middle."""
    below = image.copy()
    for angle in np.arange(0, 2 * np.pi, 1.05):
        place = spot() + RADIUS * np.array([np.cos(angle), np.sin(angle)])
        cv2.circle(below, place.astype(int), round(0.46 * RADIUS), np.multiply(LID, 0.8).tolist(), cv2.FILLED)
    lay_token(below, face_of("part-1"), spot(), LAKE.token_radius)
    return np.where(filled([LAKE.areas[AREA - 1].outline], image.shape)[..., None], below, image)


def test_an_opening_is_searched_though_tokens_hide_the_edge_of_its_dark_lakebed():
    searched = []
    look(reader_for(NAVY), crowded(set_up(NAVY, [AREA])), read=lambda index, *_: searched.append(index + 1))
    assert searched == [AREA]


def test_a_likeness_to_a_lid_is_discounted_while_an_area_that_a_token_proved_open_stays_open():
    reader, picture = reader_for(SAND), photograph(set_up(SAND))
    overview = reader.overviews.read(picture, camera(), reader.small_lake.cut_out(picture, camera()))
    lids, proven = reader.new_memory().lids, np.arange(17) == AREA - 1
    lids.remember(overview, np.full(17, 5.0), proven)
    assert (lids.see(overview) + overview.evidence.print > 0).tolist() == proven.tolist()
    lids.remember(overview, np.full(17, -5.0), np.zeros(17, bool))
    assert lids.see(overview).max() < 0


def test_a_weak_look_beside_a_finger_does_not_close_an_open_area():
    reader, picture = reader_for(SAND), photograph(with_arm(set_up(SAND, [AREA]), spot(0, 1), ORANGE, 0.4))
    overview = reader.overviews.read(picture, camera(), reader.small_lake.cut_out(picture, camera()))
    lids = reader.new_memory().lids
    for odds in (5.0, -1.0):
        lids.remember(overview, np.full(17, odds), np.zeros(17, bool))
    assert lids.were_open[AREA - 1]
    assert not lids.were_open[~overview.touched].any()


def test_a_black_diver_that_glare_has_paled_is_seen_on_a_gray_lid():
    gray = (1, 1, 1)
    lake = reader_for(SAND, gray).lake
    reader = LakeReader(
        replace(sample_box(), lake=lake, divers=(Diver("black", (60, 60, 60)),)), lake, ["black"]
    )
    image = with_diver(set_up(SAND)[..., gray].copy(), [0.33 * LID[1]] * 3, 12, size=1.4)
    assert [(diver.color, diver.area) for diver in look(reader, image).divers] == [("black", 12)]


def test_a_diver_keeps_its_very_spot_until_it_is_moved():
    reader, image = reader_for(SAND), with_diver(set_up(SAND), ORANGE, AREA)
    memory, moved = reader.new_memory(), np.roll(image, 8, 1)
    first, again = (look(reader, one, memory).divers[0].center for one in (image, np.roll(image, 1, 1)))
    assert first == again != look(reader, moved, memory).divers[0].center


def searching(reader):
    return lambda index, frame, *_: reader.openings.read(index, frame)


def test_a_token_of_a_divers_color_is_no_diver_even_if_it_cannot_be_named():
    lake, image, face = reader_for(LID).lake, set_up(LID, [AREA]), np.full_like(face_of("nothing"), ORANGE)
    cv2.putText(face, "?", (30, 66), cv2.FONT_HERSHEY_SIMPLEX, 1.8, np.multiply(ORANGE, 0.8).tolist(), 5)
    lay_token(image, face, spot(), LAKE.token_radius)
    twins = tuple(replace(sample_box().designs[0], label=label, face=face) for label in ("part-1", "part-2"))
    box = replace(sample_box(), lake=lake, designs=twins, divers=(Diver("orange", ORANGE),))
    reader = LakeReader(box, lake, ["orange"])
    assert look(reader, image).divers == ()
    memory = reader.new_memory()
    look(reader, set_up(LID, [AREA]), memory)
    assert AreaState.CLOSED not in {look(reader, image, memory).areas[AREA - 1].state for _ in range(3)}
    seen = look(reader, image, read=searching(reader))
    assert (seen.open_areas, seen.divers, [token.label for token in seen.tokens]) == ([AREA], (), ["unknown"])


def test_a_diver_on_a_crooked_lid_is_surer_once_no_token_has_been_found_on_it():
    reader = reader_for(LID)
    image = with_diver(askew(set_up(LID), np.array([0.45, 0])), ORANGE, AREA)
    unsearched, searched = look(reader, image), look(reader, image, read=searching(reader))
    assert searched.areas[AREA - 1].openness < unsearched.areas[AREA - 1].openness / 3
    assert [diver.area for diver in searched.divers] == [AREA]


def test_a_patch_of_a_divers_color_is_not_that_diver_while_it_stands_where_it_stood():
    reader = reader_for(SAND)
    memory, image = reader.new_memory(), with_diver(set_up(SAND), ORANGE, 4, size=0.9)
    look(reader, image, memory)
    both = with_diver(image, np.add(ORANGE, (25, 15, 0)).tolist(), 11, size=1.5)
    assert [[diver.area for diver in look(reader, both, it).divers] for it in (None, memory)] == [[11], [4]]


def test_a_diver_is_no_less_sure_because_one_of_a_like_color_plays():
    box = replace(sample_box(), divers=(Diver("orange", (30, 100, 220)), Diver("red", (40, 50, 200))))
    seen = look(LakeReader(box, LAKE, ["orange", "red"]), with_diver(LAKE.closed.copy(), (36, 66, 206), 4))
    assert [(diver.color, diver.confidence > 0.9) for diver in seen.divers] == [("red", True)]


def test_a_diver_that_another_hides_in_part_is_still_sure():
    image, (x, y) = set_up(SAND), spot().astype(int)
    image[y - 34 : y + 26, x - 40 : x + 26] = ORANGE
    image[y - 6 : y + 40, x - 8 : x + 46] = (170, 70, 40)
    seen = look(reader_for(SAND), image).divers
    assert {diver.color for diver in seen if diver.confidence > 0.6} == {"orange", "blue"}


def test_what_fills_a_wide_peekhole_is_no_diver():
    closed = LAKE.closed.copy()
    for area in LAKE.areas:
        cv2.circle(closed, np.rint(area.center).astype(int), round(0.38 * RADIUS), (70, 50, 25), cv2.FILLED)
    reader = LakeReader(replace(sample_box(), lake=(lake := replace(LAKE, closed=closed))), lake, ["orange"])
    image = cv2.circle(closed.copy(), np.rint(spot()).astype(int), round(0.38 * RADIUS), ORANGE, cv2.FILLED)
    assert look(reader, image).divers == ()


def test_one_misreading_of_a_diver_does_not_last():
    reader, image = reader_for(SAND), set_up(SAND)
    memory, picture = reader.new_memory(), photograph(with_diver(image.copy(), ORANGE, 4))
    overview = reader.overviews.read(picture, camera(), reader.small_lake.cut_out(picture, camera()))
    bare = reader.small_lake.cut_out(photograph(image, light=(0.8, 0.9, 1)), camera())
    assert memory.divers.choose(replace(overview, small=bare), overview.figures)
    assert look(reader, image, memory).divers == ()


def test_a_figure_amid_the_lakebeds_colors_never_closes_its_area_nor_leaves_its_waters_clear():
    reader, image = reader_for(SAND), with_diver(set_up(SAND, [AREA]), (170, 70, 40), AREA)
    unsearched, searched = look(reader, image), look(reader, image, read=searching(reader))
    assert (unsearched.open_areas, unsearched.divers) == ([AREA], ())
    assert (searched.open_areas, searched.clear_areas) == ([AREA], [])


def test_a_lid_that_lies_face_down_under_a_diver_is_no_second_diver():
    image, (x, y) = set_up(SAND), spot().astype(int)
    cv2.circle(image, (int(x), int(y)), round(0.8 * RADIUS), ORANGE, cv2.FILLED)
    image[y - 20 : y + 24, x - 6 : x + 70] = (170, 70, 40)
    assert [diver.color for diver in look(reader_for(SAND), image).divers] == ["blue"]


def test_a_hand_is_seen_on_a_lake_that_is_all_lids_but_for_narrow_bars():
    centers = np.array([area.center for area in LAKE.areas])
    distances = np.linalg.norm(np.indices(HOLES.shape[::-1]).T[:, :, None] - centers, axis=3)
    nearest, second = np.moveaxis(np.sort(distances)[..., :2], 2, 0)
    holes = (second - nearest > 0.22 * RADIUS) & (nearest < 1.7 * RADIUS)
    cells = ((holes & (distances.argmin(2) == index)).view(np.uint8) for index in range(len(centers)))
    outlines = (cv2.convexHull(cv2.findNonZero(cell))[:, 0].astype(np.float32) for cell in cells)
    areas = tuple(replace(area, outline=outline) for area, outline in zip(LAKE.areas, outlines, strict=True))
    empty = np.where(holes[..., None], np.uint8(NAVY), LAKE.closed)
    lake = replace(LAKE, areas=areas, empty=empty, opened=empty)
    reader = LakeReader(replace(sample_box(), lake=lake), lake, ["red"])
    assert not look(reader, LAKE.closed).hand_in_view
    between = (spot() + spot(area=min(LAKE.areas[AREA - 1].neighbors))) / 2
    image = cv2.circle(LAKE.closed.copy(), between.astype(int), round(1.6 * RADIUS), SAND, cv2.FILLED)
    assert look(reader, image).areas[AREA - 1].touched


def test_an_open_area_is_searched_though_it_seems_to_lie_under_a_hand():
    reader, picture = reader_for(SAND), photograph(set_up(SAND, [AREA]))
    memory, small = reader.new_memory(), reader.small_lake.cut_out(picture, camera())
    overview, view = reader.overviews.read(picture, camera(), small), reader.view(camera(), small)
    buried, searched = replace(overview, covered=np.ones(17)), []
    reader.observe(picture, view, overview, lambda *_: None, memory)
    reader.observe(picture, view, buried, lambda index, *_: searched.append(index + 1), memory)
    assert searched == [AREA]


def test_a_cleared_lakebed_with_no_shadow_to_show_its_edge_is_not_closed_until_a_lid_shows():
    reader, image = reader_for(LID), set_up(LID, [AREA])
    memory, picture = reader.new_memory(), photograph(image)
    small = reader.small_lake.cut_out(picture, camera())
    overview, view = reader.overviews.read(picture, camera(), small), reader.view(camera(), small)
    edgeless = replace(overview, evidence=replace(overview.evidence, glance=np.full(17, -6.0)))
    lay_token(image, face_of("part-6"), spot(), LAKE.token_radius)
    look(reader, image, memory, read=lambda index, frame, *_: reader.openings.read(index, frame))
    for _ in range(3):
        seen = reader.observe(picture, view, edgeless, lambda *_: None, memory)
        assert seen.areas[AREA - 1].state is AreaState.HIDDEN
    assert look(reader, set_up(LID), memory).areas[AREA - 1].state is AreaState.CLOSED


def test_an_opening_that_matches_a_lids_print_by_chance_is_searched_if_no_other_cue_says_closed():
    reader = reader_for(LID)
    lay_token(image := set_up(LID, [AREA]), face_of("part-1"), spot(), LAKE.token_radius)
    small = reader.small_lake.cut_out(picture := photograph(image), camera())
    overview, view = reader.overviews.read(picture, camera(), small), reader.view(camera(), small)
    weak = replace(overview.evidence, print=np.full(17, -1.6), glance=np.zeros(17))
    overview = replace(overview, evidence=weak)
    assert reader.observe(picture, view, overview, searching(reader), reader.new_memory()).open_areas == [
        AREA
    ]


def glancing(monkeypatch, openness):
    monkeypatch.setattr(
        "vision.lake.glances.Glance", lambda tones, _, figures: Glance(tones, openness, figures)
    )


def test_an_opening_that_seems_to_get_its_lid_is_looked_into_though_no_token_proved_it_open(monkeypatch):
    reader, memory, emptied = reader_for(LID), reader_for(LID).new_memory(), set_up(LID, [AREA])
    assert look(reader, emptied, memory).open_areas == [AREA]
    glancing(monkeypatch, -4.5)
    assert look(reader, emptied, memory).areas[AREA - 1].state is AreaState.CLOSED
    assert look(reader, emptied, memory, read=searching(reader)).open_areas == [AREA]


def test_an_emptied_opening_that_looks_like_its_lid_stays_open_until_a_look_inside_shows_a_lid(monkeypatch):
    reader, memory = reader_for(LID), reader_for(LID).new_memory()
    lay_token(image := set_up(LID, [AREA]), face_of("part-1"), spot(), LAKE.token_radius)
    assert look(reader, image, memory, read=searching(reader)).open_areas == [AREA]
    emptied = set_up(LID, [AREA])
    glancing(monkeypatch, -2.5)
    assert look(reader, emptied).areas[AREA - 1].state is AreaState.CLOSED
    assert AreaState.CLOSED not in {look(reader, emptied, memory).areas[AREA - 1].state for _ in range(6)}
    assert look(reader, set_up(LID), memory, read=searching(reader)).areas[AREA - 1].state is AreaState.CLOSED


@pytest.mark.parametrize(("bed_too", "odds"), [(False, -9), (True, 0)])
def test_the_detector_closes_no_area_if_it_takes_the_boxs_own_lakebed_for_a_lid(monkeypatch, bed_too, odds):
    def blind(maps):
        return replace(found := detect(maps), below=found.below * (not bed_too))

    monkeypatch.setattr("vision.openings.reading.detect", blind)
    assert OpeningReader(LAKE, sample_box().designs).bare_lake.openness(0) == odds
