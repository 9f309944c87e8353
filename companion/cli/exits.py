"""How the command ends. It imports nothing slow, so that Ctrl-C is quiet from the first."""

import os
import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

BAD_INPUT = 2
INTERRUPTED, PIPE_CLOSED = 130, 141
"""As a shell reports a program that those signals ended."""


@contextmanager
def nothing_to_save() -> Iterator[None]:
    """Ctrl-C ends the program at once. As an exception, a library that is loading would garble it."""
    with ExitStack() as undo:
        with suppress(ValueError):  # Only the main thread may say so, and only it is interrupted.
            if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
                before = signal.signal(signal.SIGINT, lambda *_: os._exit(INTERRUPTED))
                undo.callback(signal.signal, signal.SIGINT, before)
        yield
