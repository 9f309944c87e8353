"""Setting up Yakatabune: who plays, and how the app is to learn the cards."""

from functools import partial
from pathlib import Path

from kivy.uix.widget import Widget

from basics.errors import InputError
from basics.files import write_bytes
from basics.messages import message_of, msg
from companion.app import dialogs, files
from companion.app.players import PlayerChooser
from companion.app.touch_games.setup import TouchSetupPage
from companion.app.widgets import Grid, ListItem, Notice, Scroll, Text, TextButton
from companion.app.yakatabune.play import PlayPage
from companion.games.yakatabune.cards import Edition
from companion.games.yakatabune.edition import example_text, parse_edition
from companion.games.yakatabune.setup import HouseRules, Setup
from companion.household.editions import keep_edition, own_edition_path, read_edition


class SetupPage(TouchSetupPage):
    title = msg("Yakatabune")
    play_page = PlayPage

    def __init__(self) -> None:
        super().__init__(PlayerChooser(2, 2), HouseRules())
        self._example = parse_edition(example_text())
        self._own: Edition | None = None
        self._trouble = ""
        try:
            self._own = read_edition(own_edition_path()) if own_edition_path().exists() else None
        except InputError as error:
            self._trouble = message_of(error)
        self._edition = self._own

    def build(self) -> Widget:
        made_up = msg("To try the app. These are not the publisher's cards.")
        load = partial(files.open_file, msg("Edition file"), (".toml", ".txt"), self._load)
        return Scroll(
            Text(msg("Play with your real cards. Tap what you play, and the app keeps the score.")),
            self.chooser,
            Text(msg("Your cards"), "heading"),
            self._offer(None, "help", msg("Ask as we play"), msg("Nothing to prepare")),
            self._offer(self._own, "cards", self._own.name, msg("Your own edition")) if self._own else None,
            Notice(self._trouble, tone="warning") if self._trouble else None,
            self._offer(self._example, "firework", msg("Example (made-up cards)"), made_up),
            Grid(
                TextButton(msg("Load an edition file"), load, icon="import", kind="plain"),
                TextButton(msg("Save the example to edit"), _save_example, icon="export", kind="plain"),
                cell=280,
            ),
            self.house_rules_button(),
        )

    def setup(self) -> Setup:
        players, starter = self.chooser.players, self.chooser.starter
        return Setup((players[starter], players[1 - starter]), self._edition, self.house_rules)

    def _offer(self, edition: Edition | None, icon: str, name: str, detail: str) -> Widget:
        return ListItem(
            icon, name, partial(self._choose, edition), detail=detail, selected=edition is self._edition
        )

    def _choose(self, edition: Edition | None) -> None:
        self._edition = edition
        self.refresh()

    def _load(self, path: Path) -> None:
        if self._own in (None, read_edition(path)) and not self._trouble:
            self._keep(path)
        else:
            words = msg("The app keeps one edition of your own. {name} will take its place.", name=path.name)
            dialogs.confirm(msg("Replace your edition?"), words, msg("Replace"), partial(self._keep, path))

    def _keep(self, path: Path) -> None:
        self._own, self._trouble = keep_edition(path), ""
        self._choose(self._own)


def _save_example() -> None:
    files.save_file(
        msg("Save the example"), "my-yakatabune.toml", lambda path: write_bytes(path, example_text().encode())
    )
