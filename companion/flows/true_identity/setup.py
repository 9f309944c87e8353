"""Setting up Nessie's True Identity."""

from dataclasses import dataclass
from typing import Literal

from basics.messages import msg
from companion.flows.core.blocks import Blocks, Toggle
from companion.flows.core.commands import Command
from companion.flows.core.flow import handles
from companion.flows.small_games.setup import SmallSetup
from companion.flows.true_identity.play import TrueIdentity
from companion.games.protocol import Player
from companion.games.true_identity.setup import PLAYER_COUNTS, HouseRules, Setup


@dataclass(frozen=True)
class Choose(Command):
    option: Literal["spoken", "match"]
    value: bool = False


class NewTrueIdentity(SmallSetup):
    page = TrueIdentity
    player_counts = PLAYER_COUNTS
    introduction = msg("Only the witness knows what Nessie really is. Can the fanatics find out?")
    starter_words = msg("Is the witness")
    house_rules = HouseRules()
    spoken = match = False

    def take_over(self, last_setup: Setup) -> None:
        super().take_over(last_setup)
        self.spoken, self.match = last_setup.spoken, last_setup.match

    def choices(self) -> Blocks:
        by_ear = msg("Nothing is typed. The witness judges what is said.")
        in_turn = msg("Everyone is the witness once. The points are a house rule.")
        return (
            Toggle(msg("Just say it"), Choose("spoken"), self.spoken, by_ear),
            Toggle(msg("Play a match"), Choose("match"), self.match, in_turn),
        )

    def setup(self, players: tuple[Player, ...], starter: int) -> Setup:
        return Setup(players, starter, self.match, self.house_rules, self.spoken)

    @handles
    def _choose(self, command: Choose) -> None:
        setattr(self, command.option, command.value)
