"""The two small games, played to their ends by a finger on the web page."""

import time

from selenium.webdriver import Keys

from tests.flows.small_games.steps import SHORT_GAME, example_game, tap
from tests.games.yakatabune.playing import EXAMPLE
from tools.driver.browser import FIND

READING_S = 0.55
"""A tap that comes sooner after the screen has changed is taken for the second of a double tap."""

REGION = 'const button = document.querySelector(`button.region[data-name="${arguments[0]}"]`);'
MIDDLE = """
if (!button) return null;
button.scrollIntoView({ block: "nearest" });
const { x, y, width, height } = button.getBoundingClientRect();
return { x: x + width / 2, y: y + height / 2 };
"""


class Finger:
    """Each of its taps must change the screen."""

    def __init__(self, browser):
        self.browser = browser

    def tap(self, name):
        self._touch(FIND, name)

    def tap_region(self, name):
        self._touch(REGION, name)

    def type(self, hint, text):
        selector = f'input[aria-label="{hint}"]'
        field = self.browser.until(lambda: self.browser.find_elements("css selector", selector), hint)[0]
        assert not field.get_property("value")
        self._changing(lambda: field.send_keys(f"{text}\n"), "each.dataset.typed")

    def _touch(self, find, name):
        def touch():
            point = self.browser.execute_script(find + MIDDLE, name)
            for kind, points in (("touchStart", [point]), ("touchEnd", [])):
                self.browser.execute_cdp_cmd(
                    "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points}
                )

        self.browser.until(lambda: self.browser.execute_script(find + MIDDLE, name), repr(name))
        time.sleep(READING_S)
        self._changing(touch, "[each.dataset.command, each.ariaPressed]")

    def _changing(self, action, what):
        script = f"return [...document.querySelectorAll('#app *')].map((each) => {what}).join()"
        before = self.browser.execute_script(script)
        action()
        self.browser.until(lambda: self.browser.execute_script(script) != before, "the screen to change")


def play_true_identity(browser):
    finger = Finger(browser)
    tap(finger, "True Identity", "Start", "Surprise me")
    picture = "return document.querySelector('.dialog keyed-picture img')?.naturalWidth"
    browser.until(lambda: browser.execute_script(picture), "the surprise's picture")
    browser.find_element("css selector", "body").send_keys(Keys.ESCAPE)
    browser.until(lambda: not browser.find("Another word"), "the surprise to close")
    for hint, word in (("secret", "teapot"), ("hint", "spout"), ("guess", "whale"), ("guess", "Tea pot")):
        finger.type(f"The {hint}", word)
    assert "teapot" not in browser.page_source
    tap(finger, "Only I am looking", "Move the ship", "Count to three", "Yellow", "Yellow")
    browser.sees("Nessie was really... teapot!")
    browser.sees("Yellow guessed it. 2 of 2 pointed right. The fanatics win!")


def play_yakatabune(browser):
    finger, moves = Finger(browser), list(example_game(SHORT_GAME))
    tap(finger, "Yakatabune", EXAMPLE.name, "Start", *(each for _, taps, _ in moves for each in taps))
    state = moves[-1][2]
    browser.sees(f"{state.name(state.winners[0])} wins!")
    for seat in (0, 1):
        browser.sees(f"{state.awe(seat)} awe")
