"""The demo, a quarrel and its story, on a phone alone."""

from selenium.webdriver import ActionChains

from calibration.photos import decode_picture
from tests.site.phone import first_visit
from tools.driver.static_site import served
from tools.web.site import SITE

SHARE_SHEET = """
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => {
    globalThis.shared = [file.type, [...new Uint8Array(await file.arrayBuffer())]];
};
"""
LAST_PART = -0.2, 0.02
"""Where it lies in the picture of the demo's last dive: from the middle, in shares of the side."""


def shared(browser, button):
    browser.execute_script("globalThis.shared = null")
    browser.tap(button, "Share")
    kind, data = browser.until(lambda: browser.execute_script("return shared"), "the share sheet")
    browser.tap("Close")
    return kind, bytes(data)


def settle_a_quarrel_and_share(browser):
    browser.execute_script(SHARE_SHEET)
    browser.tap("Demo")
    browser.sees("Red wins!")
    browser.tap("Undo", "Menu", "Fix something", "Look again")
    browser.sees("Did I miss a token?")
    photo = browser.find_element("css selector", ".marked")
    side = min(photo.size.values())
    ActionChains(browser).move_to_element_with_offset(
        photo, *(round(side * at) for at in LAST_PART)
    ).click().perform()
    browser.sees("Fix something")
    browser.tap("Back")
    browser.sees("Red wins!")
    kind, page = shared(browser, "Story")
    assert kind == "text/html" and b"Red found part 2!" in page and page.count(b'class="rings"') == 8
    kind, jpeg = shared(browser, "Picture")
    picture = decode_picture(jpeg, "the picture")
    lettered = (picture[100:250, :, 2] > 200).mean()
    assert kind == "image/jpeg" and 0.05 < lettered < 0.3


def test_a_phone_alone_makes_the_story_and_its_picture(browser):
    with served(SITE) as address:
        first_visit(browser, address)
        settle_a_quarrel_and_share(browser)
