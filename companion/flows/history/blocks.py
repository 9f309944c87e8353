"""The one block that only a replay needs."""

from dataclasses import dataclass

from companion.flows.core.blocks import Block


@dataclass(frozen=True)
class SmallGameBoard(Block):
    """A position of the replayed game. Only a host that has the small games is given one."""

    game: str
    step: int
