import pytest

from tools.driver.flows import User


@pytest.fixture
def user(nessie_home):
    """A session on its home page, with no screen."""
    return User()
