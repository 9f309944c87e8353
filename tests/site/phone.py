"""The standalone app on a phone."""

from tools.driver.static_site import served
from tools.web.site import SITE

TILES = """
const found = (seat) => [...seat.querySelectorAll(".group")].flatMap((each, index) =>
    each.querySelector("keyed-picture") ? [index + 1] : []);
return [...document.querySelectorAll(".seat")].map(found);
"""


def tiles(browser):
    return browser.execute_script(TILES)


def install(browser):
    """Visits the site once, and stops its server. Returns the address."""
    with served(SITE) as address:
        first_visit(browser, address)
    return address


def first_visit(browser, address):
    browser.get(address)
    browser.sees("add this app to the home screen")
    browser.tap("OK")
    browser.execute_script("return navigator.serviceWorker.ready.then(() => true)")
    browser.until(lambda: browser.find("New game"))


def start_by_taps(browser):
    browser.tap("New game", "By taps", "Area 1")
    browser.sees("Yellow, tap where")
    browser.tap("Area 3")
    browser.sees("Red's turn")
