"""Says and shows why an opening was read as it was."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.box import FACE_SIZE, Design
from vision.debug.sheets import heat
from vision.geometry import resizing, scaling
from vision.naming.classifier import SURE
from vision.observation import Evidence
from vision.openings.closeup import TOKEN_RADIUS
from vision.openings.finds import Find
from vision.openings.leftovers import NO_SIGN, WEIGHTS
from vision.openings.reading import CLEAR, NOT_CLEAR, Reading
from vision.openings.visibility import WHOLE

_ZOOM = 2
_WHITE, _GREEN, _AMBER, _MAGENTA = (255, 255, 255), (90, 230, 90), (40, 190, 255), (255, 80, 255)
_COVERS = {"surface": "the surface", "hand": "a hand", "token": "a token", "unseen": "something unseen"}


def explain(reading: Reading, designs: Sequence[Design]) -> Evidence:
    seen = np.clip(reading.closeup.image, 0, 255).astype(np.uint8)
    pictures = {"seen": seen, "read": _marked(seen, reading), "rim, by its center": heat(reading.rims)}
    if reading.finds:
        pictures["best designs, as fitted"] = _fitted(seen, reading.finds, designs)
    if reading.bed:
        pictures["the lakebed's print"] = heat(reading.bed.printed)
        pictures["not the lakebed's colors"] = heat(reading.bed.foreign)
    return Evidence(tuple(_reasons(reading, designs)), pictures)


def _reasons(reading: Reading, designs: Sequence[Design]) -> Iterator[str]:
    for number, find in enumerate(reading.finds, 1):
        if find.fit:
            label = designs[find.fit.design].label
            yield (
                f"Find {number}: design {find.fit.design} ({label}) fits best. "
                f"Misfit {find.fit.misfit:.2f}, worst patch {find.fit.blemish:.2f}, rim {find.rim:.0%}: "
                f"confidence {find.confidence:.2f}, and naming takes {SURE}."
            )
        else:
            yield f"Find {number}: no design fits, but {find.rim:.0%} of a rim shows."
        hidden = [
            f" {share:.0%} is under {words}."
            for cover, words in _COVERS.items()
            if (share := getattr(find.showing, cover))
        ]
        yield f"  {find.showing.share:.0%} of it shows, and whole takes {WHOLE:.0%}.{''.join(hidden)}"
    for leftover in reading.leftovers:
        signs = ", ".join(f"{name} {WEIGHTS[name] * sign:+.1f}" for name, sign in leftover.signs.items())
        yield f"Left over: log odds of a token {leftover.log_odds:+.1f}, from {NO_SIGN:+.1f} and {signs}."
        if not leftover.below:
            yield "  The opening's edge does not show beside it, so it may lie on top."
    if reading.clearness is not None:
        yield f"Clearness {reading.clearness:.2f}: clear is above {CLEAR}, not clear below {NOT_CLEAR}."


def _marked(seen: Picture, reading: Reading) -> Picture:
    """The opening less its wall in white, a hand or glare in magenta, whole tokens in green."""
    closeup, canvas = reading.closeup, cv2.resize(seen, None, fx=_ZOOM, fy=_ZOOM)
    for layer, color in ((closeup.depth, _WHITE), (np.maximum(closeup.hand, closeup.washed) - 0.5, _MAGENTA)):
        mask = (cv2.resize(layer, canvas.shape[1::-1]) > 0).view(np.uint8)
        cv2.drawContours(canvas, cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0], -1, color)
    for number, find in enumerate(reading.finds, 1):
        _ring(canvas, find.center, str(number), _GREEN if find.showing.whole else _AMBER)
    return canvas


def _ring(canvas: Picture, center: Array, text: str, color: tuple[int, int, int]) -> None:
    x, y = (round(_ZOOM * value) for value in center)
    cv2.circle(canvas, (x, y), _ZOOM * TOKEN_RADIUS, color, 1, cv2.LINE_AA)
    cv2.putText(canvas, text, (x - 6, y + 6), cv2.FONT_HERSHEY_SIMPLEX, 0.6, color, 2, cv2.LINE_AA)


def _fitted(seen: Picture, finds: Sequence[Find], designs: Sequence[Design]) -> Picture:
    canvas = np.zeros((_ZOOM * seen.shape[0], _ZOOM * seen.shape[1], 3), np.uint8)
    to_disc = scaling(2 / FACE_SIZE, (1 / FACE_SIZE - 1,) * 2)
    disc = cv2.circle(np.zeros((FACE_SIZE,) * 2, np.uint8), (FACE_SIZE // 2,) * 2, FACE_SIZE // 2, (1,), -1)
    for fit in (find.fit for find in reversed(finds) if find.fit):
        warp = (resizing(_ZOOM) @ fit.pose @ to_disc)[:2]
        face, mask = (
            cv2.warpAffine(one, warp, canvas.shape[1::-1]) for one in (designs[fit.design].face, disc)
        )
        canvas[mask > 0] = face[mask > 0]
    return canvas
