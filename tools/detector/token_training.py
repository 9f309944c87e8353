"""Trains the network that finds tokens in an opening."""

import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from tools.detector.examples import LAKEBED, LEVELS, SIDE, TOKEN, Example
from tools.detector.training import BATCH, network, run, train
from vision.arrays import Array

WIDTHS, OUTPUTS = (32, 48), 6
NEAR, APART = 0.95, 1.8
"""Cells from a token's center within which it must be found, and from which nothing may be."""
GLIMPSE, SLIVER = 0.01, 0.09
"""Between these shares of a token, either answer is right."""


def trained(stored: Sequence[Sequence[Array]], steps: int) -> nn.ModuleList:
    boxes, chance = [Example(*each) for each in stored], np.random.default_rng(0)
    layers = network(boxes[0].features.shape[-1], *WIDTHS, OUTPUTS)

    def loss() -> torch.Tensor:
        picks = zip(*chance.integers((len(boxes), len(boxes[0].tokens)), size=(BATCH, 2)).T, strict=True)
        columns = zip(*([column[row] for column in boxes[box]] for box, row in picks), strict=True)
        features, shows, tokens = _varied(*(torch.from_numpy(np.stack(column)) for column in columns))
        return _loss(run(layers, features), shows, tokens)

    return train(layers, loss, steps)


def _varied(features: torch.Tensor, shows: torch.Tensor, tokens: torch.Tensor) -> tuple[torch.Tensor, ...]:
    """Mirrored and turned, in other hues and with other contrast. The features' order is the detector's."""
    mixing = torch.eye(features.shape[-1]).repeat(len(features), 1, 1)
    angle, hand = torch.rand(len(features)) * math.tau, torch.randn(len(features)).sign()
    turn = torch.stack([angle.cos(), angle.sin(), -angle.sin() * hand, angle.cos() * hand], 1).view(-1, 2, 2)
    for first in (1, 4, 7):
        mixing[:, first : first + 2, first : first + 2] = turn
    mixing[:, :, :3] *= torch.randn(len(features), 1, 1).mul(0.12).exp()
    for axis in (0, 1):
        if torch.rand(1) < 0.5:
            features, shows = features.flip(2 - axis), shows.flip(2 - axis)
            tokens[..., axis], mixing[:, 11, 11] = SIDE - 1 - tokens[..., axis], -mixing[:, 11, 11]
    if torch.rand(1) < 0.5:
        features, shows = features.transpose(1, 2), shows.transpose(1, 2)
        tokens, mixing[:, 10, 10] = tokens[..., [1, 0, 2]], -1
    mixed = features.bfloat16().flatten(1, 2) @ (mixing / LEVELS).bfloat16()
    return mixed.view(features.shape), shows, tokens


def _loss(outputs: torch.Tensor, shows: torch.Tensor, tokens: torch.Tensor) -> torch.Tensor:
    """Multiple-instance learning: a token counts as its likeliest cell, and so does all the rest."""
    odds, shares = outputs[:, 0], tokens[..., 2]
    cells = torch.stack(torch.meshgrid(*[torch.arange(SIDE // 2)] * 2, indexing="xy"))
    offsets = (tokens[..., :2, None, None] - 0.5) / 2 - cells
    squares = offsets.square().sum(2)
    elsewhere = odds.masked_fill(((squares < APART**2) & (shares > GLIMPSE)[..., None, None]).any(1), -30)
    near = (squares < NEAR**2) & (shares > SLIVER)[..., None, None]
    example, token = near.flatten(2).any(2).nonzero(as_tuple=True)
    near, own = near[example, token].flatten(1), outputs[example].flatten(2)
    missed = functional.softplus(-own[:, 0].masked_fill(~near, -30).amax(1)).sum()
    imagined = functional.softplus(elsewhere.amax((1, 2))).sum() + 0.1 * functional.softplus(elsewhere).sum()
    around = own[:, 0].masked_fill(squares[example, token].flatten(1) >= APART**2, -30)
    aside = (around.logsumexp(1) - own[:, 0].masked_fill(~near, -30).logsumexp(1)).sum()
    errors = (own[:, 1:3] - offsets[example, token].flatten(2)).abs().sum(1)
    errors = 2 * errors + 4 * (own[:, 3].sigmoid() - shares[example, token, None]).abs()
    placed = (errors * near / near.sum(1, keepdim=True)).sum()
    classes = functional.avg_pool2d(torch.stack([shows == TOKEN, shows >= LAKEBED], 1).float(), 2)
    pixels = functional.binary_cross_entropy_with_logits(outputs[:, 4:], classes)
    return (missed + imagined + 0.5 * aside + 0.4 * placed) / len(outputs) + 10 * pixels
