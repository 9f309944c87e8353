import itertools
import json
from collections import Counter
from dataclasses import replace
from functools import cache
from pathlib import Path

import cv2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.games.finding_nessie import RULES
from companion.games.finding_nessie.moves import Clearing, Dive, EndDive, Find, Jump, Place
from companion.games.finding_nessie.setup import LakeArea, Setup
from companion.games.protocol import Player
from tests.tools.render.kits import home_kit, kit_for
from tools.make_sample import DEMO_FPS
from tools.render.chance import Dice
from tools.render.games.demo import demo_game
from tools.render.games.film import write_game
from tools.render.games.script import Mess, messes_for, random_script
from tools.render.kit import LUCKY_FISH, PARTS, make_kit
from tools.render.painter import Painter
from tools.render.sets import game_for
from tools.render.truth import tokens_in_view
from tools.render.wilds import wild_recipe

HOME = "home"
SEEDS = [None, 1, 2, HOME]
REST_S = 0.35


@cache
def game(seed):
    if seed == HOME:
        return game_for(home_kit(3), 3, "short")
    return demo_game(kit_for(), DEMO_FPS) if seed is None else game_for(kit_for(seed), seed, "messy")


def views_at_rest(game):
    """For each turn, what shows in the open area whenever nothing moves."""
    views, painter, frame = [[] for _ in game.truth["turns"]], Painter(), 0
    for _, shots in itertools.groupby(game.shots, id):
        scenes, time_s = [shot.scene for shot in shots], frame / game.fps
        frame += len(scenes)
        begun = sum(turn["at_s"] <= time_s for turn in game.truth["turns"])
        if begun and scenes[0].lake.open_areas and len(scenes) / game.fps > REST_S:
            scene = replace(scenes[0], loose=(), divers=())
            views[begun - 1].append(tokens_in_view(scene.camera, scene.lake, painter.layers(scene)))
    return views


@given(st.integers(1, 10_000))
def test_a_script_has_every_mess_that_was_asked_for(seed):
    script = random_script(("red", "blue", "green", "pink"), messes_for(seed), Dice(str(seed)))
    assert sorted([*script.mess, *(turn.mess for turn in script.turns if turn.mess)]) == sorted(
        messes_for(seed)
    )


def test_two_seeds_meet_every_mess_and_every_foul():
    assert {*messes_for(1), *messes_for(2)} == set(Mess)
    assert len({foul["kind"] for seed in (1, 2) for foul in game(seed).truth["fouls"]}) == 5


def test_the_lower_token_of_a_pile_covers_no_other_find():
    piled = game_for(make_kit(wild_recipe(1422)), 1422, "untidy")
    turn, views = piled.truth["turns"][1], views_at_rest(piled)[1]
    assert ("pile" in turn["habits"], len(turn["found"])) == (True, 2)
    assert set(turn["found"]) <= {it["label"] for view in views for it in view if it["visible"] > 0.98}


def test_a_crowded_game_is_labelled_with_a_shared_area_in_every_turn_but_the_first():
    truth = game_for(kit_for(1), 1, "crowded").truth
    assert [turn["dived"] for turn in truth["turns"]] == [False] * 7
    assert [(foul["kind"], foul["player"]) for foul in truth["fouls"]] == [
        ("occupied-area", turn["player"]) for turn in truth["turns"][1:]
    ]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_rules_accept_the_labelled_turns_and_agree_on_the_winner(seed):
    truth, layout = game(seed).truth, game(seed).shots[0].scene.lake.kit.layout
    lake = (LakeArea(a, (a, 0), frozenset(layout.neighbors(a)), bool(layout.edge(a))) for a in range(17))
    state = RULES.start(Setup(tuple(Player("", color) for color in truth["players"]), tuple(lake)))
    for player, area in truth["start"].items():
        state = RULES.apply(state, Place(player, area))
    for turn in truth["turns"]:
        state = RULES.apply(state, (Dive if turn["dived"] else Jump)(turn["player"], turn["area"]))
        for label in turn["found"]:
            state = RULES.apply(state, Find(label))
        if turn["dived"] and not state.winner:
            state = RULES.apply(state, EndDive(Clearing.CLEAR))
    assert [turn.extra for turn in state.turns] == [turn["extra"] for turn in truth["turns"]]
    assert state.winner == truth["winner"]


@pytest.mark.parametrize("seed", SEEDS)
def test_the_camera_sees_the_finds_and_the_waters_as_labelled(seed):
    turns = game(seed).truth["turns"]
    for turn, views in zip(turns, views_at_rest(game(seed)), strict=True):
        scoring = [token for view in views for token in view if token["label"] in (*PARTS, LUCKY_FISH)]
        assert not [token for token in scoring if 0.75 < token["visible"] < 0.98]
        if turn["dived"]:
            assert {token["label"] for token in scoring if token["visible"] >= 0.98} == set(turn["found"])
        if turn["mess"] == Mess.WATERS_NOT_CLEARED:
            assert max(token["visible"] for token in views[-1]) > 0.25
        elif turn["dived"] and turn["mess"] != Mess.ONE_MOTION and turn is not turns[-1]:
            assert views[-1] == []


@pytest.mark.parametrize("seed", SEEDS)
def test_no_token_leaves_the_lake(seed):
    first, last = (Counter(token.card for token in game(seed).shots[at].scene.lake.tokens) for at in (0, -1))
    assert first == last


def test_the_committed_demo_is_the_one_that_is_staged():
    committed = json.loads((Path(__file__).parents[3] / "sample_images" / "demo" / "game.json").read_text())
    assert committed == json.loads(json.dumps(game(None).truth))


def test_footage_has_a_frame_for_each_shot(tmp_path):
    write_game(replace(game(1), shots=game(1).shots[:6]), tmp_path / "game.mp4", Dice("film"))
    video = cv2.VideoCapture(str(tmp_path / "game.mp4"))
    assert [video.read()[0] for _ in range(7)] == [True] * 6 + [False]
    assert video.get(cv2.CAP_PROP_FPS) == game(1).fps
    assert json.loads((tmp_path / "game.json").read_text())["winner"] == game(1).truth["winner"]
