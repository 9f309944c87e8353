"""A phone's camera: its own color and tone, and exposure and white balance that follow the picture."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from tools.render.chance import Dice
from tools.render.kit import Kit
from tools.render.light import Light, Sensor
from vision.arrays import Array, Picture

METER_STEP = 16
"""Pixels between those that the light meter reads."""
GAINS = (0.65, 1.9)
"""The range of automatic exposure, as a factor on gray levels."""


@dataclass(frozen=True)
class Phone:
    saturation: float
    crosstalk: tuple[float, ...]
    """What each color channel takes from the next, and then from the one before."""
    contrast: float
    """From 0, a straight tone curve, to 1, a full S."""
    sharpening: float
    target: float
    """The mean gray level that automatic exposure aims at."""
    balancing: float
    """How far white balance goes toward making the mean color gray, from 0 to 1."""
    lag_s: float

    @property
    def color_matrix(self) -> Array:
        """(3, 3) on BGR. Gray stays gray."""
        mixing: Array = self.saturation * np.eye(3) + (1 - self.saturation) * np.array([0.11, 0.59, 0.3])
        for index, share in enumerate(self.crosstalk):
            channel = index % 3
            mixing[channel, (channel + 1 + index // 3) % 3] += share
            mixing[channel, channel] -= share
        return mixing


def random_phone(dice: Dice) -> Phone:
    return Phone(
        saturation=dice.uniform(0.82, 1.2),
        crosstalk=tuple(dice.around(0.07) for _ in range(6)),
        contrast=dice.uniform(0, 0.45),
        sharpening=dice.uniform(0, 0.7),
        target=dice.uniform(108, 138),
        balancing=dice.uniform(0.15, 0.4),
        lag_s=dice.uniform(0.3, 0.9),
    )


def sensor_for(
    kit: Kit, use: str, light: Light, size: tuple[int, int], dice: Dice, frame_s: float = math.inf
) -> Sensor:
    """A home box meets a different phone for each `use`; a studio box, one plain camera."""
    if not kit.recipe.build:
        return Sensor(light, size, dice)
    return PhoneSensor(random_phone(Dice(f"phone {kit.recipe.name} {use}")), light, size, dice, frame_s)


class PhoneSensor(Sensor):
    """The first picture is metered at once. Later ones, `frame_s` apart, catch up with the phone's lag."""

    def __init__(
        self, phone: Phone, light: Light, size: tuple[int, int], dice: Dice, frame_s: float = math.inf
    ) -> None:
        super().__init__(light, size, dice)
        self._phone, self._catch_up = phone, 1 - math.exp(-frame_s / phone.lag_s)
        self._gains: Array | None = None
        ramp = np.linspace(0, 1, 256)
        self._curve = np.rint(255 * (ramp + phone.contrast * (3 * ramp**2 - 2 * ramp**3 - ramp)))
        blur, wide = (cv2.getGaussianKernel(7, sigma) for sigma in (light.blur, light.blur + 0.9))
        self._kernel = blur + phone.sharpening / 2 * (blur - wide)

    def develop(self, picture: Picture) -> Picture:
        lit = self.lit(picture)
        wanted = self._meter(lit)
        self._gains = wanted if self._gains is None else self._gains + (wanted - self._gains) * self._catch_up
        balanced = cv2.transform(lit, self._phone.color_matrix * self._gains)
        toned = cv2.LUT(balanced, self._curve.astype(np.uint8))
        return self.with_noise(cv2.sepFilter2D(toned, -1, self._kernel, self._kernel))

    def _meter(self, lit: Picture) -> Array:
        """A gain for each channel. The middle of the picture counts double."""
        samples = lit[::METER_STEP, ::METER_STEP]
        rows, columns = (side // 4 for side in samples.shape[:2])
        color = (samples.mean(axis=(0, 1)) + samples[rows:-rows, columns:-columns].mean(axis=(0, 1))) / 2 + 1
        exposure = np.clip((self._phone.target / color.mean()) ** 0.8, *GAINS)
        gains: Array = exposure * (color.mean() / color) ** self._phone.balancing
        return gains
