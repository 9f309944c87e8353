"""Draws tokens with known faces and known outlines on a table."""

import cv2
import numpy as np

from vision.box import FACE_SIZE

ART_SIZE = 192
WATER = (190, 140, 70)


def art(seed):
    """A token's print: blobs, strokes and one eye on water."""
    rng = np.random.default_rng(seed)
    face = np.full((ART_SIZE, ART_SIZE, 3), WATER, np.uint8)
    for _ in range(4):
        center, axes = rng.integers(35, 157, 2).tolist(), rng.integers((25, 8), (60, 26)).tolist()
        color = rng.integers(20, 240, 3).tolist()
        cv2.ellipse(face, center, axes, rng.uniform(0, 180), 0, 360, color, -1, cv2.LINE_AA)
    for _ in range(3):
        start, end = rng.integers(25, 167, (2, 2)).tolist()
        cv2.line(face, start, end, rng.integers(20, 240, 3).tolist(), 7, cv2.LINE_AA)
    eye = rng.integers(65, 127, 2).tolist()
    cv2.circle(face, eye, 20, (245, 245, 245), -1, cv2.LINE_AA)
    cv2.circle(face, eye, 9, (20, 20, 20), -1, cv2.LINE_AA)
    return face


def lookalike(face):
    """The same print but for one patch, a fiftieth of its area."""
    changed = face.copy()
    color = (255 - face[60, 130] // 128 * 255).tolist()
    return cv2.circle(changed, (130, 60), 14, color, -1, cv2.LINE_AA)


def as_face(print_):
    return cv2.resize(print_, (FACE_SIZE, FACE_SIZE), interpolation=cv2.INTER_AREA)


def table(kind, size, rng):
    y, x = np.mgrid[: size[1], : size[0]].astype(np.float32)
    if kind == "checked":
        stripes = ((x + 0.3 * y) // 23 % 2 + (y - 0.3 * x) // 23 % 2) / 2
        return (240 - stripes[..., None] * (190, 190, 40)).astype(np.float32)
    if kind == "dotted":
        dots = np.hypot(x % 70 - 35, y % 70 - 35) < 14
        return np.where(dots[..., None], 235, (60, 50, 170)).astype(np.float32)
    if kind == "water":
        return np.full((*x.shape, 3), np.add(WATER, (-9, 3, 8)), np.float32)
    grain = cv2.resize(rng.normal(1, 0.09, (size[1] // 5, 6)), size, interpolation=cv2.INTER_CUBIC)
    return (grain[..., None] * (105, 150, 190)).astype(np.float32)


def photograph(prints, kind="wood", radius=36, tilt=0, gap=0.5, wall=0.1, margin=1.0, seed=0):
    """Returns the picture, and for each print the (2, 3) map from the unit disc to it."""
    rng = np.random.default_rng(seed)
    columns = int(np.ceil(np.sqrt(len(prints))))
    rows = -(-len(prints) // columns)
    size = tuple(int(radius * (n * (2 + gap) - gap + 2 * margin)) for n in (columns, rows))
    picture = table(kind, size, rng)
    poses = []
    for index in range(len(prints)):
        place = np.array([index % columns - (columns - 1) / 2, index // columns - (rows - 1) / 2])
        poses.append(_pose(place * (2 + gap) * radius, radius, rng.uniform(0, 2 * np.pi), tilt, size))
    drop = wall * radius * np.sin(np.radians(tilt))
    for pose in poses:
        _paste(picture, np.zeros_like(prints[0]), pose, (0.05 * radius, 0.04 * radius + drop), 0.3)
        _paste(picture, np.full_like(prints[0], (125, 140, 150)), pose, (0, drop))
    for print_, pose in zip(prints, poses, strict=True):
        _paste(picture, print_, pose, (0, 0))
    picture = cv2.GaussianBlur(picture, (0, 0), 0.6) * rng.uniform(0.85, 1.05, 3)
    return np.clip(picture + rng.normal(0, 2, picture.shape), 0, 255).astype(np.uint8), poses


def _pose(place, radius, turn, tilt, size):
    nearness = 1 / (1 - place[1] * np.sin(np.radians(tilt)) / (2 * max(size)))
    view = np.diag([1, np.cos(np.radians(tilt))]) * nearness
    spin = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
    return np.column_stack([view @ spin * radius, view @ place + np.divide(size, 2)])


def _paste(picture, print_, pose, shift, opacity=1.0):
    reach = int(np.linalg.norm(pose[:, :2], 2)) + 3
    left, top = np.maximum((pose[:, 2] + shift).astype(int) - reach, 0)
    patch = picture[top : top + 2 * reach, left : left + 2 * reach]
    y, x = np.mgrid[top : top + patch.shape[0], left : left + patch.shape[1]]
    on_disc = (np.dstack([x, y]) - pose[:, 2] - shift) @ np.linalg.inv(pose[:, :2]).T
    where = ((on_disc + 1) * len(print_) / 2 - 0.5).astype(np.float32)
    smooth = cv2.GaussianBlur(print_, (0, 0), 0.2 * len(print_) / reach)
    colors = cv2.remap(smooth, where, None, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    cover = opacity * np.clip((1 - np.linalg.norm(on_disc, axis=2)) * (reach - 3) + 0.5, 0, 1)
    patch += (colors - patch) * cover[..., None]


def lettered(seed, ink=(25, 25, 25), ground=(215, 220, 220), glints=0):
    """A print of bold strokes inside a ring. `glints` specks of light lie on its ink."""
    strokes = cv2.circle(np.zeros((ART_SIZE, ART_SIZE), np.uint8), (96, 96), 76, 255, 7, cv2.LINE_AA)
    for start, end in np.random.default_rng(seed).integers(48, 144, (6, 2, 2)).tolist():
        cv2.line(strokes, start, end, 255, 13, cv2.LINE_AA)
    cover = strokes[..., None] / 255
    face = (cover * ink + (1 - cover) * ground).astype(np.uint8)
    deep = np.argwhere(cv2.erode(strokes, np.ones((9, 9), np.uint8)) == 255)
    for y, x in np.random.default_rng(glints).choice(deep, glints).tolist():
        cv2.circle(face, (x, y), 4, (200, 190, 190), -1, cv2.LINE_AA)
    return face
