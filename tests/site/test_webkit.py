"""WebKitGTK shares Safari's engine, though not its camera, its storage rules or its limits on memory."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from selenium import webdriver

from tests.system import require
from tools.driver.browser import Reader
from tools.driver.static_site import served
from tools.web.site import SITE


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
