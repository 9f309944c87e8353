"""Running the programs that the build needs, and saying which one is missing."""

import os
import shutil
import subprocess
from collections.abc import Mapping
from pathlib import Path

import platformdirs

HOW_TO_GET = {
    "npm": "Install Node.js, which includes it: `apt install npm` or `brew install node`.",
    "node": "Install Node.js: `apt install nodejs` or `brew install node`.",
    "micromamba": "It fetches the compiler. See https://mamba.readthedocs.io, or `brew install micromamba`.",
}


class BuildError(Exception):
    """The site cannot be built. The text says why."""


def cache_folder() -> Path:
    """Where downloads and the compiled OpenCV are kept between builds, outside the checkout."""
    return platformdirs.user_cache_path("nessie-companion", ensure_exists=True) / "web"


def require(*tools: str) -> None:
    missing = [f"{tool} is missing. {HOW_TO_GET[tool]}" for tool in tools if not shutil.which(tool)]
    if missing:
        raise BuildError("\n".join(missing))


def run(*command: str | Path, cwd: Path | None = None, env: Mapping[str, str] | None = None) -> str:
    """What the command printed. Its complaints are shown only if it fails."""
    done = subprocess.run(
        command, cwd=cwd, env={**os.environ, **(env or {})}, capture_output=True, text=True, check=False
    )
    if done.returncode:
        raise BuildError(f"{command[0]} failed:\n{done.stdout[-4000:]}{done.stderr[-4000:]}")
    return done.stdout
