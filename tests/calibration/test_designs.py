import cv2
import numpy as np
import pytest

from calibration.designs import find_faces, group_faces, learn_designs
from tests.vision.tabletop import art, lettered, lookalike, photograph


def faces(name, prints, light=1.0, **options):
    picture, _ = photograph(prints, **options)
    return find_faces(name, (picture * light).astype(np.uint8))


def test_copies_merge_across_photos_and_are_counted_within_one():
    near = faces("near", [art(1), art(1), art(1), art(2)], radius=50, seed=1)
    far = faces("far", [art(1), art(2), art(2)], radius=30, tilt=25, seed=2)
    groups = group_faces(near + far)
    assert sorted((len(group.faces), group.copies) for group in groups) == [(3, 2), (4, 3)]


@pytest.mark.parametrize("light", [1.0, 0.35])
@pytest.mark.parametrize("seed", range(3))
def test_a_lookalike_and_a_mirrored_back_stay_apart_from_the_part(seed, light):
    prints = [art(seed), art(seed), lookalike(art(seed)), art(seed)[:, ::-1].copy()]
    groups = group_faces(faces("all", prints, light, tilt=15, seed=seed))
    assert sorted(len(group.faces) for group in groups) == [1, 1, 2]


def test_a_lookalike_is_listed_beside_its_part():
    found = faces("all", [art(1), art(2), art(3), art(4), lookalike(art(1))])
    by_place = sorted(found, key=lambda face: (round(face.center[1] / 90), face.center[0]))
    order = [by_place.index(group.faces[0]) for group in group_faces(found)]
    assert abs(order.index(0) - order.index(4)) == 1


@pytest.mark.parametrize("seed", range(3))
def test_a_nearly_symmetric_front_is_never_merged_with_its_mirrored_back(seed):
    front = np.full((192, 192, 3), (160, 100, 40), np.uint8)
    front[:, 110:] = (70, 170, 110)
    cv2.circle(front, (170, 110), 16, (30, 100, 50), -1, cv2.LINE_AA)
    found = faces("all", [front, front, front[::-1].copy(), front[::-1].copy()], radius=48, seed=seed)
    assert [design.copies for design in learn_designs({"part-1": found}, {})] == [2, 2]
    assert [len(group.faces) for group in group_faces(found)] == [2, 2]


def test_dark_and_pale_pieces_without_print_never_share_a_group():
    shades = [(60, 70, 85), (140, 170, 200)] * 3
    found = faces("all", [np.full((192, 192, 3), shade, np.uint8) for shade in shades], kind="water")
    groups = group_faces(found)
    assert [len(group.faces) for group in groups] == [3, 3]
    assert all(np.ptp([face.picture[48, 48, 2] for face in group.faces]) < 30 for group in groups)


def test_labels_are_never_merged():
    pair = faces("pair", [art(1), art(1)])
    designs = learn_designs({"b": pair, "a": pair[:1], "empty": []}, {})
    assert [(design.label, design.copies) for design in designs] == [("a", 1), ("b", 2)]


@pytest.mark.parametrize("seed", range(3))
def test_copies_merge_through_glints_but_another_ink_stays_apart(seed):
    prints = [lettered(seed, glints=n) for n in (0, 9, 14)] + [lettered(seed, ink=(30, 20, 90))]
    found = faces("all", prints, radius=50, seed=seed)
    assert sorted(len(group.faces) for group in group_faces(found)) == [1, 3]


@pytest.mark.parametrize("seed", range(3))
def test_uneven_light_and_focus_split_no_copies_and_hide_no_lookalike(seed):
    picture, _ = photograph([art(seed), lookalike(art(seed))] * 3, radius=45, seed=seed)
    across = np.linspace(0, 1, picture.shape[1])[:, None]
    soft = picture * (1 - across) + cv2.GaussianBlur(picture, (0, 0), 1.8) * across
    found = find_faces("all", (soft * (1 - 0.55 * across) + 30 * across).astype(np.uint8))
    assert sorted(len(group.faces) for group in group_faces(found)) == [3, 3]


@pytest.mark.parametrize("seed", range(3))
def test_a_patch_of_another_hue_on_dark_ink_is_no_glint(seed):
    part = cv2.circle(lettered(seed), (96, 96), 44, (30, 110, 70), -1, cv2.LINE_AA)
    other = cv2.circle(part.copy(), (96, 96), 20, (30, 95, 130), -1, cv2.LINE_AA)
    found = faces("all", [part, other] * 2, radius=50, seed=seed)
    assert sorted(len(group.faces) for group in group_faces(found)) == [2, 2]
