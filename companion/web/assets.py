"""The page's files, as the computer serves them and as the standalone site holds them."""

import json
from functools import cache
from pathlib import Path
from string import Template

from companion.flows.core.looks import PALETTE
from companion.flows.core.pictures import ART_FOLDER
from companion.web.looks import style_sheet
from companion.web.words import all_words

PAGE_FOLDER = Path(__file__).with_name("page")
_FONTS = ART_FOLDER / "fonts"

MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".json": "application/json",
    ".ttf": "font/ttf",
    ".png": "image/png",
}
"""Spelled out because Python takes them from the registry on Windows, where they can be wrong."""

CONTENT_POLICY = "default-src 'self'; img-src 'self' data: blob:; media-src 'self' blob:; base-uri 'none'"


@cache
def page_files() -> dict[str, bytes]:
    """All but `index.html`, by name."""
    written = (path for suffix in (".js", ".css") for path in PAGE_FOLDER.rglob(f"*{suffix}"))
    return {
        **{path.relative_to(PAGE_FOLDER).as_posix(): path.read_bytes() for path in sorted(written)},
        "looks.css": style_sheet().encode(),
        "font.ttf": (_FONTS / "Fredoka-Medium.ttf").read_bytes(),
        "bold.ttf": (_FONTS / "Fredoka-SemiBold.ttf").read_bytes(),
        "icon.png": (ART_FOLDER / "icon.png").read_bytes(),
        "nessie.png": (ART_FOLDER / "nessie.png").read_bytes(),
    }


def index_page(start: str, folder: str = ".", head: str = "") -> bytes:
    """`start` is the script that joins the page to its transport, and `folder` holds the page's files."""
    words = json.dumps(all_words(), ensure_ascii=False).replace("<", "\\u003c")
    template = Template((PAGE_FOLDER / "index.html").read_text("utf-8"))
    return template.substitute(
        start=start, folder=folder, head=head, words=words, bar=PALETTE["deep"]
    ).encode()
