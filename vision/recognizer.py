"""Reads one picture on its own."""

from functools import cached_property

from vision.arrays import Picture
from vision.box import Box
from vision.lake_reader import LakeReader, trouble_with, why_lost
from vision.light.channels import swap_channels
from vision.loose.reader import read_loose
from vision.naming.classifier import Classifier
from vision.observation import Observation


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
        small = reader.small_lake.cut_out(picture, to_picture)
        view = reader.view(to_picture, small)
        if trouble := trouble_with(view):
            return Observation(view, trouble)
        if reader.channels.swapped(small):
            picture, small = swap_channels(picture), swap_channels(small)
        overview = reader.overviews.read(picture, to_picture, small)
        return reader.observe(
            picture,
            view,
            overview,
            lambda index, frame, *_: reader.openings.read(index, frame),
            reader.new_memory(),
        )
