"""Things that happen between turns and are neither moves nor fouls."""

from dataclasses import replace

from tools.render.chance import Dice
from tools.render.games.script import Mess
from tools.render.games.stage import Stage, between
from tools.render.setting import beside_box
from tools.render.shapes import heading


def _stray_reach(stage: Stage, dice: Dice) -> None:
    player = dice.choice(list(stage.seats))
    for x, y in dice.sample(stage.kit.layout.centers.tolist(), 2):
        stage.reach(player, x, y, stage.kit.surface_height + dice.uniform(2, 30), dice.choice((0, 1)))
        stage.wait(dice.uniform(0.6, 1.5))
    stage.withdraw(player)


def _fallen_diver(stage: Stage, dice: Dice) -> None:
    """It lands half on the next lid, and lies there until its owner notices."""
    upright = dice.choice(list(stage.divers.values()))
    x, y = upright.x, upright.y
    stage.reach(upright.color, x, y, upright.ground + 15, 1)
    inward = min((heading(dice.angle()) for _ in range(4)), key=lambda way: way @ (x, y))
    across, down = inward * stage.kit.recipe.hole_radius * dice.uniform(0.6, 1.5)
    stage.divers[upright.color] = replace(upright, x=x + across, y=y + down, angle=dice.angle(), fallen=True)
    stage.withdraw(upright.color)
    stage.wait(dice.uniform(2, 4))
    stage.carry_diver(upright.color, upright)
    stage.withdraw(upright.color)


def _long_pause(stage: Stage, dice: Dice) -> None:
    stage.wait(dice.uniform(12, 20))


def _bumped_camera(stage: Stage, dice: Dice) -> None:
    start = stage.scene.camera
    end = replace(
        start,
        tilt=start.tilt + dice.around(5),
        azimuth=start.azimuth + dice.choice((-1, 1)) * dice.uniform(3, 7),
        distance=start.distance * dice.uniform(1, 1.06),
    )
    x, y, height = start.target

    def step(share: float) -> None:
        jolt = 90 * share * (1 - share) + 10 * share
        camera = replace(between(start, end, share), target=(x + jolt, y - jolt / 2, height))
        stage.scene = replace(stage.scene, camera=camera)

    stage.animate(0.4, step)


def _turned_box(stage: Stage, dice: Dice) -> None:
    """A quarter turn or so; an oblong box, which would leave the picture, is only nudged."""
    width, length = stage.kit.layout.size
    degrees = dice.choice((-1, 1)) * (dice.uniform(82, 98) if width == length else dice.uniform(7, 11))
    player, done = dice.choice(list(stage.seats)), 0.0
    grip = *beside_box(stage.kit, stage.seats[player] + degrees / 2, -8), stage.kit.surface_height
    stage.reach(player, *grip, 1)

    def step(share: float) -> None:
        nonlocal done
        stage.turn_box(degrees * (share - done))
        stage.hands[player], done = stage.hand_at(player, *grip, 1), share

    stage.animate(1.2, step)
    stage.withdraw(player)


def cover_camera(stage: Stage, covered: bool) -> None:
    def step(share: float) -> None:
        stage.cover = share if covered else 1 - share

    stage.animate(0.3, step)
    stage.wait(0.8)


MISHAPS = {
    Mess.STRAY_REACH: _stray_reach,
    Mess.FALLEN_DIVER: _fallen_diver,
    Mess.LONG_PAUSE: _long_pause,
    Mess.BUMPED_CAMERA: _bumped_camera,
    Mess.TURNED_BOX: _turned_box,
}
