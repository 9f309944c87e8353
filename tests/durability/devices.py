"""A desktop and a browser, each with a storage that can fail and a program that can be killed."""

import itertools
import shutil
import sys
from contextlib import contextmanager, nullcontext

from companion.household.home import home
from companion.web.standalone.host import WorkerHost
from tests.durability.test_full_disk import files_limited_to
from tools.driver.flows import User

DISK_CALLS = {"fsync", "replace", "rename", "link", "unlink", "rmdir", "execute", "executemany"}


def put_in_home(chunks):
    """As `page/alone/python.js` does at a start. The keys are a path and a chunk's number."""
    shutil.rmtree(home(), ignore_errors=True)
    home().mkdir()
    for (name, _), chunk in sorted(chunks.items()):
        (home() / name).parent.mkdir(parents=True, exist_ok=True)
        with (home() / name).open("ab") as file:
            file.write(chunk)


class Desktop:
    """`on_show` is called whenever a view would be drawn."""

    def __init__(self, on_show):
        self.full, self._on_show, self._remains = False, on_show, None
        self._launch()

    def _launch(self):
        self._user = User()
        self.session = self._user.session
        self._user.host.changed = lambda: self._remains is None and self._on_show()

    def do(self, action):
        with files_limited_to(0) if self.full else nullcontext():
            self.session.act(action)
            self._user.settle()
            self._user.wait(6)

    def kill_during(self, action, step):
        """What is left is the data folder as it was at that call to the disk, journal and all."""
        with self._noting_remains(step):
            self.do(action)
        if self._remains is not None:
            put_in_home(self._remains)
        self._remains = None
        self._launch()

    @contextmanager
    def _noting_remains(self, step):
        calls = itertools.count()

        def on_call(_frame, event, function):
            named = event == "c_call" and function.__name__ in DISK_CALLS
            if named and not isinstance(function.__self__, str | bytes) and next(calls) == step:
                files = filter(lambda path: path.is_file(), home().rglob("*"))
                self._remains = {(path.relative_to(home()), 0): path.read_bytes() for path in files}

        sys.setprofile(on_call)
        try:
            yield
        finally:
            sys.setprofile(None)


class Browser:
    """The real host, run as `page/alone/worker.js` runs it, over a dictionary for the browser's database."""

    def __init__(self, on_show, chunks=()):
        self.full, self._on_show = False, on_show
        self.chunks = dict(chunks)
        self._launch()

    def _launch(self):
        put_in_home(self.chunks)
        self.host = WorkerHost(self, ["en"])
        self.session = self.host.session
        self.host.settle()

    def show(self, _screen):
        self._on_show()

    def interrupted(self):
        return False

    def do(self, action):
        self.session.act(action)
        for _ in range(2):
            self.host.settle()
            changes = self.host.unstored()
            if stored := not (self.full and changes):
                self.chunks |= {(name, number): chunk for name, number, chunk in changes}
                self.chunks = {key: chunk for key, chunk in self.chunks.items() if chunk is not None}
            self.host.report_stored(stored)
            self.show(self.host.news())
            self.host.run_long_job()

    def kill_during(self, action, step):
        if step % 2:
            self.do(action)
        else:
            self.session.act(action)
            self.host.settle()
            self.host.run_long_job()
        self._launch()
