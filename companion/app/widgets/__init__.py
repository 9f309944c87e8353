"""The widget kit. A widget fills the width it is given and is as tall as it needs, unless told not to."""

from companion.app.widgets.badges import DiverBadge
from companion.app.widgets.buttons import IconButton, ListItem, Tappable, TextButton, Tile
from companion.app.widgets.inputs import Meter, TextBox
from companion.app.widgets.layout import Card, Column, Grid, Notice, Row, Scroll, Spacer, Split
from companion.app.widgets.pictures import Icon, PictureView, art
from companion.app.widgets.text import Text

__all__ = [
    "Card",
    "Column",
    "DiverBadge",
    "Grid",
    "Icon",
    "IconButton",
    "ListItem",
    "Meter",
    "Notice",
    "PictureView",
    "Row",
    "Scroll",
    "Spacer",
    "Split",
    "Tappable",
    "Text",
    "TextBox",
    "TextButton",
    "Tile",
    "art",
]
