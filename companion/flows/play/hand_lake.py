"""Laying out a lake by hand, for a game with no camera and no box."""

from collections.abc import Callable, Sequence

from calibration.lake_edits import AreaEdit
from companion.flows.core.session import Session
from companion.flows.wizard.lake_editor import LakeEditor
from companion.games.finding_nessie import RULES
from companion.games.finding_nessie.setup import LakeArea
from companion.library.library import Library

GAMES_SEARCHED = 20
"""How far back to look for a lake that was laid out before."""

AREA_RADIUS = 44.0
"""In the editor's units. It only draws the area: a game keeps no sizes."""


def last_hand_lake() -> tuple[LakeArea, ...] | None:
    """So that a household lays its lake out only once."""
    library = Library()
    for listing in [game for game in library.games(RULES.key) if not game.reported][:GAMES_SEARCHED]:
        setup = RULES.setup_from_json(library.record(listing.id).header.setup)
        if not setup.box and not any(area.outline for area in setup.lake):
            return setup.lake
    return None


def lay_out(
    session: Session, lake: Sequence[LakeArea] | None, then: Callable[[tuple[LakeArea, ...]], object]
) -> None:
    def take(layout: Sequence[AreaEdit]) -> None:
        then(tuple(LakeArea(area.id, area.center, area.neighbors, area.edge) for area in layout))

    edits = tuple(
        AreaEdit(area.id, area.center, AREA_RADIUS, area.neighbors, area.edge) for area in lake or ()
    )
    session.push(LakeEditor(session, edits or None, take))
