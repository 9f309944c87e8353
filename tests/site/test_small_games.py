import pytest

from tests.web.small_games import play_true_identity, play_yakatabune


@pytest.mark.parametrize("play", [play_true_identity, play_yakatabune])
def test_a_small_game_is_played_to_its_end_offline(browser, installed, play):
    play(browser)
    assert browser.errors() == []
