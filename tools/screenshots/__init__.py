"""Remakes the app's pictures under docs/images, and checks the layout of every scene on the way.

A module in `scenes` has `scenes(ui)`, which drives the app and yields at each screen worth a look: a
`Figure` for one that the docs show, or just a name.
"""

from dataclasses import dataclass

from tools.driver import PHONE


@dataclass(frozen=True)
class Figure:
    name: str
    size: tuple[int, int] = PHONE
