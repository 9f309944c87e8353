"""What the room's light and the camera's sensor do to a painted scene."""

from dataclasses import dataclass

import cv2
import numpy as np

from tools.render.chance import Dice
from tools.render.shapes import heading
from vision.arrays import Array, Picture

MAP_PIXELS = 160
"""Light changes slowly across a picture, so it is worked out at this width."""
NOISE_SHIFTS = 64
DIMMEST = 0.36
"""The least share of full light, shadow included, in which a person can still tell the tokens apart."""


@dataclass(frozen=True)
class Light:
    exposure: float = 1
    warmth: float = 0
    """From -1 (blue dusk) to 1 (a candle-colored bulb)."""
    unevenness: float = 0.06
    shadow: float = 0
    """The share of light that is lost beyond a shadow's edge across the lake."""
    glare: float = 0
    """How near to white the middle of a lamp's reflection is."""
    blur: float = 0.5
    """Pixels."""
    noise: float = 1.5
    """Gray levels."""


def good_light(dice: Dice) -> Light:
    return Light(
        exposure=dice.uniform(0.85, 1.05),
        warmth=dice.uniform(-0.15, 0.25),
        unevenness=dice.uniform(0.03, 0.12),
        blur=dice.uniform(0.4, 0.8),
        noise=dice.uniform(1, 2.5),
    )


def poor_light(dice: Dice) -> Light:
    shadow = dice.uniform(0.25, 0.5) * dice.chance(0.5)
    exposure = dice.uniform(DIMMEST / (1 - shadow), 1)
    return Light(
        exposure=exposure,
        warmth=dice.uniform(-0.7, 1),
        unevenness=dice.uniform(0.08, 0.22),
        shadow=shadow,
        glare=dice.uniform(0.3, 0.75) * dice.chance(0.4),
        blur=dice.uniform(0.5, 1.1),
        noise=2 + 4 * (1 - exposure),
    )


class Sensor:
    """Develops pictures of one size under one light."""

    def __init__(self, light: Light, size: tuple[int, int], dice: Dice) -> None:
        self._light, self._dice = light, dice
        columns, rows = MAP_PIXELS, round(MAP_PIXELS * size[1] / size[0])
        grid = (np.mgrid[:rows, :columns].transpose(1, 2, 0) - (rows / 2, columns / 2)) / min(rows, columns)
        slope = 1 + 2 * light.unevenness * (grid @ heading(dice.angle())) - 0.12 * (grid**2).sum(axis=2)
        beyond = (grid @ heading(dice.angle()) + dice.around(0.2)) / dice.uniform(0.008, 0.05)
        level = light.exposure * slope * (1 - light.shadow * (0.5 + 0.5 * np.tanh(beyond)))
        tint = np.array([1 - 0.32 * light.warmth, 1 - 0.08 * abs(light.warmth), 1 + 0.14 * light.warmth])
        off_lamp = (grid - (dice.around(0.3), dice.around(0.3))) / [dice.uniform(0.08, 0.2) for _ in range(2)]
        self._glare = light.glare * np.exp(-(off_lamp**2).sum(axis=2))
        glare = self._glare[..., None]
        self._gain = cv2.resize(cv2.convertScaleAbs(180 * level[..., None] * tint * (1 - glare)), size)
        self._veil = cv2.resize(cv2.convertScaleAbs(255 * glare * np.minimum(tint, 1)), size)
        grain = dice.arrays.standard_normal((size[1] // 4, size[0], 3), dtype=np.float32) * light.noise
        grain = 0.8 * grain[..., :1] + 0.45 * grain
        self._noise = np.tile(np.rint(grain).astype(np.int8), (8, 1, 1))

    def glare_at(self, pixel: Array) -> float:
        column, row = (pixel * MAP_PIXELS / self._gain.shape[1]).astype(int)
        return float(self._glare[min(row, len(self._glare) - 1), min(column, MAP_PIXELS - 1)])

    def develop(self, picture: Picture) -> Picture:
        return self.with_noise(cv2.GaussianBlur(self.lit(picture), (5, 5), self._light.blur))

    def lit(self, picture: Picture) -> Picture:
        lit = cv2.multiply(picture, self._gain, scale=1 / 180)
        return cv2.add(lit, self._veil) if self._light.glare else lit

    def with_noise(self, lit: Picture) -> Picture:
        if not self._light.noise:
            return lit
        start = self._dice.randrange(NOISE_SHIFTS)
        return cv2.add(lit, self._noise[start : start + len(lit)], dtype=cv2.CV_8U)
