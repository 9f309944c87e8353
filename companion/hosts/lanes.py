"""One thread for each lane of jobs."""

import threading
from queue import SimpleQueue

from companion.flows.core.host import Action, Lane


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
        """Waits until all that was to be written is on the disk. A long job is not waited for."""
        for queue in self._queues.values():
            queue.put(None)
        self._threads[Lane.DISK].join()

    def _serve(self, lane: Lane) -> None:
        while job := self._queues[lane].get():
            job()
