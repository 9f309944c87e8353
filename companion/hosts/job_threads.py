"""One thread for each queue of jobs."""

import threading
from queue import SimpleQueue

from companion.flows.core.host import Action, JobQueue

CLOSE_PATIENCE_S = 10.0
"""For a long job to notice that it was cancelled. A thread inside OpenCV at exit aborts the program."""


class JobThreads:
    def __init__(self) -> None:
        self._queues: dict[JobQueue, SimpleQueue[Action | None]] = {
            queue: SimpleQueue() for queue in JobQueue
        }
        self._threads = {
            queue: threading.Thread(target=self._serve, args=(queue,), name=queue, daemon=True)
            for queue in JobQueue
        }
        for thread in self._threads.values():
            thread.start()

    def run(self, job: Action, queue: JobQueue) -> None:
        self._queues[queue].put(job)

    def close(self) -> None:
        """Waits until all that was to be written is on the disk."""
        for queue in self._queues.values():
            queue.put(None)
        self._threads[JobQueue.DISK].join()
        self._threads[JobQueue.LONG].join(CLOSE_PATIENCE_S)

    def _serve(self, queue: JobQueue) -> None:
        while job := self._queues[queue].get():
            job()
