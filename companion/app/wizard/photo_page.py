"""Takes one photo from a camera or a file, checks it at once and offers a retake."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from basics.files import read_bytes
from calibration.photos import MAX_PHOTO_BYTES, PHOTO_SUFFIXES, encode_jpeg
from calibration.source import PhotoFile, Source
from companion.app import dialogs, files, theme
from companion.app.camera import CameraPicker, CameraView
from companion.app.phone import link
from companion.app.widgets import Column, IconButton, Notice, PictureView, Scroll, Split, Text, TextButton
from companion.app.wizard.corners_page import Corners, ask_corners
from companion.app.wizard.shots import SIDES, LakeShot, Shot, TokenShot, Verdict
from companion.app.wizard.step import Check, StepPage, Wizard
from companion.app.worker import on_ui_thread
from companion.cameras.source import FrameSource
from companion.household.home import sample_folder

EXAMPLE_SIDE = 900
"""Pixels."""


def with_corners(source: Source, name: str, corners: Corners) -> Source:
    edits = source.lake_edits
    return replace(source, lake_edits=replace(edits, corners={**edits.corners, name: corners}))


class PhotoPage(StepPage):
    """A usable photo goes into the draft at once; an unusable one leaves the draft as it was."""

    def __init__(
        self,
        wizard: Wizard,
        shot: Shot,
        aside: bool = False,
        retake: bool = False,
        then: Callable[[], object] | None = None,
    ) -> None:
        super().__init__(wizard, aside)
        self.title, self._shot, self._then = shot.title, shot, then
        self._file = None if aside or retake else shot.taken(self.draft.source)
        self._verdict: Verdict | None = None
        self._seen_kept = retake

    def on_show(self) -> None:
        if self._file and not self._verdict:
            kept, self._file = self._file, None
            self._check(lambda: kept)
        else:
            self._ask_phone()

    def on_hide(self) -> None:
        link.ask_no_photo()

    def _ask_phone(self) -> None:
        if self._verdict and self._verdict.usable:
            link.ask_no_photo()
        else:
            words = self._verdict.words if self._verdict else self._shot.words
            link.ask_photo(words, lambda data: on_ui_thread(partial(self._take_from_phone, data)))

    def build(self) -> Widget:
        if self._verdict:
            return Split(PictureView(self._verdict.picture), Scroll(*self._remarks(self._verdict)), 0.6, 0.52)
        words = Notice(self._shot.words, "camera")
        if self.wizard.camera:
            change = TextButton("Another camera", self._pick_camera, icon="swap", kind="quiet")
            return Split(CameraView(self.wizard.camera), Scroll(words, change), 0.6, 0.6)
        example = PictureView()
        self.app.worker.submit(
            lambda: PhotoFile(sample_folder() / self._shot.example).open(EXAMPLE_SIDE).picture, example.show
        )
        caption = Text(
            "Like this drawing, but with your own game", "small", color=theme.MUTED, align="center"
        )
        return Split(Column(example, caption, fill=True, spacing=0), Scroll(words), 0.6, 0.64)

    def _remarks(self, verdict: Verdict) -> list[Widget | None]:
        last_side = (
            isinstance(self._shot, TokenShot)
            and self._shot.index + 1 == len(self.draft.source.tokens) >= SIDES
        )
        return [
            Notice(verdict.words, tone="good" if verdict.usable else "warning"),
            *(Notice(doubt, "warning") for doubt in verdict.doubts),
            TextButton("Add a photo of more tokens", self._add_tokens, icon="plus", kind="quiet")
            if last_side and verdict.usable
            else None,
        ]

    def footer(self) -> list[Widget]:
        if self._verdict is None:
            if self.wizard.camera:
                return [
                    IconButton("folder", "From a file", self._pick_file),
                    TextButton("Take photo", self._snap, icon="camera", kind="primary"),
                ]
            return [
                TextButton("From a file", self._pick_file, icon="folder"),
                TextButton("Camera", self._pick_camera, icon="camera", kind="primary"),
            ]
        retake = TextButton(
            "Retake", self._retake, icon="again", kind="quiet" if self._verdict.usable else "primary"
        )
        if self._verdict.usable:
            return [retake, TextButton("Next", self._accept, icon="next", kind="primary")]
        if isinstance(self._shot, LakeShot):
            return [
                TextButton("By hand", partial(self._mark_by_hand, self._shot), icon="tap", kind="quiet"),
                retake,
            ]
        return [retake]

    def on_back(self) -> bool:
        """Backing out of a retake returns to the photo that is still in the draft."""
        kept = None if self.aside else self._shot.taken(self.draft.source)
        if kept and kept != self._file and self._seen_kept:
            self._check(lambda: kept)
            return True
        return super().on_back()

    def _accept(self) -> None:
        self.go_on()
        if self._then:
            self._then()

    def _retake(self) -> None:
        self._file = self._verdict = None
        self.refresh()
        self._ask_phone()

    def _add_tokens(self) -> None:
        shot, sort = TokenShot(len(self.draft.source.tokens)), partial(self.wizard.go_to, Check.SORT)
        turn_to = self.app.replace if self.aside else self.app.push
        turn_to(PhotoPage(self.wizard, shot, aside=True, then=sort))

    def _pick_camera(self) -> None:
        self.wizard.use_camera(None)
        self.app.push(CameraPicker(self._use_camera))

    def _use_camera(self, camera: FrameSource) -> None:
        self.wizard.use_camera(camera)
        self.refresh()

    def _pick_file(self) -> None:
        files.open_file("Choose a photo", PHOTO_SUFFIXES, self._take_file)

    def _take_file(self, path: Path) -> None:
        """The bytes are copied, since the file may be gone by the time that the draft is saved."""
        self._check(lambda: PhotoFile(data=read_bytes(path, MAX_PHOTO_BYTES), title=path.name))

    def _take_from_phone(self, data: bytes) -> None:
        if self.app.page is self and not self.app.dialogs:
            self._check(lambda: PhotoFile(data=data, title="The phone's photo"))

    def _snap(self) -> None:
        camera = self.wizard.camera
        frame = camera.latest() if camera and not camera.problem else None
        if frame is None:
            dialogs.tell("No picture yet", (camera and camera.problem) or "Wait for the camera's picture.")
        else:
            self._check(lambda: PhotoFile(data=encode_jpeg(frame.picture), title="The camera's photo"))

    def _check(self, get: Callable[[], PhotoFile]) -> None:
        def work(_progress: object) -> tuple[PhotoFile, Verdict]:
            file = get()
            return file, self._shot.check(self.draft, file, file.open())

        dialogs.wait_for("Looking at the photo", work, lambda outcome: self._show(*outcome))

    def _show(self, file: PhotoFile, verdict: Verdict) -> None:
        self._file, self._verdict, self._seen_kept = file, verdict, True
        if verdict.usable and file != self._shot.taken(self.draft.source):
            self.wizard.keep(self._shot.put(self.draft.source, file))
        self.refresh()
        self._ask_phone()

    def _mark_by_hand(self, shot: LakeShot) -> None:
        def keep(corners: Corners) -> None:
            self.wizard.keep(with_corners(shot.put(self.draft.source, file), shot.name, corners))
            self._accept()

        assert self._file is not None
        file = self._file
        ask_corners(file, "the lake's surface", keep)
