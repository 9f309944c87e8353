"""Withdrawing a foul, on the spot or later."""

from dataclasses import dataclass

from basics.messages import msg
from companion.flows.core.blocks import (
    Block,
    Icon,
    Image,
    Item,
)
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow
from companion.flows.play.guidance import FOUL_LOOKS
from companion.flows.play.match import Match
from companion.games.finding_nessie.moves import FoulKind, WithdrawFoul
from companion.games.finding_nessie.state import Foul, Phase
from companion.games.finding_nessie.story import foul_words


@dataclass(frozen=True)
class Withdraw(Command):
    kind: FoulKind
    player: str
    turn: int


def foul_item(flow: Flow, match: Match, foul: Foul) -> Item:
    """Its picture shows an area, so it waits until the game is over."""
    evidence = match.evidence_of(foul) if match.state.phase is Phase.OVER else None
    picture: Block = Icon(FOUL_LOOKS[foul.kind][0], 36, "coral")
    if evidence is not None:
        picture = Image(flow.picture(evidence), height=64, width=64)
    sentence = foul_words(match.state, foul)
    detail = msg("Turn {number}: {sentence}", number=foul.turn, sentence=sentence) if foul.turn else sentence
    return Item(
        msg("Withdraw the foul"), Withdraw(foul.kind, foul.player, foul.turn), picture, detail, "blush"
    )


def withdraw(match: Match, command: Withdraw) -> None:
    foul = Foul(command.kind, command.player, command.turn)
    if any(foul.is_same(other) for other in match.state.fouls):
        match.game.play(WithdrawFoul(foul.kind, foul.player, foul.turn))
        sorry = msg("Sorry, {name}. That was no foul.", name=match.state.setup.name(foul.player))
        match.session.toast(sorry)
        match.session.say(sorry, urgent=True)
