"""Choosing the two house rules that make a game fair for a small child: a short game, and head starts."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from basics.labels import PARTS
from basics.messages import joined, msg
from companion.flows.core.blocks import Button, Dialog, Grid, IconButton, Row, Text, badge
from companion.flows.core.commands import Back, Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.session import Session
from companion.games.finding_nessie.setup import Setup
from companion.games.finding_nessie.story import house_rule_words
from companion.games.protocol import Player

GOALS = range(3, len(PARTS) + 1)


@dataclass(frozen=True)
class SetGoal(Command):
    parts: int


@dataclass(frozen=True)
class SetHeadStart(Command):
    name: str
    parts: int


@dataclass
class HouseRules:
    goal: int = len(PARTS)
    head_starts: dict[str, int] = field(default_factory=dict)
    """By name, which stays with a player who changes seat or color."""

    def head_start(self, player: Player) -> int:
        return min(self.head_starts.get(player.name, 0), self.goal - 1)

    def applied(self, setup: Setup) -> Setup:
        head_starts = tuple(map(self.head_start, setup.players))
        return replace(setup, goal=self.goal, head_starts=head_starts if any(head_starts) else ())

    def words(self, players: tuple[Player, ...]) -> str:
        told = house_rule_words(self.applied(Setup(players, ())))
        return joined(told) if told else msg("A short game, or a head start for the youngest")


class ChooseHouseRules(Flow):
    is_dialog = True

    def __init__(self, session: Session, rules: HouseRules, players: Sequence[Player]) -> None:
        super().__init__(session)
        self._rules, self._players = rules, players

    def view(self) -> Dialog:
        goals = (
            Button(str(parts), SetGoal(parts), kind="quiet", selected=parts == self._rules.goal)
            for parts in GOALS
        )
        content = (
            Text(msg("Parts to win"), "strong"),
            Grid(tuple(goals), 48, len(GOALS), gap=6),
            Text(msg("Parts as a head start"), "strong"),
            *map(self._row, self._players),
        )
        return Dialog(msg("House rules"), content, (Button(msg("OK"), Back(), kind="primary"),), "heart")

    def _row(self, player: Player) -> Row:
        parts, name = self._rules.head_start(player), player.shown_name
        fewer, more = SetHeadStart(player.name, parts - 1), SetHeadStart(player.name, parts + 1)
        return Row(
            (
                badge(player.color, 28),
                Text(name, one_line=True),
                IconButton(msg("Fewer: {name}", name=name), fewer, "minus", "quiet", enabled=parts > 0),
                Text(str(parts), "heading", compact=True),
                IconButton(
                    msg("More: {name}", name=name),
                    more,
                    "plus",
                    "quiet",
                    enabled=parts < self._rules.goal - 1,
                ),
            ),
            gap=8,
        )

    @handles
    def _set_goal(self, command: SetGoal) -> None:
        if command.parts in GOALS:
            self._rules.goal = command.parts

    @handles
    def _set_head_start(self, command: SetHeadStart) -> None:
        self._rules.head_starts[command.name] = max(0, command.parts)
