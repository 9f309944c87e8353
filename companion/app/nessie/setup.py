"""Setting up a game of Finding Nessie: the box, the players, and camera or taps."""

from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from companion.app import dialogs, files, theme
from companion.app.camera import CameraPicker
from companion.app.nessie.aiming import AimPage
from companion.app.nessie.cards import ScanPage, write_cards
from companion.app.nessie.hand_lake import HandLakePage, last_hand_lake
from companion.app.nessie.play import PlayPage
from companion.app.nessie.rig import OpenBox, open_box
from companion.app.page import Page
from companion.app.players import PlayerChooser
from companion.app.widgets import Grid, ListItem, PictureView, Scroll, Split, Text, TextButton, art
from companion.app.widgets.buttons import Action
from companion.cameras.source import FrameSource
from companion.flows.core.looks import LOOKS
from companion.games.finding_nessie import RULES
from companion.games.finding_nessie.setup import PLAYER_COUNTS, LakeArea, Setup
from companion.household import shelf
from companion.library.library import Library
from companion.tracking.layout import lake_layout


class SetupPage(Page):
    title = "New game"

    def __init__(self) -> None:
        super().__init__()
        self.chooser = PlayerChooser(min(PLAYER_COUNTS), max(PLAYER_COUNTS))
        self._box: OpenBox | None = None
        self._by_hand: tuple[LakeArea, ...] | None = None
        self._opened: tuple[Path, float] | None = None

    def build(self) -> Widget:
        cards = [
            TextButton("Show a card", self._scan_cards, icon="qr", kind="quiet"),
            TextButton("Print cards", self._print_cards, icon="cards", kind="quiet"),
        ]
        form = Scroll(
            self._box_item(),
            Text("Who is playing? Go clockwise.", "strong"),
            self.chooser,
            Text("Whoever had a bath last goes first: tap their three dots.", "small", color=theme.MUTED),
            Grid(*cards, cell=150, most=2),
        )
        return Split(PictureView(art("nessie")), form, 0.42, 0.35) if self.app.roomy else form

    def on_rotate(self) -> None:
        self.refresh()

    def footer(self) -> list[Widget]:
        no_camera = self._box is None or self._by_hand is not None
        return [
            TextButton("By taps", self._start, icon="tap", disabled=not (self._box or self._by_hand)),
            TextButton("By camera", self._by_camera, icon="camera", kind="primary", disabled=no_camera),
        ]

    def on_show(self) -> None:
        """The box may have been changed, or taught, on a page that covered this one."""
        path = shelf.box_path()
        if (chosen := (path, path.stat().st_mtime if path.exists() else 0.0)) != self._opened:
            self._opened, self._box = chosen, None
            dialogs.wait_for(
                "Opening the box", lambda _: open_box(path), self._take_box, self._go_without_box
            )

    def _take_box(self, box: OpenBox) -> None:
        self._box = box
        own = [diver.color.lower() for diver in box.box.divers]
        colors = dict.fromkeys([*LOOKS, *own])
        self.chooser.offer_colors(sorted(colors, key=lambda color: color not in own))
        self.refresh()

    def _go_without_box(self, error: Exception) -> None:
        self.refresh()
        raise error

    def _box_item(self) -> Widget:
        if self._by_hand:
            name, detail = "A lake laid out by hand", f"{len(self._by_hand)} areas, for playing by taps"
        elif self._box is None:
            name, detail = "Choose a box", "Or lay out a lake by hand"
        elif self._box.path == shelf.sample_path():
            name, detail = self._box.name, "The camera does not know your own box yet. Tap here to teach it."
        else:
            name, detail = self._box.name, "Tap to play with another box"
        return ListItem("box", name, self._offer_boxes, detail=detail, name="Box", color=theme.SAND)

    def _offer_boxes(self) -> None:
        items: list[tuple[str | Widget, str, Action]] = [
            ("camera", "Teach the app my box", partial(self.app.open, "wizard")),
            *(
                ("box", box.name, partial(self._choose_box, box.path))
                for box in shelf.list_boxes()
                if not box.problem
            ),
            ("lake", "Lay out a lake by hand", self._lay_out),
        ]
        dialogs.menu("Which box?", items)

    def _choose_box(self, path: Path) -> None:
        shelf.choose(path)
        self._by_hand = self._opened = None
        self.on_show()

    def _lay_out(self) -> None:
        def edit(lake: tuple[LakeArea, ...] | None) -> None:
            self.app.push(HandLakePage(lake, self._take_lake))

        dialogs.wait_for("Filling the lake", lambda _: self._by_hand or last_hand_lake(), edit)

    def _take_lake(self, lake: tuple[LakeArea, ...]) -> None:
        self._by_hand = lake
        self.refresh()

    def _scan_cards(self) -> None:
        self.app.push(CameraPicker(lambda source: self.app.push(ScanPage(self.chooser, source))))

    def _print_cards(self) -> None:
        files.save_file("Save the cards", "player-cards.png", partial(write_cards, self.chooser.players))

    def _by_camera(self) -> None:
        """With the sample box, the camera would look for a lake that is on nobody's table."""
        if self._box is None or self._box.path != shelf.sample_path():
            self._choose_camera()
            return
        words = Text("The camera can follow only a box that it has seen. It takes five photos, just once.")
        buttons = [
            TextButton("Use the sample", self._choose_camera, kind="quiet"),
            TextButton("Teach my box", partial(self.app.open, "wizard"), kind="primary"),
        ]
        dialogs.Dialog("First, your own box", words, buttons=buttons, icon="box").open()

    def _choose_camera(self) -> None:
        if box := self._box:
            colors = [player.color for player in self.chooser.players]
            self.app.push(
                CameraPicker(lambda source: self.app.push(AimPage(box, colors, source, self._start)))
            )

    def _start(self, source: FrameSource | None = None) -> None:
        box = None if self._by_hand else self._box
        lake = lake_layout(box.lake) if box else self._by_hand or ()
        game = Library().start(
            RULES, Setup(self.chooser.players, lake, self.chooser.starter, box.name if box else "")
        )
        self.app.go_home(PlayPage(game, box, source))
        self.chooser.remember()
        self.app.keep(self.app.settings.playing(game.id, by_camera=source is not None))
