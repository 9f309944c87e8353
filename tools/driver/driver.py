"""A finger and a pair of eyes on the real app."""

import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Self, TypeVar

from kivy.base import EventLoop
from kivy.clock import Clock
from kivy.core.window import Window
from kivy.graphics.opengl import GL_RGBA, GL_UNSIGNED_BYTE, glFinish, glReadPixels
from kivy.input import MotionEvent
from kivy.lang import Builder
from kivy.uix.label import Label
from kivy.uix.scrollview import ScrollView
from kivy.uix.widget import Widget
from PIL import Image

from basics.languages import ENGLISH
from companion.app.drawing.figure import FigureView
from companion.app.shell import BACK_KEY, NessieApp
from companion.app.widgets import Tappable, Text, TextBox
from companion.flows.core.flow import Flow
from tools.driver import PHONE, PHONE_SIDEWAYS, TABLET
from tools.driver.audit import faults
from vision.arrays import Point

Kind = TypeVar("Kind")
Size = tuple[int, int]

PATIENCE_S = 300.0
"""Only a broken app makes anything wait this long, even on a busy machine."""


class _Finger(MotionEvent):
    def __init__(self, point: Point) -> None:
        super().__init__("driver", 1, point, is_touch=True, type_id="touch")
        self.profile = ["pos"]

    def depack(self, point: Point) -> None:
        self.sx, self.sy = point[0] / (Window.width - 1), point[1] / (Window.height - 1)
        super().depack(point)


class _AppTime:
    """Kivy's clock moves only when told to, so the app behaves alike on a fast machine and a busy one."""

    now_s: float = Clock.time()


