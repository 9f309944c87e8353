"""The page with no referee behind it. A test hands it screens, and reads what it would have sent."""

from contextlib import contextmanager
from pathlib import Path

from companion.flows.core.wire import to_json
from companion.web.assets import index_page, page_files
from tools.driver.static_site import served
from tools.web.folders import write_files

START = """
import { Page } from "./main.js";
Object.assign(globalThis, { sent: [], framesSent: 0, files: {} });
globalThis.page = new Page({
  frameSide: 640,
  send: async (flow, command) => flow === "device" || sent.push(command),
  resource: async (key) => (key in files ? new Blob([Uint8Array.fromBase64(files[key])]) : null),
  sendFrame: async () => framesSent++,
});
"""


@contextmanager
def bare_site(folder):
    scripts = {path.name: path.read_bytes() for path in Path(__file__).parent.glob("*.js")}
    write_files(
        {**page_files(), **scripts, "bare.js": START.encode(), "index.html": index_page("bare.js")}, folder
    )
    with served(folder) as address:
        yield address


def open_page(browser, address, before=""):
    """`before` runs ahead of the page's own scripts, to make the browser behave like another."""
    added = browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": before})
    browser.get(address)
    browser.execute_cdp_cmd("Page.removeScriptToEvaluateOnNewDocument", added)
    browser.until(
        lambda: browser.execute_script("return 'page' in globalThis") or "too old" in browser.text()
    )


def screen_of(*views, language="en", filming=False, effects=()):
    return {
        "run": "only",
        "language": language,
        "views": [{"flow": f"flow-{n}", **to_json(view, language)} for n, view in enumerate(views)],
        "at_home": False,
        "camera": dict.fromkeys(("wanted", "frames", "shown"), filming) | {"sharp": False},
        "effects": [{"number": number, **effect} for number, effect in enumerate(effects, 1)],
    }


def show(browser, *views, **options):
    browser.execute_script("page.show(arguments[0])", screen_of(*views, **options))
