"""What setting up either game involves: players, house rules and the Start button."""

from typing import Any

from kivy.uix.widget import Widget

from basics.errors import InputError
from basics.messages import msg
from companion.app.page import Page
from companion.app.players import PlayerChooser
from companion.app.touch_games.house_rules import HouseRulesPage
from companion.app.touch_games.play import TouchPlayPage
from companion.app.widgets import IconButton, ListItem, TextButton
from companion.library.library import Library


class TouchSetupPage(Page):
    """It opens with the choices of the last game of its kind, which the library has kept."""

    play_page: type[TouchPlayPage[Any, Any]]

    def __init__(self, chooser: PlayerChooser, house_rules: Any) -> None:
        super().__init__()
        self.chooser, self.last_setup = chooser, self._last_setup()
        self.house_rules = self.last_setup.house_rules if self.last_setup else house_rules

    def setup(self) -> Any:
        """The game's `Setup`, from what has been chosen."""
        raise NotImplementedError

    def house_rules_button(self) -> Widget:
        changed = self.house_rules != type(self.house_rules)()
        detail = msg("Changed for this house") if changed else msg("Where the published rules are silent")
        return ListItem("home", msg("House rules"), self._edit_house_rules, detail=detail)

    def actions(self) -> list[Widget]:
        return [IconButton("help", msg("How to play"), self.play_page.explain)]

    def footer(self) -> list[Widget]:
        return [TextButton(msg("Start"), self._start, icon="play", kind="primary")]

    def _last_setup(self) -> Any:
        """An old game that cannot be read is no reason to refuse a new one."""
        library, rules = Library(), self.play_page.rules
        games = library.games(rules.key)
        try:
            return rules.setup_from_json(library.record(games[0].id).header.setup) if games else None
        except InputError:
            return None

    def _edit_house_rules(self) -> None:
        self.app.push(HouseRulesPage(self.house_rules, lambda rules: setattr(self, "house_rules", rules)))

    def _start(self) -> None:
        game = Library().start(self.play_page.rules, self.setup())
        self.chooser.remember()
        self.app.replace(self.play_page(game))
