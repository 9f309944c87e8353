import pytest

from companion.library.library import Library
from tests.cameras.films import scene
from tests.web.browser import open_browser
from tests.web.small_games import play_true_identity, play_yakatabune
from tools.driver.browser import write_camera_film


@pytest.mark.parametrize("play", [play_true_identity, play_yakatabune])
def test_a_small_game_is_played_to_its_end_by_touch(server, tmp_path, play):
    with open_browser(write_camera_film(tmp_path / "still.y4m", scene(1))) as browser:
        browser.get(server.url)
        play(browser)
        assert browser.errors() == []
    assert Library().games()[0].winners
