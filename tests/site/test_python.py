"""OpenCV was compiled with another Emscripten than Pyodide was, so what could go wrong with that is tried."""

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
