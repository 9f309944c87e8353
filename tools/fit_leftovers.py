"""Fits the weights in `vision/openings/leftovers.py` on rendered boxes, and prints them.

    python -m tools.fit_leftovers

Each box is photographed empty, and then with a few tokens and no lids. An opening counts as its likeliest
place, so this is multiple-instance logistic regression.
"""

from collections.abc import Iterator
from dataclasses import replace

import cv2
import numpy as np

from tools.render.chance import Dice
from tools.render.homes import home_recipe
from tools.render.kit import Kit, make_kit
from tools.render.light import good_light, poor_light
from tools.render.painter import Painter
from tools.render.phones import sensor_for
from tools.render.scene import Scene
from tools.render.setting import aim_at_lake, closed_lake, random_lamp, random_sun, shaken, sink
from tools.render.tables import PLAIN_TABLES, lay_table
from tools.render.truth import tokens_in_view
from tools.render.wilds import wild_recipe
from vision.arrays import Array, Picture
from vision.box import Area, Lake
from vision.geometry import blur, centroid, cut_out, project, rectangle, scaling
from vision.light.lighting import LightMeter
from vision.locating.surface import surface_around
from vision.openings.arcs import Arcs
from vision.openings.closeup import STEP, TOKEN_RADIUS, Closeup, Frame, Framing
from vision.openings.edges import edge_directions, log_colors
from vision.openings.lakebed import Lakebed
from vision.openings.leftovers import FULL_SIZE, LEAST_SIZE, WEIGHTS, signs_of_tokens

RECIPES = [*map(wild_recipe, range(20, 28)), *map(home_recipe, range(20, 23))]
PICTURES, TOKENS = 4, 12
"""For each box, and in each picture. So few tokens leave half of the openings empty."""
PIXELS_PER_MM = 3
SLIVER = 0.15
"""Share of a token from which the waters are not clear."""
NEAR = 0.4
"""Token radii within which a place is a token's."""
RIDGE = 0.02
"""The cost of a weight's square, in units of log likelihood."""

Sample = tuple[Array, bool]
"""(places, signs) of one opening, and whether a token lies at one of those places."""


def main() -> None:
    samples = [sample for recipe in RECIPES for sample in samples_of(make_kit(recipe))]
    weights = fit(samples)
    print(
        "WEIGHTS =", {name: round(float(weight), 1) for name, weight in zip(WEIGHTS, weights, strict=False)}
    )
    print("NO_SIGN =", round(float(weights[-1]), 1))
    for truth, kind in ((True, "with a token"), (False, "empty")):
        odds = [(signs @ weights[:-1]).max() + weights[-1] for signs, token in samples if token == truth]
        print(f"{sum((one > 0) == truth for one in odds)} of {len(odds)} openings {kind} are judged so.")


def fit(samples: list[Sample]) -> Array:
    """The weights, and last the constant, by Newton steps at each opening's likeliest place."""
    weights, truths = np.array([1.0] * len(WEIGHTS) + [0]), np.array([token for _, token in samples])
    for _ in range(200):
        rows = np.array([[*signs[np.argmax(signs @ weights[:-1])], 1] for signs, _ in samples])
        chances = 1 / (1 + np.exp(-rows @ weights))
        curvature = rows.T * (chances * (1 - chances)) @ rows + 2 * RIDGE * np.eye(len(weights))
        weights += 0.1 * np.linalg.solve(curvature, rows.T @ (truths - chances) - 2 * RIDGE * weights)
    return weights


