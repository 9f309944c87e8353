from dataclasses import replace

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tools.render.kits import wild_kit
from tests.tools.render.test_games import views_at_rest
from tools.render.chance import Dice
from tools.render.games.film import random_game
from tools.render.games.script import Habit, Move, Script, Turn
from tools.render.kit import LID_OVERHANG
from tools.render.layouts import make_layout
from tools.render.painter import Painter
from tools.render.truth import tokens_in_view
from tools.render.wilds import wild_recipe


@settings(max_examples=20)
@given(st.integers(0, 10_000))
def test_lids_never_touch_and_every_area_can_be_reached(seed):
    recipe = wild_recipe(seed)
    sizes = recipe.spacing, recipe.hole_radius, recipe.shore
    layout = make_layout(Dice(str(seed)), recipe.arrangement, recipe.hole_shape, *sizes)
    outlines = [hole.outline.astype(np.float32) for hole in layout.holes]
    for area, outline in enumerate(outlines):
        for near in layout.neighbors(area):
            gap = -max(cv2.pointPolygonTest(outline, point, True) for point in outlines[near].tolist())
            assert gap > 1 + 2 * LID_OVERHANG * (not recipe.flush_lids)
    reached = {0}
    for _ in outlines:
        reached |= {near for area in reached for near in layout.neighbors(area)}
    assert len(reached) == 17


def dive_with(habit):
    kit = wild_kit(10)
    players = kit.recipe.divers[:2]
    turn = Turn(players[0], Move.STAY, ("part-1",), habits=frozenset({habit}))
    return random_game(kit, Script(players, (turn,)), Dice("habit"), tilts=(33, 33))


def shown(tokens):
    return max((token["visible"] for token in tokens if token["label"] == "part-1"), default=0)


@pytest.mark.parametrize("habit", Habit)
def test_a_find_shows_despite_a_habit_and_the_waters_end_clear(habit):
    views = views_at_rest(dive_with(habit))[0]
    least, most = (0.75, 0.95) if habit is Habit.BEHIND_THE_RIM else (0.98, 1)
    assert least <= max(map(shown, views)) <= most
    assert views[-1] == []


def test_a_head_hides_the_find_for_a_while():
    leaning = [shot.scene for shot in dive_with(Habit.HEAD).shots if shot.scene.heads]
    over = leaning[len(leaning) // 2]
    for scene, visible in ((over, 0), (replace(over, heads=(), hands=()), 1)):
        assert shown(tokens_in_view(scene.camera, scene.lake, Painter().layers(scene))) == visible
