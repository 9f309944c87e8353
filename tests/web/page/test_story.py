from selenium.webdriver import Keys

from companion.flows.history import page
from companion.flows.story.page import story_page
from companion.flows.story.story import Story
from companion.library.library import Library
from tests.library.household import fill
from tools import sample_games

SCROLLED = "return document.querySelector('.scroll').scrollTop"
DRAWN = """
return [document.documentElement.scrollWidth, [...document.images].every((image) => image.naturalWidth),
    performance.getEntriesByType("resource").length];
"""


def test_a_story_opens_from_its_file_fits_a_phone_and_fetches_nothing(browser, tmp_path):
    record = sample_games.nessie_record(0, sample_games.LONG_NAMES)
    story = Story(record, sample_games.pictures_for(record))
    (path := tmp_path / "story.html").write_text(story_page(story, "en"), encoding="utf-8")
    browser.get(path.as_uri())
    assert browser.sees("The winning moment") and browser.execute_script(DRAWN) == [360, True, 0]


def test_older_games_open_at_the_top_and_keep_their_place(browser, server, monkeypatch):
    monkeypatch.setattr(page, "LISTED_AT_ONCE", 8)
    games = fill(Library(), range(16)).games()
    browser.get(server.url)
    browser.tap("House games", "Older games")
    browser.sees("Newer games")
    assert browser.execute_script(SCROLLED) == 0
    browser.execute_script("document.querySelector('.scroll').scrollTop = 120")
    browser.execute_script("[...document.querySelectorAll('.scroll button')].at(-1).click()")
    browser.tap("Replay")
    browser.until(lambda: browser.find_elements("css selector", "input[type=range]"))[0].send_keys(Keys.END)
    browser.sees(f"Turn {games[-1].turns} of {games[-1].turns}")
    browser.tap("Back")
    browser.sees("Send this game")
    browser.tap("Back")
    browser.sees("Newer games")
    assert browser.execute_script(SCROLLED) == 120
