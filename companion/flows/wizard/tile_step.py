"""The photo of a finished camera tile, which may be skipped."""

from dataclasses import dataclass

from basics.messages import msg
from calibration.source import Tile
from companion.flows.checking.taking import SHOWN_SIDE
from companion.flows.core import prompts
from companion.flows.core.blocks import Block, Button, Grid
from companion.flows.core.commands import Command
from companion.flows.core.flow import handles
from companion.flows.wizard.corners import OF_TILE, ask_corners
from companion.flows.wizard.photo_step import PhotoStep
from companion.flows.wizard.shots import Corners, TileShot, with_tile
from companion.flows.wizard.steps import Check, Wizard, is_done
from companion.flows.wizard.verdicts import Verdict
from vision.geometry import rectangle


@dataclass(frozen=True)
class SkipTile(Command):
    pass


@dataclass(frozen=True)
class TurnTile(Command):
    pass


@dataclass(frozen=True)
class MarkTile(Command):
    pass


class TileStep(PhotoStep):
    def __init__(self, wizard: Wizard, aside: bool = False) -> None:
        super().__init__(wizard, TileShot(), aside)

    def offer(self) -> Block | None:
        if self.verdict and self.verdict.usable:
            turn = Button(msg("Turn it"), TurnTile(), "again", "plain")
            return Grid((turn, Button(msg("Corners"), MarkTile(), "lake", "plain")), 140, 2, gap=8)
        return Button(msg("Go on without a tile"), SkipTile(), "next", "quiet")

    def needs_a_look(self, verdict: Verdict) -> bool:
        """Only the owner can tell which way is up."""
        return True

    def go_on(self) -> None:
        if Check.LABELS not in self.wizard.steps or (self.aside and is_done(Check.LABELS, self.draft.source)):
            self.close()
        elif self.draft.source.tokens:
            self.wizard.go_to(self.wizard.first_undone)
        else:
            self.wizard.go(1)

    def on_back(self) -> None:
        """The last step cannot go on with parts that a new tile has left unconfirmed."""
        if self.aside:
            self.go_on()
        else:
            super().on_back()

    def _frame(self, tile: Tile, corners: Corners) -> None:
        self.wizard.keep(with_tile(self.draft.source, Tile(tile.photo, corners)))
        self.check(lambda: tile.photo)

    @handles
    def _skip(self, _command: SkipTile) -> None:
        if self.draft.source.tile:
            self.wizard.keep(with_tile(self.draft.source, None))
        self.go_on()

    @handles
    def _turn(self, _command: TurnTile) -> None:
        if (tile := self.draft.source.tile) is None:
            return

        def turned(_progress: object) -> Corners:
            corners = tile.corners or [
                (x, y) for x, y in rectangle(*tile.photo.open(SHOWN_SIDE).size).tolist()
            ]
            return (*corners[1:], corners[0])

        prompts.wait_for(self.session, msg("Looking at the photo"), turned, lambda to: self._frame(tile, to))

    @handles
    def _mark(self, _command: MarkTile) -> None:
        if tile := self.draft.source.tile:
            ask_corners(
                self.session,
                tile.photo,
                self.shot.title,
                OF_TILE,
                lambda to: self._frame(tile, to),
                tile.corners,
            )
