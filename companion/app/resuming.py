"""Goes on with a saved game that has a page of the app's own."""

import pkgutil

from companion.app.page import Page
from companion.library.library import Library

PLAY_PAGES = {
    "true-identity": "companion.app.true_identity.play:PlayPage",
    "yakatabune": "companion.app.yakatabune.play:PlayPage",
}
"""Each takes a `Game` that is under way."""


def play_page(game_id: str) -> Page:
    game = Library().resume(game_id)
    page: Page = pkgutil.resolve_name(PLAY_PAGES[game.rules.key])(game)
    return page
