"""Takes one photo from a camera or a file, checks it at once and offers a retake."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from basics.files import read_bytes
from basics.messages import msg
from calibration.photos import MAX_PHOTO_BYTES, PHOTO_SUFFIXES
from calibration.source import PhotoFile, Source
from companion.flows.checking.taking import ChooseCamera, ChooseFiles, TakePhoto
from companion.flows.core import prompts
from companion.flows.core.blocks import (
    Block,
    Button,
    Column,
    IconButton,
    Image,
    Notice,
    Page,
    Scroll,
    Split,
    Text,
    blocks,
)
from companion.flows.core.commands import Command
from companion.flows.core.flow import handles
from companion.flows.core.marks import MarkedPicture
from companion.flows.core.pictures import ART_FOLDER
from companion.flows.wizard.corners import OF_LAKE, ask_corners
from companion.flows.wizard.files_step import take_files
from companion.flows.wizard.shots import SIDES, Corners, DiverShot, LakeShot, Shot, TokenShot, with_corners
from companion.flows.wizard.steps import Check, Next, StepFlow, Wizard
from companion.flows.wizard.verdicts import Verdict, judge, with_areas_kept

EXAMPLES = ART_FOLDER / "examples"


@dataclass(frozen=True)
class Retake(Command):
    pass


@dataclass(frozen=True)
class MarkByHand(Command):
    pass


@dataclass(frozen=True)
class AddTokens(Command):
    pass


class PhotoStep(StepFlow):
    """A usable photo goes into the draft at once; an unusable one leaves the draft as it was."""

    def __init__(self, wizard: Wizard, shot: Shot, aside: bool = False, retake: bool = False) -> None:
        super().__init__(wizard, aside)
        self.shot = shot
        self.file = None if retake else shot.taken(self.draft.source)
        self.verdict: Verdict | None = None
        self._example: bytes | None = None
        self._seen_kept = retake

    def on_show(self) -> None:
        if self._example is None:
            self.run((EXAMPLES / f"{self.shot.example}.jpg").read_bytes, partial(setattr, self, "_example"))
        if self.file and not self.verdict:
            kept, self.file = self.file, None
            self.check(lambda: kept)

    def view(self) -> Page:
        if self.verdict:
            return self.page(self.shot.title, self._judged(self.verdict), *self._ways_on(self.verdict))
        words = Notice(self.shot.words, "camera")
        if self.session.camera:
            change = Button(msg("Another camera"), ChooseCamera(), "swap", "quiet")
            return self.page(
                self.shot.title,
                Split(
                    (
                        self.session.camera_block(),
                        Scroll(
                            blocks(words, self.offer(), change if self.session.host.has_cameras else None)
                        ),
                    ),
                    0.6,
                    0.5,
                ),
                IconButton(msg("From a file"), ChooseFiles(), "folder"),
                Button(msg("Take photo"), TakePhoto(), "camera", "primary"),
            )
        example = blocks(
            Image(self.picture(self._example)) if self._example else None,
            Text(msg("Like this drawing, but with your own game"), "small", color="muted", align="center"),
        )
        return self.page(
            self.shot.title,
            Split((Column(example, fill=True, gap=0), Scroll(blocks(words, self.offer()))), 0.6, 0.54),
            Button(msg("From a file"), ChooseFiles(), "folder"),
            Button(msg("Camera"), ChooseCamera(), "camera", "primary"),
        )

    def offer(self) -> Block | None:
        """Something else to do, under the words."""
        source, verdict = self.draft.source, self.verdict
        last_side = isinstance(self.shot, TokenShot) and self.shot.index + 1 == len(source.tokens) >= SIDES
        if last_side and verdict and verdict.usable:
            return Button(msg("Add a photo of more tokens"), AddTokens(), "plus", "quiet")
        return None

    def _judged(self, verdict: Verdict) -> Block:
        key = self.picture(verdict.picture)
        picture = MarkedPicture(key, verdict.size, verdict.rings) if verdict.rings else Image(key)
        remarks = blocks(
            Notice(verdict.words, tone="good" if verdict.usable else "warning"),
            *(Notice(doubt, tone="warning") for doubt in verdict.doubts),
            self.offer(),
        )
        return Split((picture, Scroll(remarks)), 0.6, 0.52)

    def _ways_on(self, verdict: Verdict) -> list[Block | None]:
        retake = Button(msg("Retake"), Retake(), "again", "quiet" if verdict.usable else "primary")
        if verdict.usable:
            return [retake, Button(msg("Next"), Next(), "next", "primary")]
        by_hand = Button(msg("By hand"), MarkByHand(), "tap", "quiet")
        return [by_hand if isinstance(self.shot, LakeShot) else None, retake]

    def on_back(self) -> None:
        """Backing out of a retake returns to the photo that is still in the draft."""
        kept = None if self.aside else self.shot.taken(self.draft.source)
        if kept and kept != self.file and self._seen_kept:
            self.check(lambda: kept)
        else:
            super().on_back()

    def wanted_photo(self) -> str | None:
        if self.verdict is None:
            return self.shot.words
        return None if self.verdict.usable else self.verdict.words

    def on_photo(self, data: bytes) -> None:
        self.check(lambda: PhotoFile(data=data, title=msg("The camera's photo")))

    def check(self, get: Callable[[], PhotoFile]) -> None:
        source = self.draft.source

        def work(_progress: object) -> tuple[PhotoFile, Verdict]:
            file = get()
            return file, judge(self.shot, file, self.draft, source)

        prompts.wait_for(self.session, msg("Looking at the photo"), work, lambda found: self._show(*found))

    def needs_a_look(self, verdict: Verdict) -> bool:
        """Otherwise a new photo leads straight on, which saves a tap."""
        return bool(verdict.doubts) or self.aside

    def go_on(self) -> None:
        if isinstance(self.shot, DiverShot):
            self.close()
        elif self.aside:
            self.wizard.go_to(Check.LABELS)
        else:
            self.wizard.go(1)

    def _show(self, file: PhotoFile, verdict: Verdict) -> None:
        self.file, self.verdict, self._seen_kept, self.news = file, verdict, True, None
        if verdict.source and verdict.source is not self.draft.source:
            self.wizard.keep(verdict.source)
            if not self.needs_a_look(verdict):
                self.wizard.news = verdict.words
                self.go_on()

    def _take_files(self, paths: list[Path]) -> None:
        """The bytes are copied, since the file may be gone by the time that the draft is saved."""
        if len(paths) > 1:
            take_files(self.wizard, paths)
        else:
            self.check(lambda: PhotoFile(data=read_bytes(paths[0], MAX_PHOTO_BYTES), title=paths[0].name))

    @handles
    def _next(self, _command: Next) -> None:
        if self.verdict and self.verdict.usable:
            self.go_on()

    @handles
    def _retake(self, _command: Retake) -> None:
        if self.verdict and (earlier := self.verdict.blames):
            self.wizard.go_to(earlier, PhotoStep(self.wizard, earlier, retake=True))
        else:
            self.file = self.verdict = None

    @handles
    def _add_tokens(self, _command: AddTokens) -> None:
        if self.aside:
            self.close()
        self.session.push(PhotoStep(self.wizard, TokenShot(len(self.draft.source.tokens)), aside=True))

    @handles
    def _choose_camera(self, _command: ChooseCamera) -> None:
        self.session.choose_camera()

    @handles
    def _take_photo(self, _command: TakePhoto) -> None:
        self.session.take_photo(lambda data: self.on_photo(data) if self.session.flows[-1] is self else None)

    @handles
    def _choose_files(self, _command: ChooseFiles) -> None:
        if self.aside:
            self.session.pick_file(
                msg("Choose a photo"), PHOTO_SUFFIXES, lambda path: self._take_files([path])
            )
        else:
            self.session.pick_files(msg("Choose photos"), PHOTO_SUFFIXES, self._take_files)

    @handles
    def _mark_by_hand(self, _command: MarkByHand) -> None:
        shot, file = self.shot, self.file
        if not (isinstance(shot, LakeShot) and file):
            return

        before = self.draft.source

        def keep(source: Source) -> None:
            self.wizard.keep(source)
            self.go_on()

        def place(corners: Corners) -> None:
            after = with_corners(shot.put(before, file), shot.name, corners)
            title = msg("Finding the lake")
            prompts.wait_for(self.session, title, lambda _: with_areas_kept(self.draft, before, after), keep)

        ask_corners(self.session, file, shot.title, OF_LAKE, place)
