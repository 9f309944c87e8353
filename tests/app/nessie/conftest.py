import pytest


@pytest.fixture
def heard(monkeypatch):
    """The names of the sounds that the app has played."""
    played = []
    monkeypatch.setattr("companion.app.host.play_sound", played.append)
    return played
