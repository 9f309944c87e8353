"""Paints scenes from back to front, redrawing only the things that have moved since the last one."""

import math
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

import cv2
import numpy as np

from tools.render.art.lake import PIXELS_PER_MM
from tools.render.bodies import head_sprite
from tools.render.camera import Camera
from tools.render.cardboard import Card, Placed
from tools.render.hands import hand_sprites
from tools.render.hollow import concave_bed, light_below, sheen
from tools.render.kit import Kit
from tools.render.scene import Lake, Scene
from tools.render.solids import box_shadow, box_sides, box_walls, diver_sprites
from tools.render.sprites import Sprite, card_edge, card_face, card_shadow, scale_at, to_world
from vision.arrays import Picture

Layer = tuple[Hashable, Sprite]
"""A sprite and the thing that it shows."""


class Painter:
    """Most frames of a game differ only in what is on top, so the picture of the rest is kept."""

    def __init__(self) -> None:
        self._lower, self._upper = _Shelf(), _Shelf()
        self._backdrop: tuple[Scene, Picture] | None = None

    def paint(self, scene: Scene) -> Picture:
        """Evenly lit and perfectly sharp."""
        lower = _lower_part(scene)
        if self._backdrop is None or self._backdrop[0] != lower:
            layers = self._lower.lower_layers(lower)
            self._backdrop = lower, _painted(self._lower.once(_table, scene.camera, scene.table), layers)
        return _painted(self._backdrop[1], self._upper.upper_layers(scene))

    def layers(self, scene: Scene) -> list[Layer]:
        """All but the table, in the order of painting."""
        return self._lower.lower_layers(_lower_part(scene)) + self._upper.upper_layers(scene)


def _rim(scene: Scene) -> float:
    return scene.lake.kit.surface_height if scene.lake else 0


def _lower_part(scene: Scene) -> Scene:
    """The table, the box, and what the box may hide."""
    return replace(
        scene, loose=tuple(c for c in scene.loose if c.top < _rim(scene)), divers=(), hands=(), heads=()
    )


def _painted(background: Picture, layers: list[Layer]) -> Picture:
    picture = background.copy()
    for _, sprite in layers:
        sprite.paint(picture)
    return picture


class _Shelf:
    """Draws sprites, and keeps each for as long as one scene after another uses it."""

    def __init__(self) -> None:
        self._kept: dict[Hashable, Any] = {}
        self._used: dict[Hashable, Any] = {}

    def once(self, draw: Callable[..., Any], *arguments: Hashable) -> Any:
        key = (draw, *arguments)
        drawn = self._kept.get(key)
        self._used[key] = drawn = draw(*arguments) if drawn is None else drawn
        return drawn

    def lower_layers(self, scene: Scene) -> list[Layer]:
        self._kept, self._used = self._used, {}
        return self._cards(scene, scene.loose) + (self._lake(scene, scene.lake) if scene.lake else [])

    def upper_layers(self, scene: Scene) -> list[Layer]:
        self._kept, self._used = self._used, {}
        camera, sun, rim = scene.camera, scene.sun, _rim(scene)
        layers = self._cards(scene, [card for card in scene.loose if card.top >= rim and not card.lift])
        for diver in sorted(scene.divers, key=lambda d: -np.linalg.norm(camera.eye - (d.x, d.y, d.lift))):
            layers += [(diver, sprite) for sprite in self.once(diver_sprites, camera, diver, sun)]
        layers += self._cards(scene, [card for card in scene.loose if card.top >= rim and card.lift])
        for hand in scene.hands:
            layers += [
                (hand, sprite) for sprite in self.once(hand_sprites, camera, hand, rim, sun, scene.lamp)
            ]
        return layers + [(head, self.once(head_sprite, camera, head)) for head in scene.heads]

    def _cards(self, scene: Scene, cards: Sequence[Placed]) -> list[Layer]:
        lowest_first = sorted(cards, key=lambda card: card.top)
        return [(card, s) for card in lowest_first for s in self.once(_card, scene.camera, card, scene.sun)]

    def _lake(self, scene: Scene, lake: Lake) -> list[Layer]:
        camera, sun, kit = scene.camera, scene.sun, lake.kit
        board, lamp = kit.recipe.board, scene.lamp
        floor = kit.bed_height + board / 2
        surface = Placed(kit.surface, 0, 0, 0, floor, kit.surface_height - board - floor)
        lids = [lid for lid in lake.lids if lid]
        if lamp:
            bed = self.once(concave_bed, camera, kit, lake.bed_angle)
            over = [self.once(light_below, camera, kit, lake.lids, sun, lamp)]
        else:
            bed = self.once(card_face, camera, Placed(kit.lakebed, 0, 0, lake.bed_angle, kit.bed_height))
            shades = [replace(lid, ground=floor, lift=lid.ground - floor) for lid in lids]
            shades.append(replace(surface, card=_without_border(kit)))
            over = [self.once(card_shadow, camera, shade, sun) for shade in shades]
        under = [self.once(box_shadow, camera, kit, sun), bed]
        over += [self.once(box_sides, camera, kit, sun), self.once(card_edge, camera, surface)]
        face = self.once(card_face, camera, surface)
        flush = [lid for lid in lids if lid.ground < kit.surface_height]
        over += [*(self.once(draw, camera, lid) for lid in flush for draw in (card_edge, card_face)), face]
        over += [sprite for _, sprite in self._cards(scene, [lid for lid in lids if lid not in flush])]
        if lamp:
            over.append(self.once(sheen, camera, kit, lake.lids, sun, lamp))
        if kit.recipe.walls:
            over += self.once(box_walls, camera, kit, sun)
        dim = dict.fromkeys(token for token in lake.tokens if lamp and _under_lids(lake, token))
        tokens: list[Layer] = [(token, self.once(card_face, camera, token)) for token in dim]
        tokens += self._cards(scene, [token for token in lake.tokens if token not in dim])
        return [*((kit, sprite) for sprite in under), *tokens, *((kit, sprite) for sprite in over)]


def _under_lids(lake: Lake, token: Placed) -> bool:
    """Such a token shows only in the dark of a peekhole, where its edge and shadow would be wasted."""
    kit = lake.kit
    reach = kit.recipe.hole_radius + 2 * kit.token_radius
    return all(
        math.dist(kit.layout.holes[area].center, (token.x, token.y)) > reach for area in lake.open_areas
    )


def _card(camera: Camera, placed: Placed, sun: tuple[float, float]) -> list[Sprite]:
    return [card_shadow(camera, placed, sun), card_edge(camera, placed), card_face(camera, placed)]


def _table(camera: Camera, table: Placed) -> Picture:
    image = table.card.image_for(scale_at(camera, Placed(table.card, 0, 0)))
    to_picture = camera.plane(0) @ to_world(table, image)
    return cv2.warpPerspective(image, to_picture, camera.size, borderMode=cv2.BORDER_REFLECT)


@lru_cache(maxsize=1)
def _without_border(kit: Kit) -> Card:
    """The surface as it shades the lakebed: the sides of the box keep that shadow from the table."""
    border = 5 * PIXELS_PER_MM
    inner = kit.surface.image[border:-border, border:-border]
    return Card(
        np.pad(inner, ((border, border), (border, border), (0, 0))), kit.surface.width, kit.recipe.board
    )
