"""The saved games that were played with a box, and how they keep their meaning when it changes or goes."""

from contextlib import suppress
from pathlib import Path

from basics.errors import InputError
from calibration import box_file
from companion.flows.play.numbering import PARTS_PHOTO, parts_event, parts_sheet
from companion.game import Game
from companion.games.finding_nessie import RULES
from companion.household import shelf
from companion.library.library import Library
from companion.library.listing import Listing
from companion.tracking.layout import lake_of
from vision.box import Box


def _stored(path: Path) -> Box | None:
    with suppress(InputError):
        return box_file.read_stored(path, older=True)[1]
    return None


def games_with(path: Path) -> list[Listing]:
    """Those that name it, and those on its lake whose box has since been given another name."""
    library, name, box = Library(), shelf.describe(path).name, _stored(path)
    names, headers = {each.name for each in shelf.list_boxes()}, library.headers()

    def is_played_with(game: Listing) -> bool:
        named = headers[game.id].setup.get("box") if game.id in headers else None
        if box and named and named not in names:
            with suppress(InputError):
                return bool(lake_of(box, RULES.setup_from_json(headers[game.id].setup)))
        return bool(named == name)

    return list(filter(is_played_with, library.games(RULES.key)))


def remember_parts(path: Path) -> None:
    """Games of an earlier version hold no picture of their parts. They get it while the box still has it."""
    library, box = Library(), _stored(path)
    if sheet := box and parts_sheet(box):
        for listing in games_with(path):
            if parts_event(record := library.record(listing.id)) is None:
                game = Game.resume(record)
                game.attach(PARTS_PHOTO, sheet)
                library.add(game.record, {len(record.events): sheet})
