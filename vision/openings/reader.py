"""Reads what lies in one open area. Still pictures and video share this."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import compress

from vision.box import FACE_SIZE, UNKNOWN, Design, Lake
from vision.geometry import cut_out, project_point, scale_at, scaling
from vision.naming.classifier import Classifier
from vision.observation import AreaSighting, AreaState, Evidence, TokenSighting, Waters
from vision.openings.bare_lake import BareLake
from vision.openings.closeup import TOKEN_RADIUS, Closeup, Frame, Framing
from vision.openings.explanation import explain
from vision.openings.finds import Find
from vision.openings.lakebed import Lakebed
from vision.openings.reading import Reading, read

PLAIN = 0.85
"""The confidence from which one look at a token is enough."""
PEEKHOLE = 0.5
"""Share of a token. No peekhole shows more."""


@dataclass(frozen=True)
class Contents:
    """What one open area shows."""

    tokens: tuple[TokenSighting, ...]
    reading: Reading
    openness: float
    """The log odds that no lid is on, by the detector alone."""
    explain: Callable[[], Evidence]
    fresh: bool = True

    @property
    def waters(self) -> Waters:
        return self.reading.waters

    @property
    def names(self) -> set[str]:
        """Of the tokens that show whole."""
        return {token.label for token in self.tokens if token.label != UNKNOWN and token.fully_visible}

    @property
    def plain(self) -> bool:
        """Every token that may be whole is so, and is named beyond doubt."""
        finds = [find for find in self.reading.finds if find.showing.maybe_whole]
        return all(find.confidence > PLAIN and find.showing.whole for find in finds)

    @property
    def proof(self) -> float:
        """How sure it is, from 0 to 1, that more of a taught token shows than any peekhole could show."""
        return max(
            (find.confidence for find in self.reading.finds if find.showing.share > PEEKHOLE), default=0
        )

    def only(self, keeps: Callable[[Find], bool]) -> "Contents":
        """Some of the tokens, and nothing about the waters."""
        kept = list(map(keeps, self.reading.finds))
        finds = tuple(compress(self.reading.finds, kept))
        reading = replace(self.reading, finds=finds, waters=Waters.NOT_SEEN, clearness=None)
        return replace(self, tokens=tuple(compress(self.tokens, kept)), reading=reading)

    def sighting(self, area: int, touched: bool, openness: float | None = None) -> AreaSighting:
        """Waters are not judged while a hand is in them."""
        return AreaSighting(
            area,
            AreaState.OPEN,
            Waters.NOT_SEEN if touched else self.waters,
            touched,
            openness=openness,
            clearness=None if touched else self.reading.clearness,
            unseen=self.reading.unseen,
            fresh=self.fresh,
            hiding=self.reading.hiding,
            explain=self.explain,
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
        return Lakebed(self.lake)

    @cached_property
    def bare_lake(self) -> BareLake:
        return BareLake(self.lake.empty, self.framings, self._classifier, self._lakebed)

    def read(self, index: int, frame: Frame) -> Contents:
        return self.read_closeup(index, frame, self.framings[index].closeup(frame))

    def read_closeup(self, index: int, frame: Frame, closeup: Closeup) -> Contents:
        outline = self.framings[index].depth
        reading = read(closeup, outline, self._classifier, self._lakebed)
        reading = self.bare_lake.checked(reading, closeup, outline)
        openness = self.bare_lake.openness(reading.below)
        tokens = tuple(self._token(index, find, frame) for find in reading.finds)
        return Contents(tokens, reading, openness, partial(explain, reading, self._designs))

    def _token(self, index: int, find: Find, frame: Frame) -> TokenSighting:
        to_lake = self.framings[index].to_lake
        lake_center = project_point(to_lake, find.center)
        face = scaling(2 * TOKEN_RADIUS / FACE_SIZE, find.center - TOKEN_RADIUS * (1 - 1 / FACE_SIZE))
        return TokenSighting(
            label=find.label,
            center=project_point(frame.to_picture, lake_center),
            radius=self.lake.token_radius * scale_at(frame.to_picture, lake_center),
            area=self.lake.areas[index].id,
            fully_visible=find.showing.whole,
            confidence=find.confidence,
            candidates=find.candidates,
            lake_center=lake_center,
            face=cut_out(frame.picture, frame.to_picture @ to_lake @ face, (FACE_SIZE, FACE_SIZE)),
            wholeness=find.showing.wholeness,
        )
