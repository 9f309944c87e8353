"""The page with the QR code. The address in it is made up, and nothing listens."""

from collections.abc import Iterator
from unittest.mock import patch

from companion.web.server.phone_page import PhoneSwitch
from tools.driver import TABLET
from tools.driver.driver import Driver
from tools.screenshots import Figure


def scenes(ui: Driver) -> Iterator[Figure | str]:
    with patch.object(
        PhoneSwitch, "switch_on", return_value="https://192.168.1.20:8642/an-example-of-a-secret/"
    ):
        ui.act(lambda: ui.app.session.open("phone", on_camera=lambda camera: camera.close()))
        yield Figure("use-my-phone", TABLET)
        ui.press_back()
