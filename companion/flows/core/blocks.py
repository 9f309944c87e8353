"""What a view is made of. Every front end has one drawer for each kind of block.

Sizes are in density-independent pixels. A color is a key of `looks.PALETTE` or `#rrggbb`. An icon is named
as in the app's set of icons. A block fills the width that it is given and is as tall as it needs, unless it
says otherwise. A view does not know the size of its screen: `Split` and `Grid` adapt to it.
"""

from dataclasses import KW_ONLY, dataclass
from typing import Literal, TypeAlias

from companion.flows.core.commands import Command
from companion.flows.core.looks import look_of

Style: TypeAlias = Literal["small", "body", "strong", "heading", "title", "giant"]
Kind: TypeAlias = Literal["primary", "normal", "plain", "quiet", "good", "danger"]
Point: TypeAlias = tuple[float, float]


@dataclass(frozen=True)
class Block:
    pass


Blocks: TypeAlias = tuple[Block, ...]


def blocks(*some: Block | None) -> Blocks:
    """Skips None, so that a block can be conditional."""
    return tuple(block for block in some if block is not None)


@dataclass(frozen=True)
class Text(Block):
    text: str
    style: Style = "body"
    _: KW_ONLY
    color: str = "ink"
    align: Literal["left", "center", "right"] = "left"
    one_line: bool = False
    """Ends in dots when it is too long."""
    compact: bool = False
    """Only as wide as its words."""


@dataclass(frozen=True)
class Icon(Block):
    name: str
    size: float = 36
    color: str = "water"


@dataclass(frozen=True)
class Image(Block):
    """Fitted whole. With no height it takes the spare height, like a pane of a `Split`."""

    key: str
    """From `Flow.picture` or `pictures.art`."""
    label: str = ""
    """What it shows, for a screen reader. Empty for an ornament."""
    _: KW_ONLY
    height: float | None = None
    width: float | None = None
    circle: bool = False
    tablet_height: float | None = None
    """Replaces `height` on a large screen."""


@dataclass(frozen=True)
class Badge(Block):
    """A diver's color with its own shape. Make one with `badge`."""

    color: str
    paint: str
    shape: str
    size: float = 40


def badge(color: str, size: float = 40) -> Badge:
    return Badge(color, *look_of(color), size)


@dataclass(frozen=True)
class Notice(Block):
    text: str
    icon: str | None = None
    tone: Literal["info", "good", "warning"] = "info"


@dataclass(frozen=True)
class Meter(Block):
    share: float
    color: str = "water"


@dataclass(frozen=True)
class Spacer(Block):
    """Takes up the spare room of a row, or of a column that fills."""


@dataclass(frozen=True)
class Camera(Block):
    """The session's camera, live. It takes the spare height, or `height`."""

    note: str = ""
    """Shown in place of the picture. `Session.camera_block` puts the camera's problem here."""
    height: float | None = None


@dataclass(frozen=True)
class Control(Block):
    """Something to tap. `text` is what it says or, where it shows only a picture, what it would say."""

    text: str
    command: Command
    _: KW_ONLY
    enabled: bool = True
    selected: bool = False


@dataclass(frozen=True)
class Button(Control):
    icon: str | None = None
    kind: Kind = "normal"
    compact: bool = False
    """Only as wide as its words."""


@dataclass(frozen=True)
class IconButton(Control):
    icon: str
    kind: Kind = "plain"


@dataclass(frozen=True)
class Tile(Control):
    """A big picture with its words under it."""

    picture: Block
    color: str = "white"


@dataclass(frozen=True)
class Item(Control):
    """A row of a list: a picture, its words and a smaller line under them."""

    picture: Block
    detail: str = ""
    color: str = "white"


@dataclass(frozen=True)
class TapCard(Control):
    """A card that holds anything and is tapped as a whole."""

    children: Blocks
    color: str = "white"
    width: float | None = None


@dataclass(frozen=True)
class Toggle(Control):
    """A tap sends the command with `value` set to the opposite of `on`."""

    on: bool
    detail: str = ""


@dataclass(frozen=True)
class Field(Block):
    """One line of typing. Every change sends `command` with the whole line as its `value`."""

    hint: str
    value: str
    command: Command
    _: KW_ONLY
    on_enter: Command | None = None
    longest: int = 200
    focus: bool = False
    """Takes the keyboard when it first shows."""
    private: bool = False
    """The keyboard must not learn what is typed, or it may suggest it to the next player."""


@dataclass(frozen=True)
class Slider(Block):
    """A bar to drag. Each whole step from 0 to `most` sends `command` with that step as its `value`."""

    label: str
    value: int
    most: int
    command: Command


@dataclass(frozen=True)
class Group(Block):
    children: Blocks
    _: KW_ONLY
    gap: float = 10


@dataclass(frozen=True)
class Column(Group):
    fill: bool = False
    """Takes the spare height, and passes it on to the children that take any."""


@dataclass(frozen=True)
class Row(Group):
    """Children with no width of their own share what is left. They are centered up and down."""

    fill: bool = False
    height: float | None = None


@dataclass(frozen=True)
class Grid(Group):
    """As many equal columns of at least `cell` as fit, and at most `most`."""

    cell: float = 150
    most: int = 12


@dataclass(frozen=True)
class Card(Group):
    color: str = "white"
    outline: str | None = None
    fill: bool = False


@dataclass(frozen=True)
class Scroll(Group):
    """A column that takes the spare height and scrolls within it."""

    widest: float = 760
    centered: bool = False
    """Stands in the middle of its height while there is room to spare."""
    key: str = ""
    """With another key it is another list, which starts at its top."""


@dataclass(frozen=True)
class Split(Block):
    """Two panes in the spare height: side by side when that room is wide, else one above the other."""

    children: tuple[Block, Block]
    share: float = 0.5
    """Of the width, for the first pane."""
    tall_share: float = 0.5
    """Of the height, for the first pane. A pane that has a height of its own keeps it."""


@dataclass(frozen=True)
class Page:
    """A title bar with a back button, a body that gets all the room left, and buttons at the foot."""

    title: str
    body: Block
    """Usually a `Scroll` or a `Split`."""
    _: KW_ONLY
    actions: Blocks = ()
    """Icon buttons for the title bar. Three fit on a phone, beside a short title."""
    footer: Blocks = ()
    icon: str | None = None
    """Stands before the title."""
    bar: bool = True
    """False leaves the title bar out."""


@dataclass(frozen=True)
class Dialog:
    """A card over the page, whose content scrolls if it must."""

    title: str
    content: Blocks = ()
    buttons: Blocks = ()
    icon: str | None = None
