"""The registry packages that go into the site, each pinned by version and checksum."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from os import environ
from pathlib import Path

from tools.web.commands import BuildError, cache_folder, require, run

PYTHON_VERSION = "3.14"
PLATFORM = "pyemscripten_2026_0_wasm32"
PIP_DOWNLOAD = (sys.executable, "-m", "pip", "download", "--quiet", "--no-deps")


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    sha256: str


PYODIDE = Package("pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb")
NUMPY = Package("numpy", "2.6.0rc1", "e716de8a724cf127b8a0accf200d13cc1f985021dfa99894085ea60c16755da8")
OPENCV_SOURCE = Package(
    "opencv-python-headless", "4.14.0.94", "4afa2ea1214453648be88259f035712454faa9039b686de7753569ba8eec1577"
)
PURE_PYTHON = (
    Package("platformdirs", "4.16.0", "b1e850499b77dd0c1d949a34c72f54efa964c59e66eb94bcc9ea05ceeb33dc18"),
    Package("polib", "1.2.0", "1c77ee1b81feb31df9bca258cbc58db1bbb32d10214b173882452c73af06d62d"),
    Package("webcolors", "25.10.0", "032c727334856fc0b968f63daa252a1ac93d33db2f5267756623c210e57a4f1d"),
)


def npm_package(package: Package) -> Path:
    """The folder of an npm package's files."""
    folder = _folder(package)
    if not folder.exists():
        require("npm")
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            run("npm", "pack", "--silent", f"{package.name}@{package.version}", cwd=Path(scratch))
            (_unpacked(package, Path(scratch), "gztar") / "package").rename(folder)
    return folder


def wheel(package: Package) -> Path:
    """The folder of the files in a package's wheel for Pyodide."""
    folder = _folder(package)
    if not folder.exists():
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            target = ("--only-binary=:all:", f"--platform={PLATFORM}", f"--python-version={PYTHON_VERSION}")
            run(*PIP_DOWNLOAD, *target, f"--dest={scratch}", f"{package.name}=={package.version}")
            _unpacked(package, Path(scratch), "zip").rename(folder)
    return folder


def unpack_source(package: Package, folder: Path) -> None:
    """Puts a package's source distribution at `folder`.

    pip cannot fetch one without trying to build it. It checks the checksum and unpacks first, so the
    attempt is left to fail, and the unpacked files are kept.
    """
    with tempfile.TemporaryDirectory(dir=folder.parent) as name:
        scratch = Path(name)
        pins = scratch / "pins.txt"
        pins.write_text(f"{package.name}=={package.version} --hash=sha256:{package.sha256}\n")
        done = subprocess.run(
            [*PIP_DOWNLOAD, "--no-binary=:all:", "--no-build-isolation", "--no-clean", "-r", pins],
            cwd=scratch,
            env={**environ, "TMPDIR": name},
            capture_output=True,
            text=True,
            check=False,
        )
        unpacked = list(scratch.glob("pip-download-*/*/PKG-INFO"))
        if not unpacked:
            raise BuildError(f"The source of {package.name} could not be fetched:\n{done.stderr}")
        unpacked[0].parent.rename(folder)


def _folder(package: Package) -> Path:
    folder = cache_folder() / f"{package.name}-{package.version}-{package.sha256[:8]}"
    folder.parent.mkdir(exist_ok=True)
    return folder


def _unpacked(package: Package, scratch: Path, archive_format: str) -> Path:
    """Checks and unpacks the one file that was downloaded into `scratch`."""
    (archive,) = scratch.iterdir()
    checksum = hashlib.sha256(archive.read_bytes()).hexdigest()
    if checksum != package.sha256:
        raise BuildError(f"{archive.name} has the checksum {checksum}, not the pinned {package.sha256}.")
    shutil.unpack_archive(archive, scratch / "unpacked", archive_format)
    return scratch / "unpacked"
