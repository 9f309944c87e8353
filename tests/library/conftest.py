import pytest

from companion.library.library import Library


@pytest.fixture
def library():
    return Library()
