"""Shows the lake that was found, for the owner to correct or, where none was, to finish by hand."""

from dataclasses import replace
from functools import partial

import numpy as np
from kivy.uix.widget import Widget

from calibration.calibrate import find_lake
from calibration.lake import LakeError
from calibration.lake_edits import AreaEdit
from calibration.marking import projected
from calibration.names import LAKE_PHOTOS
from calibration.source import Source
from companion.app import dialogs
from companion.app.widgets import Notice, Scroll, Spacer, TextButton
from companion.app.wizard import layout as layouts
from companion.app.wizard.corners_page import Corners, ask_corners
from companion.app.wizard.lake_editor import LakeEditor
from companion.app.wizard.layout import Layout
from companion.app.wizard.photo_page import PhotoPage, with_corners
from companion.app.wizard.shots import LakeShot, explain
from companion.app.wizard.step import StepPage, Wizard
from vision.box import Lake


def _with_areas(source: Source, areas: Layout) -> Source:
    return replace(source, lake_edits=replace(source.lake_edits, areas=areas or None))


def _look(source: Source) -> tuple[Lake, Layout] | LakeError:
    """The lake and its areas in lake coordinates. With every photo's corners marked, it may have none."""
    edits = source.lake_edits
    try:
        lake = find_lake(source, (), [])
        return lake, layouts.from_areas(lake.areas)
    except LakeError as error:
        if len(edits.corners) < len(LAKE_PHOTOS):
            return error
    x, y = np.mean(edits.corners["lake-closed"], axis=0).tolist()
    stand_in = AreaEdit(1, (x, y), 10.0, frozenset(), True)  # A lake cannot be learned without an area.
    return find_lake(_with_areas(source, (stand_in,)), (), []), ()


class LakePage(StepPage):
    title = "Check the lake"

    def __init__(self, wizard: Wizard) -> None:
        super().__init__(wizard)
        self._lake: Lake | LakeError | None = None
        self._layout: Layout = ()

    def on_show(self) -> None:
        if self._lake is None:
            self._search()

    def _search(self) -> None:
        dialogs.wait_for("Finding the lake", lambda _: _look(self.draft.source), self._show)

    def _show(self, found: tuple[Lake, Layout] | LakeError) -> None:
        self._lake, self._layout = (found, ()) if isinstance(found, LakeError) else found
        self.refresh()

    def build(self) -> Widget:
        if isinstance(self._lake, Lake):
            self.editor = LakeEditor(self._layout, self._lake.empty, partial(self._keep, self._lake))
            return self.editor
        if self._lake is None:
            return Spacer()
        by_hand = Notice("Or mark the lake by hand: its corners in three photos, and then its areas.", "tap")
        return Scroll(Notice(explain(self._lake), tone="warning"), by_hand)

    def footer(self) -> list[Widget]:
        if isinstance(self._lake, LakeError):
            retake = partial(self._retake, LakeShot(self._lake.photo))
            return [
                TextButton("By hand", self._mark_corners, icon="tap", kind="quiet"),
                TextButton("Retake", retake, icon="again", kind="primary"),
            ]
        if self._lake is None:
            return []
        return [
            TextButton("Corners", self._mark_corners, icon="lake", kind="quiet"),
            TextButton("Next", partial(self.editor.accept, self._accept), icon="next", kind="primary"),
        ]

    def _retake(self, shot: LakeShot) -> None:
        self.wizard.go_to(shot, PhotoPage(self.wizard, shot, retake=True))

    def _keep(self, lake: Lake, layout: Layout) -> None:
        self._layout = layout
        self.wizard.keep(_with_areas(self.draft.source, projected(lake.to_closed_photo, layout)))

    def _accept(self, layout: Layout) -> None:
        """A layout that began with corners set by hand is kept as it is now, changed or not."""
        if self.draft.source.lake_edits.corners and isinstance(self._lake, Lake):
            self._keep(self._lake, layout)
        self.go_on()

    def _mark_corners(self, names: tuple[str, ...] = LAKE_PHOTOS) -> None:
        def keep(corners: Corners) -> None:
            self.wizard.keep(with_corners(self.draft.source, names[0], corners))
            self._mark_corners(names[1:])

        if names:
            source = self.draft.source
            ask_corners(
                source.lake[names[0]], "the lake's surface", keep, source.lake_edits.corners.get(names[0], ())
            )
        else:
            self._search()
