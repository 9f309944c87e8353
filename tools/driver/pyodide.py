"""The built site's Python, started in a browser with no app around it."""

from pathlib import Path
from typing import Any

from selenium.webdriver.remote.webdriver import WebDriver

START = "globalThis.python = await (await import(arguments[0])).startPython(() => {})"


class Python:
    def __init__(self, browser: WebDriver, address: str, site: Path) -> None:
        """`site` is the folder that is served at `address`."""
        (starter,) = site.glob("*/alone/python.js")
        browser.get(f"{address}manifest.json")
        browser.execute_script(START, address + starter.relative_to(site).as_posix())
        self._browser = browser

    def run(self, code: str) -> Any:
        """The value of its last line."""
        return self._browser.execute_script("return python.runPython(arguments[0])", code)
