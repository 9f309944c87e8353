"""The standalone app's own duties: storage, tabs, versions and photos."""

import json
import re
from urllib.request import urlopen

import cv2
import numpy as np
from PIL import ExifTags, Image

from companion.household import diagnostics
from tests.site.phone import first_visit, start_by_taps
from tools.driver.static_site import served
from tools.web.folders import read_files, write_files
from tools.web.site import LICENSES, SERVICE_WORKER, SITE, with_entry_files

KEEP_WORKER = """
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (...message) { globalThis.worker = this; post.apply(this, message); };
"""
UPDATE = """
const registration = await navigator.serviceWorker.ready;
await registration.update();
"""


def test_a_move_that_cannot_be_stored_says_so_and_is_stored_later(browser, installed):
    origin = browser.execute_script("return location.origin")
    start_by_taps(browser)
    browser.execute_cdp_cmd("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    # Chromium checks the quota only once the room that it last heard of is used up.

    def is_refused():
        browser.try_tap("Redo") or browser.try_tap("Undo")
        return "Not saved" in browser.text()

    browser.until(is_refused)
    browser.tap("OK")
    browser.tap("Red", "Change my name")
    browser.until(lambda: browser.find_elements("css selector", "input"))[0].send_keys("Player 1\n")
    browser.sees("Player 1")
    assert "Not saved" in browser.text() and "Save a copy" in browser.text()
    browser.execute_cdp_cmd("Storage.overrideQuotaForOrigin", {"origin": origin})
    browser.until(lambda: "Not saved" not in browser.text())
    browser.refresh()
    browser.tap("Resume")
    browser.sees("Player 1")


def test_the_newest_tab_takes_over_even_from_a_frozen_one_and_a_crash_loses_nothing(browser, installed):
    start_by_taps(browser)
    first = browser.current_window_handle
    browser.execute_cdp_cmd("Page.setWebLifecycleState", {"state": "frozen"})
    browser.switch_to.new_window("tab")
    browser.get(installed)
    browser.tap("Resume")
    browser.sees("Red's turn")
    browser.switch_to.window(first)
    browser.execute_cdp_cmd("Page.setWebLifecycleState", {"state": "active"})
    browser.sees("open in another tab")
    browser.before_each_page(KEEP_WORKER)
    browser.tap("Use it here", "Resume")
    browser.sees("Red's turn")

    browser.execute_script("worker.postMessage({type: 'something that fails'})")
    browser.sees("The referee has stopped")
    browser.tap("Try again", "Resume")
    browser.sees("Red's turn")


def test_a_first_visit_with_little_room_says_that_the_app_cannot_be_kept(browser):
    with served(SITE) as address:
        browser.get(f"{address}manifest.json")
        origin = browser.execute_script("return location.origin")
        browser.execute_cdp_cmd("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 10_000_000})
        browser.get(address)
        browser.sees("will not open without the internet")
        assert browser.execute_script("return caches.keys()") == []


def test_the_settings_show_the_version_and_lead_to_the_licenses(browser, installed):
    browser.refresh()
    browser.tap("Settings")
    browser.sees(f"Nessie Companion {diagnostics.version()}")
    browser.tap("Licenses")
    browser.get(browser.until(lambda: browser.find("Open the link")).get_attribute("href"))
    for words in (
        "Mozilla Public",
        "PYTHON SOFTWARE",
        "Apache License",
        "JPEG Group",
        "Marius Muja",
        "NumPy Developers",
    ):
        assert words in browser.text()


def test_a_browser_that_is_too_old_is_told_so(browser):
    browser.before_each_page("delete globalThis.OffscreenCanvas")
    with served(SITE) as address:
        browser.get(address)
        browser.sees("too old")


def test_it_can_be_installed_and_asks_for_nothing_from_elsewhere(browser):
    with served(SITE) as address:
        browser.get(address)
        assert browser.execute_cdp_cmd("Page.getAppManifest", {})["errors"] == []
        manifest = json.load(urlopen(f"{address}manifest.json"))
        for icon in manifest["icons"]:
            assert "{}x{}".format(*Image.open(urlopen(address + icon["src"])).size) == icon["sizes"]
        assert (manifest["display"], manifest["start_url"]) == ("standalone", "./")
        policy = browser.execute_script("return document.querySelector('meta[http-equiv]').content")
        assert policy.startswith("default-src 'self'")


def test_a_new_version_waits_until_the_app_is_closed(browser, tmp_path):
    (folder,) = (path for path in SITE.iterdir() if path.is_dir())
    files = {**read_files(folder), LICENSES: b""}
    files[SERVICE_WORKER] = (SITE / "service-worker.js").read_bytes().partition(b"\n")[2]
    site, version = tmp_path / "site", "return document.querySelector('script[type=module]').src"
    write_files(with_entry_files(files), site)
    with served(site) as address:
        first_visit(browser, address)
        old = browser.execute_script(version)
        browser.refresh()
        write_files(with_entry_files({**files, "new.txt": b"new"}), site)
        browser.execute_script(UPDATE)
        browser.until(
            lambda: browser.execute_script("return Boolean((await navigator.serviceWorker.ready).waiting)")
        )
    browser.refresh()
    browser.until(lambda: browser.find("New game"))
    assert browser.execute_script(version) == old
    origin = browser.execute_script("return location.origin")

    def stored():
        return browser.execute_cdp_cmd("Storage.getUsageAndQuota", {"origin": origin})["usage"]

    # A visit in the very moment in which the new version takes over can hang, so wait for the old one to go.
    both = stored()
    browser.get("about:blank")
    browser.until(lambda: stored() < 0.75 * both, "the old version to be dropped")
    browser.get(address)
    browser.until(lambda: browser.find("New game"))
    assert browser.execute_script(version) != old
    assert len(browser.execute_script("return caches.keys()")) == 1


def test_a_photo_is_turned_upright_and_shrunk_by_the_browser(browser, tmp_path):
    stored, exif = Image.new("RGB", (5000, 1000), "blue"), Image.Exif()
    stored.paste("red", (0, 0, 2500, 1000))
    exif[ExifTags.Base.Orientation] = 6
    stored.save(photo := tmp_path / "photo.jpg", exif=exif)
    (module,) = SITE.glob("*/jpeg.js")
    with served(SITE) as address:
        browser.get(f"{address}manifest.json")
        data = browser.execute_script(
            "const { asJpeg } = await import(arguments[0]);"
            "const file = await asJpeg(new File([new Uint8Array(arguments[1])], 'a'));"
            "return [...new Uint8Array(await file.arrayBuffer())]",
            address + module.relative_to(SITE).as_posix(),
            list(photo.read_bytes()),
        )
    upright = cv2.imdecode(np.array(data, np.uint8), cv2.IMREAD_COLOR)
    assert upright.shape == (4096, 819, 3)
    assert (upright[100, 400].argmax(), upright[-100, 400].argmax()) == (2, 0)


def test_a_bloated_worker_is_replaced_as_a_game_begins(browser, tmp_path):
    """Opening the sample box passes the lowered limit, as teaching a box passes the real one."""
    (folder,) = (path for path in SITE.iterdir() if path.is_dir())
    write_files(read_files(SITE), site := tmp_path / "site")
    worker = site / folder.name / "alone" / "worker.js"
    worker.write_text(re.sub(r"BLOATED_BYTES = \w+", "BLOATED_BYTES = 61e6", worker.read_text()))
    browser.before_each_page(KEEP_WORKER + "navigator.serviceWorker.register = () => new Promise(() => {});")
    with served(site) as address:
        browser.get(address)
        browser.tap("OK")
        browser.execute_script("globalThis.first = worker")
        browser.tap("New game", "By camera", "Use the sample", "Ready")
        browser.sees("nothing covers its lens")
        assert browser.execute_script("return worker !== first")
    assert browser.errors() == []
