"""One thread for each lane of jobs."""

import threading
from queue import SimpleQueue

from companion.flows.core.host import Action, Lane

CLOSE_PATIENCE_S = 10.0
"""For a long job to notice that it was cancelled. A thread inside OpenCV at exit aborts the program."""


class Lanes:
    def __init__(self) -> None:
        self._queues: dict[Lane, SimpleQueue[Action | None]] = {lane: SimpleQueue() for lane in Lane}
        self._threads = {
            lane: threading.Thread(target=self._serve, args=(lane,), name=lane, daemon=True) for lane in Lane
        }
        for thread in self._threads.values():
            thread.start()

    def run(self, job: Action, lane: Lane) -> None:
        self._queues[lane].put(job)

    def close(self) -> None:
        """Waits until all that was to be written is on the disk."""
        for queue in self._queues.values():
            queue.put(None)
        self._threads[Lane.DISK].join()
        self._threads[Lane.LONG].join(CLOSE_PATIENCE_S)

    def _serve(self, lane: Lane) -> None:
        while job := self._queues[lane].get():
            job()
