"""Cards that lie over the page until they are answered."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from kivy.clock import Clock
from kivy.graphics import Color, Rectangle
from kivy.input import MotionEvent
from kivy.metrics import dp
from kivy.uix.anchorlayout import AnchorLayout
from kivy.uix.widget import Widget

from basics.callbacks import Progress
from basics.messages import msg
from companion.app import theme
from companion.app.running import running_app
from companion.app.widgets import Card, Grid, Icon, ListItem, Meter, Row, Scroll, Text, TextBox, TextButton
from companion.app.widgets.buttons import Action
from companion.app.worker import on_ui_thread, reraise

Result = TypeVar("Result")

TOAST_SECONDS = 3.0


class Dialog(AnchorLayout):
    """A title, content that scrolls if it must, and buttons. A tap on one of `buttons` closes it first.

    The back key or a tap outside closes it too and calls `on_cancel`, unless it is not `cancellable`.
    """

    def __init__(
        self,
        title: str,
        *content: Widget | None,
        buttons: Sequence[TextButton] = (),
        icon: str | None = None,
        cancellable: bool = True,
        on_cancel: Action | None = None,
    ) -> None:
        super().__init__(padding=theme.MARGIN)
        self._cancellable, self._on_cancel = cancellable, on_cancel
        for button in buttons:
            button.action = self.closing(button.action)
        self._scroll = Scroll(*content, size_hint_y=None)
        self.content = self._scroll.column
        self._card = Card(size_hint_max_x=dp(520), color=theme.WHITE)
        self.frame(title, icon, buttons)
        self.add_widget(self._card)
        with self.canvas.before:
            Color(*theme.faded(theme.INK, 0.6))
            self._shade = Rectangle()
        refit = Clock.create_trigger(self._fit, -1)
        for widget in (self, self.content, self._card):
            widget.bind(size=refit)

    def frame(self, title: str, icon: str | None, buttons: Sequence[Widget]) -> None:
        """Sets what stands above and below the content."""
        self.title = title
        heading = Row(Icon(icon, 34, theme.WATER) if icon else None, Text(title, "heading"))
        foot = Grid(*buttons, cell=140, most=len(buttons)) if buttons else None
        self._card.show(heading, self._scroll, foot)

    def open(self) -> "Dialog":
        running_app().add_dialog(self)
        return self

    def close(self) -> None:
        running_app().remove_dialog(self)

    def closing(self, action: Action) -> Action:
        """`action`, for something in the content that should close the dialog when tapped."""

        def close_and_act() -> None:
            if self.parent:
                self.close()
                action()

        return close_and_act

    def cancel(self) -> None:
        if self._cancellable:
            self.closing(self._on_cancel or nothing)()

    def on_touch_down(self, touch: MotionEvent) -> bool:
        if self._card.collide_point(*touch.pos):
            super().on_touch_down(touch)
        elif not touch.is_mouse_scrolling:
            on_ui_thread(self.cancel)
        return True

    def _fit(self, *_: object) -> None:
        self._shade.pos, self._shade.size = self.pos, self.size
        self._card.do_layout()
        room = self.height - 2 * theme.MARGIN - (self._card.height - self._scroll.height)
        self._scroll.height = max(0, min(self.content.height, room))


def nothing() -> None:
    """The action of a button that only closes its dialog."""


def cancel_button(text: str | None = None) -> TextButton:
    return TextButton(text or msg("Cancel"), nothing, kind="quiet")


def tell(title: str, text: str, *, icon: str = "info", then: Action = nothing) -> Dialog:
    return Dialog(
        title, Text(text), buttons=[TextButton(msg("OK"), then, kind="primary")], icon=icon, on_cancel=then
    ).open()


def confirm(
    title: str, text: str, yes: str, then: Action, *, danger: bool = False, no: str | None = None
) -> Dialog:
    buttons = [cancel_button(no), TextButton(yes, then, kind="danger" if danger else "primary")]
    return Dialog(title, Text(text), buttons=buttons, icon="warning" if danger else "help").open()


def ask_text(
    title: str, then: Callable[[str], object], *, hint: str, text: str = "", longest: int = 200
) -> Dialog:
    """Calls `then` with what was typed, trimmed, unless that is nothing."""

    def accept() -> None:
        if box.text.strip():
            then(box.text.strip())

    box = TextBox(text, hint=hint, longest=longest, on_enter=lambda: dialog.closing(accept)())
    dialog: Dialog = Dialog(
        title, box, buttons=[cancel_button(), TextButton(msg("OK"), accept, kind="primary")], icon="edit"
    )
    box.focus = True
    return dialog.open()


def menu(title: str, items: Sequence[tuple[str | Widget, str, Action]]) -> Dialog:
    """Offers items, each an icon's name or a widget, its words and what it does."""
    dialog = Dialog(title, buttons=[cancel_button()])
    dialog.content.add(
        *(ListItem(icon, text, dialog.closing(act), color=theme.FOAM) for icon, text, act in items)
    )
    return dialog.open()


def wait_for(
    title: str,
    work: Callable[[Progress], Result],
    done: Callable[[Result], object] | None = None,
    failed: Callable[[Exception], object] = reraise,
) -> None:
    """Blocks the page while `work` runs in the background. It is given a function for its progress."""
    bar = Meter(0.05)
    dialog = Dialog(title, bar, icon="bubbles", cancellable=False).open()

    def succeed(result: Result) -> None:
        dialog.close()
        if done:
            done(result)

    def fail(error: Exception) -> None:
        dialog.close()
        failed(error)

    running_app().worker.submit(
        lambda: work(lambda share: on_ui_thread(partial(bar.show, share))), succeed, fail
    )


def toast(text: str) -> None:
    """A line that shows briefly and needs no answer. Taps go through it."""
    card = Card(Text(text, color=theme.WHITE, align="center"), color=theme.INK, size_hint_max_x=dp(420))
    app, holder = running_app(), AnchorLayout(anchor_y="top", padding=[theme.MARGIN, dp(70)])
    holder.add_widget(card)
    app.toasts.clear_widgets()
    app.toasts.add_widget(holder)
    Clock.schedule_once(lambda _: app.toasts.remove_widget(holder), TOAST_SECONDS)
