"""What each figure of the scorer must reach on the practice sets."""

from collections.abc import Iterator
from typing import Any

Figures = dict[str, Any]

AT_MOST = {
    "areas_wrong": 0,
    "false_awards": 0,
    "lakes_invented": 0,
    "turns_wrong": 0,
    "fouls_missed": 0,
    "fouls_invented": 0,
    "misnamed": 0,
    "mixed_groups": 0,
    "extra_groups": 0.2,
    "blur_wrong": 0,
}
AT_LEAST = {
    "areas_found": 17,
    "tokens_named": 0.97,
    "pictures_right": 0.95,
    "waters_right": 0.95,
    "winner_right": True,
    "named": 0.98,
    "strangers_refused": 0.95,
    "found": 0.97,
}
TURNS_PER_QUESTION = 10

_FLAT_AND_PLAIN = {"tokens_named": 0.99, "pictures_right": 0.98}
OWN_BARS: dict[tuple[str, str], Figures] = {
    ("reef", "stills/plain"): _FLAT_AND_PLAIN,
    ("tarn", "stills/plain"): _FLAT_AND_PLAIN,
    ("lode", "games/unsteady"): {"fouls_missed": 1},
    ("caps", "scenes"): {"named": 0.87},
}
"""By set and part: bars that take the place of those above. `questions` may be given one too."""


def shortfalls(name: str, part: str, figures: Figures) -> Iterator[str]:
    """A figure that could not be worked out is None, and misses its bar."""
    most = AT_MOST | {"questions": figures.get("turns", 0) // TURNS_PER_QUESTION}
    bars = most | AT_LEAST | OWN_BARS.get((name, part), {})
    for figure, value in figures.items():
        if figure in most and (value is None or value > bars[figure]):
            yield f"{figure} is {value}, over {bars[figure]}"
        elif figure in AT_LEAST and (value is None or value < bars[figure]):
            yield f"{figure} is {value}, under {bars[figure]}"
