"""Trains the network with PyTorch, which nothing else needs."""

import math
from collections.abc import Sequence

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from tools.detector.examples import LAKEBED, LEVELS, SIDE, TOKEN, Example
from vision.arrays import Array
from vision.openings.detector import DILATIONS

FIRST_WIDTH, WIDTH, OUTPUTS = 32, 48, 6
BATCH, RATE, DECAY = 48, 8e-3, 0.03
NEAR, APART = 0.95, 1.8
"""Cells from a token's center within which it must be found, and from which nothing may be."""
GLIMPSE, SLIVER = 0.01, 0.09
"""Between these shares of a token, either answer is right."""


def network(inputs: int) -> nn.ModuleList:
    """`vision.openings.detector` runs the same layers, with the batch normalization folded in."""
    layers = [
        nn.Conv2d(*sizes, 4, 2, 1, bias=False) for sizes in ((inputs, FIRST_WIDTH), (FIRST_WIDTH, WIDTH))
    ]
    layers += [nn.Conv2d(WIDTH, WIDTH, 3, padding=step, dilation=step, bias=False) for step in DILATIONS]
    last = nn.Conv2d(WIDTH, OUTPUTS, 1)
    nn.init.constant_(last.bias[:1], -5)
    return nn.ModuleList([*(nn.Sequential(each, nn.BatchNorm2d(each.out_channels)) for each in layers), last])


def run(layers: nn.ModuleList, features: torch.Tensor) -> torch.Tensor:
    maps = layers[1](layers[0](features).relu()).relu()
    for layer in layers[2:-1]:
        maps = maps + layer(maps).relu()
    return layers[-1](maps).float()


def weights_of(layers: nn.ModuleList) -> list[Array]:
    """For each layer (outputs, rows * columns * inputs + 1), with the bias last."""
    folded = [*(nn.utils.fuse_conv_bn_eval(*layer) for layer in layers.eval()[:-1]), layers[-1]]
    rows = (torch.column_stack([it.weight.permute(0, 2, 3, 1).flatten(1), it.bias]) for it in folded)
    return [each.detach().numpy().astype(np.float16) for each in rows]


def train(boxes: Sequence[Example], steps: int) -> nn.ModuleList:
    torch.manual_seed(0)
    chance = np.random.default_rng(0)
    layers = network(boxes[0].features.shape[-1]).to(memory_format=torch.channels_last)
    optimizer = torch.optim.AdamW(layers.parameters(), weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, RATE, total_steps=steps, pct_start=0.08)
    recent = 0.0
    for step in range(1, steps + 1):
        picks = zip(*chance.integers((len(boxes), len(boxes[0].tokens)), size=(BATCH, 2)).T, strict=True)
        columns = zip(*([column[row] for column in boxes[box]] for box, row in picks), strict=True)
        features, shows, tokens = _varied(*(torch.from_numpy(np.stack(column)) for column in columns))
        with torch.autocast("cpu", torch.bfloat16):
            outputs = run(layers, features.permute(0, 3, 1, 2))
        loss = _loss(outputs, shows, tokens)
        optimizer.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(layers.parameters(), 2)
        optimizer.step()
        schedule.step()
        recent += loss.item()
        if step % 500 == 0:
            print(f"Step {step} of {steps}: loss {recent / 500:.3f}", flush=True)
            recent = 0.0
    return layers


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
