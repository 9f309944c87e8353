"""One screenful of the app."""

from collections.abc import Sequence

from kivy.metrics import dp
from kivy.uix.widget import Widget

from basics.messages import msg
from companion.app import theme
from companion.app.backdrop import Header
from companion.app.running import running_app
from companion.app.widgets import Column, Icon, IconButton, Row, Scroll, Text

ROOMY_ACTIONS = 2
"""With more buttons in the bar of an upright phone, the title is set small."""


class Page(Column):
    """A title bar, a body and a row of buttons at the foot. Subclasses fill these in from their own state."""

    title: str = ""
    icon: str | None = None

    def __init__(self) -> None:
        super().__init__(fill=True, spacing=0)
        self.app = running_app()
        self._body: Widget | None = None
        self._built_as = self.title

    def build(self) -> Widget:
        """The body, which gets all the room left: usually a `Scroll` or a `Split`."""
        raise NotImplementedError

    def actions(self) -> Sequence[Widget]:
        """Icon buttons for the title bar. Two fit on a phone."""
        return ()

    def footer(self) -> Sequence[Widget]:
        """Buttons that stay in view under the body."""
        return ()

    def on_show(self) -> None:
        """The page has come to the front, for the first time or again, and has been refreshed."""

    def on_hide(self) -> None:
        """Another page covers it, or it is about to close."""

    def on_close(self) -> None:
        """It has left for good, or the app is quitting: let go of cameras and files."""

    def on_rotate(self) -> None:
        """`app.wide` or `app.roomy` has changed."""

    def on_back(self) -> bool:
        """Returns True if the page has dealt with the back key itself, and stays."""
        return False

    def header(self) -> Widget | None:
        actions = self.actions()
        crowded = len(actions) > ROOMY_ACTIONS and not (self.app.wide or self.app.roomy)
        title = Text(self.title, "small" if crowded else "heading", color=theme.WHITE, one_line=not crowded)
        icon = Icon(self.icon, 24, theme.WHITE) if self.icon else None
        bar = Header(IconButton("back", msg("Back"), self.app.back), icon, title, *actions)
        if crowded:
            bar.spacing = dp(4)
        return bar

    def refresh(self) -> None:
        """Builds the page again. A scrolling body keeps its place while the title stays the same."""
        before, self._body = self._body, self.build()
        if isinstance(before, Scroll) and isinstance(self._body, Scroll) and self._built_as == self.title:
            self._body.keep_place_of(before)
        self._built_as = self.title
        buttons = self.footer()
        foot = Row(*buttons, widest=theme.READING_WIDTH) if buttons else None
        padding = [theme.MARGIN, dp(8), theme.MARGIN, dp(8)]
        self.show(self.header(), Column(self._body, foot, fill=True, padding=padding, spacing=dp(8)))
