"""What the play page shows, and the commands of its controls."""

from dataclasses import dataclass
from enum import StrEnum

from basics.labels import LUCKY_FISH, PARTS
from basics.languages import translate
from basics.messages import msg
from companion.flows.core.blocks import (
    Block,
    Blocks,
    Button,
    IconButton,
    Page,
    Scroll,
    badge,
    blocks,
)
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow
from companion.flows.play.announcer import Announcer
from companion.flows.play.blocks import Seat, Table
from companion.flows.play.ending import ending
from companion.flows.play.guidance import (
    DETECTOR_LOOKS,
    foul_of,
    names_of,
    prompt_for,
    short_name,
)
from companion.flows.play.lake import Overlay, lake_map, marks_of
from companion.flows.play.look_again import latest_dive
from companion.flows.play.match import Match
from companion.flows.play.players import TapPlayer, TapSquare, color_changes
from companion.flows.play.taps import TapArea, mover
from companion.flows.play.tokens import WORTH_A_TAP, camera_tile, token_grid
from companion.flows.play.withdrawing import Withdraw
from companion.games.finding_nessie import RULES
from companion.games.finding_nessie.state import Phase


class Key(StrEnum):
    UNDO = "undo"
    REDO = "redo"
    FIX = "fix"
    MENU = "menu"
    PAUSE = "pause"
    GO_ON = "go-on"
    MUTE = "mute"
    UNMUTE = "unmute"
    CAMERA = "camera"
    SHOW_MAP = "show-map"
    SHOW_CAMERA = "show-camera"
    LOOK_AGAIN = "look-again"
    ADD_FIND = "add-find"
    CLOSE_LID = "close-lid"
    ALLOW = "allow"
    ASK = "ask"
    USE_COLORS = "use-colors"
    START_ANYWAY = "start-anyway"
    REMATCH = "rematch"
    REPLAY = "replay"


@dataclass(frozen=True)
class Press(Command):
    key: Key


def has_picture(match: Match) -> bool:
    """While the camera gives none the map takes its place, so that play can go on by taps."""
    camera = match.session.camera
    return camera is not None and match.box is not None and not camera.problem and not camera.finished


