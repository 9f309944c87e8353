"""Putting the game right. These pages tell who found what, and never where."""

from collections.abc import Callable
from functools import partial

from kivy.uix.widget import Widget

from calibration.photos import encode_jpeg
from companion import corrections
from companion.app import dialogs, theme
from companion.app.nessie.lake_map import LakeMap, Mark
from companion.app.nessie.lake_view import divers_on
from companion.app.nessie.questions import question_face
from companion.app.nessie.rig import Rig
from companion.app.nessie.taps import try_move
from companion.app.nessie.teaching import offer_to_teach, unteach
from companion.app.nessie.tokens import WORTH_A_TAP, ask_token, round_picture, token_name, token_picture
from companion.app.page import Page
from companion.app.widgets import DiverBadge, Grid, ListItem, Notice, Scroll, Text, TextButton, Tile
from companion.app.widgets.buttons import Action
from companion.games.finding_nessie.moves import Answer, Dive, Find, Jump, MoveDiver, Place
from companion.games.finding_nessie.setup import NOTHING
from companion.games.finding_nessie.state import State
from companion.games.finding_nessie.story import steps_by_turn
from companion.games.protocol import Passage
from companion.household.box_pictures import BoxPictures
from vision.arrays import Picture
from vision.box import UNKNOWN
from vision.observation import TokenSighting

TURNS_AT_ONCE = 12


def ask_player(title: str, state: State, then: Callable[[str], object]) -> None:
    setup = state.setup
    dialogs.menu(
        title, [(DiverBadge(color, 36), setup.name(color), partial(then, color)) for color in setup.colors]
    )


class AreaPage(Page):
    """Asks for an area. It shows only where the divers stand now."""

    def __init__(self, title: str, state: State, then: Callable[[int], object]) -> None:
        super().__init__()
        self.title, self._state, self._then = title, state, then

    def build(self) -> Widget:
        marks = {
            area: Mark(theme.WHITE, divers=divers_on(self._state, area)) for area in self._state.setup.areas
        }
        return LakeMap(self._state.setup.lake, marks, self._take)

    def _take(self, area: int) -> None:
        if self.app.page is self:
            self._then(area)
            self.app.pop()


class FixPage(Page):
    title = "Fix something"

    def __init__(self, rig: Rig, pictures: BoxPictures) -> None:
        super().__init__()
        self._rig, self._pictures, self._listed = rig, pictures, TURNS_AT_ONCE

    def build(self) -> Widget:
        with self._rig.game.lock:
            state, passages = self._rig.game.state, self._rig.game.describe()
            turns = [self._turn_item(each) for each in passages if 0 < each.turn <= len(state.turns)][::-1]
        move = partial(ask_player, "Which diver?", state, self._move_diver)
        return Scroll(
            TextButton("Move a diver", move, icon="move"),
            *self._lessons(),
            Text("Tap a turn to change it" if turns else "No turn has been played yet.", "strong"),
            *(make() for make in turns[: self._listed]),
            TextButton("Earlier turns", self._list_more, kind="plain") if len(turns) > self._listed else None,
        )

    def _turn_item(self, passage: Passage) -> Callable[[], Widget]:
        game = self._rig.game
        flagged = any(game.steps[index].flag for index in passage.steps)
        player = game.state.turns[passage.turn - 1].player
        return lambda: ListItem(
            DiverBadge(player, 36),
            f"Turn {passage.turn}",
            lambda: self.app.push(TurnPage(self._rig, self._pictures, passage.turn)),
            detail=passage.text,
            color=theme.BLUSH if flagged else theme.WHITE,
        )

    def _lessons(self) -> list[Widget]:
        return [
            ListItem(
                round_picture(face, 44),
                f"Unteach {token_name(label)}",
                partial(unteach, self._rig, lesson, self.refresh),
                detail="The box was taught this token in this game.",
                color=theme.SAND,
            )
            for lesson, (label, face) in self._rig.lessons.items()
        ]

    def _list_more(self) -> None:
        self._listed += TURNS_AT_ONCE
        self.refresh()

    def _move_diver(self, color: str) -> None:
        game = self._rig.game

        def move(area: int) -> None:
            game.play(MoveDiver(color, area) if game.state.turns else Place(color, area))

        self.app.push(AreaPage("Tap where it stands", game.state, move))


