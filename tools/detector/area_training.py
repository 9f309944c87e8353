"""Trains the network that tells an open area from a lid, and finds the divers on it."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from tools.detector.area_examples import AreaExamples
from tools.detector.examples import LEVELS
from tools.detector.training import BATCH, network, run, train
from vision.arrays import Array
from vision.lake.windows import DIVERS, MIDDLE, OPEN

WIDTHS, OUTPUTS = (16, 32), 5
PIXELS_WORTH, DICE_WORTH = 8, 1.5
"""The loss of a window's divers, against that of its lid."""
INNER, SPECK = slice(4, -4), 8
"""For the Dice loss: the labelled pixels that count, and how many of them are as good as none."""


def trained(stored: Sequence[Sequence[Array]], steps: int) -> nn.ModuleList:
    boxes, chance = [AreaExamples(*each) for each in stored], np.random.default_rng(0)
    layers = network(boxes[0].features.shape[-1], *WIDTHS, OUTPUTS)

    def loss() -> torch.Tensor:
        picks = chance.integers((len(boxes), len(boxes[0].opened)), size=(BATCH, 2))
        columns = zip(*([column[row] for column in boxes[box]] for box, row in picks), strict=True)
        maps, opened, divers = (torch.from_numpy(np.stack(column)) for column in columns)
        maps, divers = _varied(maps, divers)
        return _loss(run(layers, maps), opened.float(), divers / 255)

    return train(layers, loss, steps)


def _varied(maps: torch.Tensor, divers: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """Mirrored and turned, and with other contrast."""
    axes = [axis for axis in (1, 2) if torch.rand(1) < 0.5]
    maps, divers = maps.flip(axes), divers.flip(axes)
    if torch.rand(1) < 0.5:
        maps, divers = maps.transpose(1, 2).contiguous(), divers.transpose(1, 2)
    gains = (
        0.1 * torch.randn(len(maps), 1, 1, 1) + 0.05 * torch.randn(len(maps), 1, 1, maps.shape[-1])
    ).exp()
    return maps.bfloat16() * (gains / LEVELS).bfloat16(), divers


def _loss(outputs: torch.Tensor, opened: torch.Tensor, divers: torch.Tensor) -> torch.Tensor:
    """Cross-entropy, and the Dice loss, in which a small or false diver counts as much as a large one."""
    entropy, odds = (
        functional.binary_cross_entropy_with_logits,
        functional.pixel_shuffle(outputs[:, DIVERS], 2)[:, 0],
    )
    found, true = odds[:, INNER, INNER].sigmoid(), divers[:, INNER, INNER]
    dice = (2 * (found * true).sum((1, 2)) + SPECK) / ((found + true).sum((1, 2)) + SPECK)
    lids = entropy(outputs[:, OPEN, MIDDLE, MIDDLE].mean((1, 2)), opened)
    return lids + PIXELS_WORTH * entropy(odds, divers) + DICE_WORTH * (1 - dice.mean())
