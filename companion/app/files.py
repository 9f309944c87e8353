"""Every way that a file enters or leaves the app."""

import webbrowser
from collections.abc import Callable, Collection
from functools import partial
from pathlib import Path

from kivy.metrics import dp
from platformdirs import user_documents_path

from basics.files import system_cause
from basics.messages import msg, msg_n
from companion.android import ON_ANDROID
from companion.app import dialogs, theme
from companion.app.page import Page
from companion.app.running import running_app
from companion.app.widgets import (
    Column,
    Icon,
    IconButton,
    ListItem,
    Notice,
    PictureView,
    Row,
    Scroll,
    Text,
    TextBox,
    TextButton,
)
from vision.arrays import Picture

THUMBNAIL_SIDE = 160
"""Pixels."""
LISTED_AT_ONCE = 60
"""A camera roll may hold thousands of files, and each row takes time to draw."""


def open_file(title: str, suffixes: Collection[str], then: Callable[[Path], object]) -> None:
    """Lets the user choose a file whose name ends in one of `suffixes`, such as `.box`."""
    if ON_ANDROID:
        from companion.app.android_files import pick

        pick(suffixes, lambda paths: then(paths[0]))
    else:
        running_app().push(OpenPage(title, suffixes, then))


def open_files(title: str, suffixes: Collection[str], then: Callable[[list[Path]], object]) -> None:
    """Like `open_file`, for several files or all those in a folder."""
    if ON_ANDROID:
        from companion.app.android_files import pick

        pick(suffixes, then, many=True)
    else:
        running_app().push(OpenManyPage(title, suffixes, then))


def save_file(title: str, name: str, write: Callable[[Path], object]) -> None:
    """Asks where to save, and before replacing a file. `write` runs in the background and may overwrite."""
    if ON_ANDROID:
        from companion.app.android_files import share

        share(title, name, write)
    else:
        running_app().push(SavePage(title, name, write))


def open_link(address: str) -> None:
    if not webbrowser.open(address):
        dialogs.tell(msg("No browser was found"), address, icon="link")


class _FolderPage(Page):
    """Browses folders. A path can also be typed, which reaches other drives."""

    last_folder: Path | None = None
    when_empty = msg("No file of that kind is here.")

    def __init__(self, title: str, suffixes: Collection[str], typed: str = "") -> None:
        super().__init__()
        self.title, self._suffixes, self._listed = title, tuple(suffixes), LISTED_AT_ONCE
        usual = (_FolderPage.last_folder, user_documents_path(), Path.home(), Path.cwd())
        self.folder = next(folder for folder in usual if folder and folder.is_dir())
        self._typed = TextBox(typed, hint=msg("File name or path"), on_enter=self._take_typed, longest=4096)

    def take(self, path: Path) -> None:
        raise NotImplementedError

    def build(self) -> Column:
        up = IconButton("up", msg("Folder above"), partial(self._visit, self.folder.parent))
        place = Row(up, Text(str(self.folder), "small", color=theme.MUTED))
        self._list = Scroll()
        self._fill_list()
        return Column(place, self._list, self._typed, fill=True, widest=theme.READING_WIDTH)

    def _row(self, path: Path, is_folder: bool) -> ListItem:
        return ListItem("folder" if is_folder else "file", path.name, partial(self._visit, path))

    def _fill_list(self) -> None:
        self.files: list[Path] = []
        try:
            shown = [path for path in self.folder.iterdir() if not path.name.startswith(".")]
            folders = {path for path in shown if path.is_dir()}
        except OSError as error:
            self._list.column.show(
                Notice(
                    msg("This folder cannot be read: {strerror}.", strerror=system_cause(error)),
                    tone="warning",
                )
            )
            return
        paths = [path for path in shown if path in folders or path.name.lower().endswith(self._suffixes)]
        paths.sort(key=lambda path: (path not in folders, path.name.casefold()))
        self.files = [path for path in paths if path not in folders]
        self._list.column.show(
            *(self._row(path, path in folders) for path in paths[: self._listed]),
            TextButton(msg("Show more"), self._list_more, kind="plain")
            if len(paths) > self._listed
            else None,
            None if paths else Notice(self.when_empty, "folder"),
        )

    def _list_more(self) -> None:
        self._listed *= 2
        self._fill_list()

    def _take_typed(self) -> None:
        typed = self._typed.text.strip().strip('"')
        if typed:
            self._visit(Path.home() / typed[2:] if typed.startswith("~/") else self.folder / typed)

    def _visit(self, path: Path) -> None:
        if path.is_dir():
            self.folder, self._listed = path, LISTED_AT_ONCE
            self.refresh()
        else:
            _FolderPage.last_folder = path.parent
            self.take(path)


