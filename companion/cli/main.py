"""The `nessie` command's start and end. It imports nothing slow, so that Ctrl-C is quiet from the first."""

import os
import sys
from collections.abc import Sequence

from companion.cli.exits import INTERRUPTED, PIPE_CLOSED, nothing_to_save


def keep_math_on_one_thread() -> None:
    """Our matrices are small: more threads only spin and drain the battery. Call it before NumPy loads."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def main(argv: Sequence[str] | None = None) -> int:
    """Runs `nessie` with these arguments and returns its exit status."""
    keep_math_on_one_thread()
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:  # It was closed, or the program was started by a double click.
            setattr(sys, name, os.fdopen(os.open(os.devnull, os.O_WRONLY), "w", encoding="utf-8"))
    try:
        with nothing_to_save():
            from companion.cli import commands

            args = commands.parse(list(sys.argv[1:] if argv is None else argv) or ["app"])
        return commands.run(args)
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python's last flush must not complain either.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    except KeyboardInterrupt:
        return INTERRUPTED
