"""What untidy players do in a dive. None of it is a foul, and none of it changes what is found."""

from dataclasses import replace

import cv2
import numpy as np

from tools.render.cardboard import Card, Placed, punched
from tools.render.chance import Dice
from tools.render.colors import darker
from tools.render.games.stage import Stage, between
from tools.render.scene import Head
from tools.render.shapes import heading

HEAD_HEIGHT = 150
"""Millimeters above the surface, for a child who peers into an opening."""
HELD_HEIGHT, HELD_ASIDE = 25, 115
"""Millimeters from the surface and from the opening to a lid that stays in the hand."""
ASKEW_MM, ASKEW_DEGREES = 3, 6


def lean_over(stage: Stage, player: str, area: int, dice: Dice) -> None:
    """The head comes between the camera and the opening, and leaves again."""
    eye, level = stage.scene.camera.eye, stage.kit.surface_height
    center = stage.kit.layout.centers[area]
    x, y = center + (eye[:2] - center) * HEAD_HEIGHT / (eye[2] - level)
    over = Head(x, y, level + HEAD_HEIGHT, darker((40, 90, 150), dice.uniform(0, 0.8)))
    across, down = heading(stage.seats[player]) * 420
    away = replace(over, x=x + across, y=y + down)

    def move(start: Head, end: Head) -> None:
        def step(share: float) -> None:
            stage.scene = replace(stage.scene, heads=(between(start, end, share),))

        stage.animate(0.5, step)

    move(away, over)
    stage.wait(dice.uniform(0.6, 1.4))
    move(over, away)
    stage.scene = replace(stage.scene, heads=())


def held(stage: Stage, player: str, area: int, lid: Placed) -> Placed:
    """To whichever side of the player is farther from the camera, where it hides nothing of the opening."""
    center, aside = stage.kit.layout.centers[area], heading(stage.seats[player] + 90)
    x, y = center + HELD_ASIDE * aside * (1 if aside @ (center - stage.scene.camera.eye[:2]) > 0 else -1)
    return replace(lid, x=x, y=y, ground=stage.kit.surface_height, lift=HELD_HEIGHT)


def askew(stage: Stage, seated: Placed, dice: Dice) -> Placed:
    across, down = heading(dice.angle()) * ASKEW_MM
    angle = seated.angle + dice.around(ASKEW_DEGREES)
    return Placed(seated.card, seated.x + across, seated.y + down, angle, stage.kit.surface_height)


def face_down(seated: Placed) -> Placed:
    """With its bare cardboard up."""
    lid = seated.card
    bare = punched(np.full_like(lid.image, (*lid.edge, 255)), cv2.extractChannel(lid.image, 3))
    return replace(seated, card=Card(bare, lid.width, lid.thickness, edge=lid.edge))
