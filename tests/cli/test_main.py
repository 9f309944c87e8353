import os
import subprocess
import sys
from pathlib import Path

import pytest

from companion.cli.main import INTERRUPTED, PIPE_CLOSED, main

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


@pytest.mark.skipif(sys.platform == "win32", reason="needs a POSIX shell")
@pytest.mark.parametrize("closing", [">&-", ">&- 2>&-"])
def test_a_command_whose_output_is_closed_ends_quietly(closing):
    command = ["sh", "-c", f'"$0" -m companion games list {closing}', sys.executable]
    ended = subprocess.run(command, stderr=subprocess.PIPE, check=False)
    assert (ended.returncode, ended.stderr) == (0, b"")


@pytest.mark.parametrize(
    ("command", "module"), [("games list", "tqdm"), ("track a.mp4", "numpy.linalg"), ("app", "kivy")]
)
def test_ctrl_c_while_a_library_loads_ends_quietly(command, module):
    code = f"""
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.addaudithook(lambda event, args: event == "import" and args[0] == {module!r} and signal.raise_signal(2))
from companion.cli.main import main
sys.exit(main({command.split()}))
"""
    environment = os.environ | {"SDL_VIDEODRIVER": "offscreen"}
    ended = subprocess.run([sys.executable, "-c", code], env=environment, capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (INTERRUPTED, b"")


def test_a_version_in_quotes_is_named_as_the_cause(nessie_home, capsys):
    (nessie_home / "boxes").mkdir(parents=True)
    (nessie_home / "boxes" / "chosen.json").write_text('{"format": "nessie-box-choice", "version": "1"}')
    main(["box"])
    assert '"version" must be a whole number' in capsys.readouterr().err


def test_a_logged_warning_is_printed_like_any_other(nessie_home, capsys):
    (nessie_home / "boxes").mkdir(parents=True)
    (nessie_home / "boxes" / "chosen.json").write_text("{")
    assert main(["box"]) == 0
    assert capsys.readouterr().err.startswith(f"nessie: {nessie_home}")
