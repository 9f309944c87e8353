"""The last step, with the optional photos and the name, and the page that follows it."""

from dataclasses import replace
from functools import partial
from typing import Any

from kivy.uix.widget import Widget

from calibration.box_file import tile_picture
from calibration.calibrate import Calibration
from calibration.source import MAX_NAME_LENGTH, Tile
from companion.app import dialogs
from companion.app.page import Page
from companion.app.widgets import (
    Card,
    DiverBadge,
    ListItem,
    Notice,
    PictureView,
    Row,
    Scroll,
    Text,
    TextButton,
    art,
)
from companion.app.wizard.corners_page import Corners, ask_corners
from companion.app.wizard.photo_page import PhotoPage
from companion.app.wizard.shots import DiverShot, TileShot
from companion.app.wizard.step import StepPage
from companion.flows.play.setup import NewGame
from companion.household import shelf
from vision.lake.diver_colors import COMMON_COLORS


class FinishPage(StepPage):
    title = "Nearly done"

    def build(self) -> Widget:
        source = self.draft.source
        divers = [
            ListItem(DiverBadge(color, 36), f"The {color} diver", partial(self._diver_menu, color))
            for color in source.divers
        ]
        return Scroll(
            ListItem("edit", source.name, self._ask_name, detail="This box's name", name="Name"),
            Text("If you like", "heading"),
            ListItem(
                "person",
                "Add a diver",
                self._ask_color,
                detail="A photo of each helps to tell their colors apart",
            ),
            *divers,
            self._tile_card(source.tile)
            if source.tile
            else ListItem(
                "picture",
                "Add the camera tile",
                self._take_tile,
                detail="Its picture then fills up on screen",
            ),
        )

    def _tile_card(self, tile: Tile) -> Widget:
        view = PictureView(height=150)
        self.app.worker.submit(partial(tile_picture, tile), view.show)
        turned = replace(tile, corners=tile.corners[1:] + tile.corners[:1])
        turn = TextButton("Turn", partial(self._keep_tile, turned), icon="again", kind="quiet")
        corners = TextButton("Corners", self._mark_tile, icon="lake", kind="quiet")
        remove = TextButton("Remove", partial(self._keep_tile, None), icon="trash", kind="quiet")
        return Card(view, Row(turn if tile.corners else corners, remove))

    def footer(self) -> list[Widget]:
        return [TextButton("Finish", self._finish, icon="check", kind="primary")]

    def _change(self, **changes: Any) -> None:
        self.wizard.keep(replace(self.draft.source, **changes))
        self.refresh()

    def _ask_name(self) -> None:
        def rename(name: str) -> None:
            self._change(name=shelf.checked_name(name))

        dialogs.ask_text(
            "Name this box", rename, hint="Name", text=self.draft.source.name, longest=MAX_NAME_LENGTH
        )

    def _ask_color(self) -> None:
        colors = [
            (DiverBadge(color, 36), color.capitalize(), partial(self._take_diver, color))
            for color in COMMON_COLORS
        ]
        dialogs.menu("Which color?", colors)

    def _take_diver(self, color: str) -> None:
        self.app.push(PhotoPage(self.wizard, DiverShot(color), aside=True))

    def _diver_menu(self, color: str) -> None:
        others = {other: photo for other, photo in self.draft.source.divers.items() if other != color}
        items = [
            ("again", "Retake", partial(self._take_diver, color)),
            ("trash", "Remove", partial(self._change, divers=others)),
        ]
        dialogs.menu(f"The {color} diver", items)

    def _keep_tile(self, tile: Tile | None) -> None:
        self._change(tile=tile)

    def _take_tile(self) -> None:
        self.app.push(PhotoPage(self.wizard, TileShot(), aside=True, then=self._mark_tile))

    def _mark_tile(self) -> None:
        def keep(corners: Corners) -> None:
            self._keep_tile(Tile(tile.photo, corners))

        assert self.draft.source.tile is not None
        tile = self.draft.source.tile
        ask_corners(tile.photo, "Nessie's picture", keep)

    def _finish(self) -> None:
        dialogs.wait_for(
            "Learning your box", self.draft.finish, lambda learned: self.app.replace(ReadyPage(learned))
        )


class ReadyPage(Page):
    title = "Your box is ready"

    def __init__(self, calibration: Calibration) -> None:
        super().__init__()
        self._findings = calibration.findings

    def build(self) -> Widget:
        advice = Text("It could be better. To fix these, tap the box in My boxes and then Change.")
        return Scroll(
            PictureView(art("nessie"), height=200),
            Notice("New games will use this box.", tone="good"),
            advice if self._findings else None,
            *(Notice(str(finding), "warning") for finding in self._findings),
        )

    def footer(self) -> list[Widget]:
        return [
            TextButton("Done", self.app.pop, icon="check", kind="quiet"),
            TextButton("New game", self._play, icon="play", kind="primary"),
        ]

    def _play(self) -> None:
        """Players who were named before the wizard was opened keep their seats."""
        self.app.pop()
        if not isinstance(self.app.session.page, NewGame):
            self.app.go_home()
            self.app.open("finding-nessie")
