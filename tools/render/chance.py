"""Seeded chance. Each picture and game has dice of its own, so that asking for more changes none."""

import random

import cv2
import numpy as np

from vision.arrays import Array


class Dice(random.Random):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.arrays = np.random.default_rng(self.getrandbits(64))

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def angle(self) -> float:
        return self.uniform(0, 360)

    def around(self, reach: float) -> float:
        return self.uniform(-reach, reach)

    def clouds(self, size: tuple[int, int], cells: tuple[int, int]) -> Array:
        """Smooth noise of about unit spread, (height, width) float32. Both arguments are (across, down)."""
        coarse = self.arrays.standard_normal(cells[::-1], dtype=np.float32)
        return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)
