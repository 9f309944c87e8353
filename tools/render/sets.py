"""A whole labelled set for one random box. docs/programmers/renderer.md describes the folder."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from tools.render.chance import Dice
from tools.render.files import write_json
from tools.render.games.film import Game, random_game, write_game
from tools.render.games.script import Mess, crowded_script, few_messes, messes_for, random_script, with_habits
from tools.render.homes import home_recipe
from tools.render.kit import Kit, make_kit
from tools.render.photos import Owner
from tools.render.recipes import random_recipe
from tools.render.stills import write_stills
from tools.render.wilds import wild_recipe

GAMES = ("tidy", "messy", "short", "untidy", "crowded")
UNTIDY_FOULS = (Mess.OCCUPIED_AREA, Mess.WATERS_NOT_CLEARED)
UNTIDY_TILTS, CROWDED_TILTS = (12, 35), (30, 48)
STYLES = {"wild": wild_recipe, "home": home_recipe, "studio": random_recipe}


def game_for(kit: Kit, seed: int, name: str) -> Game:
    dice = Dice(f"game {seed} {name}")
    if name == "untidy":
        script = random_script(kit.recipe.divers, list(UNTIDY_FOULS), dice)
        return random_game(kit, with_habits(script, dice), dice, UNTIDY_TILTS)
    if name == "crowded":
        return random_game(kit, crowded_script(kit.recipe.divers, dice), dice, CROWDED_TILTS)
    messes = few_messes(dice) if name == "short" else messes_for(seed) if name == "messy" else []
    script = random_script(kit.recipe.divers, messes, dice, short=name == "short")
    return random_game(kit, script, dice)


def write_set(seed: int, folder: Path, style: str, stills: dict[str, int], games: Sequence[str]) -> None:
    """Renders what the folder lacks. Each part's labels are written last, and mark it as finished."""
    kit = cache(lambda: make_kit(STYLES[style](seed)))
    if not (folder / "lake.json").exists():
        write_json(folder / "lake.json", Owner(kit()).photograph_box(folder / "photos"))
    if not (folder / "spreads" / "truth.json").exists():
        Owner(kit()).photograph_unsorted(folder / "spreads", with_designs=True)
    for kind, count in stills.items():
        if count and not (folder / "stills" / kind / "truth.json").exists():
            write_stills(
                kit(), folder / "stills" / kind, {f"{number:03}.jpg": kind for number in range(count)}
            )
    for name in games:
        if not (folder / "games" / f"{name}.json").exists():
            write_game(
                game_for(kit(), seed, name), folder / "games" / f"{name}.mp4", Dice(f"film {seed} {name}")
            )
