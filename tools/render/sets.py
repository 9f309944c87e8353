"""A whole labelled set for one random box. docs/renderer.md describes the folder."""

from collections.abc import Sequence
from pathlib import Path

from tools.render.chance import Dice
from tools.render.files import write_json
from tools.render.games.film import Game, random_game, write_game
from tools.render.games.script import messes_for, random_script
from tools.render.kit import Kit, make_kit
from tools.render.photos import Owner
from tools.render.recipes import random_recipe
from tools.render.stills import KINDS, write_stills

GAMES = ("tidy", "messy")


def game_for(kit: Kit, seed: int, name: str) -> Game:
    dice = Dice(f"game {seed} {name}")
    script = random_script(kit.recipe.divers, messes_for(seed) if name == "messy" else [], dice)
    return random_game(kit, script, dice)


def write_set(seed: int, folder: Path, stills: int, games: Sequence[str]) -> None:
    """Renders what the folder lacks. Each part's labels are written last, and mark it as finished."""
    kit = make_kit(random_recipe(seed))
    if not (folder / "lake.json").exists():
        write_json(folder / "lake.json", Owner(kit).photograph_box(folder / "photos"))
    for kind in KINDS if stills else ():
        if not (folder / "stills" / kind / "truth.json").exists():
            write_stills(
                kit, folder / "stills" / kind, {f"{number:03}.jpg": kind for number in range(stills)}
            )
    for name in games:
        if not (folder / "games" / f"{name}.json").exists():
            write_game(
                game_for(kit, seed, name), folder / "games" / f"{name}.mp4", Dice(f"film {seed} {name}")
            )