class TurnPage(Page):
    def __init__(self, rig: Rig, pictures: BoxPictures, number: int) -> None:
        super().__init__()
        self.title = f"Turn {number}"
        self._rig, self._game, self._pictures, self._number = rig, rig.game, pictures, number

    def build(self) -> Widget:
        with self._game.lock:
            state, passages, finds = self._game.state, self._game.describe(), self._finds()
        if self._number > len(state.turns):
            return Scroll(Notice("This turn is no longer in the game."))
        turn = self._turn = state.turns[self._number - 1]
        story = next(passage.text for passage in passages if passage.turn == self._number)
        tiles = [self._find_tile(label, face) for label, face in finds]
        add = Tile(
            "plus", "Add a find", partial(ask_token, "What was found?", self._pictures, self._add), size=64
        )
        other_kind = "It was a jump" if turn.dived else "It was a dive"
        changes: list[tuple[str, str, Action]] = [
            ("person", "Another player", partial(ask_player, "Whose turn was it?", state, self._give_to)),
            (
                "lake",
                "Another area",
                lambda: self.app.push(AreaPage("Tap where it was", state, self._move_to)),
            ),
            ("swap", other_kind, lambda: self._change(turn.player, turn.area, not turn.dived)),
            ("trash", "It never happened", self._confirm_removal),
        ]
        return Scroll(
            Notice(story, "speech"),
            Grid(*tiles, add, cell=96, most=6) if turn.dived else None,
            Grid(
                *(TextButton(text, act, icon=icon, kind="plain") for icon, text, act in changes),
                cell=240,
                most=2,
            ),
        )

    def _finds(self) -> list[tuple[str, Picture | None]]:
        """Each find that matters, with the camera's picture of it if there is one."""
        finds: list[tuple[str, Picture | None]] = []
        for index in steps_by_turn(self._game.steps).get(self._number, []):
            step = self._game.steps[index]
            if isinstance(step.move, Find) and not step.flag:
                finds.append((step.move.label, self._rig.face_of(step.event)))
            elif isinstance(step.move, Answer) and not step.flag:
                finds += [(label, question_face(self._rig, step.move.question)) for label in step.move.labels]
        return [(label, face) for label, face in finds if label != NOTHING or face is not None]

    def _find_tile(self, label: str, face: Picture | None) -> Widget:
        other = partial(
            ask_token,
            "Which was it?",
            self._pictures,
            partial(self._rename, label, face),
            (*WORTH_A_TAP, NOTHING),
        )
        items: list[tuple[str | Widget, str, Action]] = [
            ("swap", "It was another token", other),
            ("trash", "Remove this find", partial(self._remove, label, face)),
        ]
        if face is not None and self._rig.box:
            items.append(
                ("book", "Teach it to the box", partial(offer_to_teach, self._rig, label, face, self.refresh))
            )
        picture = round_picture(token_picture(self._pictures, label) if face is None else face, 64)
        return Tile(picture, token_name(label), partial(dialogs.menu, token_name(label), items))

    def _add(self, label: str) -> None:
        """If the camera passed tokens over in this dive, one of them may be the one that it should learn."""
        add = partial(self._add_as, label)
        seen = list(self._rig.passed_over.get(self._number, ()))
        if not seen:
            add(None)
            return
        none = TextButton("None of these", partial(add, None), kind="primary")
        dialog = dialogs.Dialog("Is it one of these?", buttons=[dialogs.cancel_button(), none], icon="camera")
        tiles = [
            Tile(
                round_picture(token.face, 72),
                "",
                dialog.closing(partial(add, token)),
                name=f"Token {n}",
                color=theme.SAND,
            )
            for n, token in enumerate(seen, 1)
            if token.face is not None
        ]
        dialog.content.add(Grid(*tiles, cell=90))
        dialog.open()

    def _add_as(self, label: str, token: TokenSighting | None) -> None:
        face = token.face if token else None
        corrections.add_find(self._game, self._number, label, None if face is None else encode_jpeg(face))
        self._corrected(token.label if token and token.label != UNKNOWN else None, label, face)

    def _rename(self, old: str, face: Picture | None, new: str) -> None:
        corrections.change_find(
            self._game, self._number, old, new, None if face is None else encode_jpeg(face)
        )
        self._corrected(old, new, face)

    def _remove(self, label: str, face: Picture | None) -> None:
        corrections.remove_find(self._game, self._number, label)
        self._corrected(label, None, face)

    def _corrected(self, seen: str | None, right: str | None, face: Picture | None) -> None:
        self._rig.note_correction(self._number, seen, right, face)
        self._show_outcome()
        if right:
            offer_to_teach(self._rig, right, face, self.refresh)

    def _give_to(self, player: str) -> None:
        self._change(player, self._turn.area, self._turn.dived)

    def _move_to(self, area: int) -> None:
        self._change(self._turn.player, area, self._turn.dived)

    def _change(self, player: str, area: int | None, dived: bool) -> None:
        if area is None:
            self.app.push(
                AreaPage("Tap where it was", self._game.state, lambda at: self._change(player, at, dived))
            )
            return

        def change(move: Dive | Jump) -> None:
            corrections.change_turn(self._game, self._number, move)
            self._show_outcome()

        move: Dive | Jump = Dive(player, area) if dived else Jump(player, area)
        try_move(move, change)

    def _confirm_removal(self) -> None:
        def remove() -> None:
            corrections.remove_turn(self._game, self._number)
            self._show_outcome()
            self.app.pop()

        dialogs.confirm(
            "Take this turn out?",
            "Later turns stay. Undo brings it back.",
            "Take it out",
            remove,
            danger=True,
        )

    def _show_outcome(self) -> None:
        self.refresh()
        if any(step.flag for step in self._game.steps):
            dialogs.toast("Some later moves no longer fit. They are kept, and marked in red.")
