"""Showing tokens, and choosing among them."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from kivy.metrics import dp

from companion.app import dialogs, theme
from companion.app.widgets import Grid, PictureView, Tile, art
from companion.games.finding_nessie.setup import LABELS, LOOKALIKE, LUCKY_FISH, NOTHING, PARTS
from companion.household.box_pictures import BoxPictures
from vision.arrays import Array

WORTH_A_TAP = (*PARTS, LUCKY_FISH, LOOKALIKE)


def own_pictures() -> BoxPictures:
    """The app's own drawings, for a game with no box."""
    return BoxPictures({label: art(label) for label in LABELS}, {part: art(part) for part in PARTS})


def token_name(label: str) -> str:
    names = {LUCKY_FISH: "Lucky fish", LOOKALIKE: "Look-alike", NOTHING: "Nothing"}
    return names.get(label, label.replace("-", " ").capitalize())


def token_picture(pictures: BoxPictures, label: str) -> Array:
    return pictures.tokens[label] if label in pictures.tokens else art(label)


def round_picture(face: Array, size: float) -> PictureView:
    return PictureView(face, height=size, width=size, circle=True)


def token_grid(
    pictures: BoxPictures,
    labels: Sequence[str],
    on_label: Callable[[str], object],
    *,
    selected: Collection[str] = (),
    size: float = 52,
    most: int = 4,
) -> Grid:
    tiles = [
        Tile(
            round_picture(token_picture(pictures, label), size),
            token_name(label),
            partial(on_label, label),
            selected=label in selected,
            color=theme.SAND,
            padding=[dp(2), dp(6), dp(2), dp(8)],
        )
        for label in labels
    ]
    return Grid(*tiles, cell=max(size + 12, 84), most=most, spacing=dp(6))


def ask_token(
    title: str, pictures: BoxPictures, then: Callable[[str], object], labels: Sequence[str] = WORTH_A_TAP
) -> None:
    dialog = dialogs.Dialog(title, buttons=[dialogs.cancel_button()], icon="search")
    dialog.content.add(token_grid(pictures, labels, lambda label: dialog.closing(partial(then, label))()))
    dialog.open()
