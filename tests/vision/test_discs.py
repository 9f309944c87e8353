import math

import cv2
import numpy as np
import pytest

from tests.vision.tabletop import art, as_face, lettered, photograph
from vision.box import FACE_SIZE
from vision.loose.discs import Disc, cut_face, find_discs


def worst_error(picture, poses):
    """Pixels between a found outline and its true one. Every token must be found, and nothing else."""
    discs = find_discs(picture)
    assert len(discs) == len(poses)
    errors = []
    for real in map(Disc, poses):
        found = min(discs, key=lambda disc: math.dist(disc.center, real.center))
        errors.append(np.abs(real.reach(found.outline) - 1).max() * real.radius)
    return max(errors)


@pytest.mark.parametrize("table", ["wood", "checked", "dotted", "water"])
def test_faces_are_outlined_without_their_side_walls(table):
    picture, poses = photograph([art(n) for n in range(4)], table, radius=40, tilt=35, wall=0.15)
    assert worst_error(picture, poses) < 0.7


def test_a_whole_box_of_touching_tokens_is_found():
    assert worst_error(*photograph([art(n) for n in range(68)], radius=22, tilt=20, gap=0)) < 1


@pytest.mark.parametrize("margin", [0.05, -0.08])
def test_a_tight_crop_gives_the_token_and_not_its_eye(margin):
    assert worst_error(*photograph([art(1)], radius=110, margin=margin)) < 1.5


def test_a_far_token_is_found():
    assert worst_error(*photograph([art(2)], radius=14, margin=20)) < 0.7


def test_a_printed_border_belongs_to_the_face():
    bordered = [cv2.circle(art(n), (96, 96), 96, (250, 250, 250), 16, cv2.LINE_AA) for n in range(4)]
    assert worst_error(*photograph(bordered, radius=50, tilt=20)) < 1.5


def test_tokens_on_a_plate_are_found_and_the_plate_is_not():
    picture, poses = photograph([art(n) for n in range(9)], radius=20, margin=4)
    cv2.circle(picture, (len(picture) // 2,) * 2, 132, (245, 245, 245), 9, cv2.LINE_AA)
    assert worst_error(picture, poses) < 0.7


@pytest.mark.parametrize("size", [(1, 1), (3, 400), (300, 400)])
@pytest.mark.parametrize("noise", [0, 60])
def test_a_bare_table_has_no_tokens(size, noise):
    speckles = np.random.default_rng(0).normal(128, noise, (*size, 3))
    assert find_discs(cv2.GaussianBlur(speckles, (0, 0), 1).astype(np.uint8)) == []


@pytest.mark.parametrize("radius", [48, 200])
def test_a_cut_face_is_the_print_seen_from_above(radius):
    picture, (pose,) = photograph([art(3)], radius=radius, tilt=30)
    middle = np.s_[FACE_SIZE // 6 : -FACE_SIZE // 6, FACE_SIZE // 6 : -FACE_SIZE // 6]
    face, print_ = cut_face(picture, Disc(pose))[middle], as_face(art(3))[middle]
    assert np.corrcoef(face[..., 1].ravel(), print_[..., 1].ravel())[0, 1] > 0.98


@pytest.mark.parametrize("seed", range(3))
def test_a_printed_ring_is_not_taken_for_the_rim_of_some_tokens(seed):
    prints = [lettered(n, ground=(150, 175, 200)) for n in range(9)]
    assert worst_error(*photograph(prints, radius=45, tilt=15, seed=seed)) < 2.5


def test_a_plain_dot_of_nearly_a_tokens_size_is_no_token():
    picture, poses = photograph([art(n) for n in range(4)], radius=40, margin=3)
    assert worst_error(cv2.circle(picture, (55, 55), 33, (240, 240, 240), cv2.FILLED), poses) < 0.7
