import pytest

from tests.cameras.films import scene
from tests.web.browser import open_browser
from tests.web.page.bare_page import bare_site
from tools.driver import PHONE
from tools.driver.browser import write_camera_film


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    with open_browser(write_camera_film(tmp_path_factory.mktemp("film") / "still.y4m", scene(1))) as browser:
        yield browser


@pytest.fixture
def browser(chromium):
    yield chromium
    chromium.get("about:blank")
    chromium.resize(*PHONE)
    assert chromium.errors() == []


@pytest.fixture(scope="module")
def bare_address(tmp_path_factory):
    with bare_site(tmp_path_factory.mktemp("bare") / "site") as address:
        yield address
