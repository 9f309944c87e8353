"""What Android needs before the app starts."""

import importlib
import os
from pathlib import Path

from android.storage import app_storage_path
from jnius import autoclass

from companion.android import files


def prepare() -> None:
    """Keeps everything in the app's private storage. Call it on the main thread: see `system`."""
    importlib.import_module("companion.android.camera")
    # Not in the working folder: that holds the app's code, and is wiped at every update.
    os.environ["NESSIE_HOME"] = str(Path(app_storage_path()) / "nessie")
    os.environ["LANGUAGE"] = autoclass("java.util.Locale").getDefault().getLanguage()
    files.clear_scratch()
    os.environ["TMPDIR"] = os.environ["SQLITE_TMPDIR"] = str(files.scratch_path("temporary").parent)
