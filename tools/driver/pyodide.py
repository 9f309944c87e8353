"""The built site's Python, started in a browser's worker with no app around it."""

from pathlib import Path
from typing import Any

from selenium.webdriver.remote.webdriver import WebDriver

START = """
const code = `${arguments[1]};
const python = import("${arguments[0]}").then((module) => module.startPython(() => {}));
onmessage = ({ data }) => python
    .then((pyodide) => postMessage([pyodide.runPython(data), null]))
    .catch((error) => postMessage([null, String(error.cause ?? error)]));
`;
const script = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
globalThis.worker = new Worker(script, { type: "module" });
"""
RUN = """
worker.postMessage(arguments[0]);
return new Promise((done) => { worker.onmessage = ({ data }) => done(data); });
"""


class Python:
    def __init__(self, browser: WebDriver, address: str, site: Path, before: str = "") -> None:
        """`site` is the folder that is served at `address`. The worker runs the script `before` first."""
        (starter,) = site.glob("*/alone/python.js")
        browser.get(f"{address}manifest.json")
        browser.execute_script(START, address + starter.relative_to(site).as_posix(), before)
        self._browser = browser

    def run(self, code: str) -> Any:
        """The value of its last line."""
        value, error = self._browser.execute_script(RUN, code)
        if error:
            raise RuntimeError(error)
        return value
