"""Headless Chromium as a phone."""

import os
import shutil
from contextlib import contextmanager

import cv2
from selenium import webdriver

from tests.cameras.waiting import until
from tests.system import require

QUIET = ("gpu", "quic", "background-networking", "component-update", "sync", "dev-shm-usage")

PATIENT = "AbortController.prototype.abort = () => {}"
"""The page gives up on a slow request, which on a busy machine would lose a tap."""


def write_camera_film(path, picture):
    """The `.y4m` file that Chromium plays, over and over, as its camera. It is rewritten in place."""
    path.touch()
    with path.open("r+b") as file:
        file.write(f"YUV4MPEG2 W{picture.shape[1]} H{picture.shape[0]} F15:1 Ip C420\n".encode())
        file.write(b"FRAME\n" + cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes())
    return path


class Browser(webdriver.Chrome):
    def text(self):
        return self.execute_script("return document.body.innerText")

    def sees(self, words):
        return until(lambda: words in self.text())

    def tap(self, words):
        """Clicks the button that says so, once it shows."""

        def button():
            return self.execute_script(
                "return [...document.querySelectorAll('button')]"
                ".find((b) => b.checkVisibility() && !b.disabled && b.innerText.trim() === arguments[0])",
                words,
            )

        until(button).click()

    def resize(self, width, height):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": True}
        self.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def set_wifi(self, on):
        self.set_network_conditions(offline=not on, latency=0, throughput=-1)


@contextmanager
def open_browser(film):
    chromium, driver = shutil.which("chromium") or shutil.which("google-chrome"), shutil.which("chromedriver")
    require(chromium and driver, "Chromium with its driver", "apt install chromium chromium-driver")
    options = webdriver.ChromeOptions()
    options.binary_location, options.accept_insecure_certs = chromium, True
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    for flag in (
        *("headless", "no-first-run", "no-proxy-server", *(f"disable-{name}" for name in QUIET)),
        "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "use-fake-device-for-media-stream",
        "use-fake-ui-for-media-stream",
        f"use-file-for-fake-video-capture={film}",
        *(["no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
    ):
        options.add_argument(f"--{flag}")
    with Browser(options, webdriver.ChromeService(driver)) as browser:
        browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": PATIENT})
        browser.resize(360, 640)
        yield browser
