"""Libraries compiled ahead by Pyodide's own Python. Otherwise a phone would compile them at every launch."""

import hashlib
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.web.commands import cache_folder, require, run
from tools.web.folders import Files, read_files, write_files
from tools.web.packages import PYODIDE, npm_package

# Docstrings are dropped, except Pyodide's, which it reads as it starts.
COMPILE = """
import pathlib, py_compile
for path in list(pathlib.Path("/work").rglob("*.py")):
    level = 0 if "pyodide" in path.parts[2] else 2
    mode = py_compile.PycInvalidationMode.UNCHECKED_HASH
    py_compile.compile(path, path.with_suffix(".pyc"), str(path.relative_to("/work")), True, level, mode)
    path.unlink()
"""

IN_NODE = """
const [pyodide, folder, code] = process.argv.slice(1);
const python = await (await import(pyodide)).loadPyodide();
python.mountNodeFS("/work", folder);
python.runPython(code);
"""


def compiled(files: Files) -> Files:
    """The same files by name, with a `.pyc` in place of each `.py`."""
    key = hashlib.sha256(repr((PYODIDE, COMPILE, list(files))).encode() + b"".join(files.values()))
    folder = cache_folder() / f"bytecode-{key.hexdigest()[:12]}"
    if not folder.exists():
        require("node")
        with TemporaryDirectory(dir=folder.parent) as scratch:
            write_files(files, work := Path(scratch, "work"))
            pyodide = (npm_package(PYODIDE) / "pyodide.mjs").as_uri()
            run("node", "--input-type=module", "-e", IN_NODE, pyodide, work, COMPILE)
            work.rename(folder)
    return read_files(folder)
