"""Lays the tokens of a set's sorted photos out unsorted, for a set with no photos of them all together."""

import json
from pathlib import Path

import cv2
import numpy as np

from calibration.folder import read_folder
from calibration.photos import encode_jpeg
from vision.geometry import scaling
from vision.loose.discs import find_discs

SIZE, RADIUS, COLUMNS = (2000, 1500), 48, 10
"""Pixels of the photo and of a token, and the tokens in a row."""
TABLE = (175, 185, 195)
SIDES = ("side-a", "side-b")


def write_spreads(photos: Path, folder: Path) -> None:
    """One photo for each side, and `truth.json` with each token's label and place."""
    folder.mkdir(parents=True, exist_ok=True)
    dice, truth = np.random.default_rng(0), []
    for side in SIDES:
        table, tokens = np.full((*SIZE[::-1], 3), TABLE, np.float32), []
        sorted_photos = (it for it in read_folder(photos).tokens if side in it.photo.name)
        pictures = ((it.label, it.photo.open().picture) for it in sorted_photos)
        found = [(label, picture, disc) for label, picture in pictures for disc in find_discs(picture)]
        for place, (label, picture, disc) in zip(dice.permutation(len(found)), found, strict=True):
            row, column = divmod(int(place), COLUMNS)
            x, y = (int(170 * step + 220 + dice.integers(-20, 20)) for step in (column, row))
            side_length = 2 * RADIUS + 9
            to_picture = disc.to_picture @ np.linalg.inv(scaling(RADIUS, (RADIUS + 4, RADIUS + 4)))
            flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
            face = cv2.warpAffine(picture, to_picture, (side_length, side_length), flags=flags)
            cover = np.clip(RADIUS - np.hypot(*np.indices(face.shape[:2]) - RADIUS - 4), 0, 1)[..., None]
            spot = table[y - RADIUS - 4 : y + RADIUS + 5, x - RADIUS - 4 : x + RADIUS + 5]
            spot += cover * (face - spot)
            tokens.append({"label": label, "center": [x, y], "radius": RADIUS})
        noisy = np.clip(table + dice.normal(0, 2, (*SIZE[::-1], 1)), 0, 255).astype(np.uint8)
        (folder / f"{side}.jpg").write_bytes(encode_jpeg(noisy, 90))
        truth.append({"file": f"{side}.jpg", "blurred": False, "tokens": tokens})
    (folder / "truth.json").write_text(json.dumps(truth))
