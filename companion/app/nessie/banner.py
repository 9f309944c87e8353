"""The card that says what to do now, with a foul's picture in it."""

from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.app import theme
from companion.app.drawing.painter import Painter
from companion.app.widgets import Card, Column, DiverBadge, Icon, PictureView, Row, Text
from companion.flows.play.blocks import Prompt

EVIDENCE_SHARE, LARGEST_EVIDENCE = 0.33, dp(190)
"""A foul's picture leaves the rest of the card's width to its words."""


class Banner(Card):
    def __init__(self, painter: Painter) -> None:
        super().__init__(padding=[dp(10), dp(7), dp(10), dp(9)])
        self._painter = painter
        self._shown: tuple[Prompt, bool] | None = None
        self.evidence: PictureView | None = None
        self.bind(width=self._fit_evidence)

    def present(self, prompt: Prompt, large: bool) -> None:
        if self._shown == (prompt, large):
            return
        self._shown = prompt, large
        self.backing.paint(theme.BLUSH if prompt.warning else theme.WHITE, theme.named(prompt.badge.paint))
        self.evidence = None
        if prompt.evidence:
            self.evidence = PictureView(self._painter.picture(prompt.evidence), size_hint=(None, None))
            self._fit_evidence()
            self.show(Row(self.evidence, self._beside_evidence(prompt, large), spacing=dp(8)))
            return
        step = Row(
            Icon(prompt.icon, 40 if large else 26, theme.CORAL if prompt.warning else theme.WATER),
            Text(prompt.text, "strong" if large else "small"),
            spacing=dp(8 if large else 6),
        )
        badge = DiverBadge(prompt.badge.color, 84 if large else 46)
        if large:
            self.show(Row(badge, Text(prompt.title, "title")), step)
        else:
            title = Text(prompt.title, "strong", one_line=not prompt.warning, shorten_from="center")
            self.show(Row(badge, Column(title, step, spacing=0), spacing=dp(8)))

    def _fit_evidence(self, *_: object) -> None:
        if self.evidence:
            self.evidence.size = (min(EVIDENCE_SHARE * self.width, LARGEST_EVIDENCE),) * 2

    def _beside_evidence(self, prompt: Prompt, large: bool) -> Widget:
        size = 48 if large else 26
        marks = DiverBadge(prompt.badge.color, size), Icon(prompt.icon, size, theme.CORAL)
        if large:
            return Column(Row(*marks), Text(prompt.title, "heading"), Text(prompt.text), spacing=dp(4))
        return Column(
            Row(marks[0], Text(prompt.title, "strong"), spacing=dp(4)), Text(prompt.text, "small"), spacing=0
        )
