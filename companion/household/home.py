"""Where the user's data and the built-in sample live."""

import os
from pathlib import Path

from platformdirs import user_data_path


def home() -> Path:
    """The folder for boxes, games and settings. It may not exist yet."""
    chosen = os.environ.get("NESSIE_HOME")
    return Path(chosen) if chosen else user_data_path("nessie-companion", appauthor=False)


def sample_folder() -> Path:
    """`sample_images`: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).parents[1]
    beside = package.parent / "sample_images"
    return beside if beside.is_dir() else package / "sample_images"
