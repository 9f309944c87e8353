"""A box that the product has never seen, through the real commands, which get nothing but pixels."""

import json
import math

import pytest

from companion.cli.main import main
from tests.tools.render.kits import kit_for
from tools.render.chance import Dice
from tools.render.games.film import random_game, write_game
from tools.render.games.script import Mess, Move, Script, Turn
from tools.render.kit import LOOKALIKE, LUCKY_FISH, PARTS, STRANGER
from tools.render.photos import Owner
from tools.render.stills import write_stills

SEED = 10
SCORING = {*PARTS, LUCKY_FISH}
WHOLE, CUT_OFF = 0.98, 0.85


@pytest.fixture(scope="module")
def calibrated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("random-box")
    areas = Owner(kit_for(SEED)).photograph_box(folder / "photos")
    assert main(["calibrate", str(folder / "photos"), "--out", str(folder / "random.box")]) == 0
    return folder / "random.box", areas


@pytest.fixture
def nessie(capsys):
    def run(*words):
        capsys.readouterr()
        assert main([*map(str, words), "--json"]) == 0
        return capsys.readouterr().out

    return run


@pytest.fixture
def learned(calibrated, nessie):
    """The product's area for each of the renderer's."""
    box, areas = calibrated
    found = json.loads(nessie("box", box))["areas"]
    assert len(found) == len(areas)
    return [min(found, key=lambda area: math.dist(area["center"], real["center"])) for real in areas]


def same_token(real, seen):
    return real["label"] == seen["label"] and math.dist(real["center"], seen["center"]) < real["radius"] / 2


def test_calibration_finds_the_areas_their_neighbors_and_the_edge(calibrated, learned):
    for real, area in zip(calibrated[1], learned, strict=True):
        assert math.dist(real["center"], area["center"]) < 15
        assert {learned[near]["id"] for near in real["neighbors"]} <= set(area["neighbors"])
        assert not {learned[far]["id"] for far in real["apart"]} & set(area["neighbors"])
        assert real["edge"] in (None, area["edge"])


def test_whole_tokens_are_named_and_nothing_else_is_awarded(calibrated, learned, nessie, tmp_path):
    kinds = {f"{n}.jpg": kind for n, kind in enumerate(["plain", "plain", "plain", "hard", "piled"])}
    write_stills(kit_for(SEED), tmp_path, kinds)
    lines = nessie("recognize", *(tmp_path / name for name in kinds), "--box", calibrated[0]).splitlines()
    named = 0
    for real, line in zip(json.loads((tmp_path / "truth.json").read_text()), lines, strict=True):
        seen = json.loads(line)
        whole = [token for token in seen["tokens"] if token["fully_visible"]]
        assert seen["lake_found"] == real["lake"]
        assert real["hand"] or set(seen["open_areas"]) == {learned[area]["id"] for area in real["open_areas"]}
        for token in real["tokens"]:
            if token["visible"] >= WHOLE and not token["washed_out"] and token["label"] != STRANGER:
                assert any(same_token(token, other) for other in whole), (real["file"], token)
                named += 1
        for award in (token for token in whole if token["label"] in SCORING):
            assert any(same_token(t, award) and t["visible"] > CUT_OFF for t in real["tokens"]), real["file"]
    assert named >= 3


def test_a_messy_game_is_followed(calibrated, learned, nessie, tmp_path):
    kit, dice = kit_for(SEED), Dice("short game")
    first, second = kit.recipe.divers[:2]
    turns = (
        Turn(first, Move.STEP, (LOOKALIKE,), ("part-3",), stands_first=False, mess=Mess.WATERS_NOT_CLEARED),
        Turn(second, Move.JUMP, mess=Mess.OCCUPIED_AREA),
        Turn(first, Move.STEP, (LUCKY_FISH,), mess=Mess.BUMPED_CAMERA),
    )
    game = random_game(kit, Script((first, second), turns), dice)
    write_game(game, tmp_path / "game.mp4", dice)
    players = f"{first},{second}"
    seen = json.loads(nessie("track", tmp_path / "game.mp4", "--box", calibrated[0], "--players", players))
    assert [(t["player"], t["area"], t["dived"], SCORING & {*t["found"]}) for t in seen["turns"]] == [
        (t["player"], learned[t["area"]]["id"], t["dived"], {*t["found"]}) for t in game.truth["turns"]
    ]
    assert [{key: foul[key] for key in ("kind", "player", "turn")} for foul in seen["fouls"]] == game.truth[
        "fouls"
    ]
