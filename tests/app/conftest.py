import pytest

import tools.driver  # noqa: F401  It sets Kivy up to draw off screen.
from companion.app.window import window_opens
from tests.system import require


def pytest_pycollect_makemodule():
    """Importing any widget needs the window, so the check comes before the test modules are."""
    require(window_opens(), "OpenGL for drawing off screen", "apt install libegl1 libgl1 libgl1-mesa-dri")


@pytest.fixture
def ui(nessie_home):
    """The real app on its home page, at the size of a small phone."""
    from tools.driver.driver import Driver

    with Driver() as driver:
        yield driver
