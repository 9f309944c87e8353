"""The sample box's game, staged to be easy on the eye and small on disk."""

from tools.render.camera import Camera, at_height
from tools.render.chance import Dice
from tools.render.colors import rgb
from tools.render.games.film import SIZE, Game
from tools.render.games.players import Players
from tools.render.games.script import DEMO
from tools.render.games.stage import Stage
from tools.render.kit import Kit
from tools.render.light import Light
from tools.render.scene import Arm, Scene
from tools.render.setting import closed_lake, shaken, sink
from tools.render.tables import lay_table

ARMS = {
    "red": Arm(rgb("f0c3a4"), rgb("2aa198"), 30, 0.66, left=False),
    "yellow": Arm(rgb("94603c"), rgb("7a6ad8"), 20, 0.66, left=False),
}
STEADY_LIGHT = Light(exposure=1.02, warmth=0.05, unevenness=0.03, blur=0.4, noise=0)
"""With no noise, a clip need only store the patches that move."""


def demo_game(kit: Kit, fps: int) -> Game:
    dice = Dice("demo")
    camera = Camera(SIZE, (0, 4, kit.surface_height), 10, 1.5)
    camera = camera.framing(at_height(kit.layout.corners, kit.surface_height), 0.95)
    lake = closed_lake(kit, sink(kit, shaken(kit, dice), [], dice), dice)
    stage = Stage(
        Scene(camera, lay_table("oak", dice), (0.2, 0.25), lake), {"red": 175, "yellow": 5}, ARMS, fps
    )
    return Game(stage.shots, fps, STEADY_LIGHT, False, Players(stage, DEMO, dice).play())
