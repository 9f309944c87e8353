"""WebKitGTK shares Safari's engine, though not its camera, its storage rules or its limits on memory."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver

from companion.cli.main import main
from companion.library.library import Library
from tests.site.phone import start_by_taps, tiles
from tests.site.test_gallery import FIRST_DIVE, HLG, choose, record
from tests.system import require
from tools.driver.browser import Reader
from tools.driver.static_site import served
from tools.web.site import SITE

HOME_SCREEN = """
navigator.standalone = true;
navigator.share = async ({ files }) => {
    globalThis.shared = [...new Uint8Array(await files[0].arrayBuffer())];
};
"""


class WebKit(Reader, webdriver.WebKitGTK):
    pass


@pytest.fixture
def display():
    require(shutil.which("Xvfb"), "Xvfb", "apt install xvfb")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "500x800x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        yield f":{screen.stdout.readline().strip()}"
        screen.terminate()


@pytest.fixture
def webkit(display, tmp_path):
    driver, programs = (
        shutil.which("WebKitWebDriver"),
        list(Path("/usr/lib").glob("*/webkit*gtk*/MiniBrowser")),
    )
    require(driver and programs, "WebKitGTK with its driver", "apt install webkit2gtk-driver")
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(programs[0])
    options.add_argument("--automation")
    environment = {**os.environ, "DISPLAY": display, "HOME": str(tmp_path), "LANGUAGE": "en"}
    with WebKit(options, webdriver.WebKitGTKService(driver, env=environment)) as browser:
        yield browser


def test_it_starts_and_plays_the_demo(webkit):
    with served(SITE) as address:
        webkit.get(address)
        webkit.tap("OK", "Demo")
        webkit.sees("Red wins!")


def test_an_iphones_upright_hdr_video_is_refereed(webkit, tmp_path):
    """A small one: WebKitGTK's own player often fails on a chosen file of over 2 MB."""
    hevc = (
        "-c:v",
        "libx265",
        "-preset",
        "ultrafast",
        "-x265-params",
        "log-level=0:keyint=30",
        "-tag:v",
        "hvc1",
    )
    with served(SITE) as address:
        webkit.get(address)
        webkit.tap("OK", "New game")
        choose(webkit, record(tmp_path / "IMG_0001.MOV", 9, *HLG, *hevc))
        webkit.tap("Ready")
        webkit.until(lambda: tiles(webkit) == FIRST_DIVE, "the parts")


def test_a_game_outlives_the_page_and_its_backup_goes_through_the_share_sheet(webkit, tmp_path):
    with served(SITE) as address:
        webkit.get(address)
        webkit.tap("OK")
        start_by_taps(webkit)
        webkit.tap("Area 1, Red")
        webkit.sees("Red dives")
        webkit.tap("Part 2", "Close lid")
        webkit.sees("Yellow's turn")
        webkit.refresh()
        webkit.execute_script(HOME_SCREEN)
        webkit.tap("House games", "Files", "Make a backup", "Save the file")
        webkit.sees("passed on")
        (backup := tmp_path / "backup.zip").write_bytes(bytes(webkit.execute_script("return shared")))
    assert main(["games", "restore", str(backup)]) == 0
    (game,) = Library().games()
    assert Library().resume(game.id).state.tile("red") == {"part-2"}
