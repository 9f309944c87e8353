"""Opens a window that fits the screen, or finds that there can be none, before any widget needs one."""

import ctypes
import os
import sys

MARGIN = 80
"""Points of height that a centered window needs to spare, to stay clear of the taskbar."""

_FULL_WIDTH, _FULL_HEIGHT, _USUAL_DPI = 16, 17, 96


def room_on_screen() -> tuple[float, float] | None:
    """The inside of a maximized window, in points. Only Windows lets a new window slide under its bars."""
    if sys.platform != "win32":
        return None
    system = ctypes.windll.user32
    scale = system.GetDpiForSystem() / _USUAL_DPI
    return system.GetSystemMetrics(_FULL_WIDTH) / scale, system.GetSystemMetrics(_FULL_HEIGHT) / scale


def fit_to_screen() -> None:
    """Before Kivy is imported. A 1080p laptop at 150% has room for about 1280 by 650 points."""
    width, height = (int(os.environ[f"KCFG_GRAPHICS_{side}"]) for side in ("WIDTH", "HEIGHT"))
    room = room_on_screen()
    if room and (room[0] < width or room[1] < height + MARGIN):
        os.environ["KCFG_GRAPHICS_WIDTH"] = str(min(width, int(room[0])))
        os.environ["KCFG_GRAPHICS_HEIGHT"] = str(min(height, int(room[1]) - MARGIN))
        os.environ.setdefault("KCFG_GRAPHICS_WINDOW_STATE", "maximized")


def window_opens() -> bool:
    """Kivy opens its window on this import. Where it cannot, it logs why and gives None."""
    fit_to_screen()
    from kivy.core.window import Window

    return Window is not None
