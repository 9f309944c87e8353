"""The photos that the wizard asks for: what to lay out, and where each goes in the source."""

from dataclasses import dataclass, replace
from typing import TypeAlias

from basics.labels import PARTS
from basics.messages import joined, msg
from calibration.lake_edits import AreaEdit, LakeEdits
from calibration.source import PhotoFile, Source, Tile, TokenPhoto
from companion.flows.wizard.draft import LAKE_TITLES, diver_title
from vision.arrays import Point

SIDES = 2

Corners: TypeAlias = tuple[Point, ...]

_TOKEN_STEPS = (
    (
        msg("Tokens, one side"),
        msg("Spread all the round tokens on a plain table, not touching. Photograph them from above."),
    ),
    (msg("Tokens, other side"), msg("Turn every token over, and photograph them all again.")),
    (msg("More tokens"), msg("Spread out the tokens, or the sides, that are in no photo yet.")),
)
_LAKE_LAYOUTS = {
    "lake-empty": msg("Put the lake surface in the box, with no tokens and no lids."),
    "lake-open": msg("Put the tokens in and the surface back, turned as before. No lids yet."),
    "lake-closed": msg("Put all the lids on, but no divers."),
}


def with_tile(source: Source, tile: Tile | None) -> Source:
    """A tile's squares number the parts, so with a new one the parts have to be confirmed again."""
    if tile is None:
        return replace(source, tile=None)
    tokens = (
        replace(each, marks=tuple(mark for mark in each.marks if mark.label not in PARTS))
        for each in source.tokens
    )
    return replace(source, tile=tile, tokens=tuple(tokens))


def with_areas(source: Source, areas: tuple[AreaEdit, ...]) -> Source:
    return replace(source, lake_edits=replace(source.lake_edits, areas=areas or None))


def with_corners(source: Source, name: str, corners: Corners) -> Source:
    edits = source.lake_edits
    return replace(source, lake_edits=replace(edits, corners={**edits.corners, name: corners}))


@dataclass(frozen=True)
class TileShot:
    title = msg("The camera tile")
    words = msg("Put six square tokens on a camera tile, so that Nessie is whole. Photograph it from above.")
    example = "tile"

    def taken(self, source: Source) -> PhotoFile | None:
        return source.tile.photo if source.tile else None

    def put(self, source: Source, file: PhotoFile) -> Source:
        return with_tile(source, Tile(file))


@dataclass(frozen=True)
class TokenShot:
    index: int

    @property
    def title(self) -> str:
        return _TOKEN_STEPS[min(self.index, SIDES)][0]

    @property
    def words(self) -> str:
        return _TOKEN_STEPS[min(self.index, SIDES)][1]

    @property
    def example(self) -> str:
        return f"side-{'ab'[self.index % SIDES]}"

    def taken(self, source: Source) -> PhotoFile | None:
        return source.tokens[self.index].photo if self.index < len(source.tokens) else None

    def put(self, source: Source, file: PhotoFile) -> Source:
        return replace(
            source, tokens=(*source.tokens[: self.index], TokenPhoto(file), *source.tokens[self.index + 1 :])
        )


@dataclass(frozen=True)
class LakeShot:
    name: str

    @property
    def title(self) -> str:
        return LAKE_TITLES[self.name]

    @property
    def words(self) -> str:
        return joined([_LAKE_LAYOUTS[self.name], msg("Photograph the whole box from above.")])

    @property
    def example(self) -> str:
        return self.name

    def taken(self, source: Source) -> PhotoFile | None:
        return source.lake.get(self.name)

    def put(self, source: Source, file: PhotoFile) -> Source:
        corners = {name: found for name, found in source.lake_edits.corners.items() if name != self.name}
        areas = None if self.name == "lake-closed" else source.lake_edits.areas
        return replace(source, lake={**source.lake, self.name: file}, lake_edits=LakeEdits(corners, areas))


@dataclass(frozen=True)
class DiverShot:
    color: str
    words = msg("Put this diver alone on the table. Photograph it from above, in the middle.")
    example = "diver"

    @property
    def title(self) -> str:
        return diver_title(self.color)

    def taken(self, source: Source) -> PhotoFile | None:
        return source.divers.get(self.color)

    def put(self, source: Source, file: PhotoFile) -> Source:
        return replace(source, divers={**source.divers, self.color: file})


Shot: TypeAlias = TileShot | TokenShot | LakeShot | DiverShot
"""`put` also drops whatever the owner had marked on the photo that it replaces. `example` names a picture."""
