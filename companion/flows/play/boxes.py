"""Which boxes a game can be played with, and the set-up that a box gives. Every front end asks here."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from basics.callbacks import Progress, quietly
from basics.errors import InputError
from basics.messages import message_of, msg
from calibration import box_file
from companion.flows.play.numbering import numbers_then, parts_event
from companion.games.finding_nessie import RULES
from companion.games.finding_nessie.setup import LABELS, Setup
from companion.games.protocol import Player
from companion.household import shelf
from companion.household.box_pictures import BoxPictures, box_pictures
from companion.records.events import Record
from companion.tracking.layout import lake_layout, lake_of
from vision.box import Box, Lake
from vision.lake.diver_colors import COMMON_COLORS, check_colors


@dataclass(frozen=True, eq=False)
class OpenBox:
    """A box that knows a lake and every kind of token."""

    path: Path
    name: str
    box: Box
    lake: Lake
    pictures: BoxPictures
    numbers: Mapping[str, str] = field(default_factory=dict)
    """The parts that have been renumbered since its game began, with the numbers that the game has."""

    def numbered(self, numbers: Mapping[str, str]) -> "OpenBox":
        """As it is for a game that has other numbers than the box's file."""
        if not numbers:
            return self
        designs = tuple(replace(it, label=numbers.get(it.label, it.label)) for it in self.box.designs)
        pictures = self.pictures.numbered(numbers)
        return replace(self, box=replace(self.box, designs=designs), pictures=pictures, numbers=numbers)

    def stored_label(self, label: str) -> str:
        """What the box's file calls a label of the game's."""
        return next((stored for stored, own in self.numbers.items() if own == label), label)

    @property
    def is_sample(self) -> bool:
        return self.path == shelf.sample_path()

    @property
    def colors(self) -> tuple[str, ...]:
        """Those that the camera can follow, the box's own divers first."""
        own = (diver.color.casefold() for diver in self.box.divers)
        return tuple(dict.fromkeys([*own, *COMMON_COLORS]))


def playable_lake(box: Box, name: object) -> Lake:
    """Raises InputError, which calls the box `name`, unless a game can be played with it."""
    if box.lake is None:
        raise InputError(
            msg("{box}: has tokens but no lake. Calibrate it with the three lake photos.", box=name)
        )
    if missing := [label for label in LABELS if label not in box.labels]:
        raise InputError(
            msg(
                "{box}: a game needs photos of these tokens too: {labels}.",
                box=name,
                labels=", ".join(missing),
            )
        )
    return box.lake


def open_box(path: Path | None = None, progress: Progress = quietly) -> OpenBox:
    """The given box, or the chosen one. It is slow, and very slow if the box must be learned again."""
    path = shelf.box_path(path)
    box = shelf.open_box(path, progress)
    name = shelf.shown_name((source := box_file.read_source(path)).name)
    lake = playable_lake(box, name if path.parent == shelf.folder() else path)
    return OpenBox(path, name, box, lake, box_pictures(box, box_file.read_tile(path), source.parts))


def check_divers(box: Box, players: Sequence[Player]) -> None:
    try:
        check_colors(box, [player.color for player in players])
    except ValueError as error:
        raise InputError(message_of(error)) from error


def setup_for(box: OpenBox, players: Sequence[Player], starter: int = 0) -> Setup:
    """Raises InputError for a color that the camera could not follow."""
    check_divers(box.box, players)
    return Setup(tuple(players), lake_layout(box.lake), starter, str(box.name), part_names=box.pictures.names)


def box_for(record: Record, progress: Progress = quietly, given: Path | None = None) -> OpenBox | None:
    """The box that a saved game began with, with its parts numbered as they were then.

    If it has been renamed, any other with its lake will do. One `given` on the command line is tried first.
    """
    setup = RULES.setup_from_json(record.header.setup)
    if not setup.box:
        return None
    chosen = shelf.box_path()
    shelved = sorted(shelf.list_boxes(), key=lambda each: (each.name != setup.box, each.path != chosen))
    for path in filter(None, [given, *(each.path for each in shelved)]):
        try:
            opened = open_box(path, progress)
            lake_of(opened.box, setup)
        except InputError:
            continue
        with suppress(InputError):
            if (event := parts_event(record)) is not None:
                from companion.library.library import Library  # `nessie track` starts without SQLite.

                for sheet in Library().pictures(record.header.id, [event]).values():
                    return opened.numbered(numbers_then(opened.box, sheet))
        return opened
    return None
