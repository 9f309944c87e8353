"""Labels, measured on the very layers that a picture is painted from."""

import math
from typing import Any

import numpy as np

from tools.render.camera import Camera, at_height
from tools.render.cardboard import Placed
from tools.render.kit import Kit
from tools.render.painter import Layer
from tools.render.scene import Lake
from vision.arrays import Array

SAMPLES = 600
_TURNS = np.arange(SAMPLES) * math.pi * (3 - math.sqrt(5))
_DISC = (
    np.column_stack([np.cos(_TURNS), np.sin(_TURNS)]) * np.sqrt((np.arange(SAMPLES) + 0.5) / SAMPLES)[:, None]
)
"""Points spread evenly over the unit disc, like a sunflower's seeds."""


def locate(camera: Camera, token: Placed) -> dict[str, Any]:
    """A token's label, and its center and mean radius in the picture."""
    pixels = _pixels(camera, token)
    center = camera.project(np.array([[token.x, token.y, token.top]]))[0]
    radius = 2 * np.linalg.det(np.cov(pixels.T)) ** 0.25
    return {"label": token.card.label, "center": center.round(1).tolist(), "radius": round(float(radius), 1)}


def _pixels(camera: Camera, token: Placed) -> Array:
    return camera.project(at_height(_DISC * token.card.width / 2 + (token.x, token.y), token.top))


def tokens_in_view(camera: Camera, lake: Lake, layers: list[Layer]) -> list[dict[str, Any]]:
    """Each token that shows in an open area, with the share of its face that shows there."""
    face_layer = {thing: index for index, (thing, _) in enumerate(layers)}
    centers, reach = lake.kit.layout.centers, lake.kit.recipe.hole_radius + 2 * lake.kit.token_radius
    sightings = []
    for token in lake.tokens:
        areas = [area for area in lake.open_areas if math.dist(centers[area], (token.x, token.y)) < reach]
        if not areas:
            continue
        pixels = _pixels(camera, token)
        above = layers[face_layer[token] + 1 :]
        pixels = pixels[~np.any([sprite.hides(pixels) for _, sprite in above], axis=0)]
        rays = (
            np.column_stack([pixels, np.ones(len(pixels))])
            @ np.linalg.inv(camera.plane(lake.kit.surface_height)).T
        )
        through = np.linalg.norm((rays[:, :2] / rays[:, 2:])[:, None] - centers, axis=2).argmin(axis=1)
        for area in areas:
            if share := round(float((through == area).sum()) / SAMPLES, 3):
                sightings.append(locate(camera, token) | {"area": area, "visible": share})
    return sightings


def lake_truth(kit: Kit, camera: Camera) -> list[dict[str, Any]]:
    layout = kit.layout
    centers = camera.project(at_height(layout.centers, kit.surface_height)).round(1).tolist()
    return [
        {
            "area": area,
            "center": center,
            "edge": layout.edge(area),
            "neighbors": layout.neighbors(area),
            "apart": layout.apart(area),
        }
        for area, center in enumerate(centers)
    ]
