from collections import Counter

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.tools.render.kits import kit_for
from tools.render.chance import Dice
from tools.render.kit import LID_OVERHANG, PARTS
from tools.render.layouts import make_layout
from tools.render.recipes import random_recipe
from tools.render.setting import shaken, sink


@settings(max_examples=30)
@given(st.integers(0, 10_000))
def test_every_lake_can_be_played(seed):
    recipe = random_recipe(seed)
    sizes = recipe.spacing, recipe.hole_radius, recipe.shore
    layout = make_layout(Dice(str(seed)), recipe.arrangement, recipe.hole_shape, *sizes)
    reached = {0}
    for _ in layout.holes:
        reached |= {near for area in reached for near in layout.neighbors(area)}
    assert len(reached) == len(layout.holes) == 17
    assert all(
        layout.apart(area) and not {*layout.apart(area)} & {*layout.neighbors(area)} for area in reached
    )
    edges = Counter(layout.edge(area) for area in reached)
    assert edges[True] >= 4
    assert edges[False] >= 1
    assert 2 * (recipe.hole_radius + LID_OVERHANG * (not recipe.flush_lids)) < recipe.spacing
    assert all((np.abs(hole.outline) < np.array(layout.size) / 2 - 5).all() for hole in layout.holes)


@pytest.mark.parametrize("seed", [None, 2])
def test_a_box_holds_the_tokens_that_the_rules_list(seed):
    labels = Counter(front.label for front, back in kit_for(seed).tokens if front.label == back.label)
    assert labels == dict.fromkeys(PARTS, 2) | {"lookalike": 6, "lucky-fish": 4, "nothing": 46}


@pytest.mark.parametrize("seed", [None, 2])
def test_no_two_labels_share_a_face(seed):
    kit = kit_for(seed)
    cards = {*kit.strangers, *(card for sides in kit.tokens for card in sides)}
    faces = [(card.label, cv2.resize(card.image, (32, 32), interpolation=cv2.INTER_AREA)) for card in cards]
    differences = [(cv2.absdiff(a, b).max(axis=2) > 40).mean() for x, a in faces for y, b in faces if x < y]
    assert min(differences) > 0.02


def test_shaken_tokens_lie_side_by_side_within_the_box():
    kit, dice = kit_for(2), Dice("shake")
    centers = np.array([(token.x, token.y) for token in sink(kit, shaken(kit, dice), [], dice)])
    gaps = np.linalg.norm(centers[:, None] - centers, axis=2)[np.triu_indices(68, 1)]
    assert gaps.min() > 1.95 * kit.token_radius
    assert (np.abs(centers) + kit.token_radius < np.array(kit.layout.size) / 2).all()
