"""These tests need the site that `make web` builds, so only `make test-web` runs them."""

import pytest

from tests.cameras.films import scene
from tests.site.phone import install
from tests.web.browser import open_browser
from tools.driver.browser import write_camera_film
from tools.web.site import SITE


@pytest.fixture(scope="session", autouse=True)
def site_is_built():
    assert (SITE / "index.html").exists(), "Build the site first: make web"


@pytest.fixture
def film(tmp_path):
    return write_camera_film(tmp_path / "camera.y4m", scene(1))


@pytest.fixture
def browser(film):
    with open_browser(film) as browser:
        yield browser


@pytest.fixture
def installed(browser):
    """The address of the app, which is open at home. Its server has been stopped."""
    return install(browser)
