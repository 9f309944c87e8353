import json
import math
from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.tools.render.kits import kit_for
from tools.render.camera import Camera
from tools.render.cardboard import Card, Placed
from tools.render.chance import Dice
from tools.render.hands import random_arm
from tools.render.painter import Painter
from tools.render.scene import Hand, Scene
from tools.render.setting import closed_lake, with_lid
from tools.render.stills import write_stills
from tools.render.tables import lay_table
from tools.render.truth import tokens_in_view

MIDDLE = 8


def marker(x, y, level=0, color=(255, 0, 255)):
    """A plain token, in a color that nothing else on the table has."""
    kit = kit_for()
    face = cv2.circle(np.zeros((201, 201, 4), np.uint8), (100, 100), 100, (*color, 255), cv2.FILLED)
    card = Card(face, 2 * kit.token_radius, kit.recipe.board, "marker")
    return Placed(card, x, y, 0, kit.bed_height + level * kit.recipe.board)


def scene_with(*tokens, tilt=0):
    kit, dice = kit_for(), Dice("scene")
    camera = Camera((480, 480), (0, 0, kit.surface_height), tilt, 0, zoom=4, distance=500)
    lake = with_lid(closed_lake(kit, tokens, dice), MIDDLE, None)
    return Scene(camera, lay_table("oak", dice), (0.2, 0.2), lake)


def labels(scene):
    return tokens_in_view(scene.camera, scene.lake, Painter().layers(scene))


def marker_pixels(scene):
    blue, green, red = cv2.split(Painter().paint(scene).astype(np.int16))
    return np.argwhere(np.minimum(blue, red) - green > 90)[:, ::-1]


def test_a_whole_token_is_painted_where_its_label_says():
    scene = scene_with(marker(4, -6), tilt=30)
    (label,), pixels = labels(scene), marker_pixels(scene)
    assert (label["area"], label["visible"]) == (MIDDLE, 1)
    assert label["center"] == pytest.approx(pixels.mean(axis=0), abs=0.5)
    assert label["radius"] == pytest.approx(math.sqrt(len(pixels) / math.pi), abs=0.7)


@pytest.mark.parametrize(("y", "tilt"), [(20, 0), (28, 20), (-24, 35), (22, 55)])
def test_the_visible_share_is_the_share_that_was_painted(y, tilt):
    scene = scene_with(marker(0, y), tilt=tilt)
    (label,) = labels(scene)
    assert label["visible"] < 0.9
    painted = len(marker_pixels(scene)) / (math.pi * label["radius"] ** 2)
    assert label["visible"] == pytest.approx(painted, abs=0.03)


def test_the_near_rim_hides_more_than_the_far_rim():
    near, far = labels(scene_with(marker(0, 22), marker(0, -22), tilt=35))
    assert near["visible"] < far["visible"] - 0.15


def test_a_token_on_top_hides_the_one_below():
    radius = kit_for().token_radius
    lower, upper = labels(scene_with(marker(-radius / 2, 0), marker(radius / 2, 0, level=1)))
    overlap = 2 / 3 - math.sqrt(3) / (2 * math.pi)
    assert (lower["visible"], upper["visible"]) == pytest.approx((1 - overlap, 1), abs=0.02)


def test_a_hand_hides_tokens():
    scene = scene_with(marker(0, 0))
    hand = Hand(random_arm(Dice("arm")), -5, 0, kit_for().surface_height, 0)
    assert labels(replace(scene, hands=(hand,)))[0]["visible"] < 0.7


def test_a_token_under_a_peekhole_is_painted_but_not_listed():
    scene = scene_with(marker(*kit_for().layout.centers[MIDDLE + 1]))
    assert len(marker_pixels(scene)) > 100
    assert labels(scene) == []


def test_reusing_layers_changes_no_pixel():
    painter, first = Painter(), scene_with(marker(0, 0), marker(25, 0))
    second = replace(first, lake=replace(first.lake, tokens=(marker(-9, 3), first.lake.tokens[1])))
    before = painter.paint(first)
    assert np.array_equal(painter.paint(second), Painter().paint(second))
    assert np.array_equal(painter.paint(first), before)


def test_a_still_does_not_depend_on_how_many_follow_it(tmp_path):
    write_stills(kit_for(), tmp_path / "one", {"a.jpg": "hard"})
    write_stills(kit_for(), tmp_path / "two", {"a.jpg": "hard", "b.jpg": "piled"})
    one, two = (json.loads((tmp_path / name / "truth.json").read_text()) for name in ("one", "two"))
    assert (tmp_path / "one" / "a.jpg").read_bytes() == (tmp_path / "two" / "a.jpg").read_bytes()
    assert [one[0], "b.jpg"] == [two[0], two[1]["file"]]
