"""Takes several files or a folder at once, and shows which photo went to which step."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from basics.callbacks import Progress
from basics.messages import joined, msg
from calibration import names
from calibration.folder import read_folder
from calibration.source import PhotoFile
from companion.flows.core import blocks, prompts
from companion.flows.core.blocks import (
    Block,
    Button,
    Card,
    Grid,
    Icon,
    Image,
    Notice,
    Page,
    Row,
    Scroll,
    Text,
)
from companion.flows.core.commands import Command
from companion.flows.core.flow import handles
from companion.flows.wizard.draft import Draft
from companion.flows.wizard.placing import Placing, place, thumbnail
from companion.flows.wizard.shots import LakeShot, TileShot, TokenShot
from companion.flows.wizard.steps import Check, Next, StepFlow, Wizard
from vision.arrays import Picture


@dataclass(frozen=True)
class OpenPhoto(Command):
    index: int


@dataclass(frozen=True)
class UseAnyway(Command):
    pass


def _sorted_folder(paths: Sequence[Path]) -> Path | None:
    """The folder that the files are in, if it is laid out for `nessie calibrate`."""
    folder = min((path.parent for path in paths), key=lambda parent: len(parent.parts))
    has_lake = {names.lake_photo(path.name) for path in paths} >= set(names.LAKE_PHOTOS)
    has_tokens = any(item.is_dir() and names.plain(item.name) == "tokens" for item in folder.iterdir())
    return folder if has_lake and has_tokens else None


def _read(paths: Sequence[Path], draft: Draft, progress: Progress) -> Placing:
    if draft.source.tokens or (folder := _sorted_folder(paths)) is None:
        return place(paths, draft, progress)
    warnings: list[str] = []
    source = replace(read_folder(folder, warnings.append), name=draft.source.name)
    return Placing(source, left_out=[(None, warning) for warning in warnings])


def take_files(wizard: Wizard, paths: Sequence[Path]) -> None:
    def work(progress: Progress) -> tuple[Placing, dict[PhotoFile, Picture]]:
        placing = _read(paths, wizard.draft, progress)
        source = placing.source
        unsorted = [tokens.photo for tokens in source.tokens if not tokens.label]
        shown = [*source.lake.values(), *unsorted, *([source.tile.photo] if source.tile else [])]
        return placing, {file: thumbnail(file) for file in shown}

    def show(placing: Placing, thumbnails: dict[PhotoFile, Picture]) -> None:
        if placing.source is not wizard.draft.source:
            wizard.keep(placing.source)
        wizard.go_to(wizard.steps[0], FilesStep(wizard, placing, thumbnails))

    title = msg("Looking at the photos")
    prompts.wait_for(wizard.session, title, work, lambda found: show(*found), cancellable=True)


class FilesStep(StepFlow):
    def __init__(self, wizard: Wizard, placing: Placing, thumbnails: dict[PhotoFile, Picture]) -> None:
        super().__init__(wizard)
        self._placing, self._thumbnails = placing, thumbnails
        self._shots = [step for step in wizard.steps if not isinstance(step, Check)]

    def view(self) -> Page:
        doubts = (
            Notice(joined([shot.title, doubt], ": "), tone="warning")
            for shot, found in self._placing.doubts.items()
            for doubt in found
        )
        left_out = [self._left_out(*each) for each in self._placing.left_out]
        rows = (
            Notice(msg("Is each photo in its place? Tap one to look at it or change it."), "tap"),
            Grid(tuple(self._tile(index, shot) for index, shot in enumerate(self._shots)), 140, 3, gap=8),
            *doubts,
            *([Text(msg("Not used"), "heading"), *left_out] if left_out else ()),
        )
        by_hand = Button(msg("By hand"), UseAnyway(), "tap", "quiet") if self._placing.unfound else None
        return self.page(
            msg("Your photos"), Scroll(rows), by_hand, Button(msg("Next"), Next(), "next", "primary")
        )

    def _tile(self, index: int, shot: TileShot | TokenShot | LakeShot) -> Block:
        if (file := shot.taken(self.draft.source)) is None:
            missing = msg("{step}: no photo yet", step=shot.title)
            return blocks.Tile(missing, OpenPhoto(index), Icon("camera", 60, "muted"), "sand")
        picture = Image(self.picture(self._thumbnails[file]), height=90, tablet_height=170)
        return blocks.Tile(
            shot.title, OpenPhoto(index), picture, "blush" if self._placing.doubts.get(shot) else "white"
        )

    def _left_out(self, picture: Picture | None, why: str) -> Block:
        small = (
            Icon("file", 48, "muted")
            if picture is None
            else Image(self.picture(picture), height=64, width=84)
        )
        return Card((Row((small, Text(why, "small"))),), "sand")

    @handles
    def _open(self, command: OpenPhoto) -> None:
        """A token photo cannot be given before those that come ahead of it."""
        if 0 <= command.index < len(self._shots):
            shot = self._shots[command.index]
            if isinstance(shot, TokenShot):
                shot = TokenShot(min(shot.index, len(self.draft.source.tokens)))
            self.wizard.go_to(shot)

    @handles
    def _use_anyway(self, _command: UseAnyway) -> None:
        """The check of the lake then says what is wrong, and offers to mark it."""
        source = self.draft.source
        for name, file in self._placing.unfound.items():
            source = LakeShot(name).put(source, file)
        self.wizard.keep(source)
        whole = len(source.lake) == len(names.LAKE_PHOTOS)
        self.wizard.go_to(Check.LAKE if whole else self.wizard.first_undone)

    @handles
    def _next(self, _command: Next) -> None:
        self.wizard.go_to(self.wizard.first_undone)
