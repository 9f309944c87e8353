"""Asking the players about a doubt. A question names the player and shows the token, never the area."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kivy.metrics import dp

from companion.app import dialogs, theme
from companion.app.nessie.rig import Rig
from companion.app.nessie.tokens import (
    WORTH_A_TAP,
    ask_token,
    round_picture,
    token_grid,
    token_name,
    token_picture,
)
from companion.app.widgets import Column, DiverBadge, Grid, Icon, Row, Text, TextButton, Tile
from companion.app.widgets.buttons import Action
from companion.games.finding_nessie.moves import Answer, Ask
from companion.games.finding_nessie.setup import LUCKY_FISH, NOTHING, PARTS
from companion.games.finding_nessie.state import Question
from companion.household.box_pictures import BoxPictures, likest_face
from vision.arrays import Picture

MOST_CANDIDATES = 3


def question_face(rig: Rig, number: int) -> Picture | None:
    asked = (step for step in rig.game.steps if isinstance(step.move, Ask) and step.move.question == number)
    step = next(asked, None)
    return rig.face_of(step.event) if step else None


def question_dialog(rig: Rig, question: Question, pictures: BoxPictures, later: Action) -> dialogs.Dialog:
    face = question_face(rig, question.number)

    def answer(*labels: str) -> None:
        rig.game.play(Answer(question.number, labels))
        if question.candidates:
            rig.note_correction(question.turn, None, labels[0] if labels else None, face)

    name = rig.game.setup.name(question.player)
    if rig.box and face is not None:
        likest = {label: likest_face(rig.box.box, label, face) for label in question.candidates}
        known = {label: design for label, design in likest.items() if design is not None}
        pictures = replace(pictures, tokens={**pictures.tokens, **known})
    if question.candidates:
        return _which_token(question, name, face, pictures, answer, later)
    return _what_was_found(question, name, pictures, answer, later)


def _which_token(
    question: Question,
    name: str,
    face: Picture | None,
    pictures: BoxPictures,
    answer: Callable[..., None],
    later: Action,
) -> dialogs.Dialog:
    def other() -> None:
        later()
        ask_token("Which one is it?", pictures, answer, (*WORTH_A_TAP, NOTHING))

    buttons = [
        TextButton("Doesn't count", answer, kind="quiet"),
        TextButton("Another one", other, kind="quiet"),
    ]
    dialog = dialogs.Dialog("Which token is this?", buttons=buttons, icon="help", on_cancel=later)
    seen = Icon("help", 72, theme.MUTED) if face is None else round_picture(face, 72)
    tiles = [
        Tile(
            round_picture(token_picture(pictures, label), 72),
            token_name(label),
            dialog.closing(partial(answer, label)),
            color=theme.SAND,
            padding=[0, dp(6), 0, dp(8)],
        )
        for label in question.candidates[:MOST_CANDIDATES]
    ]
    found = Column(seen, Text("Found", align="center", color=theme.MUTED), padding=[0, dp(6)], spacing=dp(4))
    dialog.content.add(
        Row(DiverBadge(question.player, 28), Text(f"{name}, tap the one that matches.")),
        Grid(found, *tiles, cell=88, most=1 + len(tiles), spacing=dp(6)),
    )
    return dialog


def _what_was_found(
    question: Question, name: str, pictures: BoxPictures, answer: Callable[..., None], later: Action
) -> dialogs.Dialog:
    chosen: set[str] = set()

    def toggle(label: str) -> None:
        chosen.symmetric_difference_update([label])
        fill()

    def fill() -> None:
        done.relabel("That's all" if chosen else "Nothing")
        words = Text(f"The camera missed {name}'s dive. Tap all that lay fully in view.")
        grid = token_grid(pictures, (*PARTS, LUCKY_FISH), toggle, selected=chosen)
        dialog.content.show(Row(DiverBadge(question.player, 40), words), grid)

    done = TextButton("Nothing", lambda: answer(*sorted(chosen)), kind="primary")
    buttons = [TextButton("Later", later, kind="quiet"), done]
    dialog = dialogs.Dialog("What was found?", buttons=buttons, icon="help", on_cancel=later)
    fill()
    return dialog
