"""Trains a network with PyTorch, which nothing else needs."""

from collections.abc import Callable

import numpy as np
import torch
from torch import nn

from vision.arrays import Array
from vision.network import DILATIONS

BATCH, RATE, DECAY = 48, 8e-3, 0.03


def network(inputs: int, first_width: int, width: int, outputs: int) -> nn.ModuleList:
    """`vision.network` runs the same layers, with the batch normalization folded in."""
    torch.manual_seed(0)
    layers = [
        nn.Conv2d(*sizes, 4, 2, 1, bias=False) for sizes in ((inputs, first_width), (first_width, width))
    ]
    layers += [nn.Conv2d(width, width, 3, padding=step, dilation=step, bias=False) for step in DILATIONS]
    last = nn.Conv2d(width, outputs, 1)
    nn.init.constant_(last.bias[:1], -5)
    normalized = (nn.Sequential(each, nn.BatchNorm2d(each.out_channels)) for each in layers)
    return nn.ModuleList([*normalized, last]).to(memory_format=torch.channels_last)


def run(layers: nn.ModuleList, features: torch.Tensor) -> torch.Tensor:
    """The features have their channels last, and the answers first."""
    with torch.autocast("cpu", torch.bfloat16):
        maps = layers[1](layers[0](features.permute(0, 3, 1, 2)).relu()).relu()
        for layer in layers[2:-1]:
            maps = maps + layer(maps).relu()
        return layers[-1](maps).float()


def weights_of(layers: nn.ModuleList) -> list[Array]:
    """For each layer (outputs, rows * columns * inputs + 1), with the bias last."""
    folded = [*(nn.utils.fuse_conv_bn_eval(*layer) for layer in layers.eval()[:-1]), layers[-1]]
    rows = (torch.column_stack([it.weight.permute(0, 2, 3, 1).flatten(1), it.bias]) for it in folded)
    return [each.detach().numpy().astype(np.float16) for each in rows]


def train(layers: nn.ModuleList, batch_loss: Callable[[], torch.Tensor], steps: int) -> nn.ModuleList:
    optimizer = torch.optim.AdamW(layers.parameters(), weight_decay=DECAY, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, RATE, total_steps=steps, pct_start=0.08)
    recent = 0.0
    for step in range(1, steps + 1):
        loss = batch_loss()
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
