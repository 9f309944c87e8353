"""Says and shows why an opening was read as it was."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from vision.arrays import Picture
from vision.box import Design
from vision.debug.sheets import heat
from vision.naming.classifier import SURE
from vision.observation import Evidence
from vision.openings.closeup import TOKEN_RADIUS
from vision.openings.reading import Reading
from vision.openings.visibility import WHOLE

_ZOOM = 2
_WHITE, _GREEN, _AMBER, _MAGENTA = (255, 255, 255), (90, 230, 90), (40, 190, 255), (255, 80, 255)
_COVERS = {"surface": "the surface", "hand": "a hand", "token": "a token", "unseen": "something unseen"}


def explain(reading: Reading, designs: Sequence[Design]) -> Evidence:
    seen = np.clip(reading.closeup.image, 0, 255).astype(np.uint8)
    pictures = {"seen": seen, "read": _marked(seen, reading)}
    for caption, chances in (("tokens", reading.detection.tokens), ("below", reading.detection.below)):
        pictures[caption] = cv2.resize(heat(chances), seen.shape[1::-1])
    for number, find in enumerate(reading.finds, 1):
        if find.fit:
            pictures[f"best design for {number}"] = designs[find.fit.design].face
    return Evidence(tuple(_reasons(reading, designs)), pictures)


def _reasons(reading: Reading, designs: Sequence[Design]) -> Iterator[str]:
    for number, find in enumerate(reading.finds, 1):
        if find.fit:
            label = designs[find.fit.design].label
            yield (
                f"Find {number}: design {find.fit.design} ({label}) fits best. "
                f"Misfit {find.fit.misfit:.2f}, worst patch {find.fit.blemish:.2f}: "
                f"confidence {find.confidence:.2f}, and naming takes {SURE}."
            )
        else:
            yield f"Find {number}: no design fits."
        yield f"  Log odds of a token {find.log_odds:+.1f}, and {find.spot.log_odds:+.1f} without art."
        shares = ((getattr(find.showing, cover), words) for cover, words in _COVERS.items())
        hidden = "".join(f" {share:.0%} is under {words}." for share, words in shares if share)
        yield f"  {find.showing.share:.0%} of it shows, and whole takes {WHOLE:.0%}.{hidden}"
    if reading.clearness is not None:
        yield f"Clearness {reading.clearness:.2f}, with {reading.below:.0%} of the area below the surface."


def _marked(seen: Picture, reading: Reading) -> Picture:
    """The opening less its wall in white, a hand or glare in magenta, whole tokens in green."""
    closeup, canvas = reading.closeup, cv2.resize(seen, None, fx=_ZOOM, fy=_ZOOM)
    for layer, color in ((closeup.depth, _WHITE), (np.maximum(closeup.hand, closeup.washed) - 0.5, _MAGENTA)):
        mask = (cv2.resize(layer, canvas.shape[1::-1]) > 0).view(np.uint8)
        cv2.drawContours(canvas, cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)[0], -1, color)
    for number, find in enumerate(reading.finds, 1):
        x, y = (round(_ZOOM * value) for value in find.center)
        color = _GREEN if find.showing.whole else _AMBER
        cv2.circle(canvas, (x, y), _ZOOM * TOKEN_RADIUS, color, 1, cv2.LINE_AA)
        cv2.putText(canvas, str(number), (x - 6, y + 6), cv2.FONT_HERSHEY_SIMPLEX, 0.6, color, 2, cv2.LINE_AA)
    return canvas
