"""Every choice that makes one box differ from another. Lengths are millimeters."""

from dataclasses import dataclass
from typing import Literal

from tools.render.art.lake import LakeStyle
from tools.render.art.nessie import SAMPLE_COSTUME, Costume
from tools.render.art.tokens import TokenStyle
from tools.render.chance import Dice
from tools.render.colors import GOLD, WHITE, Color, darker, hsv, lighter, rgb
from tools.render.layouts import ARRANGEMENTS, HOLE_SHAPES

PAINTS = {
    "red": rgb("d62c2c"),
    "yellow": rgb("f5cb1f"),
    "green": rgb("2c9a41"),
    "blue": rgb("2457c9"),
    "purple": rgb("8140b5"),
    "orange": rgb("f47f17"),
    "white": rgb("eeeeea"),
    "black": rgb("28282c"),
    "pink": rgb("f58cbb"),
}
"""The divers' colors."""


@dataclass(frozen=True)
class Build:
    """What a box that is played at home has, and a studio box lacks."""

    depth: float
    """From the surface down to the lakebed, at the corners."""
    sag: float
    """How much deeper the middle is."""
    gloss: float
    """From 0, matte, to 1."""
    lid_play: float
    """The gap between a flush lid and its hole."""
    cut_edge: Color


@dataclass(frozen=True)
class Recipe:
    name: str
    arrangement: str
    hole_shape: str
    spacing: float
    hole_radius: float
    shore: float
    height: float
    board: float
    """The thickness of all the cardboard."""
    lake: LakeStyle
    flush_lids: bool
    lid_color: Color | None
    """None for lids that carry the surface's own picture."""
    peekhole_radius: float
    peekhole_offset: float
    """From the middle of the lid, as a share of its radius."""
    token_size: float
    """A token's width as a share of a hole's."""
    tokens: TokenStyle
    backs: Literal["alike", "mirrored", "different"]
    costume: Costume
    near_copies: bool
    """Look-alikes differ from their parts in one patch only."""
    lucky_color: Color
    nothing_colors: tuple[Color, ...]
    """One for each design."""
    divers: tuple[str, ...]
    build: Build | None = None
    """None for a studio box: shallow, flat and matte, and seen under soft light by one plain camera."""
    walls: float = 0
    """How far the sides of the box rise above the surface."""
    lid_shade: float = 0
    """How much darker the lids are printed than the surface, from 0 to 1."""
    peekhole_shape: str = "round"


SAMPLE = Recipe(
    name="sample",
    arrangement="honeycomb",
    hole_shape="round",
    spacing=57,
    hole_radius=24.5,
    shore=19,
    height=30,
    board=1.6,
    lake=LakeStyle(rgb("3aa7e6"), rgb("8fd05c"), 1, rgb("17457f"), illustrated_bed=True),
    flush_lids=True,
    lid_color=rgb("62c3f0"),
    peekhole_radius=4.5,
    peekhole_offset=0,
    token_size=0.45,
    tokens=TokenStyle(rgb("bdeefa"), WHITE),
    backs="alike",
    costume=SAMPLE_COSTUME,
    near_copies=False,
    lucky_color=GOLD,
    nothing_colors=tuple(
        map(rgb, ("9d6bea", "1fa58c", "ff8fae", "4db8f0", "3f7fe8", "f26fb2", "d9905a", "8aa82e", "b08be0"))
    ),
    divers=("red", "yellow", "purple", "white"),
)


def random_recipe(seed: int) -> Recipe:
    """Arrangements, hole shapes and token backs take turns, so that a short run of seeds meets them all."""
    dice = Dice(f"recipe {seed}")
    lake = _lake(dice)
    flush, spacing = dice.chance(0.6), dice.uniform(50, 60)
    backs: tuple[Literal["alike", "mirrored", "different"], ...] = ("alike", "mirrored", "different")
    return Recipe(
        name=f"seed-{seed}",
        arrangement=ARRANGEMENTS[seed % len(ARRANGEMENTS)],
        hole_shape=list(HOLE_SHAPES)[seed % len(HOLE_SHAPES)] if dice.chance(0.8) else "round",
        spacing=spacing,
        hole_radius=spacing * dice.uniform(0.4, 0.45) - (0 if flush else 1),
        shore=dice.uniform(8, 20),
        height=dice.uniform(18, 42),
        board=dice.uniform(1.4, 2.1),
        lake=lake,
        flush_lids=flush,
        lid_color=hsv(dice.uniform(120, 260), dice.uniform(0.25, 0.8), dice.uniform(0.6, 0.95))
        if dice.chance(0.4)
        else None,
        peekhole_radius=dice.uniform(3, 7),
        peekhole_offset=dice.choice((0, 0, dice.uniform(0.2, 0.5))),
        token_size=dice.uniform(0.44, 0.62),
        tokens=_token_style(lake.bed, dice),
        backs=backs[(seed + seed // 6) % len(backs)],
        costume=_costume(dice),
        near_copies=dice.chance(0.5),
        lucky_color=hsv(dice.uniform(5, 55), dice.uniform(0.7, 0.9), 1),
        nothing_colors=tuple(
            hsv(dice.angle(), dice.uniform(0.4, 0.8), dice.uniform(0.7, 1))
            for _ in range(dice.randint(5, 16))
        ),
        divers=tuple(dice.sample(list(PAINTS), 4)),
    )


def _lake(dice: Dice) -> LakeStyle:
    hue = dice.uniform(170, 225)
    deep = hsv(hue + dice.around(20), dice.uniform(0.55, 0.9), dice.uniform(0.25, 0.55))
    sandy = hsv(dice.uniform(35, 50), dice.uniform(0.25, 0.5), dice.uniform(0.6, 0.85))
    land = hsv(dice.uniform(45, 130), dice.uniform(0.4, 0.7), dice.uniform(0.5, 0.85))
    return LakeStyle(
        water=hsv(hue, dice.uniform(0.4, 0.85), dice.uniform(0.68, 0.95)),
        land=land if dice.chance(0.8) else None,
        detail=dice.uniform(0.1, 0.25) if dice.chance(0.25) else dice.uniform(0.55, 1),
        bed=deep if dice.chance(0.8) else sandy,
        illustrated_bed=dice.chance(0.55),
    )


def _token_style(bed: Color, dice: Dice) -> TokenStyle:
    zoom, distortion = dice.uniform(0.8, 1), dice.random()
    if dice.chance(0.3):
        return TokenStyle(bed, None, zoom, distortion)
    water = hsv(dice.uniform(150, 240), dice.uniform(0.1, 0.7), dice.uniform(0.65, 1))
    return TokenStyle(water, dice.choice((None, None, WHITE, darker(water, 0.4))), zoom, distortion)


def _costume(dice: Dice) -> Costume:
    hue = dice.uniform(70, 170) if dice.chance(0.6) else dice.uniform(260, 350)
    skin = hsv(hue, dice.uniform(0.45, 0.8), dice.uniform(0.6, 0.9))
    fins = hsv(hue + dice.choice((-90, -30, 40, 150)), 0.7, dice.uniform(0.7, 1))
    wool = hsv(dice.angle(), 0.75, 0.85)
    return Costume(skin, lighter(skin, 0.65), fins, darker(skin, 0.3), wool, dressed=dice.chance(0.4))
