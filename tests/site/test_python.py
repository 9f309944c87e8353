"""OpenCV was compiled with another Emscripten than Pyodide was, so what could go wrong with that is tried."""

import pytest

from tools.driver.pyodide import Python
from tools.driver.static_site import served
from tools.web.site import SITE

CHECKS = """
import importlib, pkgutil
import cv2, numpy as np
import companion.flows

picture = np.random.default_rng(0).integers(0, 256, (64, 64, 3), np.uint8)
for suffix in (".jpg", ".png"):
    data = cv2.imencode(suffix, picture)[1]
    assert cv2.imdecode(data, cv2.IMREAD_COLOR).shape == picture.shape
    data[20:] = 0
    assert cv2.imdecode(data, cv2.IMREAD_COLOR) is None
try:
    cv2.resize(picture, (0, 0))
except cv2.error as error:
    complaint = str(error)
for module in pkgutil.walk_packages(companion.flows.__path__, "companion.flows."):
    if ".card" not in module.name:  # Player cards are not offered here.
        importlib.import_module(module.name)
complaint
"""


def test_opencvs_errors_are_caught_and_every_flow_can_be_imported(browser):
    with served(SITE) as address:
        assert "resize" in Python(browser, address, SITE).run(CHECKS)


def test_the_heap_holds_no_copy_of_a_compiled_library(browser):
    """Each begins with WebAssembly's magic number and a section for the linker."""
    search = """
import js, pyodide_js, re
heap = js.TextDecoder.new("latin1").decode(pyodide_js._module.HEAPU8)
len(re.findall(r"(?s)\\x00asm\\x01.{4,10}dylink", heap))
"""
    with served(SITE) as address:
        assert Python(browser, address, SITE).run(search) == 0


IPAD = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/605.1.15 Version/18.3 Safari/605.1.15"
NOTE_WASM_GC = """
globalThis.usedGc = 0;
const note = (module) => {
    const names = module instanceof WebAssembly.Module ? WebAssembly.Module.exports(module) : [];
    usedGc += names.length < 3 && names.some(({ name }) => /trampoline_call|JsvError_Check/.test(name));
};
const noting = { apply: (work, _, args) => (note(args[0]), work(...args)) };
noting.construct = (Kind, args) => (note(args[0]), new Kind(...args));
for (const name of ["instantiate", "Instance"]) WebAssembly[name] = new Proxy(WebAssembly[name], noting);
"""


@pytest.mark.parametrize(("agent", "modules"), [(IPAD, 0), ("AppleWebKit/537.36 Chrome/140.0", 2)])
def test_an_ipads_worker_runs_none_of_the_wasm_gc_that_crashes_it(browser, agent, modules):
    posing = f"Object.defineProperty(navigator, 'userAgent', {{ value: {agent!r} }})"
    with served(SITE) as address:
        python = Python(browser, address, SITE, NOTE_WASM_GC + posing)
        assert python.run("import js; js.usedGc") == modules
        assert "resize" in python.run(CHECKS)
