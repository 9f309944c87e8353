"""The page with the QR code. The address in it is made up, and nothing listens."""

from collections.abc import Iterator
from types import SimpleNamespace
from unittest.mock import patch

from companion.app.phone import PhonePage
from tools.driver import TABLET
from tools.driver.driver import Driver
from tools.screenshots import Figure


def scenes(ui: Driver) -> Iterator[Figure | str]:
    server = SimpleNamespace(url="https://192.168.1.20:8642/an-example-of-a-secret/", reachable=True)
    with patch.object(PhonePage, "server", server):
        ui.open(PhonePage(lambda camera: camera.close()))
        yield Figure("use-my-phone", TABLET)
        ui.press_back()
