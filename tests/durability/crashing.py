"""Does one job again and again, each time in a child process that dies at another seeded point.

Run as `python -m tests.durability.crashing JOB FOLDER`. The children are forked, so that imports are
paid for once. Each works in a copy of FOLDER/before, named by its number, and notes there what it had
been told was saved. FOLDER/whole is the run that was left to finish.
"""

import os
import random
import shutil
import signal
import sys
import time
import traceback
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import cv2

from companion.cli import calibrate, games, track  # noqa: F401  Imported before any fork.
from companion.cli.main import main
from companion.games.finding_nessie.setup import LABELS
from companion.library import database
from companion.library.library import Library
from companion.records.writer import RecordFile
from companion.tracking import video
from companion.tracking.tracker import Tracker
from tests.library import household
from tests.tracking.stage import SEEN_LAKE, Stage
from vision.box import Box, Design

POINTS = int(os.environ.get("NESSIE_KILL_POINTS", 10))
FILE_CALLS = {"write", "writelines", "fsync", "link", "replace", "unlink"}
LONGEST_FUSE_S = 0.001
"""About as long as a commit, so that some deaths fall inside SQLite."""


def acknowledge(text):
    with Path("acknowledged").open("a", encoding="utf-8") as notes:
        print(text, file=notes)


def play():
    game = household.new_game(Library())
    acknowledge(game.record.header.to_line())
    game.listen(lambda _: acknowledge(game.record.events[-1].to_line()))
    household.play(game, 12)
    game.undo()


def _staged_sights():
    """What vision would report of three turns."""
    sights, see = [], Tracker.see
    with patch.object(Tracker, "see", lambda self, *sight: (sights.append(sight), see(self, *sight))):
        stage = Stage()
        for color, label in (("red", "part-1"), ("blue", "part-2"), ("red", "part-3")):
            stage.dive(color, stage.divers[color], label)
    return [SimpleNamespace(picture=observation, time_s=time_s) for observation, time_s in sights]


def track_video():
    """The real command, tracker and writers. Only the looking is staged, since it writes nothing."""
    frames, append = _staged_sights(), RecordFile.append
    footage = SimpleNamespace(recorded=None, frames=lambda _: frames, duration_s=0, problem=None)
    watcher = SimpleNamespace(wants=None, see=lambda observation, _: observation)
    box = Box(tuple(Design(label, SEEN_LAKE.empty) for label in LABELS), SEEN_LAKE)

    def append_and_acknowledge(self, header, number, event, picture):
        append(self, header, number, event, picture)
        acknowledge(event.to_line())

    with (
        patch.multiple(
            track, open_footage=lambda *_: footage, open_box=lambda _: box, check_divers=lambda *_: None
        ),
        patch.object(track, "lake_layout", lambda _: Stage().game.setup.lake),
        patch.object(video, "Watcher", lambda *_: watcher),
        patch.object(RecordFile, "append", append_and_acknowledge),
    ):
        assert main(["track", "game.mp4", "--players", "red,blue", "--out", "game.jsonl", "--library"]) == 0


def calibrate_box():
    assert main(["calibrate", "photos", "--out", "my.box", "--name", "New", "--force"]) == 0
    acknowledge("New")


def import_games():
    add = Library.add

    def add_and_acknowledge(self, *game):
        arrival = add(self, *game)
        acknowledge(arrival.id)
        return arrival

    with patch.object(Library, "add", add_and_acknowledge):
        assert main(["games", "import", "games.zip"]) == 0


def restore_all():
    assert main(["games", "restore", "all.zip"]) == 0


JOBS = {
    "play": play,
    "track": track_video,
    "calibrate": calibrate_box,
    "import": import_games,
    "restore": restore_all,
}


class Steps:
    """Counts the calls that change a file, and the library's statements. Dies at the chosen one."""

    def __init__(self, fatal, fuse_s):
        self.count, self._fatal, self._fuse_s, self._statement = 0, fatal, fuse_s, ""
        connect = database.connect

        def traced(*where):
            connection = connect(*where)
            connection.set_trace_callback(self._on_statement)
            return connection

        database.connect = traced
        sys.setprofile(self._on_call)

    def _on_statement(self, statement):
        kind = statement[:18]
        if kind != self._statement and kind.startswith(("INSERT", "UPDATE", "COMMIT")):
            self._step()
        self._statement = kind

    def _on_call(self, _frame, event, function):
        if event == "c_call" and function.__name__ in FILE_CALLS:
            owner = function.__self__
            if owner is sys.modules["posix"] or type(owner).__name__ in ("BufferedWriter", "FileIO"):
                self._step()

    def _step(self):
        self.count += 1
        if self.count == self._fatal and self._fuse_s:
            signal.setitimer(signal.ITIMER_REAL, self._fuse_s)  # With no handler, it ends us as SIGKILL does.
        elif self.count == self._fatal:
            os.kill(os.getpid(), signal.SIGKILL)


def in_child(job, folder, fatal=None, fuse_s=0.0):
    """Returns the child's exit code, which is negative for a signal."""
    shutil.copytree(folder.with_name("before"), folder)
    if child := os.fork():
        return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    try:
        os.chdir(folder)
        os.environ["NESSIE_HOME"] = str(folder / "home")
        steps = Steps(fatal, fuse_s)
        job()
        Path("steps").write_text(str(steps.count))
        time.sleep(10 * fuse_s)
        os._exit(0)
    except BaseException:
        traceback.print_exc()
        os._exit(1)


def crash_repeatedly(name, folder):
    cv2.setNumThreads(0)
    assert in_child(JOBS[name], folder / "whole") == 0
    steps, chance = int((folder / "whole" / "steps").read_text()), random.Random(name)
    for point in range(POINTS):
        fatal = 1 + int(steps * (point + chance.random()) / POINTS)
        fuse_s = chance.uniform(0, LONGEST_FUSE_S) * (point % 2)
        assert in_child(JOBS[name], folder / str(point), fatal, fuse_s) in (-signal.SIGKILL, -signal.SIGALRM)


if __name__ == "__main__":
    crash_repeatedly(sys.argv[1], Path(sys.argv[2]))
