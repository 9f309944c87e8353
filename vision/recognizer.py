"""Reads one picture on its own."""

from functools import cached_property

from vision.arrays import Array, Picture
from vision.box import Box
from vision.lake.overview import Glance
from vision.lake_reader import LakeReader, frame_of, proves_open, trouble_with, why_lost
from vision.loose.reader import read_loose
from vision.naming.classifier import Classifier
from vision.observation import AreaSighting, AreaState, DiverSighting, Observation, TokenSighting


class Recognizer:
    def __init__(self, box: Box) -> None:
        self._box = box

    @cached_property
    def _reader(self) -> LakeReader | None:
        colors = [diver.color for diver in self._box.divers]
        return LakeReader(self._box, self._box.lake, colors) if self._box.lake else None

    @cached_property
    def _classifier(self) -> Classifier:
        return Classifier(self._box.designs)

    def recognize(self, picture: Picture, loose: bool = False) -> Observation:
        """Reads the lake. With `loose`, or with a token-only box, reads tokens anywhere instead."""
        if loose or (reader := self._reader) is None:
            return Observation(tokens=read_loose(picture, self._classifier))
        to_picture = reader.locator.find(picture)
        if to_picture is None:
            return Observation(trouble=why_lost(picture))
        small = reader.miniature.cut_out(picture, to_picture)
        view = reader.view(to_picture, small)
        if trouble := trouble_with(view):
            return Observation(view, trouble)
        glance = reader.overview.glance(small, reader.miniature.in_picture(picture, to_picture))
        readings = [_read_area(reader, n, picture, to_picture, glance) for n in range(len(glance.states))]
        areas = tuple(area for area, _ in readings)
        divers: dict[str, DiverSighting] = {}
        for blob, index in glance.divers:
            if areas[index].state is AreaState.CLOSED:
                divers.setdefault(blob.color, reader.diver(blob, index, to_picture))
        tokens = tuple(token for _, tokens in readings for token in tokens)
        return Observation(view, None, areas, tokens, tuple(divers.values()), glance.hand_in_view)


def _read_area(
    reader: LakeReader, index: int, picture: Picture, to_picture: Array, glance: Glance
) -> tuple[AreaSighting, list[TokenSighting]]:
    number, state, touched = reader.lake.areas[index].id, glance.states[index], glance.touched[index]
    if state is AreaState.CLOSED and reader.in_glare(index, glance):
        state = None
    if state is not None and state is not AreaState.OPEN:
        return AreaSighting(number, state, touched=touched), []
    contents = reader.openings.read(index, frame_of(picture, to_picture, glance))
    if state is None and not proves_open(contents, glance.openness[index]):
        return AreaSighting(number, AreaState.HIDDEN if touched else AreaState.CLOSED, touched=touched), []
    return contents.sighting(number, touched), list(contents.tokens)
