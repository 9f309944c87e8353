from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.tools.render.kits import home_kit
from tools.render.bodies import body_shade
from tools.render.camera import Camera
from tools.render.cardboard import Card
from tools.render.chance import Dice
from tools.render.homes import PALETTES, home_recipe, palette_of
from tools.render.light import Light
from tools.render.painter import Painter
from tools.render.phones import PhoneSensor, random_phone, sensor_for
from tools.render.scene import Lamp, Scene
from tools.render.setting import closed_lake, with_lid
from tools.render.tables import lay_table

SAND, MIDDLE, SIZE = 2, 8, (320, 320)
EVEN = Light(unevenness=0, noise=0)


def scene_of(kit, tilt=0, sun=(0.6, 0)):
    dice = Dice("scene")
    camera = Camera(SIZE, (*kit.layout.centers[MIDDLE], kit.surface_height), tilt, 0, zoom=4)
    lake = with_lid(replace(closed_lake(kit, (), dice), bed_angle=0), MIDDLE, None)
    return Scene(camera, lay_table("oak", dice), sun, lake, lamp=Lamp(0.7, 0.05, 0.1))


def level_at(scene, picture, across):
    kit = scene.lake.kit
    x, y = kit.layout.centers[MIDDLE] + (across * kit.layout.holes[MIDDLE].inner_radius, 0)
    column, row = scene.camera.project(np.array([[x, y, kit.bed_at(x, y)]]))[0].astype(int)
    return picture[row, column].mean()


@given(st.integers(0, 10_000))
def test_four_seeds_meet_every_palette_and_each_bed_is_deep_but_above_the_table(seed):
    assert {palette_of(seed + step) for step in range(4)} == set(PALETTES)
    recipe = home_recipe(seed)
    assert 7 <= recipe.build.depth + recipe.build.sag < recipe.height


def test_the_rim_casts_its_shadow_on_the_side_of_the_lamp():
    scene = scene_of(home_kit(SAND))
    picture = Painter().paint(scene)
    assert level_at(scene, picture, -0.88) < 0.7 * level_at(scene, picture, 0.6)


def test_the_lakebed_is_painted_where_its_depth_puts_it():
    kit = home_kit(SAND)
    image = np.full_like(kit.lakebed.image, 255)
    rows, columns = image.shape[:2]
    x, y = kit.layout.centers[MIDDLE]
    scale = columns / kit.lakebed.width
    cv2.circle(image, (round(columns / 2 + x * scale), round(rows / 2 + y * scale)), 12, (0, 255, 0, 255), -1)
    scene = scene_of(replace(kit, lakebed=Card(image, kit.lakebed.width)), tilt=30)
    blue, green, red = cv2.split(Painter().paint(scene).astype(np.int16))
    dot = np.argwhere(green - np.maximum(blue, red) > 120)[:, ::-1].mean(axis=0)
    deep, level = scene.camera.project(np.array([[x, y, kit.bed_at(x, y)], [x, y, kit.bed_height]]))
    assert dot == pytest.approx(deep, abs=0.8)
    assert dot != pytest.approx(level, abs=0.8)


def test_gloss_shows_only_where_the_lamp_is_mirrored():
    toward, away = (Painter().paint(scene_of(home_kit(3), 25, (0, side * 0.47))).mean() for side in (1, -1))
    assert toward > away + 20


def test_a_player_shades_the_box_only_when_leaning_over_it():
    scene = scene_of(home_kit(SAND))
    upright, leaning = (body_shade(scene, [(180, lean)]).mean() for lean in (0, 1))
    assert upright > 250
    assert leaning < 180


def test_exposure_makes_up_for_a_shadow_but_not_at_once():
    sensor = PhoneSensor(random_phone(Dice("phone")), EVEN, SIZE, Dice("film"), 0.1)
    before = sensor.develop(np.full((*SIZE, 3), 140, np.uint8)).mean()
    after = [sensor.develop(np.full((*SIZE, 3), 90, np.uint8)).mean() for _ in range(40)]
    assert after[0] < 0.75 * before
    assert after[-1] > 0.85 * before


def test_calibration_and_play_see_a_color_differently():
    picture = np.full((*SIZE, 3), (200, 130, 40), np.uint8)
    first, second = (
        sensor_for(home_kit(SAND), use, EVEN, SIZE, Dice("light")).develop(picture).mean(axis=(0, 1))
        for use in ("calibration", "play")
    )
    assert np.abs(first - second).max() > 5
