"""Choosing a file to open, several to open, or a place to save one."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import ClassVar

from platformdirs import user_documents_path

from basics.files import system_cause
from basics.messages import msg, msg_n
from calibration.photos import read_photo
from companion.flows.core import prompts
from companion.flows.core.blocks import (
    Block,
    Button,
    Column,
    Field,
    Icon,
    IconButton,
    Image,
    Item,
    Notice,
    Page,
    Row,
    Scroll,
    TapCard,
    Text,
    blocks,
)
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.host import JobQueue
from companion.flows.core.session import Session
from vision.arrays import Picture

THUMBNAIL_SIDE = 160
"""Pixels."""
LISTED_AT_ONCE = 60
"""A camera roll may hold thousands of files, and each row takes time to draw."""
LONGEST_PATH = 1000


@dataclass(frozen=True)
class Visit(Command):
    path: str


@dataclass(frozen=True)
class TakeTyped(Command):
    pass


@dataclass(frozen=True)
class ShowMore(Command):
    pass


@dataclass(frozen=True)
class UseFiles(Command):
    pass


def _list(folder: Path, suffixes: tuple[str, ...]) -> tuple[list[Path], list[Path]]:
    """Its folders, and its files of the kind."""
    shown = [path for path in folder.iterdir() if not path.name.startswith(".")]
    shown.sort(key=lambda path: path.name.casefold())
    folders = dict.fromkeys(path for path in shown if path.is_dir())
    return list(folders), [
        path for path in shown if path not in folders and path.name.lower().endswith(suffixes)
    ]


class _Browser(Flow):
    """A path can also be typed, which reaches other drives."""

    local = True
    last_folder: ClassVar[Path | None] = None
    when_empty = msg("No file of that kind is here.")
    files: list[Path]
    _folders: list[Path]
    _remark: Notice | None

    def __init__(self, session: Session, title: str, suffixes: Collection[str], typed: str = "") -> None:
        super().__init__(session)
        self.title, self._suffixes, self._typed = title, tuple(suffixes), typed
        usual = (_Browser.last_folder, user_documents_path(), Path.home(), Path.cwd())
        self._enter(next(folder for folder in usual if folder and folder.is_dir()))

    def take(self, path: Path) -> None:
        raise NotImplementedError

    def button(self) -> Button:
        raise NotImplementedError

    def file_row(self, path: Path) -> Block:
        return Item(path.name, Visit(str(path)), Icon("file"))

    def tap_file(self, path: Path) -> None:
        self.take(path)

    def on_list(self) -> None:
        """`listed` has changed."""

    @property
    def listed(self) -> list[Path]:
        return self.files[: max(0, self._most - len(self._folders))]

    def view(self) -> Page:
        up = IconButton(msg("Folder above"), Visit(str(self.folder.parent)), "up")
        more = len(self._folders) + len(self.files) > self._most
        rows = blocks(
            *(Item(path.name, Visit(str(path)), Icon("folder")) for path in self._folders[: self._most]),
            *map(self.file_row, self.listed),
            Button(msg("Show more"), ShowMore(), kind="plain") if more else self._remark,
        )
        field = Field(
            msg("File name or path"), self._typed, prompts.Type(), on_enter=TakeTyped(), longest=LONGEST_PATH
        )
        place = Row((up, Text(str(self.folder), "small", color="muted")))
        body = Column((place, Scroll(rows, key=str(self.folder)), field), fill=True)
        return Page(self.title, body, footer=(self.button(),))

    def _enter(self, folder: Path) -> None:
        def show(found: tuple[list[Path], list[Path]]) -> None:
            if folder == self.folder:
                self._folders, self.files = found
                self._remark = None if any(found) else Notice(self.when_empty, "folder")
                self.on_list()

        def fail(error: Exception) -> None:
            if not isinstance(error, OSError):
                raise error
            words = msg("This folder cannot be read: {strerror}.", strerror=system_cause(error))
            self._remark = Notice(words, tone="warning")

        self.folder, self._most = folder, LISTED_AT_ONCE
        self._folders, self.files, self._remark = [], [], None
        self.run(partial(_list, folder, self._suffixes), show, fail)

    def _go(self, path: Path, with_file: Callable[[Path], None]) -> None:
        if path.is_dir():
            self._enter(path)
        else:
            _Browser.last_folder = path.parent
            with_file(path)

    @handles
    def _visit(self, command: Visit) -> None:
        self._go(Path(command.path), self.tap_file)

    @handles
    def _type(self, command: prompts.Type) -> None:
        self._typed = command.value

    @handles
    def _take_typed(self, _command: TakeTyped) -> None:
        if typed := self._typed.strip().strip('"'):
            self._go(Path.home() / typed[2:] if typed.startswith("~/") else self.folder / typed, self.take)

    @handles
    def _show_more(self, _command: ShowMore) -> None:
        self._most *= 2
        self.on_list()


class OpenFile(_Browser):
    def __init__(
        self, session: Session, title: str, suffixes: Collection[str], then: Callable[[list[Path]], object]
    ) -> None:
        super().__init__(session, title, suffixes)
        self._then = then

    def button(self) -> Button:
        return Button(msg("Open"), TakeTyped(), "import", "primary")

    def take(self, *paths: Path) -> None:
        self.close()
        self._then(list(paths))


class OpenFiles(OpenFile):
    """A tap ticks a file. With none ticked, the button takes all that the folder holds."""

    def __init__(
        self, session: Session, title: str, suffixes: Collection[str], then: Callable[[list[Path]], object]
    ) -> None:
        super().__init__(session, title, suffixes, then)
        self._ticked: list[Path] = []
        self._thumbnails: dict[Path, Picture | None] = {}
        self._reading = False

    def button(self) -> Button:
        words = (
            msg_n("Use {n} file", "Use {n} files", len(self._ticked))
            if self._ticked
            else msg("Use this folder")
        )
        return Button(words, UseFiles(), "import", "primary", enabled=bool(self._ticked or self.files))

    def file_row(self, path: Path) -> Block:
        ticked, thumbnail = path in self._ticked, self._thumbnails.get(path)
        picture = (
            Icon("file", 56) if thumbnail is None else Image(self.picture(thumbnail), height=56, width=56)
        )
        row = Row((Icon("on" if ticked else "off", 28), picture, Text(path.name, "strong")))
        return TapCard(path.name, Visit(str(path)), (row,), selected=ticked)

    def tap_file(self, path: Path) -> None:
        self._ticked = [each for each in self._ticked if each != path] + [path] * (path not in self._ticked)

    def on_list(self) -> None:
        """Thumbnails are read one at a time, so that leaving the page ends the work."""
        path = next((path for path in self.listed if path not in self._thumbnails), None)
        if self._reading or path is None:
            return

        def show(picture: Picture | None) -> None:
            self._reading, self._thumbnails[path] = False, picture
            self.on_list()

        self._reading = True
        self.run(lambda: read_photo(path, THUMBNAIL_SIDE).picture, show, lambda _: show(None), JobQueue.LONG)

    @handles
    def _use(self, _command: UseFiles) -> None:
        if paths := self._ticked or self.files:
            _Browser.last_folder = paths[0].parent
            self.take(*paths)


class SaveFile(_Browser):
    """Asks before it replaces a file."""

    when_empty = msg("The file will go into this folder.")

    def __init__(self, session: Session, title: str, name: str, write: Callable[[Path], object]) -> None:
        super().__init__(session, title, [Path(name).suffix.lower()], name)
        self._write, self._suffix = write, Path(name).suffix

    def button(self) -> Button:
        return Button(msg("Save"), TakeTyped(), "export", "primary")

    def take(self, path: Path) -> None:
        def saved(_result: object) -> None:
            self.close()
            self.session.toast(msg("Saved as {name}", name=path.name))

        path = path if path.suffix else path.with_suffix(self._suffix)
        save = partial(prompts.wait_for, self.session, msg("Saving"), lambda _: self._write(path), saved)
        if path.exists():
            words = msg("{name} is already there.", name=path.name)
            prompts.confirm(self.session, msg("Replace this file?"), words, msg("Replace"), save, danger=True)
        else:
            save()
