"""Copies the files that the APK would hold, by buildozer's own rules, and prints where they are.

Run it in a copy of the repository, where only buildozer is installed. It downloads and builds nothing.
"""

from contextlib import redirect_stdout
from pathlib import Path

from buildozer import Buildozer

if __name__ == "__main__":
    with redirect_stdout(None):
        builder = Buildozer("buildozer.spec")
        builder.targetname = "android"
        Path(builder.app_dir).mkdir(parents=True)
        builder._copy_application_sources()
    print(builder.app_dir)
