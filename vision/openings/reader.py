"""Reads what lies in one open area. Still pictures and video share this."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from vision.box import FACE_SIZE, Design, Lake
from vision.geometry import cut_out, project_point, scale_at, scaling
from vision.naming.classifier import Classifier
from vision.observation import AreaSighting, AreaState, TokenSighting, Waters
from vision.openings.arcs import Arcs
from vision.openings.closeup import TOKEN_RADIUS, Closeup, Frame, Framing
from vision.openings.search import Find, find_tokens
from vision.openings.waters import Lakebed


@dataclass(frozen=True)
class Contents:
    """What one open area shows. The graded fields are those of `AreaSighting`."""

    tokens: tuple[TokenSighting, ...]
    waters: Waters
    clearness: float | None = None
    unseen: float = 0.0
    proof: float = 0.0
    """How sure it is, from 0 to 1, that more of a taught token shows than any peekhole could show."""
    fresh: bool = True

    def sighting(self, area: int, touched: bool, openness: float | None = None) -> AreaSighting:
        """Waters are not judged while a hand is in them."""
        waters, clearness = (Waters.NOT_SEEN, None) if touched else (self.waters, self.clearness)
        return AreaSighting(
            area, AreaState.OPEN, waters, touched, True, openness, clearness, self.unseen, self.fresh
        )


class OpeningReader:
    """Areas are given by their index in `Lake.areas`."""

    def __init__(self, lake: Lake, designs: Sequence[Design]) -> None:
        self.lake, self._designs = lake, designs
        self.framings = [Framing(area, lake) for area in lake.areas]

    @cached_property
    def _classifier(self) -> Classifier:
        return Classifier(self._designs)

    @cached_property
    def _lakebed(self) -> Lakebed:
        return Lakebed([framing.plain(self.lake.empty) for framing in self.framings])

    def read(self, index: int, frame: Frame) -> Contents:
        return self.read_closeup(index, frame, self.framings[index].closeup(frame))

    def read_closeup(self, index: int, frame: Frame, closeup: Closeup) -> Contents:
        arcs = Arcs(closeup)
        finds = find_tokens(closeup, arcs, self._classifier)
        return Contents(
            tokens=tuple(self._token(index, find, frame) for find in finds),
            waters=Waters.NOT_CLEAR if finds else self._lakebed.waters(closeup, arcs),
            unseen=float(closeup.hand[closeup.depth > 0].mean()),
            proof=max((find.confidence for find in finds if find.showing > 0.5), default=0),
        )

    def _token(self, index: int, find: Find, frame: Frame) -> TokenSighting:
        to_lake = self.framings[index].to_lake
        lake_center = project_point(to_lake, find.center)
        face = scaling(2 * TOKEN_RADIUS / FACE_SIZE, find.center - TOKEN_RADIUS * (1 - 1 / FACE_SIZE))
        return TokenSighting(
            label=find.label,
            center=project_point(frame.to_picture, lake_center),
            radius=self.lake.token_radius * scale_at(frame.to_picture, lake_center),
            area=self.lake.areas[index].id,
            fully_visible=find.whole,
            confidence=find.confidence,
            candidates=find.candidates,
            lake_center=lake_center,
            face=cut_out(frame.picture, frame.to_picture @ to_lake @ face, (FACE_SIZE, FACE_SIZE)),
        )
