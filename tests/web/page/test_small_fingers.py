"""Real taps and the browser's own Back, against a real session."""

import time

from companion.flows.play.table import current_match
from tests.web.tables import lay_table

MIDDLE = """
const { x, y, width, height } = arguments[0].getBoundingClientRect();
return [x + width / 2, y + height / 2];
"""


def press(browser, place, at_s=None, button="left"):
    """`at_s` is when the finger came down, however late a busy machine hears of it. A quick one waits."""
    time.sleep(max(0, at_s - time.time()) if at_s else 0)
    for kind in ("mousePressed", "mouseReleased"):
        event = {"type": kind, "x": place[0], "y": place[1], "button": button, "clickCount": 1}
        browser.execute_cdp_cmd("Input.dispatchMouseEvent", event | ({"timestamp": at_s} if at_s else {}))


def place_of(browser, name):
    return browser.execute_script(MIDDLE, browser.until(lambda: browser.find(name), name))


def tap(browser, name):
    """As someone who has read the screen."""
    place = place_of(browser, name)
    time.sleep(0.6)
    press(browser, place)


def test_a_second_tap_does_not_land_on_what_the_first_opened(browser, server, link):
    game = lay_table(link).game
    browser.get(server.url)
    area = place_of(browser, "Area 71, Blue")
    press(browser, area, first_s := time.time())
    browser.sees("Blue dives")
    press(browser, place_of(browser, "Part 3"), first_s + 0.3)
    tap(browser, "Part 4")
    browser.until(lambda: game.state.tile("blue"))
    assert game.state.tile("blue") == {"part-4"}


def test_a_double_tap_neither_shuts_a_dialog_nor_goes_through_one(browser, server, link):
    game = lay_table(link).game
    steps = len(game.steps)
    browser.get(server.url)
    area, menu = place_of(browser, "Area 71, Blue"), place_of(browser, "Menu")
    press(browser, menu, first_s := time.time())
    cancel = place_of(browser, "Cancel")
    press(browser, (2, 2), first_s + 0.2)
    time.sleep(0.6)
    assert browser.find("Cancel")
    press(browser, cancel, first_s := time.time())
    undo = place_of(browser, "Undo")
    press(browser, area, first_s + 0.2)
    time.sleep(0.6)
    press(browser, undo, first_s := time.time())
    press(browser, undo, first_s + 0.1)
    browser.until(lambda: len(game.steps) == steps - 2, "two quick undos, and no dive before them")


def test_back_goes_one_page_each_time_and_leaves_only_from_home(browser, server, link):
    browser.get(server.url)
    for name in ("Settings", "Language"):
        tap(browser, name)
    browser.until(lambda: browser.find("Deutsch"))
    for flows in (2, 1):
        press(browser, (9, 9), button="back")
        browser.until(lambda flows=flows: len(link.session.flows) == flows)
    browser.until(lambda: browser.execute_script("return history.state === null"))
    assert browser.find("New game")
    press(browser, (9, 9), button="back")
    browser.until(lambda: browser.current_url != server.url, "the app to be left")


def test_back_never_leaves_a_game_unasked(browser, server, link):
    lay_table(link).saver.keeps = True
    browser.get(server.url)
    tap(browser, "Mute")
    for _ in range(3):
        for asks in (True, False):
            press(browser, (9, 9), button="back")
            browser.until(lambda asks=asks: ("Leave the game?" in browser.text()) == asks)
    assert browser.find("Undo")
    assert current_match(link.session)
