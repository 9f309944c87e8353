import os
import subprocess
import sys
from pathlib import Path

import pytest

from companion.cli.main import PIPE_CLOSED, main

RECORD = Path(__file__).parents[1] / "fixtures" / "record-v1.jsonl"


@pytest.mark.parametrize(
    ("command", "unwanted"), [("replay", "cv2 numpy kivy"), ("track", "kivy skimage scipy flask sqlite3")]
)
def test_a_command_loads_only_what_it_needs(command, unwanted):
    code = f"import sys, companion.cli.{command}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {*loaded.split()} & {*unwanted.split()}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reports a closed pipe in another way")
def test_a_closed_pipe_ends_a_command_quietly():
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        command = [sys.executable, "-m", "companion", "replay", RECORD]
        ended = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, check=False)
    assert (ended.returncode, ended.stderr) == (PIPE_CLOSED, b"")


def test_a_logged_warning_is_printed_like_any_other(nessie_home, capsys):
    (nessie_home / "boxes").mkdir(parents=True)
    (nessie_home / "boxes" / "chosen.json").write_text("{")
    assert main(["box"]) == 0
    assert capsys.readouterr().err.startswith(f"nessie: {nessie_home}")