class TableView:
    """Made anew for each view."""

    def __init__(self, flow: Flow, match: Match, overlay: Overlay, shows_camera: bool) -> None:
        self._flow, self._match, self._overlay, self._shows_camera = flow, match, overlay, shows_camera
        self._state, self._status = match.state, match.status

    def page(self, announcer: Announcer) -> Page:
        prompt, splash = prompt_for(self._flow, self._match), announcer.splash(self._flow)
        if self._shows_camera and self._state.phase is Phase.DIVING:
            prompt, splash = (None if prompt.warning else announcer.prompt(self._flow)) or prompt, None
        table = Table(
            prompt,
            self._stage(),
            tuple(map(self._seat, self._state.playing)),
            self._controls(),
            splash=splash,
            corner=self._switch(),
        )
        icon, words = DETECTOR_LOOKS[self._status.detector if self._status else None]
        if self._state.phase is Phase.OVER:
            icon, words = "trophy", RULES.title
        return Page(words, table, actions=self._actions(), icon=icon)

    def _actions(self) -> Blocks:
        match, camera = self._match, None
        if self._state.phase is Phase.OVER:
            camera = IconButton(msg("Replay"), Press(Key.REPLAY), "video")
        elif self._status and match.paused:
            camera = IconButton(msg("Go on"), Press(Key.GO_ON), "play", "primary")
        elif self._status:
            camera = IconButton(msg("Pause"), Press(Key.PAUSE), "pause")
        elif match.box:
            camera = IconButton(msg("Use a camera"), Press(Key.CAMERA), "camera")
        sound = IconButton(msg("Mute"), Press(Key.MUTE), "sound")
        if match.session.settings.muted:
            sound = IconButton(msg("Sound on"), Press(Key.UNMUTE), "mute")
        return blocks(camera, sound, IconButton(msg("Menu"), Press(Key.MENU), "more"))

    def _seat(self, color: str) -> Seat:
        state, name = self._state, self._state.setup.name(color)
        commands = {part: TapSquare(color, part) for part in PARTS}
        tile = camera_tile(self._flow, color, state.tile(color), self._match.pictures, commands=commands)
        to_play = (
            color in state.winners if state.phase is Phase.OVER else color == (mover(state) or state.player)
        )
        # A color's name is cut to length in the reader's language.
        language = self._flow.session.language
        short = short_name(translate(name, language), [translate(each, language) for each in names_of(state)])
        return Seat(name, short, badge(color), tile, name, TapPlayer(color), to_play)

    def _stage(self) -> Block:
        state, flow, match = self._state, self._flow, self._match
        if state.phase is Phase.OVER:
            return ending(flow, match)
        found = state.turns[-1].found if state.phase is Phase.DIVING else ()
        if state.phase is Phase.DIVING and not self._shows_camera:
            return Scroll((token_grid(flow, match.pictures, WORTH_A_TAP, found),))
        # Only starting areas are tapped on the picture. A touch to steady the device must not make a move.
        player = mover(state) if not self._shows_camera or state.phase is Phase.SETTING_UP else None
        marks = marks_of(state, lambda area: TapArea(area, player) if player else None)
        if self._shows_camera:
            return self._overlay.block(marks, set(found) & {*PARTS, LUCKY_FISH})
        return lake_map(flow, state.setup, match.box, marks)

    def _switch(self) -> Block | None:
        if not has_picture(self._match) or self._state.phase is Phase.OVER:
            return None
        if self._shows_camera:
            return IconButton(msg("Show the map"), Press(Key.SHOW_MAP), "lake")
        return IconButton(msg("Show the camera"), Press(Key.SHOW_CAMERA), "camera")

    def _controls(self) -> Blocks:
        game = self._match.game
        undo = IconButton(msg("Undo"), Press(Key.UNDO), "undo", enabled=game.can_undo)
        redo = IconButton(msg("Redo"), Press(Key.REDO), "redo", enabled=game.can_redo)
        alert = self._status.alert if self._status else None
        if alert and (foul := foul_of(self._state, alert)):
            withdraw = Button(msg("No foul"), Withdraw(foul.kind, foul.player, foul.turn), kind="plain")
            return undo, withdraw, Button(msg("Allow it"), Press(Key.ALLOW), "check", "primary")
        return undo, redo, *self._buttons()

    def _buttons(self) -> Blocks:
        state, match, tracker = self._state, self._match, self._match.tracker
        fix = Button(msg("Fix"), Press(Key.FIX), "edit", "plain")
        asking = None
        if state.questions or (tracker and (tracker.lost or tracker.doubts_the_turn)):
            asking = IconButton(msg("Question"), Press(Key.ASK), "help", "primary")
        if state.phase is Phase.OVER:
            again = Button(msg("Play again"), Press(Key.REMATCH), "again", "primary")
            return blocks(asking, again if match.saver.keeps else fix)
        if tracker and tracker.wrong_colors and color_changes(match, tracker.wrong_colors):
            return (Button(msg("Use these colors"), Press(Key.USE_COLORS), kind="primary"),)
        if tracker and tracker.waiting:
            return (Button(msg("Start anyway"), Press(Key.START_ANYWAY), kind="plain"),)
        if state.phase is not Phase.DIVING:
            look = IconButton(msg("Look again"), Press(Key.LOOK_AGAIN), "search")
            turn = latest_dive(state)
            return blocks(asking or (look if turn and match.dive_photo(turn) else None), fix)
        add = IconButton(msg("Add a find"), Press(Key.ADD_FIND), "plus") if self._shows_camera else None
        return blocks(
            asking or add, Button(msg("Close lid"), Press(Key.CLOSE_LID), kind="plain" if add else "primary")
        )
