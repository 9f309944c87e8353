"""The win screen, which takes the lake's place."""

from dataclasses import dataclass
from enum import StrEnum
from functools import partial

from basics.messages import msg
from companion.flows.core import prompts
from companion.flows.core.blocks import Block, Button, Card, Grid, Image, Row, Scroll, Text, badge
from companion.flows.core.commands import Command, GoHome
from companion.flows.core.flow import Flow
from companion.flows.core.pictures import art
from companion.flows.core.session import Session
from companion.flows.play.facts import kind_facts
from companion.flows.play.guidance import headline_name
from companion.flows.play.match import Match
from companion.flows.play.tokens import camera_tile
from companion.library.exports import bg_stats_link
from companion.library.listing import Listing


class Form(StrEnum):
    PAGE = "page"
    PICTURE = "picture"
    BG_STATS = "bg-stats"


@dataclass(frozen=True)
class Share(Command):
    form: Form


SHARE_BUTTONS = (
    Button(msg("Story"), Share(Form.PAGE), "share"),
    Button(msg("Picture"), Share(Form.PICTURE), "share"),
)


def send_to_bg_stats(session: Session, game: Listing) -> None:
    words = msg("This opens a link to BG Stats that holds the players' names and scores.")
    send = partial(session.host.open_link, bg_stats_link(game))
    prompts.confirm(session, msg("Send to BG Stats?"), words, msg("Send"), send)


def ending(flow: Flow, match: Match) -> Block:
    state = match.state
    color = next(iter(state.winners), state.player)
    nessie = Image(art("nessie-cheering" if state.winners else "nessie-surprised"), height=88, width=88)
    trophy = Row((camera_tile(flow, color, state.tile(color), match.pictures, 104), nessie), gap=0)
    facts = (
        Row((badge(each, 26), Text(fact.fill(name=headline_name(state, each)), "small")), gap=6)
        for each, fact in kind_facts(state).items()
    )
    more = (
        Button("BG Stats", Share(Form.BG_STATS), "link", "plain"),
        Button(msg("Home"), GoHome(), "home", "plain"),
    )
    content = Scroll((trophy, *facts, Grid(more, 120, 2, gap=6)), centered=True, gap=4)
    return Card((content, Row(SHARE_BUTTONS, gap=6)), "pale-sun", fill=True, gap=6)
