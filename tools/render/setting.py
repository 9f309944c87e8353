"""Setting the table: shaking the tokens, putting lids on, standing the camera."""

from dataclasses import replace

import numpy as np

from tools.render.camera import Camera, at_height
from tools.render.cardboard import Card, Placed
from tools.render.chance import Dice
from tools.render.kit import Kit
from tools.render.scene import Diver, Lake, Lamp
from tools.render.shapes import heading
from vision.arrays import Array

SETTLING_STEPS = 60


def nudges(positions: Array, spacing: float) -> Array:
    """Half of what it takes to part each of (n, 2) discs from those that it overlaps."""
    offsets = positions[:, None] - positions
    gaps = np.maximum(np.hypot(offsets[..., 0], offsets[..., 1]), 1e-6)
    push: Array = (offsets * (np.maximum(spacing - gaps, 0) / (2 * gaps))[..., None]).sum(axis=1)
    return push


def spread_out(positions: Array, spacing: float, limits: Array, pinned: int = 0) -> Array:
    """Parts discs within plus and minus the limits. The first few may be pinned."""
    positions = positions.copy()
    for _ in range(SETTLING_STEPS):
        positions[pinned:] = np.clip((positions + 1.4 * nudges(positions, spacing))[pinned:], -limits, limits)
    return positions


def token_limits(kit: Kit) -> Array:
    """How far from the middle of the box a token can lie."""
    limits: Array = np.array(kit.layout.size) / 2 - kit.token_radius - 2
    return limits


def shaken(kit: Kit, dice: Dice) -> list[Card]:
    """Every token, any side up, in any order."""
    return [dice.choice(sides) for sides in dice.sample(kit.tokens, len(kit.tokens))]


def sink(kit: Kit, cards: list[Card], spots: list[Array], dice: Dice) -> tuple[Placed, ...]:
    """Lays tokens side by side on the lakebed: the first few at given spots, the others anywhere."""
    limits = token_limits(kit)
    positions = np.array([*spots, *dice.arrays.uniform(-limits, limits, (len(cards) - len(spots), 2))])
    positions = spread_out(positions, 2.03 * kit.token_radius, limits, len(spots))
    return tuple(
        Placed(card, x, y, dice.angle(), kit.bed_at(x, y))
        for card, (x, y) in zip(cards, positions.tolist(), strict=True)
    )


def seat_lid(kit: Kit, lid: Card, area: int, dice: Dice) -> Placed:
    """A lid on an area, turned in any way that fits."""
    hole, turns = kit.layout.holes[area], kit.layout.lid_turns
    angle = hole.angle + 360 * dice.randrange(turns) / turns
    x, y = hole.center.tolist()
    if kit.recipe.flush_lids:
        return Placed(lid, x, y, angle, kit.surface_height - lid.thickness)
    return Placed(lid, x + dice.around(0.7), y + dice.around(0.7), angle + dice.around(2), kit.surface_height)


def closed_lake(kit: Kit, tokens: tuple[Placed, ...], dice: Dice) -> Lake:
    """A new set-up: the lakebed is turned, and lids of one shape have changed places."""
    width, length = kit.layout.size
    lids = dice.sample(kit.lids, len(kit.lids)) if kit.layout.lid_turns > 1 else list(kit.lids)
    seated = tuple(seat_lid(kit, lid, area, dice) for area, lid in enumerate(lids))
    return Lake(kit, dice.randrange(0, 360, 90 if width == length else 180), tokens, seated)


def with_lid(lake: Lake, area: int, lid: Placed | None) -> Lake:
    return replace(lake, lids=(*lake.lids[:area], lid, *lake.lids[area + 1 :]))


def lid_height(kit: Kit) -> float:
    return kit.surface_height + (0 if kit.recipe.flush_lids else kit.recipe.board)


def stand_diver(kit: Kit, color: str, area: int, dice: Dice) -> Diver:
    x, y = kit.layout.holes[area].center.tolist()
    return Diver(color, x + dice.around(5), y + dice.around(5), dice.angle(), lid_height(kit))


def beside_box(kit: Kit, bearing: float, gap: float) -> tuple[float, float]:
    """A point on the table, this many millimeters from the box."""
    direction = heading(bearing)
    x, y = direction / np.abs(direction / (np.array(kit.layout.size) / 2 + gap)).max()
    return float(x), float(y)


def random_sun(dice: Dice) -> tuple[float, float]:
    x, y = heading(dice.angle()) * dice.uniform(0.15, 0.6)
    return float(x), float(y)


def random_lamp(kit: Kit, dice: Dice) -> Lamp | None:
    """A studio box has none, and uses up no throw of the dice."""
    if not kit.recipe.build:
        return None
    return Lamp(share=dice.uniform(0.4, 0.75), size=dice.uniform(0.04, 0.2), warmth=dice.uniform(0, 0.2))


def aim_at_lake(kit: Kit, size: tuple[int, int], tilt: float, skew: float, fill: float, dice: Dice) -> Camera:
    """From any side that lets an oblong box lie along the picture, give or take `skew` degrees."""
    width, length = kit.layout.size
    side = dice.randrange(0, 360, 90 if width == length else 180) + 90 * (size[1] > size[0])
    target = dice.around(8), dice.around(8), kit.surface_height
    camera = Camera(size, target, tilt, side + dice.around(skew), dice.around(4), dice.uniform(0.75, 1.05))
    return camera.framing(at_height(kit.layout.corners, kit.surface_height), fill)
