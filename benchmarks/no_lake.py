"""Footage in which there is no lake to find: a patterned table, loose pieces, and a hand that wanders."""

import math
import subprocess
from dataclasses import replace
from pathlib import Path

from tools.render.camera import Camera
from tools.render.cardboard import Placed
from tools.render.chance import Dice
from tools.render.hands import random_arm
from tools.render.kit import make_kit
from tools.render.light import Light, Sensor
from tools.render.painter import Painter
from tools.render.recipes import SAMPLE
from tools.render.scene import Hand, Scene
from tools.render.setting import shaken
from tools.render.tables import lay_table

SIZE, FPS, KILOBITS = (1920, 1080), 15, 450
"""As in the practice games that are filmed from a stand."""
LOOP_S, LOOPS = 8, 15


def film_without_lake(film: Path) -> None:
    """Two minutes of H.264: one round of the hand, repeated. It needs the `ffmpeg` command."""
    kit, dice = make_kit(SAMPLE), Dice("no lake")
    cards = [*kit.lids[:6], *shaken(kit, dice)[:20]]
    loose = tuple(Placed(card, dice.around(220), dice.around(130), dice.angle()) for card in cards)
    scene = Scene(Camera(SIZE, (0, 0, 0), 15, 0), lay_table("gingham", dice), (0.2, 0.3), loose=loose)
    painter, sensor, arm = Painter(), Sensor(Light(), SIZE, dice), random_arm(dice)
    loop, ffmpeg = film.with_stem("loop"), ["ffmpeg", "-v", "error", "-y"]
    raw = ["-f", "rawvideo", "-pix_fmt", "bgr24", "-s", f"{SIZE[0]}x{SIZE[1]}", "-r", str(FPS), "-i", "-"]
    packed = ["-c:v", "libx264", "-preset", "veryfast", "-b:v", f"{KILOBITS}k", "-pix_fmt", "yuv420p"]
    with subprocess.Popen([*ffmpeg, *raw, *packed, loop], stdin=subprocess.PIPE) as encoder:
        assert encoder.stdin is not None
        for frame in range(LOOP_S * FPS):
            turn = math.tau * frame / (LOOP_S * FPS)
            hand = Hand(arm, 150 + 250 * math.cos(turn), 80 * math.sin(turn), 30, 0, 0.5)
            encoder.stdin.write(sensor.develop(painter.paint(replace(scene, hands=(hand,)))).tobytes())
    subprocess.run([*ffmpeg, "-stream_loop", str(LOOPS - 1), "-i", loop, "-c", "copy", film], check=True)
