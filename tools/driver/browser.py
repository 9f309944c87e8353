"""A headless browser as a phone, used by what it shows. Everything waits on a condition, never on speed."""

import os
import shutil
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import cv2
import psutil
from selenium import webdriver
from selenium.webdriver.remote.webdriver import WebDriver

from tools.driver import PHONE
from vision.arrays import Picture

Found = TypeVar("Found")

PATIENCE_S = 600.0
"""Only keeps a broken page from being waited on for ever. Teaching a box on a busy machine takes minutes."""
PAUSE_S = 0.1

QUIET = ("gpu", "quic", "background-networking", "component-update", "sync", "dev-shm-usage")

PATIENT = "AbortController.prototype.abort = () => {}"
"""The page gives up on a slow request, which on a busy machine would lose a tap."""

FIND = """
const names = (each) => [each.getAttribute("aria-label"), each.innerText.trim().split("\\n")[0]];
const button = [...document.querySelectorAll("button, label, a")]
    .filter((each) => each.offsetParent && !each.disabled && !each.closest("[inert]"))
    .find((each) => names(each).includes(arguments[0]));
"""
TAP = """
if (!button) return false;
button.scrollIntoView({ block: "nearest" });
const { x, y, width, height } = button.getBoundingClientRect();
if (!button.contains(document.elementFromPoint(x + width / 2, y + height / 2))) return false;
button.click();
return true;
"""
"""One step, so that the page cannot change between finding and tapping. A covered button is not tapped."""


def write_camera_film(path: Path, picture: Picture) -> Path:
    """The `.y4m` file that Chromium plays, over and over, as its camera. It is rewritten in place."""
    path.touch()
    with path.open("r+b") as file:
        file.write(f"YUV4MPEG2 W{picture.shape[1]} H{picture.shape[0]} F15:1 Ip C420\n".encode())
        file.write(b"FRAME\n" + cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes())
    return path


class Reader(WebDriver):
    """What any browser's driver can do."""

    def text(self) -> str:
        return str(self.execute_script("return document.body.innerText"))

    def until(self, condition: Callable[[], Found | None], what: str = "it") -> Found:
        give_up = time.monotonic() + float(os.environ.get("NESSIE_PATIENCE_S", PATIENCE_S))
        while not (found := condition()):
            assert time.monotonic() < give_up, f"Waited in vain for {what}. The page says:\n{self.text()}"
            time.sleep(PAUSE_S)
        return found

    def sees(self, words: str) -> bool:
        return self.until(lambda: words in self.text(), repr(words))

    def find(self, name: str) -> Any:
        """The button in front with that name, if there is one now."""
        return self.execute_script(f"{FIND} return button", name)

    def try_tap(self, name: str) -> bool:
        return bool(self.execute_script(FIND + TAP, name))

    def tap(self, *names: str) -> None:
        """Each button in turn, once it shows."""
        for name in names:
            self.until(partial(self.try_tap, name), f"the button {name!r}")

    def choose_files(self, *paths: Path) -> None:
        chooser = self.until(lambda: self.find_elements("css selector", "input[type=file]"), "a file chooser")
        chooser[0].send_keys("\n".join(map(str, paths)))
        self.until(lambda: not self.find_elements("css selector", "input[type=file]"), "the files to arrive")


class Browser(Reader, webdriver.Chrome):
    def prepare_tab(self) -> None:
        self.before_each_page(PATIENT)
        self.resize(*PHONE)

    def page_process(self) -> psutil.Process:
        """The largest of this browser's renderers. It runs the page and its worker."""
        family = psutil.Process(self.service.process.pid).children(recursive=True)
        renderers = [each for each in family if "--type=renderer" in str(each.as_dict(["cmdline"]))]
        return max(renderers, key=lambda each: each.memory_info().rss)

    def resize(self, width: int, height: int) -> None:
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": True}
        self.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def set_wifi(self, on: bool) -> None:
        self.set_network_conditions(offline=not on, latency=0, throughput=-1)

    def before_each_page(self, script: str) -> None:
        self.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": script})

    def save_file(self, folder: Path) -> Path:
        """Downloads the file that a dialog offers, into an empty folder."""
        self.execute_cdp_cmd(
            "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(folder)}
        )
        self.tap("Save the file")
        arrived = self.until(lambda: [path for path in folder.glob("[!.]*") if path.suffix != ".crdownload"])
        self.tap("Close")
        return arrived[0]

    def errors(self) -> list[str]:
        """What scripts have logged since the last call."""
        entries: list[dict[str, str]] = self.get_log("browser")  # type: ignore[no-untyped-call]
        return [entry["message"] for entry in entries if entry["source"] != "network"]


def installed_chromium() -> tuple[str, str] | None:
    """With its driver."""
    chromium, driver = shutil.which("chromium") or shutil.which("google-chrome"), shutil.which("chromedriver")
    return (chromium, driver) if chromium and driver else None


@contextmanager
def open_chromium(film: Path, profile: Path | None = None) -> Iterator[Browser]:
    """It can reach nothing but this machine. With a `profile`, what it stores outlives it."""
    installed = installed_chromium()
    assert installed, "Chromium is missing. Install it with: apt install chromium chromium-driver"
    options = webdriver.ChromeOptions()
    options.binary_location, options.accept_insecure_certs = installed[0], True
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    for flag in (
        *("headless", "no-first-run", "no-proxy-server", *(f"disable-{name}" for name in QUIET)),
        "host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
        "accept-lang=en",
        "use-fake-device-for-media-stream",
        "use-fake-ui-for-media-stream",
        f"use-file-for-fake-video-capture={film}",
        *([f"user-data-dir={profile}"] if profile else []),
        *(["no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
    ):
        options.add_argument(f"--{flag}")
    with Browser(options, webdriver.ChromeService(installed[1])) as browser:
        browser.set_script_timeout(PATIENCE_S)
        browser.prepare_tab()
        yield browser
