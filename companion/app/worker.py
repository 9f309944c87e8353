"""The one queue for work that is too slow for the UI thread."""

import threading
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from typing import TypeVar

from kivy.clock import Clock

Result = TypeVar("Result")


def on_ui_thread(action: Callable[[], object]) -> None:
    """Runs `action` before the next frame. Safe to call from any thread."""
    Clock.schedule_once(lambda _: action())


def reraise(error: Exception) -> None:
    raise error


class Worker:
    """Does jobs one at a time, in order, and hands each outcome back to the UI thread."""

    def __init__(self) -> None:
        self.pending = 0
        self._jobs: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        threading.Thread(target=self._serve, name="worker", daemon=True).start()

    def submit(
        self,
        work: Callable[[], Result],
        done: Callable[[Result], object] | None = None,
        failed: Callable[[Exception], object] = reraise,
    ) -> None:
        """Unless `failed` takes it, an error is raised on the UI thread, where bad input becomes a dialog."""

        def job() -> None:
            outcome: Callable[[], object] | None
            try:
                result = work()
                outcome = partial(done, result) if done else None
            except Exception as error:
                outcome = partial(failed, error)
            on_ui_thread(partial(self._deliver, outcome))

        self.pending += 1
        self._jobs.put(job)

    def stop(self) -> None:
        self._jobs.put(None)

    def _serve(self) -> None:
        while job := self._jobs.get():
            job()

    def _deliver(self, outcome: Callable[[], object] | None) -> None:
        self.pending -= 1
        if outcome:
            outcome()
