"""Setting up Nessie's True Identity."""

from kivy.uix.widget import Widget

from basics.messages import msg
from companion.app.players import PlayerChooser
from companion.app.touch_games.setup import TouchSetupPage
from companion.app.true_identity.play import PlayPage
from companion.app.widgets import Scroll, Text, Toggle
from companion.games.true_identity.setup import PLAYER_COUNTS, HouseRules, Setup


class SetupPage(TouchSetupPage):
    title = msg("True Identity")
    play_page = PlayPage

    def __init__(self) -> None:
        chooser = PlayerChooser(PLAYER_COUNTS[0], PLAYER_COUNTS[-1], starter_words=msg("Is the witness"))
        super().__init__(chooser, HouseRules())
        self._match = bool(self.last_setup and self.last_setup.match)
        self._spoken = bool(self.last_setup and self.last_setup.spoken)

    def build(self) -> Widget:
        detail = msg("Everyone is the witness once. The points are a house rule.")
        return Scroll(
            Text(msg("Only the witness knows what Nessie really is. Can the fanatics find out?")),
            self.chooser,
            Toggle(
                msg("Just say it"),
                self._spoken,
                lambda on: setattr(self, "_spoken", on),
                detail=msg("Nothing is typed. The witness judges what is said."),
            ),
            Toggle(msg("Play a match"), self._match, lambda on: setattr(self, "_match", on), detail=detail),
            self.house_rules_button(),
        )

    def setup(self) -> Setup:
        return Setup(self.chooser.players, self.chooser.starter, self._match, self.house_rules, self._spoken)
