import cv2
import numpy as np
import pytest

from calibration.photos import Photo
from calibration.tile import find_tile
from tests.vision.tabletop import art, photograph, table
from vision.geometry import rectangle

LYING = [(210, 170), (700, 200), (720, 530), (180, 505)]
STANDING = [(300, 90), (620, 110), (600, 600), (270, 570)]


def squares(rows, blank=False):
    cut = [np.full_like(art(n), 150) if blank else art(n) for n in range(6)]
    cut = [cv2.rectangle(square, (0, 0), (191, 191), (70, 60, 50), 2) for square in cut]
    return np.vstack([np.hstack(row) for row in np.reshape(cut, (rows, -1, 192, 192, 3))])


def photo(picture, corners, kind="wood"):
    framed = cv2.copyMakeBorder(picture, 70, 30, 40, 40, cv2.BORDER_CONSTANT, value=(40, 40, 200))
    inner = rectangle(*picture.shape[1::-1]) + np.float32([40, 70])
    scene = table(kind, (900, 700), np.random.default_rng(0)).clip(0, 255).astype(np.uint8)
    view = cv2.getPerspectiveTransform(inner, np.float32(corners))
    cv2.warpPerspective(framed, view, (900, 700), scene, borderMode=cv2.BORDER_TRANSPARENT)
    return Photo(cv2.GaussianBlur(scene, (0, 0), 0.8), (1800, 1400))


@pytest.mark.parametrize("kind", ["wood", "checked"])
@pytest.mark.parametrize(("rows", "corners"), [(2, LYING), (3, STANDING)])
def test_the_picture_is_found_within_its_frame(rows, corners, kind):
    found = find_tile(photo(squares(rows), corners, kind))
    assert np.abs(np.array(found) / 2 - corners).max() < 8


def test_a_cropped_picture_is_taken_whole():
    assert np.abs(find_tile(Photo(squares(2), (576, 384))) - rectangle(576, 384)).max() < 6


def test_an_empty_tile_and_other_photos_show_none():
    tokens = photograph([art(n) for n in range(6)])[0]
    assert find_tile(photo(squares(2, blank=True), LYING)) is None
    assert find_tile(Photo(tokens, tokens.shape[1::-1])) is None
    assert find_tile(Photo(np.zeros((2, 3, 3), np.uint8), (3, 2))) is None
