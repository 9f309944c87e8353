"""Boxes as a family might really have them: deep, glossy, and in colors that do not help the camera."""

from dataclasses import replace

from tools.render.chance import Dice
from tools.render.colors import Color, darker, hsv, lighter
from tools.render.recipes import Build, Recipe, random_recipe

PALETTES = ("any", "blue-on-blue", "sand", "dark-gloss")
"""They take turns, so that four seeds in a row meet them all."""


def palette_of(seed: int) -> str:
    return PALETTES[seed % len(PALETTES)]


def home_recipe(seed: int) -> Recipe:
    """The layout and the drawings of the seed's studio box, built and colored anew."""
    dice, studio, palette = Dice(f"home {seed}"), random_recipe(seed), palette_of(seed)
    hue = dice.angle() if palette == "any" else dice.uniform(190, 220)
    water = hsv(hue, dice.uniform(0.55, 0.85), dice.uniform(0.68, 0.9))
    bed, flush = _bed(palette, water, hue, dice), dice.chance(0.3 if palette == "dark-gloss" else 0.85)
    build = Build(
        depth=dice.uniform(6, 10),
        sag=dice.uniform(1.5, 4),
        gloss=dice.uniform(0.7, 1) if palette == "dark-gloss" else dice.uniform(0.1, 0.5),
        lid_play=dice.uniform(0.08, 0.2),
        cut_edge=hsv(dice.uniform(25, 40), dice.uniform(0.1, 0.45), dice.uniform(0.4, 0.65)),
    )
    tokens, divers = studio.tokens, studio.divers
    if palette == "blue-on-blue":
        tokens = replace(tokens, water=lighter(water, dice.uniform(0, 0.25)), ring=None)
        divers = ("blue", *[color for color in divers if color != "blue"][:3])
    return replace(
        studio,
        name=f"home-{seed}",
        hole_shape=studio.hole_shape if dice.chance(0.6) else "round",
        hole_radius=studio.spacing * dice.uniform(0.4, 0.45) - (0 if flush else 1),
        height=max(studio.height, build.depth + build.sag + 8),
        lake=replace(studio.lake, water=water, bed=bed),
        flush_lids=flush,
        lid_color=lighter(water, dice.uniform(0, 0.3)) if dice.chance(0.2) else None,
        token_size=dice.uniform(0.42, 0.56),
        tokens=tokens,
        divers=divers,
        build=build,
    )


def _bed(palette: str, water: Color, hue: float, dice: Dice) -> Color:
    return {
        "any": hsv(dice.angle(), dice.uniform(0.05, 0.8), dice.uniform(0.25, 0.95)),
        "blue-on-blue": darker(water, dice.uniform(0, 0.18)),
        "sand": hsv(dice.uniform(26, 42), dice.uniform(0.28, 0.5), dice.uniform(0.75, 0.92)),
        "dark-gloss": hsv(hue + dice.around(15), dice.uniform(0.55, 0.85), dice.uniform(0.22, 0.4)),
    }[palette]
