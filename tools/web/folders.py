"""A folder's files, held in memory."""

import shutil
from pathlib import Path
from typing import TypeAlias

Files: TypeAlias = dict[str, bytes]
"""By their paths in the folder."""


def read_files(folder: Path) -> Files:
    paths = sorted(path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def write_files(files: Files, folder: Path) -> None:
    """In place of whatever the folder held."""
    if folder.exists():
        shutil.rmtree(folder)
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
