"""A player's games as the leaves of an album: what they found in each, and whether they won."""

from collections.abc import Sequence
from dataclasses import dataclass

from basics.messages import joined, msg, msg_n
from companion.flows.core.blocks import Block, Column, Grid, Icon, Row, TapCard, Text, blocks
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow
from companion.flows.play.boxes import OpenBox, box_for
from companion.flows.play.tokens import round_image
from companion.flows.story.story import Story
from companion.games.finding_nessie.part_names import token_name
from companion.library.library import Library
from companion.library.listing import Listing

LEAVES_AT_ONCE = 5
"""Each game has to be played through."""
ICONS = {"finding-nessie": "nessie", "true-identity": "mask", "yakatabune": "boat"}


@dataclass(frozen=True)
class OpenGame(Command):
    id: str


def read_stories(games: Sequence[Listing]) -> list[Story]:
    library = Library()
    return [Story(library.record(game.id), library.pictures(game.id), game) for game in games]


def find_boxes(stories: Sequence[Story]) -> list[OpenBox | None]:
    """Only a find that was tapped in needs its box, for want of a photo. Opening one is slow."""
    tapped = (any(not found.jpeg for scene in story.scenes for found in scene.finds) for story in stories)
    return [
        box_for(story.game.record) if needed else None for story, needed in zip(stories, tapped, strict=True)
    ]


def leaf(flow: Flow, story: Story, key: str) -> Block:
    """For the player with that key. It speaks of nobody else's win."""
    game = story.listing
    player = max(game.players, key=lambda one: (one.key == key, one.winner))
    names = story.final.setup.part_names if story.final else ()
    finds = tuple(
        round_image(flow.picture(story.token(found)), 48, token_name(found.label, names))
        for scene in story.scenes
        for found in scene.finds
        if found.player == player.color and found.label in scene.new_parts
    )
    detail = joined([story.dateline, *[msg("House rules")] * game.house_rules], " · ")
    haul = msg_n("{n} part of Nessie found", "{n} parts of Nessie found", len(finds))
    title = game.verdict if player.winner else haul if finds else game.title
    words = Column((Text(title, "strong", one_line=True), Text(detail, "small", color="muted")), gap=0)
    heading = Row((Icon("trophy", 34, "coral") if player.winner else Icon(ICONS[game.kind], 34), words))
    content = blocks(heading, Grid(finds, 48, 6, gap=2) if finds else None)
    return TapCard(title, OpenGame(game.id), content, "pale-sun" if player.winner else "white")