class Driver:
    """Use as a context manager. It sees and touches only what is in front: a dialog, or else the page."""

    def __init__(self, size: Size = PHONE) -> None:
        Clock.time = lambda: _AppTime.now_s
        self.size = size
        self.spoken: list[str] = []
        """What the app has said, in place of a voice."""
        self._launch()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.app.dispatch("on_stop")
        Window.release_all_keyboards()
        Window.remove_widget(self.app.root)

    def restart(self) -> None:
        """Opens a new app on the same data folder."""
        self.__exit__()
        self._launch()

    def _launch(self) -> None:
        self.app = NessieApp()
        self.app.host.speak = lambda text, *_, **__: self.spoken.append(text)  # type: ignore[method-assign]
        self.app.root, self.app.built = self.app.build(), True
        self.app.root.size_hint, self.app.root.size = (None, None), self.size
        Window.add_widget(self.app.root)
        self.app.dispatch("on_start")
        self.settle()

    def frame(self, elapsed_s: float = 0.02) -> None:
        """One turn of Kivy's loop, without the drawing."""
        _AppTime.now_s += elapsed_s
        Clock.tick()
        Builder.sync()
        Clock.tick_draw()
        Builder.sync()

    def wait(self, seconds: float) -> None:
        """Lets time pass in the app, at once."""
        for _ in range(4):
            self.frame(seconds / 4)

    def wait_until(self, condition: Callable[[], object], patience_s: float = PATIENCE_S) -> None:
        """Runs the app, in real time, until background work has made `condition` true."""
        deadline = time.monotonic() + patience_s
        while not condition():
            assert time.monotonic() < deadline, f"Gave up waiting. On screen: {self.texts()}"
            time.sleep(0.02)
            self.frame()
        self.frame()

    @property
    def busy(self) -> bool:
        return bool(self.app.session.pending)

    def settle(self) -> None:
        """Waits for all jobs to end and the layout to come to rest."""
        self.wait(0.3)
        while self.busy:
            self.wait_until(lambda: not self.busy)
            self.wait(0.15)

    @property
    def front(self) -> Widget:
        return self.app.dialogs[-1] if self.app.dialogs else self.app.page

    def all(self, kind: type[Kind]) -> list[Kind]:
        """The widgets of a class, in reading order."""
        return [widget for widget in self.front.walk(restrict=True) if isinstance(widget, kind)]

    def blocks(self, kind: type[Kind]) -> list[Kind]:
        """The blocks of a kind that widgets in front are drawing, in reading order."""
        drawn = (getattr(widget, "block", None) for widget in self.front.walk(restrict=True))
        return [block for block in drawn if isinstance(block, kind)]

    def texts(self) -> list[str]:
        labels = [*self.front.walk(restrict=True), *self.app.toasts.walk(restrict=True)]
        return [label.text for label in labels if isinstance(label, Label) and label.text]

    def sees(self, words: str) -> bool:
        """On the screen, or in the English of what is on it."""
        english = (label.message for label in self.all(Text)) if self.app.session.language != ENGLISH else ()
        return any(words in text for text in (*self.texts(), *english))

    def find(self, name: str, nth: int = 0) -> Widget:
        """The button or text box of that name."""
        targets = [each for each in self.front.walk(restrict=True) if isinstance(each, Tappable | TextBox)]
        named = [each for each in targets if each.name == name]
        assert len(named) > nth, (
            f"No {name!r} among {[each.name for each in targets]}. On screen: {self.texts()}"
        )
        return named[nth]

    def open(self, page: str | Flow) -> None:
        """A short cut to a route or a flow."""
        session = self.app.session
        self.act(lambda: session.open(page) if isinstance(page, str) else session.push(page))

    def go_home(self) -> None:
        self.act(self.app.session.go_home)

    def act(self, action: Callable[[], object]) -> None:
        self.app.session.act(action)
        self.settle()

    def tap(self, target: str | Widget, nth: int = 0, *, at: Point | None = None) -> None:
        """Scrolls to a widget and touches its middle, or the point `at`, given like its `pos`."""
        widget = self.find(target, nth) if isinstance(target, str) else target
        self.drag(widget, [at] if at else ())

    def tap_region(self, name: str) -> None:
        (view,) = (view for view in self.all(FigureView) if name in view.block.regions)
        self.tap(view, at=view.place_of(name))

    def drag(self, widget: Widget, path: Sequence[Point], *, double: bool = False) -> None:
        """Moves a finger through points given like the widget's `pos`. With no points, touches its middle.

        With `double`, the touch comes as the second of a double tap. Otherwise the screen has been read.
        """
        self._scroll_to(widget, path[0] if path else None)
        points = [widget.to_window(*point) for point in path or [widget.center]]
        assert self.app.root.collide_point(*points[0]), f"{widget} is off the screen"
        finger = _Finger(points[0])
        if not double:
            self.app.taps.wary_until_s = 0
        EventLoop.post_dispatch_input("begin", finger)
        for point in points[1:]:
            self.frame(0.03)
            finger.move(point)
            EventLoop.post_dispatch_input("update", finger)
        finger.update_time_end()
        EventLoop.post_dispatch_input("end", finger)
        self.settle()

    def type(self, name: str, text: str, *, enter: bool = False) -> None:
        """Replaces what is in a text box, through the keyboard."""
        box = self.find(name)
        self.tap(box)
        assert box.focus, f"{name!r} did not take the keyboard"
        box.text = ""
        Window.dispatch("on_textinput", text)
        if enter:
            Window.dispatch("on_key_down", 13, 40, None, [])
        self.settle()

    def choose_file(self, path: Path) -> None:
        """Answers the page that asks for a file to open or save."""
        self.type("File name or path", str(path), enter=True)

    def press_back(self) -> None:
        Window.dispatch("on_keyboard", BACK_KEY, 41, None, [])
        self.settle()

    def resize(self, size: Size) -> None:
        self.size = self.app.root.size = size
        self.wait(0.2)

    def faults(self) -> list[str]:
        return [f"At {self.size[0]}x{self.size[1]}: {fault}" for fault in faults(self.front)]

    def check_layout(self, sizes: Sequence[Size] = (PHONE, PHONE_SIDEWAYS, TABLET)) -> None:
        """Fails if, at any of the sizes, something is clipped, overlaps or is too small to tap."""
        before, found = self.size, []
        for size in sizes:
            self.resize(size)
            found += self.faults()
        self.resize(before)
        assert not found, "\n".join(found)

    def draw_if_changed(self) -> bool:
        """Draws as Kivy's loop would, and waits for the picture to be complete."""
        if changed := bool(Window.canvas.needs_redraw):
            Window.dispatch("on_draw")
            glFinish()
        return changed

    def screenshot(self) -> Image.Image:
        Window.dispatch("on_draw")
        pixels = glReadPixels(0, 0, *self.size, GL_RGBA, GL_UNSIGNED_BYTE)
        return Image.frombytes("RGB", self.size, pixels, "raw", "RGBX", 0, -1)

    def _scroll_to(self, widget: Widget, point: Point | None) -> None:
        """A widget that is taller than its window is scrolled to the point that will be touched."""
        parent = widget.parent
        while parent is not None and parent is not Window:
            if isinstance(parent, ScrollView) and parent.do_scroll_y:
                if point and widget.height > parent.height:
                    hidden = parent.viewport_size[1] - parent.height
                    parent.scroll_y = min(max((point[1] - parent.height / 2) / hidden, 0), 1)
                else:
                    parent.scroll_to(widget, animate=False)
                self.wait(0.01)
            parent = parent.parent
