"""Teaching the box a token that the players corrected, and taking that back."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from companion.app import dialogs
from companion.app.nessie.rig import OpenBox, Rig, open_box
from companion.app.nessie.tokens import round_picture, token_name
from companion.app.widgets import Row, Text, TextButton
from companion.household import shelf
from vision.arrays import Picture


def offer_to_teach(rig: Rig, label: str, face: Picture | None, then: Callable[[], object]) -> None:
    """Does nothing for a token that was only tapped: there is no picture to learn from."""
    if face is None or rig.box is None:
        return
    words = Text(f'From now on, the camera would take this token for "{token_name(label)}".')
    teach = TextButton("Teach", partial(_teach, rig, rig.box.path, label, face, then), kind="primary")
    buttons = [dialogs.cancel_button("Not now"), teach]
    dialogs.Dialog("Teach the box?", Row(round_picture(face, 88), words), buttons=buttons, icon="book").open()


def _teach(rig: Rig, path: Path, label: str, face: Picture, then: Callable[[], object]) -> None:
    def learn(_progress: object) -> tuple[OpenBox, int]:
        taught, lesson = shelf.teach(path, label, face)
        return open_box(taught), lesson

    def take_up(learned: tuple[OpenBox, int]) -> None:
        rig.use_box(learned[0])
        rig.lessons[learned[1]] = label, face
        then()

    dialogs.wait_for("Learning the token", learn, take_up)


def unteach(rig: Rig, lesson: int, then: Callable[[], object]) -> None:
    def take_up(box: OpenBox) -> None:
        rig.use_box(box)
        del rig.lessons[lesson]
        then()

    if box := rig.box:
        dialogs.wait_for("Forgetting the token", lambda _: open_box(shelf.unteach(box.path, lesson)), take_up)
