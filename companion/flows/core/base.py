"""A page or a dialog as the session knows it, and the session as the usual dialogs know it."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Protocol, TypeVar, get_type_hints

from companion.cameras.source import FrameSource
from companion.flows.core.blocks import Dialog, Page
from companion.flows.core.commands import Command
from companion.flows.core.host import Action, FrameReader, JobQueue
from companion.flows.core.pictures import Album, Pixels
from companion.games.protocol import Player
from vision.arrays import Array

Result = TypeVar("Result")
Handler = TypeVar("Handler", bound=Callable[..., object])


def handles(method: Handler) -> Handler:
    """Marks a flow's method as the one for the command that its argument is annotated with."""
    vars(method)["handles"] = True
    return method


def handlers_of(kind: type) -> dict[type[Command], str]:
    """The name of the method for each command."""
    found = {}
    for base in reversed(kind.__mro__):
        for name, method in vars(base).items():
            if getattr(method, "handles", None) is True:
                found[next(iter(get_type_hints(method).values()))] = name
    return found


class Stack(Protocol):
    """The part of `Session` that opens and closes flows and runs their jobs."""

    flows: "list[BaseFlow]"

    def push(self, flow: "BaseFlow") -> None: ...

    def close(self, flow: "BaseFlow") -> None: ...

    def remove(self, flow: "BaseFlow") -> None: ...

    def post(self, action: Action, delay_s: float = 0.0) -> None: ...

    def run(
        self,
        work: Callable[[], Result],
        done: Callable[[Result], object],
        failed: Callable[[Exception], object],
        queue: JobQueue,
    ) -> None: ...

    def complain(self, error: Exception) -> None: ...


class BaseFlow:
    """Keeps its own state, changes it in methods marked `handles`, and says what it looks like in `view`."""

    is_dialog: ClassVar[bool] = False
    local: ClassVar[bool] = False
    """A page about this device's own files or cameras. A paired phone is not shown it."""

    def __init__(self, session: Stack) -> None:
        self.session = session
        self.album = Album()
        self.frame_reader: FrameReader | None = None
        """Set it to be handed the camera's frames. It goes on looking under flows that have no reader."""
        self.preview: FrameSource | None = None
        """Its `Camera` block shows this in place of the session's camera. Only a `local` page has one."""

    def view(self) -> Page | Dialog:
        """Called after every change, so it must be quick, and must change nothing."""
        raise NotImplementedError

    def on_show(self) -> None:
        """A page has come to the front, for the first time or again, or a dialog has opened."""

    def on_close(self) -> None:
        """It has left for good, or the program is ending."""

    def on_back(self) -> None:
        self.close()

    def on_camera(self) -> None:
        """The session has another camera, or the camera has a new problem or has finished."""

    def wanted_photo(self) -> str | None:
        """Words that ask a paired phone for a photo, while one is wanted. It arrives in `on_photo`."""
        return None

    def on_photo(self, data: bytes) -> None:
        """The bytes of the photo that was wanted."""

    def players(self) -> Sequence[Player]:
        """Those whose names it may say aloud."""
        return ()

    def watched_region(self) -> Array | None:
        """Points in the camera's picture. While nothing changes among them, a host may repeat a frame."""
        return None

    def sure_until_s(self) -> float:
        """The camera's time until which a second look at that unchanged region would tell it nothing."""
        return 0.0

    def fresh_game(self) -> str | None:
        """The id of its game of Finding Nessie, while resuming that would lose nothing."""
        return None

    @property
    def is_open(self) -> bool:
        return self in self.session.flows

    def close(self) -> None:
        """Closes it, and whatever lies over it."""
        self.session.close(self)

    def picture(self, picture: Pixels) -> str:
        """The key for an `Image`. Call it in `view`, with the same object while the picture is the same."""
        return self.album.key_of(picture)

    def run(
        self,
        work: Callable[[], Result],
        done: Callable[[Result], object],
        failed: Callable[[Exception], object] | None = None,
        queue: JobQueue = JobQueue.DISK,
    ) -> None:
        """Like `Session.run`, but the outcome is dropped if this flow has closed meanwhile."""
        complain = failed or self.session.complain
        self.session.run(
            work,
            lambda result: self.is_open and done(result),
            lambda error: self.is_open and complain(error),
            queue,
        )
