"""Boxes in which nothing is regular: neither the openings, nor the lids, nor what is printed below them."""

from dataclasses import replace

from tools.render.chance import Dice
from tools.render.colors import WHITE
from tools.render.homes import home_recipe
from tools.render.recipes import Recipe

HOLE_RADII = {"cell": 0.68, "mixed": 0.47, "pebble": 0.45, "triangle": 0.48, "round": 0.42}
"""For each shape, how far the largest hole reaches, as a share of the spacing."""
PEEKHOLES = {"round": (3, 6), "wide": (8, 10.5), "mask": (5, 6.5), "slot": (2.5, 3.5)}
"""The least and the most radius."""
BEDS = ("scenery", "bubbles", None, "scenery", "rings", None, "scenery")


def wild_recipe(seed: int) -> Recipe:
    """Shapes, peekholes and lakebeds take turns at different paces, so that they meet in ever new ways."""
    dice, home = Dice(f"wild {seed}"), home_recipe(seed)
    shape = list(HOLE_RADII)[seed % len(HOLE_RADII)]
    peekhole = list(PEEKHOLES)[(seed + seed // 4) % len(PEEKHOLES)]
    flush, spacing = shape == "cell" or dice.chance(0.75), dice.uniform(52, 58)
    camouflaged = replace(home.tokens, water=home.lake.bed, ring=None)
    return replace(
        home,
        name=f"wild-{seed}",
        arrangement=dice.choice(("scattered", "scattered", "scattered-oblong")),
        hole_shape=shape,
        spacing=spacing,
        hole_radius=spacing * HOLE_RADII[shape] - (0 if flush else 2),
        walls=dice.uniform(8, 16) if dice.chance(0.35) else 0,
        lake=replace(home.lake, bed_figures=BEDS[seed % len(BEDS)], foam=dice.chance(0.35)),
        flush_lids=flush,
        lid_color=None,
        lid_shade=dice.choice((0, 0, 0.18)),
        peekhole_shape=peekhole,
        peekhole_radius=dice.uniform(*PEEKHOLES[peekhole]),
        peekhole_offset=0,
        token_size=dice.uniform(0.5, 0.62),
        tokens=dice.choice((camouflaged, replace(home.tokens, ring=WHITE), home.tokens)),
    )
