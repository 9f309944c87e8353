"""A true and kind thing to say about each player when the game is over."""

from collections.abc import Iterator

from basics.labels import LOOKALIKE, LUCKY_FISH, PARTS
from basics.messages import Message, msg, msg_n
from companion.games.finding_nessie.moves import Clearing
from companion.games.finding_nessie.state import State


def kind_facts(state: State) -> dict[str, Message]:
    """By color. Those with the fewest parts choose first, and two get the same fact only if they must."""
    facts: dict[str, Message] = {}
    for color in sorted(state.setup.colors, key=lambda each: len(state.tile(each))):
        true = list(_facts(state, color))
        taken = {fact.template for fact in facts.values()}
        fact = next((each for each in true if each.template not in taken), true[0])
        facts[color] = fact.fill(name=state.setup.name(color))
    return {color: facts[color] for color in state.setup.colors}


def _explored(state: State, color: str) -> int:
    return len({turn.area for turn in state.turns if turn.player == color and turn.dived} - {None})


def _facts(state: State, color: str) -> Iterator[Message]:
    """The most special first. They speak to the player, so that no language needs their gender."""
    name = state.setup.name(color)
    turns = [turn for turn in state.turns if turn.player == color]
    dives = [turn for turn in turns if turn.dived]
    parts, explored = len(state.tile(color)), _explored(state, color)
    finders = (turn.player for turn in state.turns if set(turn.found) & set(PARTS))
    haul = max((len(set(turn.found) & set(PARTS)) for turn in dives), default=0)
    if parts == state.setup.goal - 1:
        yield msg("{name}, only one part was missing from your picture!", name=name)
    if next(finders, None) == color:
        yield msg("{name}, the very first part of Nessie was your find.", name=name)
    if haul > 1:
        yield msg_n(
            "{name}, one dive brought you {n} part!",
            "{name}, one dive brought you {n} parts!",
            haul,
            name=name,
        )
    if lucky := sum(LUCKY_FISH in turn.found for turn in dives):
        yield msg_n(
            "{name}, {n} dive brought you a lucky fish.",
            "{name}, {n} dives brought you a lucky fish.",
            lucky,
            name=name,
        )
    if explored > 1 and all(
        explored > _explored(state, other) for other in state.setup.colors if other != color
    ):
        yield msg("{name}, nobody explored as much of the lake as you.", name=name)
    closed = [turn.waters for turn in dives if turn.waters is not None]
    if len(closed) > 1 and set(closed) == {Clearing.CLEAR}:
        yield msg("{name}, your waters were clear every single time.", name=name)
    if parts:
        yield msg_n(
            "{name}, you have {n} part of Nessie in your picture.",
            "{name}, you have {n} parts of Nessie in your picture.",
            parts,
            name=name,
        )
    if any(LOOKALIKE in turn.found for turn in dives):
        yield msg("{name}, you met one of Nessie's look-alikes.", name=name)
    if dives:
        yield msg_n(
            "{name}, you made {n} brave dive.", "{name}, you made {n} brave dives.", len(dives), name=name
        )
    if len(turns) > len(dives):
        yield msg("{name}, you leapt right across the lake.", name=name)
    yield msg("{name}, thank you for joining the search!", name=name)