def samples_of(kit: Kit) -> Iterator[Sample]:
    dice = Dice(f"leftovers {kit.recipe.name}")
    to_mm = scaling(1 / PIXELS_PER_MM, -np.array(kit.layout.size) / 2)
    width, height = (round(side * PIXELS_PER_MM) for side in kit.layout.size)
    outlines = [project(np.linalg.inv(to_mm), hole.outline).astype(np.float32) for hole in kit.layout.holes]
    areas = tuple(Area(n, centroid(line), line, frozenset(), True) for n, line in enumerate(outlines))
    photo, to_photo, _ = _photograph(kit, "calibration", dice)
    empty, radius = cut_out(photo, to_photo @ to_mm, (width, height)), kit.token_radius * PIXELS_PER_MM
    lake = Lake(empty, empty, empty, rectangle(width, height), areas, radius, np.eye(3))
    lakebed, framings = Lakebed(lake), [Framing(area, lake) for area in areas]
    meter = LightMeter(empty.astype(np.float32), surface_around(outlines, empty.shape, 0.1))
    for picture in range(PICTURES):
        photo, to_photo, tokens = _photograph(kit, "play", dice)
        photo = _as_video(photo, Dice(f"{kit.recipe.name} {picture}"))
        light = meter.measure(cut_out(photo, to_photo @ to_mm, (width, height)))
        frame = Frame(photo, to_photo @ to_mm, light.gain, light.veil, np.zeros((2, 2), np.float32))
        for number, framing in enumerate(framings):
            here = [(share, center) for area, share, center in tokens if area == number]
            share, center = max(here, key=lambda token: token[0], default=(0, np.zeros(2)))
            if not here or share >= SLIVER:
                place = project(np.linalg.inv(frame.to_picture @ framing.to_lake), center)
                signs = _signs(framing.closeup(frame), lakebed, place if here else None)
                yield from [(signs, bool(here))] * bool(len(signs))


def _as_video(photo: Picture, dice: Dice) -> Picture:
    """Soft focus and compression wipe out faint rims."""
    soft, quality = blur(photo, dice.uniform(0.5, 1.6)), [cv2.IMWRITE_JPEG_QUALITY, dice.randint(30, 80)]
    return np.asarray(cv2.imdecode(cv2.imencode(".jpg", soft, quality)[1], cv2.IMREAD_COLOR))


def _signs(closeup: Closeup, lakebed: Lakebed, token: Array | None) -> Array:
    """At the places near a token, or at all that could hold one."""
    logs = log_colors(closeup)
    arcs = Arcs(closeup, logs, edge_directions(logs, closeup.depth))
    signs = signs_of_tokens(
        arcs, lakebed.explain(closeup, logs, arcs.shown > closeup.washed, np.zeros(logs.shape[:2], bool))
    )
    places = signs["size"] >= LEAST_SIZE / FULL_SIZE
    if token is not None:
        places &= (
            np.linalg.norm(np.indices(places.shape[::-1]).T * STEP - token, axis=2) < NEAR * TOKEN_RADIUS
        )
    return np.stack([signs[name][places] for name in WEIGHTS], 1)


def _photograph(kit: Kit, phone: str, dice: Dice) -> tuple[Picture, Array, list[tuple[int, float, Array]]]:
    """The picture, the map into it from the surface, and each token's area, share in view and center."""
    play, size = phone == "play", (1280, 720) if phone == "play" else (1600, 1200)
    lake = closed_lake(kit, sink(kit, shaken(kit, dice)[:TOKENS], [], dice), dice)
    lake = replace(lake, lids=(None,) * len(lake.lids), tokens=lake.tokens if play else ())
    camera = aim_at_lake(kit, size, dice.uniform(2, 35 if play else 14), 10, 0.92, dice)
    table = lay_table(dice.choice(PLAIN_TABLES), dice)
    scene, painter = Scene(camera, table, random_sun(dice), lake, lamp=random_lamp(kit, dice)), Painter()
    light = poor_light(dice) if play and dice.chance(0.35) else good_light(dice)
    tokens = tokens_in_view(camera, lake, painter.layers(scene))
    picture = sensor_for(kit, phone, light, size, dice).develop(painter.paint(scene))
    shown = [(token["area"], token["visible"], np.array(token["center"])) for token in tokens]
    return picture, camera.plane(kit.surface_height), shown


if __name__ == "__main__":
    main()
