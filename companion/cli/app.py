"""`nessie` and `nessie app`: the app in a window."""

import argparse
import os
import sys

from basics.errors import InputError
from basics.messages import msg
from companion.cli.exits import nothing_to_save

NO_DISPLAY = msg(
    "there is no display to open the app on. Run it from a desktop, or without a window: "
    "`nessie demo --no-window`, `nessie phone` or `nessie track`."
)
NO_WINDOW = msg("a window could not be opened. The app needs a display that it can reach, and OpenGL 2.")


def has_display() -> bool:
    """With no display SDL would draw off screen and say nothing. Naming a driver overrides this."""
    signs = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    return sys.platform in ("win32", "darwin") or any(os.environ.get(sign) for sign in signs)


def open_app(first: str | None = None) -> int:
    """Runs the app until its window is closed. `first` is a route of `companion.app.shell`."""
    if not has_display():
        raise InputError(NO_DISPLAY)
    if sys.platform == "linux":
        # If the display is named but cannot be reached, SDL must fail, not draw off screen.
        os.environ.setdefault("SDL_VIDEODRIVER", "x11" if os.environ.get("DISPLAY") else "wayland")
    with nothing_to_save():
        from companion.app.window import window_opens

        if not window_opens():
            raise InputError(NO_WINDOW)
        from companion.app.shell import NessieApp

    NessieApp(first).run()
    return 0


def configure(parser: argparse.ArgumentParser) -> None:
    """The app takes no arguments."""


def run(args: argparse.Namespace) -> int:
    return open_app()
