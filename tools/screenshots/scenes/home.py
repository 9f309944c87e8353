from collections.abc import Iterator

from tools.driver import TABLET
from tools.driver.driver import Driver
from tools.screenshots import Figure


def scenes(ui: Driver) -> Iterator[Figure | str]:
    yield Figure("home")
    ui.tap("How to play")
    yield Figure("how-to-play", TABLET)
    ui.press_back()
    ui.tap("Settings")
    yield "settings"
