"""What each figure of the scorer must reach on the practice sets."""

from collections import Counter
from collections.abc import Iterable, Iterator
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


SHARES = {"tokens_named": "whole_tokens", "pictures_right": "pictures"}
"""Each with the count that it is a share of."""
WILD_AT_MOST: dict[str, tuple[float, str]] = {
    "turns_wrong": (1 / 30, "turns"),
    "questions": (1 / TURNS_PER_QUESTION, "turns"),
    "fouls_missed": (1 / 10, "fouls"),
}
WILD_AT_LEAST = {
    "tokens_named": (0.98, "whole_tokens"),
    "pictures_right": (0.97, "pictures"),
    "winner_right": (5 / 6, "games"),
}
WILD_NEVER = ("areas_wrong", "false_awards", "turns_wrong_unasked", "fouls_invented", "shared_areas_missed")


def summed(parts: Iterable[Figures]) -> Counter[str]:
    """The wild sets are small, so they are judged together. Shares are turned back into counts."""
    total: Counter[str] = Counter()
    for figures in parts:
        total.update({name: int(value) for name, value in figures.items() if isinstance(value, int)})
        total.update({n: round((figures[n] or 0) * figures[of]) for n, of in SHARES.items() if n in figures})
        total["games"] += "turns" in figures
    return total


def wild_shortfalls(total: Counter[str]) -> Iterator[str]:
    yield from (f"{figure} is {total[figure]}, over 0" for figure in WILD_NEVER if total[figure])
    for bars, sign in ((WILD_AT_MOST, 1), (WILD_AT_LEAST, -1)):
        for figure, (share, of) in bars.items():
            if total[of] and sign * (total[figure] / total[of] - share) > 0:
                yield f"{figure} is {total[figure]} for {total[of]} {of}, against a bar of {share:.1%}"
