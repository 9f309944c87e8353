"""Runs the real app off screen and drives it by touch, for tests, screenshots and benchmarks.

The window is made once, large enough for every size that is tried; the app fills a corner of it.
"""

import os
import sys

# SDL draws off screen through EGL, which only Linux has. Elsewhere the window is a hidden one.
os.environ.update(
    {"SDL_VIDEODRIVER": "offscreen"} if sys.platform == "linux" else {"KCFG_GRAPHICS_WINDOW_STATE": "hidden"},
    SDL_AUDIODRIVER="dummy",
    KIVY_METRICS_DENSITY="1",
    KIVY_METRICS_FONTSCALE="1",
    KIVY_DPI="96",
    KIVY_CLIPBOARD="dummy",
    KCFG_GRAPHICS_WIDTH="1280",
    KCFG_GRAPHICS_HEIGHT="1280",
    KCFG_GRAPHICS_MAXFPS="0",
)

import companion.app  # noqa: F401  Its settings must be in place before Kivy is imported.

PHONE = (360, 640)
PHONE_SIDEWAYS = (640, 360)
SMALL_WINDOW, WINDOW = (900, 600), (1024, 700)
TABLET = (1280, 800)
TABLET_UPRIGHT = (800, 1280)
