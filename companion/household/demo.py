"""The sample game that comes with the program."""

from pathlib import Path

from companion.games.protocol import Player
from companion.household.home import sample_folder

DEMO_PLAYERS = (Player("Red", "red"), Player("Yellow", "yellow"))


def demo_footage_path() -> Path:
    return sample_folder() / "demo" / "game.zip"
