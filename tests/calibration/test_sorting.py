import cv2
import numpy as np
import pytest

from calibration.photos import Photo, decode_picture, encode_jpeg
from calibration.sorting import Repeat, read_spread, repeat_of, sort_spreads
from tests.vision.tabletop import art, photograph

PRINTS = [art(n % 5) for n in range(9)]


def spread(picture, name="a.jpg"):
    return read_spread(name, Photo(picture, picture.shape[1::-1]))


@pytest.fixture(scope="module")
def picture():
    return photograph(PRINTS, radius=40, margin=2)[0]


@pytest.fixture(scope="module")
def first(picture):
    return spread(picture)


def test_a_photo_saved_again_is_the_same_photo(picture, first):
    smaller = decode_picture(encode_jpeg(cv2.resize(picture, None, fx=0.8, fy=0.8), 70), "")
    assert repeat_of(first, spread(smaller)) is Repeat.SAME_PHOTO


def test_another_shot_of_untouched_tokens_is_the_same_side(picture, first):
    view = np.vstack([cv2.getRotationMatrix2D((240, 240), 100, 0.9), [1e-4, 0, 1]])
    moved = cv2.warpPerspective(picture, view, (500, 500), borderMode=cv2.BORDER_REPLICATE)
    assert repeat_of(first, spread(moved)) is Repeat.SAME_SIDE


def test_tokens_turned_over_in_place_are_no_repeat_though_their_backs_are_alike(first):
    backs = spread(photograph(PRINTS, radius=40, margin=2, seed=1)[0], "b.jpg")
    assert repeat_of(first, backs) is None
    assert sorted(len(group.faces) for group in sort_spreads([first, backs])) == [2, 4, 4, 4, 4]


def test_a_bare_table_repeats_nothing(first):
    assert repeat_of(first, spread(np.zeros((50, 50, 3), np.uint8))) is None


@pytest.mark.parametrize(
    "smear", [np.ones((1, 9)), np.ones((9, 1)), np.eye(7)], ids=["across", "down", "aslant"]
)
def test_a_shaken_photo_is_blurred(picture, first, smear):
    assert spread(cv2.filter2D(picture, -1, smear / smear.sum())).blurred
    assert not first.blurred


def test_a_soft_or_slanting_photo_is_not_blurred(picture):
    assert not spread(cv2.GaussianBlur(picture, (0, 0), 1.2)).blurred
    assert not spread(photograph(PRINTS, radius=40, tilt=40)[0]).blurred
