import ctypes
import os
import sys
from types import SimpleNamespace

import pytest

from companion.app import window


@pytest.mark.parametrize(
    ("pixels", "dpi", "height", "state"),
    [
        ((1920, 974), 144, "569", "maximized"),
        ((1280, 649), 96, "569", "maximized"),
        ((1920, 1009), 96, "700", None),
    ],
)
def test_on_windows_the_window_stays_clear_of_the_taskbar(monkeypatch, pixels, dpi, height, state):
    system = SimpleNamespace(GetDpiForSystem=lambda: dpi, GetSystemMetrics=lambda index: pixels[index - 16])
    settings = {"KCFG_GRAPHICS_WIDTH": "1024", "KCFG_GRAPHICS_HEIGHT": "700"}
    with monkeypatch.context() as patch:
        patch.setattr(ctypes, "windll", SimpleNamespace(user32=system), raising=False)
        patch.setattr(sys, "platform", "win32")
        patch.setattr(os, "environ", settings)
        window.fit_to_screen()
    assert (settings["KCFG_GRAPHICS_HEIGHT"], settings.get("KCFG_GRAPHICS_WINDOW_STATE")) == (height, state)
