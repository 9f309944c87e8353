import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from basics.errors import InputError
from companion.games.protocol import Player
from companion.household import player_cards
from companion.household.player_cards import card_code, card_text, parse_card, read_cards
from companion.household.settings import LONGEST_NAME
from tests.system import require


def held_up(player):
    """The code a little askew and soft, in a camera's frame."""
    code = cv2.resize(card_code(player), (600, 600), interpolation=cv2.INTER_NEAREST)
    square, seen = [(0, 0), (600, 0), (600, 600), (0, 600)], [(480, 190), (810, 220), (790, 540), (460, 520)]
    pose = cv2.getPerspectiveTransform(np.float32(square), np.float32(seen))
    frame = cv2.GaussianBlur(cv2.warpPerspective(code, pose, (1280, 720), borderValue=120), (0, 0), 1)
    return cv2.cvtColor(frame, cv2.COLOR_GRAY2BGR)


@pytest.mark.parametrize("reader", ["zbar", "opencv"])
@pytest.mark.parametrize("player", [Player("Player 1", "red"), Player("プレイヤー: 2", "dark green")])
def test_both_readers_read_a_card(reader, player, monkeypatch):
    if reader == "zbar":
        require(player_cards._zbar(), "libzbar", "apt install libzbar0, or brew install zbar")
    else:
        monkeypatch.setattr(player_cards, "_zbar", lambda: None)
    assert read_cards(held_up(player)) == [player]
    assert read_cards(np.full((480, 640, 3), 128, np.uint8)) == []


@given(st.text(st.characters(categories=["L", "N", "P", "S"]), min_size=1, max_size=LONGEST_NAME))
def test_any_name_survives(name):
    assert parse_card(card_text(Player(name, "red"))) == Player(name, "red")


def test_version_1_cards_stay_readable():
    assert parse_card("nessie-player:1:red:Player%201") == Player("Player 1", "red")


@pytest.mark.parametrize("text", ["", "https://example.com", "nessie-player:1:red:", "nessie-player:x:red:A"])
def test_other_codes_are_not_cards(text):
    assert parse_card(text) is None


def test_a_newer_card_is_refused():
    with pytest.raises(InputError, match="newer version"):
        parse_card("nessie-player:2:whatever")
