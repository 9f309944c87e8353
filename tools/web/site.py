"""The static site. All but four files lie in a folder named after their content, so versions never mix."""

import base64
import hashlib
import io
import json

from PIL import Image

from companion.flows.core.looks import PALETTE
from companion.flows.core.pictures import ART_FOLDER
from companion.web.assets import CONTENT_POLICY, index_page, page_files
from tools.web.folders import Files
from tools.web.notice import notice
from tools.web.packs import ROOT, python_files

SITE = ROOT / "dist" / "web"

SERVICE_WORKER = "alone/service-worker.js"
LICENSES = "licenses.txt"

ICON_SIDES = (192, 512)
APPLE_ICON_SIDE = 180
SAFE_SHARE = 0.8
"""Android may cut an icon to a circle of this share of its side."""


def site_files() -> Files:
    versioned = {
        **page_files(),
        **_icons(),
        **{f"python/{name}": data for name, data in python_files().items()},
    }
    versioned[LICENSES] = notice()
    return with_entry_files(versioned)


def with_entry_files(versioned: Files) -> Files:
    """Puts the files into their version's folder, and adds the page, the manifest and the service worker."""
    folder = _hash(json.dumps({name: _integrity(data) for name, data in versioned.items()}).encode())
    head = f"""<meta http-equiv="Content-Security-Policy" content="{CONTENT_POLICY}; \
script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' blob:">
  <link rel="manifest" href="manifest.json">
  <link rel="apple-touch-icon" href="{folder}/icon-{APPLE_ICON_SIDE}.png">"""
    files = {f"{folder}/{name}": data for name, data in versioned.items() if name != SERVICE_WORKER}
    files[LICENSES] = files.pop(f"{folder}/{LICENSES}")
    files |= {"index.html": index_page("alone/start.js", folder, head), "manifest.json": _manifest(folder)}
    hashes = {name: _integrity(data) for name, data in files.items()}
    hashes["./"] = hashes["index.html"]
    site = json.dumps({"version": _hash(json.dumps(hashes).encode()), "files": hashes})
    return {**files, "service-worker.js": f"globalThis.SITE = {site};\n".encode() + versioned[SERVICE_WORKER]}


def _icons() -> Files:
    drawing = Image.open(ART_FOLDER / "icon.png").convert("RGBA")
    icons = {}
    for side in (*ICON_SIDES, APPLE_ICON_SIDE):
        inner = side if side == APPLE_ICON_SIDE else round(side * SAFE_SHARE)
        small, icon = drawing.resize((inner, inner)), Image.new("RGB", (side, side), PALETTE["shallows"])
        icon.paste(small, ((side - inner) // 2,) * 2, small)
        icon.save(stream := io.BytesIO(), "PNG")
        icons[f"icon-{side}.png"] = stream.getvalue()
    return icons


def _manifest(folder: str) -> bytes:
    icons = [
        {"src": f"{folder}/icon-{side}.png", "sizes": f"{side}x{side}", "purpose": "any maskable"}
        for side in ICON_SIDES
    ]
    manifest = {
        "name": "Nessie Companion",
        "short_name": "Nessie",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "theme_color": PALETTE["deep"],
        "background_color": PALETTE["shallows"],
        "icons": icons,
    }
    return json.dumps(manifest, indent=2).encode()


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def _integrity(data: bytes) -> str:
    return "sha256-" + base64.b64encode(hashlib.sha256(data).digest()).decode()
