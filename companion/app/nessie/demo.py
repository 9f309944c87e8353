"""The demo: the sample game's footage, refereed from its pixels like any other. It is not saved."""

from kivy.uix.widget import Widget

from companion.app import dialogs
from companion.app.nessie.play import PlayPage
from companion.app.nessie.rig import OpenBox, open_box
from companion.app.page import Page
from companion.app.widgets import PictureView, art
from companion.cameras.footage import Playback, open_footage
from companion.game import Game
from companion.games.finding_nessie import RULES
from companion.games.finding_nessie.moves import FoulKind
from companion.games.finding_nessie.setup import Setup
from companion.household import shelf
from companion.household.demo import DEMO_PLAYERS, demo_footage_path
from companion.tracking.layout import lake_layout


class _DemoPlayPage(PlayPage):
    saved = False

    def halting(self) -> frozenset[FoulKind]:
        """The footage goes on whatever the referee says."""
        return frozenset()


class DemoPage(Page):
    """Shows while the sample box is opened, then makes way for the game."""

    title = "Demo"

    def __init__(self, speed: float = 1.0) -> None:
        super().__init__()
        self._speed = speed

    def build(self) -> Widget:
        return PictureView(art("nessie"))

    def on_show(self) -> None:
        dialogs.wait_for("Filling the lake", lambda _: self._load(), lambda loaded: self._begin(*loaded))

    def _load(self) -> tuple[OpenBox, Playback]:
        return open_box(shelf.sample_path()), Playback(open_footage(demo_footage_path()), self._speed)

    def _begin(self, box: OpenBox, footage: Playback) -> None:
        game = Game.start(RULES, Setup(DEMO_PLAYERS, lake_layout(box.lake), box=box.name))
        self.app.replace(_DemoPlayPage(game, box, footage))
