"""Python's libraries, the project's code and the sample box, packed for `page/alone/python.js`."""

import gzip
import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from tools.web.opencv import compiled_cv2
from tools.web.packages import NUMPY, PURE_PYTHON, wheel

ROOT = Path(__file__).parents[2]

PACKAGES = ("basics", "calibration", "companion", "vision")
NOT_IN_THE_BROWSER = (
    "companion/android/",
    "companion/app/",
    "companion/art/fonts/",
    "companion/cli/",
    "companion/remote/page/",
)
SAMPLE_BOX, DEMO = "sample_images/sample.box", "sample_images/demo/game.zip"

UNUSED_IN_LIBRARIES = {"tests", "include", "f2py", "_pyinstaller", "_examples", "testing", "__pycache__"}
UNUSED_SUFFIXES = {".pyi", ".pxd", ".a", ".pyc", ".pot", ".md"}


def packs() -> dict[str, bytes]:
    """By file name. They are apart so that the benchmark can tell what each costs."""
    libraries = {"cv2.so": compiled_cv2()}
    for package in (NUMPY, *PURE_PYTHON):
        libraries |= _files_in(wheel(package), ["."], UNUSED_IN_LIBRARIES)
    code = {
        name: path
        for name, path in _files_in(ROOT, PACKAGES, {"__pycache__"}).items()
        if not name.startswith(NOT_IN_THE_BROWSER) or name == "companion/android/__init__.py"
    }
    code[SAMPLE_BOX] = ROOT / SAMPLE_BOX
    contents = {"libraries.pack": libraries, "code.pack": code, "demo.pack": {DEMO: ROOT / DEMO}}
    return {name: _pack(files) for name, files in contents.items()}


def _files_in(root: Path, folders: Iterable[str], skipped: set[str]) -> dict[str, Path]:
    paths = sorted(path for folder in folders for path in (root / folder).rglob("*") if path.is_file())
    return {
        path.relative_to(root).as_posix(): path
        for path in paths
        if path.suffix not in UNUSED_SUFFIXES and skipped.isdisjoint(path.relative_to(root).parts)
    }


def _pack(files: Mapping[str, Path]) -> bytes:
    """A JSON list of names and sizes, a zero byte, and the contents; gzipped, as few hosts would do it."""
    contents = [path.read_bytes() for path in files.values()]
    listing = json.dumps(list(zip(files, map(len, contents), strict=True))).encode()
    return gzip.compress(b"".join([listing, b"\0", *contents]), 6, mtime=0)
