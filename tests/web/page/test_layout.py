"""Every screen fits a small phone, either way up, in every language.

With NESSIE_SCREENSHOTS naming a folder, each screen is also saved there.
"""

import base64
import os
import re
from pathlib import Path

import pytest

from basics.languages import LANGUAGES
from companion.web.screen import Screen
from tests.remembering import remembering  # noqa: F401
from tests.web.page.bare_page import open_page, screen_of
from tests.web.page.other_scenes import other_phones, story, true_identity, wizard, yakatabune
from tests.web.page.scenes import scenes
from tools.driver.flows import User, walk

SIZES = ((320, 568), (568, 320), (390, 664), (1024, 768))

AUDIT = """
const { faults } = await import(new URL("audit.js", location));
await Promise.all([400, 600].map((weight) => document.fonts.load(`${weight} 16px Fredoka`)));
return Object.entries(arguments[0]).flatMap(([name, screen]) => {
    page.show(screen);
    return faults().map((fault) => `${name}: ${fault}`);
});
"""
PICTURES_SHOW = "return [...document.querySelectorAll('#app img')].every((each) => each.naturalWidth)"


def gather(walk_through, monkeypatch, with_pictures):
    user, screens, files = User(), {}, {}
    for number, name in enumerate(walk_through(user, monkeypatch)):
        scene = re.sub(r"\W", "-", f"{walk_through.__name__} {number} {name}")
        for language in LANGUAGES:
            user.host.language = language
            views = [user.session.view_of(flow) for flow in (user.session.page, *user.session.dialogs)]
            screens[f"{scene}-{language}"] = screen_of(*views, language=language)
        keys = {
            text
            for text in walk(tuple(views))
            if isinstance(text, str) and text.startswith(("art:", "picture:"))
        }
        for key in keys - files.keys() if with_pictures else ():
            files[key] = base64.b64encode(Screen(user.session).resource(key)).decode()
    return screens, files


@pytest.mark.parametrize(
    ("walk_through", "least"),
    [(scenes, 25), (wizard, 15), (true_identity, 15), (yakatabune, 15), (story, 6), (other_phones, 4)],
)
def test_nothing_is_clipped_overlapping_or_tiny(browser, bare_address, monkeypatch, walk_through, least):
    folder = os.environ.get("NESSIE_SCREENSHOTS")
    screens, files = gather(walk_through, monkeypatch, bool(folder))
    assert len(screens) > least * len(LANGUAGES)
    open_page(browser, bare_address)
    browser.execute_script("files = arguments[0]", files)
    faults = []
    for width, height in SIZES:
        browser.resize(width, height)
        faults += [f"{width}x{height} {fault}" for fault in browser.execute_script(AUDIT, screens)]
        for name in screens if folder else ():
            browser.execute_script("page.show(arguments[0])", screens[name])
            browser.until(lambda: browser.execute_script(PICTURES_SHOW))
            browser.save_screenshot(Path(folder, f"{name}-{width}.png"))
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        (".seats { height: 50px }", "is only"),
        (".prompt h2 { max-width: 30px }", "is broken"),
        (".controls { margin-top: -30px }", "overlaps"),
        (".controls { width: 400px }", "sticks out"),
        (".prompt .text { font-size: 9px !important }", "tiny letters"),
    ],
)
def test_the_audit_finds_a_spoiled_layout(browser, bare_address, monkeypatch, style, fault):
    user = User()
    next(scenes(user, monkeypatch))
    open_page(browser, bare_address)
    browser.execute_script(
        "document.head.appendChild(document.createElement('style')).append(arguments[0])", style
    )
    assert fault in str(browser.execute_script(AUDIT, {"placing": screen_of(user.view)}))
