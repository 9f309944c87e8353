from functools import partial

import pytest

from tests.flows.play.staging import stage_game


@pytest.fixture
def staged(user, monkeypatch):
    return partial(stage_game, user.session, user.settle, monkeypatch)
