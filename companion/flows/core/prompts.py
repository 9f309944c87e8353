"""The dialogs that any flow may need. Each function opens one, which closes before its action runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from basics.callbacks import Progress
from basics.messages import msg
from companion.flows.core.base import BaseFlow, Stack, handles
from companion.flows.core.blocks import Block, Blocks, Button, Dialog, Field, Icon, Item, Kind, Meter, Text
from companion.flows.core.commands import Back, Command
from companion.flows.core.host import Action, JobQueue

Result = TypeVar("Result")

PROGRESS_STEP = 0.01
"""The least progress that is worth a new view."""


@dataclass(frozen=True)
class Choose(Command):
    index: int


@dataclass(frozen=True)
class Type(Command):
    value: str = ""


def cancel_button(text: str | None = None) -> Button:
    return Button(text or msg("Cancel"), Back(), kind="quiet")


def _nothing() -> None:
    pass


class _Choosing(BaseFlow):
    is_dialog = True

    def __init__(
        self, session: Stack, dialog: Dialog, actions: Sequence[Action], on_cancel: Action = _nothing
    ) -> None:
        super().__init__(session)
        self._dialog, self._actions, self._on_cancel = dialog, actions, on_cancel

    def view(self) -> Dialog:
        return self._dialog

    def on_back(self) -> None:
        self.close()
        self._on_cancel()

    @handles
    def _choose(self, command: Choose) -> None:
        if 0 <= command.index < len(self._actions):
            self.close()
            self._actions[command.index]()


def tell(
    session: Stack, title: str, text: str | Blocks, *, icon: str = "info", then: Action = _nothing
) -> None:
    content = (Text(text),) if isinstance(text, str) else text
    dialog = Dialog(title, content, (Button(msg("OK"), Choose(0), kind="primary"),), icon)
    session.push(_Choosing(session, dialog, [then], then))


def confirm(
    session: Stack,
    title: str,
    text: str,
    yes: str,
    then: Action,
    *,
    danger: bool = False,
    no: str | None = None,
) -> None:
    kind: Kind = "danger" if danger else "primary"
    buttons = cancel_button(no), Button(yes, Choose(0), kind=kind)
    session.push(
        _Choosing(session, Dialog(title, (Text(text),), buttons, "warning" if danger else "help"), [then])
    )


@dataclass(frozen=True)
class Option:
    """A row of a menu. Its picture is an icon's name or a small block."""

    picture: str | Block
    text: str
    action: Action
    detail: str = ""


def menu(session: Stack, title: str, options: Sequence[Option], icon: str | None = None) -> None:
    items: Blocks = tuple(
        Item(
            option.text,
            Choose(index),
            Icon(option.picture) if isinstance(option.picture, str) else option.picture,
            option.detail,
            "foam",
        )
        for index, option in enumerate(options)
    )
    dialog = Dialog(title, items, (cancel_button(),), icon)
    session.push(_Choosing(session, dialog, [option.action for option in options]))


class _Typing(BaseFlow):
    is_dialog = True

    def __init__(self, session: Stack, title: str, field: Field, then: Callable[[str], object]) -> None:
        super().__init__(session)
        self._title, self._field, self._then, self._typed = title, field, then, field.value

    def view(self) -> Dialog:
        buttons = cancel_button(), Button(msg("OK"), Choose(0), kind="primary")
        return Dialog(self._title, (replace(self._field, value=self._typed),), buttons, "edit")

    @handles
    def _type(self, command: Type) -> None:
        self._typed = command.value[: self._field.longest]

    @handles
    def _accept(self, _command: Choose) -> None:
        self.close()
        if self._typed.strip():
            self._then(self._typed.strip())


def ask_text(
    session: Stack,
    title: str,
    then: Callable[[str], object],
    *,
    hint: str,
    text: str = "",
    longest: int = 200,
) -> None:
    """Calls `then` with what was typed, trimmed, unless that is nothing."""
    field = Field(hint, text, Type(), on_enter=Choose(0), longest=longest, focus=True)
    session.push(_Typing(session, title, field, then))


class CancelledError(Exception):
    """Raised in a job, by its progress function, once the user has cancelled it."""


class _Waiting(BaseFlow):
    is_dialog = True

    def __init__(self, session: Stack, title: str, cancellable: bool) -> None:
        super().__init__(session)
        self._title, self._cancellable, self._share = title, cancellable, 0.0

    def view(self) -> Dialog:
        buttons = (cancel_button(),) if self._cancellable else ()
        return Dialog(self._title, (Meter(max(self._share, 0.05)),), buttons, "bubbles")

    def on_back(self) -> None:
        if self._cancellable:
            self.close()

    def advance(self, share: float) -> None:
        """Called from the job."""
        if self._cancellable and not self.is_open:
            raise CancelledError
        if abs(share - self._share) >= PROGRESS_STEP:
            self._share = share
            self.session.post(_nothing)


def wait_for(
    session: Stack,
    title: str,
    work: Callable[[Progress], Result],
    done: Callable[[Result], object] | None = None,
    failed: Callable[[Exception], object] | None = None,
    *,
    cancellable: bool = False,
    queue: JobQueue = JobQueue.LONG,
) -> None:
    """Shows progress while `work` runs as a job. Once cancelled, neither `done` nor `failed` is called."""
    waiting = _Waiting(session, title, cancellable)

    def succeed(result: Result) -> None:
        session.remove(waiting)
        if done:
            done(result)

    def fail(error: Exception) -> None:
        session.remove(waiting)
        (failed or session.complain)(error)

    session.push(waiting)
    waiting.run(lambda: work(waiting.advance), succeed, fail, queue)
