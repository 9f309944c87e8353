"""The owner says which of the designs that were found are parts, look-alikes and lucky fish."""

from functools import partial

from kivy.metrics import dp
from kivy.uix.widget import Widget

from basics.labels import LOOKALIKE, LUCKY_FISH, NOTHING, PARTS
from calibration.designs import Group
from calibration.quality import TOKEN_COUNTS
from companion.app import dialogs, theme
from companion.app.nessie.camera_tile import CameraTile
from companion.app.widgets import (
    Card,
    Column,
    Grid,
    PictureView,
    Row,
    Scroll,
    Tappable,
    Text,
    TextButton,
    art,
)
from companion.app.wizard.shots import SIDES
from companion.app.wizard.step import StepPage, Wizard
from companion.flows.play.tokens import token_name

ASKED = (*PARTS, LOOKALIKE, LUCKY_FISH)
_PART_FACES = SIDES * TOKEN_COUNTS[PARTS[0]]
_PLACES = ("top left", "top middle", "top right", "bottom left", "bottom middle", "bottom right")
_QUESTIONS = {
    **{
        part: f"Tap the real part of Nessie that goes {place} on a camera tile."
        for part, place in zip(PARTS, _PLACES, strict=True)
    },
    LOOKALIKE: "Tap the six creatures that only look like parts of Nessie.",
    LUCKY_FISH: "Tap the lucky fish. All the others are then nothing special.",
}


def _how_unlikely(group: Group) -> tuple[bool, int]:
    """Parts, then look-alikes, come first. Where a token's sides differ, each is seen half as often."""
    count = len(group.faces)
    return (False, -count) if _PART_FACES % count == 0 else (True, count)


class DesignTile(Tappable):
    """The count helps to tell a real part, which comes twice, from its look-alike."""

    def __init__(self, group: Group, number: int, page: "SortPage") -> None:
        self.group, self._words = group, Text(style="small", align="center", one_line=True)
        picture = PictureView(group.picture, height=150 if page.app.roomy else 88, circle=True)
        padding = [dp(5), dp(6), dp(5), dp(8)]
        super().__init__(
            picture,
            self._words,
            name=f"Design {number}",
            on_tap=partial(page.toggle, group),
            spacing=dp(2),
            padding=padding,
        )

    def show_label(self, label: str | None, asked: str) -> None:
        self._words.text = (
            token_name(label) if label else f"seen {len(self.group.faces)}\N{MULTIPLICATION SIGN}"
        )
        self.select(label == asked)
        if label and label != asked:
            self.backing.paint(theme.SHALLOWS)


class SortPage(StepPage):
    """Asks for one label after another over the same grid, which stays where it was scrolled to."""

    title = "Which is which?"

    def __init__(self, wizard: Wizard) -> None:
        super().__init__(wizard)
        self._labels: dict[Group, str] = {}
        self._tiles: list[DesignTile] = []
        self._groups: list[Group] | None = None
        self.asked = ASKED[0]

    def on_show(self) -> None:
        if self._groups is None:
            dialogs.wait_for("Sorting the tokens", self.draft.groups, self._show_groups)

    def _show_groups(self, groups: list[Group]) -> None:
        self._groups = sorted(groups, key=_how_unlikely)
        self._labels = {group: label for group in groups if (label := self.draft.label_of(group)) in ASKED}
        self.asked = next((label for label in ASKED if label not in self._labels.values()), ASKED[-1])
        self.refresh()

    def build(self) -> Widget:
        self._tiles = [DesignTile(group, number, self) for number, group in enumerate(self._groups or (), 1)]
        self._question = Card(color=theme.SAND, padding=[theme.MARGIN, dp(6), theme.MARGIN, dp(10)])
        self._update()
        return Column(
            self._question,
            Scroll(Grid(*self._tiles, cell=165 if self.app.roomy else 100, spacing=dp(6)), widest=dp(1240)),
            fill=True,
            spacing=dp(6),
        )

    def on_rotate(self) -> None:
        self.refresh()

    def footer(self) -> list[Widget]:
        return [TextButton("Next", self._next, icon="next", kind="primary")]

    def _seen(self) -> tuple[int, int]:
        """How many token faces have the label that is asked for, and how many the rulebook implies."""
        tapped = sum(len(group.faces) for group, label in self._labels.items() if label == self.asked)
        return tapped, SIDES * TOKEN_COUNTS[self.asked]

    def _update(self) -> None:
        if self.asked in PARTS:
            picture = CameraTile("blue", [self.asked], height=56, size_hint_x=None, width=dp(80))
        else:
            picture = PictureView(art(self.asked), height=56, width=56)
        tapped, expected = self._seen()
        tally = f"{token_name(self.asked)}: {tapped} of {expected} faces"
        if self.asked in PARTS and not tapped:
            tally = f"It is seen {expected} times. If its sides differ, tap both."
        words = Column(
            Text(_QUESTIONS[self.asked]),
            Text(tally, "small", color=theme.REED if tapped == expected else theme.MUTED),
            spacing=0,
        )
        self._question.show(Row(picture, words))
        for tile in self._tiles:
            tile.show_label(self._labels.get(tile.group), self.asked)

    def toggle(self, group: Group) -> None:
        if self._labels.pop(group, None) != self.asked:
            self._labels[group] = self.asked
        self.wizard.keep(self.draft.labelled(self._labels))
        self._update()

    def _next(self) -> None:
        tapped, expected = self._seen()
        if not tapped:
            dialogs.tell(
                "Tap a picture first",
                f"{_QUESTIONS[self.asked]} If it is missing, go back and retake the photos.",
            )
        elif tapped != expected:
            cure = (
                "Another picture may show the same thing, or its back."
                if tapped < expected
                else "One of those you tapped may be something else."
            )
            words = (
                f"With both sides, the game has {expected} of these faces. You have tapped {tapped}. {cure}"
            )
            dialogs.confirm("Are those the right ones?", words, "Go on", self._ask_next, no="Look again")
        else:
            self._ask_next()

    def _ask_next(self) -> None:
        """After the last label it returns to any that has lost its pictures to another."""
        missing = [label for label in ASKED if label not in self._labels.values()]
        if later := [*ASKED[ASKED.index(self.asked) + 1 :], *missing]:
            self.asked = later[0]
            self._update()
            return
        self.wizard.keep(self.draft.labelled(dict.fromkeys(self._groups or (), NOTHING) | self._labels))
        self.go_on()

    def on_back(self) -> bool:
        if self.asked == ASKED[0]:
            return super().on_back()
        self.asked = ASKED[ASKED.index(self.asked) - 1]
        self._update()
        return True
