"""The ways into the wizard."""

from pathlib import Path

from kivy.uix.widget import Widget

from companion.app.page import Page
from companion.app.running import running_app
from companion.app.widgets import Notice, PictureView, Scroll, TextButton, art
from companion.app.wizard.draft import Draft, unfinished
from companion.app.wizard.finish_page import FinishPage
from companion.app.wizard.lake_page import LakePage
from companion.app.wizard.photo_page import PhotoPage
from companion.app.wizard.sort_page import SortPage
from companion.app.wizard.step import Check, Step, Wizard


def _page_for(wizard: Wizard, step: Step) -> Page:
    if isinstance(step, Check):
        return {Check.SORT: SortPage, Check.LAKE: LakePage, Check.FINISH: FinishPage}[step](wizard)
    return PhotoPage(wizard, step)


def _first_page(draft: Draft) -> Page:
    wizard = Wizard(draft, _page_for)
    return _page_for(wizard, wizard.step)


def open_wizard(path: Path) -> None:
    """Goes on with a draft, or changes a shelved box."""
    running_app().push(_first_page(Draft.open(path)))


class WelcomePage(Page):
    title = "Teach your box"

    def build(self) -> Widget:
        return Scroll(
            PictureView(art("nessie"), height=130),
            Notice(
                "Show the app your game once, and it can referee. Find good light and a plain table.", "sun"
            ),
            Notice("Take two photos of the round tokens. There is no need to sort them.", "camera"),
            Notice("Tap the ones that matter.", "tap"),
            Notice("Take three photos of the lake as you set it up.", "lake"),
        )

    def footer(self) -> list[Widget]:
        if drafts := unfinished():
            return [
                TextButton("Start anew", lambda: self._start(Draft.new()), kind="quiet"),
                TextButton("Go on", lambda: self._start(Draft.open(drafts[0])), icon="next", kind="primary"),
            ]
        return [TextButton("Start", lambda: self._start(Draft.new()), icon="next", kind="primary")]

    def _start(self, draft: Draft) -> None:
        self.app.replace(_first_page(draft))
