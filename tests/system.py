"""For tests that need something which pip cannot install."""

import os

import pytest


def require(present, what, install):
    """Skips the test and says how to install what is missing. Under CI it fails instead."""
    if not present:
        message = f"{what} is missing. Install it with: {install}"
        if os.environ.get("CI"):
            pytest.fail(message)
        pytest.skip(message, allow_module_level=True)
