"""The blocks that only Finding Nessie needs. Points are `(x, y)` with y downwards."""

from dataclasses import KW_ONLY, dataclass

from companion.flows.core.blocks import Badge, Block, Blocks, Point
from companion.flows.core.commands import Command
from companion.flows.core.figure import Figure


@dataclass(frozen=True)
class WatchedLake(Block):
    """The session's camera with marks on it."""

    marks: Figure
    """Its size is the frame's."""
    focus: tuple[Point, Point] | None = None
    """Two corners of the part to zoom in on."""
    note: str = ""
    """Shown in place of the picture."""


@dataclass(frozen=True)
class Seat:
    """One player's card on the scoreboard. A tap beside the squares sends `command`."""

    name: str
    short_name: str
    """For where the name does not fit. Its first few letters differ from everyone else's."""
    badge: Badge
    tile: Figure
    label: str
    command: Command
    to_play: bool = False


@dataclass(frozen=True)
class Prompt:
    """What the players should do now."""

    badge: Badge
    title: str
    icon: str
    text: str
    warning: bool = False
    evidence: str | None = None
    """The key of a foul's square picture, to be shown as large as there is room for."""


@dataclass(frozen=True)
class Splash:
    """A card over the stage for a moment. A tap on it sends `skip`."""

    number: int
    """Differs from the one before, even if all else is the same."""
    title: str
    text: str
    paint: str
    picture: Block
    """An `Image`, an `Icon` or a `Badge`, to be drawn far larger on a tablet than it asks."""
    skip: Command
    flash: bool = False
    """The stage flashes white as it appears."""


@dataclass(frozen=True)
class Table(Block):
    """The body of the play page, which never scrolls.

    Upright: the prompt, the stage, the seats and the controls, from the top. Sideways: the stage on the
    left and the rest beside it. The stage gets all spare room, and nothing but a splash ever covers it.
    """

    prompt: Prompt
    stage: Block
    seats: tuple[Seat, ...]
    controls: Blocks
    _: KW_ONLY
    splash: Splash | None = None
    corner: Block | None = None
    """An icon button over the stage's bottom right corner."""
    note: str = ""
    """A few small words over the stage's top left corner, to be faded in so that a brief one never shows."""


@dataclass(frozen=True)
class Adorned(Block):
    """One block that takes the spare height, with a picture beside or above it on a tablet only."""

    children: tuple[Block]
    picture: str
