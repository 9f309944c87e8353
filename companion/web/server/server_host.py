"""Runs the flows for the phones, where there is no window: `nessie phone`."""

import threading
from pathlib import Path
from queue import SimpleQueue

from basics.messages import msg
from companion.cameras.footage import Playback, open_footage
from companion.cameras.source import FrameSource
from companion.flows.core.host import Action, JobQueue
from companion.hosts.job_threads import JobThreads
from companion.hosts.pump import Pump
from companion.household.home import home
from companion.web.page_host import PageHost
from companion.web.server.link import Link


class ServerHost(PageHost):
    """It runs from when it is made until `close`."""

    def __init__(self, link: Link, on_change: Action = tuple) -> None:
        super().__init__(link.effects)
        self.data_place = msg("Boxes and games are kept on the computer, in {folder}", folder=home())
        self._link, self._on_change, self._jobs = link, on_change, JobThreads()
        self._actions: SimpleQueue[Action | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._serve, name="flows", daemon=True)
        link.session = self.session
        self._thread.start()
        link.call(self.session.start)
        self._pump = Pump(self.session)

    def close(self) -> None:
        """Returns once all is saved."""
        self._pump.close()
        self.post(self.session.stop)
        self._actions.put(None)
        self._thread.join()
        self._jobs.close()
        self._scratch.cleanup()

    def changed(self) -> None:
        self._on_change()

    def post(self, action: Action, delay_s: float = 0.0) -> None:
        if delay_s:
            timer = threading.Timer(delay_s, self._actions.put, [action])
            timer.daemon = True
            timer.start()
        else:
            self._actions.put(action)

    def run(self, job: Action, queue: JobQueue) -> None:
        self._jobs.run(job, queue)

    def open_phone_camera(self) -> FrameSource:
        return self._link.open_camera()

    def open_video(self, path: Path, start_s: float) -> FrameSource:
        return Playback(open_footage(path), start_s=start_s)

    def _serve(self) -> None:
        while action := self._actions.get():
            self.survive(action)