class OpenPage(_FolderPage):
    def __init__(self, title: str, suffixes: Collection[str], then: Callable[[Path], object]) -> None:
        super().__init__(title, suffixes)
        self._then = then

    def footer(self) -> list[TextButton]:
        return [TextButton(msg("Open"), self._take_typed, icon="import", kind="primary")]

    def take(self, path: Path) -> None:
        self.app.pop()
        self._then(path)


class OpenManyPage(_FolderPage):
    """A tap ticks a file. With none ticked, the button takes all that the folder holds."""

    def __init__(self, title: str, suffixes: Collection[str], then: Callable[[list[Path]], object]) -> None:
        super().__init__(title, suffixes)
        self._then = then
        self._ticked: list[Path] = []
        self._thumbnails: dict[Path, PictureView] = {}
        self._unread: list[Path] = []
        self._reading = False

    def footer(self) -> list[TextButton]:
        words = (
            msg_n("Use {n} file", "Use {n} files", len(self._ticked))
            if self._ticked
            else msg("Use this folder")
        )
        chosen = self._ticked or self.files
        return [
            TextButton(words, partial(self._use, chosen), icon="import", kind="primary", disabled=not chosen)
        ]

    def take(self, path: Path) -> None:
        self._use([path])

    def _row(self, path: Path, is_folder: bool) -> ListItem:
        if is_folder:
            return super()._row(path, is_folder)
        ticked = path in self._ticked
        before = self._thumbnails.get(path)
        self._thumbnails[path] = thumbnail = PictureView(before and before.picture, height=56, width=72)
        if before is None:
            self._unread.append(path)
            self._read_next()
        both = Row(
            Icon("on" if ticked else "off", 28, theme.WATER), thumbnail, size_hint_x=None, width=dp(110)
        )
        return ListItem(both, path.name, partial(self._tick, path), selected=ticked)

    def _read_next(self) -> None:
        """One at a time, so that leaving the page ends the work. A file that is no picture stays blank."""
        if self._reading or not self._unread:
            return
        from calibration.photos import read_photo  # It needs OpenCV, which start-up does not wait for.

        def show(picture: Picture | None) -> None:
            self._reading = False
            self._thumbnails[path].show(picture)
            if self.app.page is self:
                self._read_next()

        self._reading, path = True, self._unread.pop(0)
        self.app.worker.submit(lambda: read_photo(path, THUMBNAIL_SIDE).picture, show, lambda _: show(None))

    def _tick(self, path: Path) -> None:
        self._ticked = (
            [other for other in self._ticked if other != path]
            if path in self._ticked
            else [*self._ticked, path]
        )
        before = self._list
        self.refresh()
        self._list.keep_place_of(before)

    def _use(self, paths: list[Path]) -> None:
        _FolderPage.last_folder = paths[0].parent
        self.app.pop()
        self._then(paths)


class SavePage(_FolderPage):
    when_empty = msg("The file will go into this folder.")

    def __init__(self, title: str, name: str, write: Callable[[Path], object]) -> None:
        super().__init__(title, [Path(name).suffix.lower()], name)
        self._write, self._suffix = write, Path(name).suffix

    def footer(self) -> list[TextButton]:
        return [TextButton(msg("Save"), self._take_typed, icon="export", kind="primary")]

    def take(self, path: Path) -> None:
        path = path if path.suffix else path.with_suffix(self._suffix)
        save = partial(
            dialogs.wait_for, msg("Saving"), lambda _: self._write(path), lambda _: self._saved(path)
        )
        if path.exists():
            dialogs.confirm(
                msg("Replace this file?"),
                msg("{name} is already there.", name=path.name),
                msg("Replace"),
                save,
                danger=True,
            )
        else:
            save()

    def _saved(self, path: Path) -> None:
        self.app.pop()
        dialogs.toast(msg("Saved as {name}", name=path.name))
