"""Headless Chromium as a phone."""

from tests.system import require
from tools.driver.browser import installed_chromium, open_chromium


def open_browser(film, profile=None):
    require(installed_chromium(), "Chromium with its driver", "apt install chromium chromium-driver")
    return open_chromium(film, profile)
