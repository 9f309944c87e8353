"""The notice that the site's settings link to: every work in the site, with the text of its license."""

from pathlib import Path

from companion.flows.core.pictures import ART_FOLDER
from tools.web.packages import NUMPY, PURE_PYTHON, PYODIDE, wheel
from tools.web.packs import ROOT

TEXTS = Path(__file__).with_name("licenses")
"""As published, for what is compiled into Pyodide and OpenCV. The wheels bring their own."""

PREFACE = f"""This site holds Nessie Companion and the other works below, built or copied unchanged from their
published packages. It is based in part on the work of the Independent JPEG Group. The source of Pyodide
{PYODIDE.version} is at https://github.com/pyodide/pyodide."""


def notice() -> bytes:
    """With a byte order mark, since a static host names no encoding."""
    works = {"Nessie Companion": [ROOT / "LICENSE"], "Fredoka": [ART_FOLDER / "fonts" / "OFL.txt"]}
    works |= {path.stem: [path] for path in TEXTS.iterdir()}
    for package in (NUMPY, *PURE_PYTHON):
        files = sorted(path for path in wheel(package).glob("*.dist-info/**/*") if path.is_file())
        works[package.name] = [path for path in files if "LICEN" in path.name or "licenses" in path.parts]
    names = sorted(works, key=str.casefold)
    sections = (
        "\n\n".join([f"{'=' * 30}\n{name}\n{'=' * 30}", *(path.read_text("utf-8") for path in works[name])])
        for name in names
    )
    return "\n\n".join([PREFACE, ", ".join(names), *sections]).encode("utf-8-sig")
