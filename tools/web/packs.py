"""Python, its libraries, the project's code and the sample box, as `page/alone/python.js` fetches them."""

import gzip
import json
import re
import tomllib
import zipfile
from pathlib import Path, PurePosixPath

from tools.web.bytecode import compiled
from tools.web.folders import Files, read_files
from tools.web.opencv import compiled_cv2
from tools.web.packages import NUMPY, PURE_PYTHON, PYODIDE, npm_package, wheel

ROOT = Path(__file__).parents[2]

PYODIDE_FILES = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
UNUSED_STANDARD = tuple(
    """_pyrepl/ doctest. multiprocessing/ pdb. pydoc unittest/ xmlrpc/ bdb. pickletools.
    ftplib. imaplib. mailbox. poplib. smtplib. socketserver. wsgiref/ http/server. http/cookie optparse.
    _pydatetime. _pydecimal. _pyio. encodings/mac_ encodings/iso2022 encodings/euc_ xml/dom/""".split()  # noqa: SIM905
)
"""Parts of the standard library that no app in a browser uses."""

PACKAGES = ("basics", "calibration", "companion", "vision")
NOT_IN_THE_BROWSER = (
    "companion/app/",
    "companion/art/fonts/__init__",
    "companion/art/fonts/Fredoka-Medium",
    "companion/cli/",
    "companion/flows/desktop/",
    "companion/web/page/",
)
SAMPLES = ("sample_images/sample.box", "sample_images/demo/game.zip")
LATER = re.compile(r"sample_images/|(companion/art|vision)/.*\.(jpg|npz|png|ttf)$|numpy/(random|fft)/.*\.so$")
"""The home page works without these."""

UNUSED_FOLDERS = {"tests", "include", "f2py", "_pyinstaller", "_examples", "testing", "sboms", "__pycache__"}
UNUSED_FILES = re.compile(r"\.(pyi|pxd|a|pot)$|_tests\.cpython|lapack_lite|dist-info/(RECORD|licenses)")


def python_files() -> Files:
    libraries = {"cv2.so": compiled_cv2().read_bytes()}
    for package in (NUMPY, *PURE_PYTHON):
        libraries |= _needed(read_files(wheel(package)))
    own = _needed(
        {f"{name}/{path}": data for name in PACKAGES for path, data in read_files(ROOT / name).items()}
    )
    own |= {name: (ROOT / name).read_bytes() for name in SAMPLES}
    libraries = compiled(libraries)
    later = {name: files.pop(name) for files in (libraries, own) for name in list(files) if LATER.match(name)}
    own["later.json"] = json.dumps([(name, len(data)) for name, data in later.items()]).encode()
    own["nessie_companion.dist-info/METADATA"] = f"Name: nessie-companion\nVersion: {_version()}\n".encode()
    files = {
        **{name: (npm_package(PYODIDE) / name).read_bytes() for name in PYODIDE_FILES},
        **{f"later/{name}": data for name, data in later.items()},
        "standard.pack": _pack(_standard_library()),
        "libraries.pack": _pack(libraries),
        "code.pack": _pack(own),
    }
    sizes = {name: len(data) for name, data in files.items() if name.endswith((".pack", ".wasm"))}
    return {**files, "sizes.json": json.dumps(sizes).encode()}


def _version() -> str:
    return str(tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"])


def _needed(files: Files) -> Files:
    return {
        name: data
        for name, data in files.items()
        if not name.startswith(NOT_IN_THE_BROWSER)
        and not UNUSED_FILES.search(name)
        and UNUSED_FOLDERS.isdisjoint(PurePosixPath(name).parts)
    }


def _standard_library() -> Files:
    with zipfile.ZipFile(npm_package(PYODIDE) / "python_stdlib.zip") as source:
        files = {entry.filename: source.read(entry) for entry in source.infolist() if not entry.is_dir()}
    return {name: data for name, data in compiled(files).items() if not name.startswith(UNUSED_STANDARD)}


def _pack(files: Files) -> bytes:
    """A JSON list of names and sizes, a zero byte, and the contents; gzipped, as few hosts would do it."""
    listing = json.dumps([(name, len(data)) for name, data in files.items()]).encode()
    return gzip.compress(b"".join([listing, b"\0", *files.values()]), 6, mtime=0)
