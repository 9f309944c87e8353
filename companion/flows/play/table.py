"""The page on which Finding Nessie is played, by camera, by taps or by both."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from basics.labels import PARTS
from basics.messages import msg
from companion.corrections import add_find
from companion.flows.core import prompts
from companion.flows.core.blocks import Page
from companion.flows.core.commands import GoHome
from companion.flows.core.flow import Flow, handles
from companion.flows.core.host import Action
from companion.flows.core.session import Session
from companion.flows.play.announcer import Announcer, Skip
from companion.flows.play.boxes import OpenBox
from companion.flows.play.ending import Form, Share, send_to_bg_stats
from companion.flows.play.fixing import Fix
from companion.flows.play.joining import join_camera, remember_camera
from companion.flows.play.lake import Overlay
from companion.flows.play.lineup import remember_players
from companion.flows.play.look_again import look_again
from companion.flows.play.match import Match, video_name
from companion.flows.play.menu import open_menu
from companion.flows.play.players import PartDialog, TapPlayer, TapSquare, color_changes, open_player
from companion.flows.play.questioner import Questioner
from companion.flows.play.table_view import Key, Press, TableView, has_picture
from companion.flows.play.taps import TapArea, tap_area
from companion.flows.play.tokens import PickToken, TokenPicker
from companion.flows.play.withdrawing import Withdraw, withdraw
from companion.game import Change
from companion.games.finding_nessie.moves import EndDive, Find, Move
from companion.games.finding_nessie.setup import Setup
from companion.games.finding_nessie.state import Phase, State
from companion.games.protocol import Player
from companion.library.listing import Listing
from companion.library.people import as_named, named_now
from vision.arrays import Array
from vision.geometry import project


def current_match(session: Session) -> Match | None:
    return next((flow.match for flow in session.flows if isinstance(flow, Play)), None)


def start_game(session: Session, setup: Setup, box: OpenBox | None) -> None:
    """Opens a new game on the home page, watched by the session's camera if it has one."""
    match = Match.begin(session, setup, box)
    for flow in session.flows:
        if isinstance(flow, Play):
            flow.keeps_camera = True
    session.go_home()
    session.push(Play(match))
    remember_players(session, setup.players[setup.starter :] + setup.players[: setup.starter], line_up=True)
    remember_camera(match)


class Play(Flow):
    def __init__(self, match: Match) -> None:
        super().__init__(match.session)
        self.match, self.frame_reader, self.announcer = match, match, Announcer(match)
        self.keeps_camera = False
        """Set when the camera passes on to the next game."""
        self._questioner, self._overlay = Questioner(self, match), Overlay()
        self._map_wanted = self._greeted = False
        self._stop_listening = match.game.listen(self._follow)
        match.after_look = self._notice

    @property
    def shows_camera(self) -> bool:
        return has_picture(self.match) and not self._map_wanted

    def view(self) -> Page:
        return TableView(self, self.match, self._overlay, self.shows_camera).page(self.announcer)

    def on_show(self) -> None:
        if not self._greeted:
            self._greeted = True
            self.announcer.greet()
        self._questioner.attend()

    def on_camera(self) -> None:
        self.match.photographer.file_all()
        self.match.follow_camera()
        self._notice()

    def on_back(self) -> None:
        """A stray tap must not end the sitting."""
        match, session = self.match, self.session
        if match.saver.keeps and match.state.phase is not Phase.OVER:
            text = session.saving.problem or msg("It is saved. Resume it from the home page.")
            prompts.confirm(session, msg("Leave the game?"), text, msg("Leave"), self.close, no=msg("Stay"))
        else:
            self.close()

    def on_close(self) -> None:
        self._stop_listening()
        self.announcer.close()
        self.session.hush()
        self.match.photographer.file_all()
        if not self.keeps_camera:
            self.session.use_camera(None)

    def players(self) -> Sequence[Player]:
        return self.match.state.setup.players

    def watched_region(self) -> Array | None:
        status, box = self.match.status, self.match.box
        seen = status.observation if status else None
        return (
            project(seen.view.to_picture, box.lake.corners)
            if box and seen and seen.view and not seen.trouble
            else None
        )

    def sure_until_s(self) -> float:
        status = self.match.status
        return status.observation.holds_until_s if status and status.observation else 0.0

    def fresh_game(self) -> str | None:
        is_fresh = not self.match.game.edits and video_name(self.session.camera_address) is None
        return self.match.game.id if is_fresh else None

    def _follow(self, change: Change[State, Move]) -> None:
        self.announcer.announce(change, self.shows_camera)
        self._questioner.drop_stale()
        if change.after.phase is Phase.OVER:
            self.session.post(self.match.photographer.file_all)
        self.session.post(self._questioner.attend)

    def _notice(self) -> None:
        status, box = self.match.status, self.match.box
        if box and status and not self.match.paused:
            self._overlay.follow(box.lake, status.frame, status.observation)
        self.announcer.notice_status()
        self._questioner.attend()

    @handles
    def _tap_area(self, command: TapArea) -> None:
        tap_area(self.match, command)

    @handles
    def _pick_token(self, command: PickToken) -> None:
        self.match.game.play(Find(command.label))

    @handles
    def _tap_player(self, command: TapPlayer) -> None:
        open_player(self.match, command.color)

    @handles
    def _tap_square(self, command: TapSquare) -> None:
        if command.color in self.match.state.playing and command.part in PARTS:
            self.session.push(PartDialog(self.match, command))

    @handles
    def _withdraw(self, command: Withdraw) -> None:
        withdraw(self.match, command)

    @handles
    def _share(self, command: Share) -> None:
        if self.match.state.phase is not Phase.OVER:
            return
        if command.form is Form.BG_STATS:
            game = as_named(Listing.of(self.match.game.record), self.session.settings.renamings)
            send_to_bg_stats(self.session, game)
        else:
            self.session.open("share", match=self.match, form=command.form)

    @handles
    def _skip(self, command: Skip) -> None:
        self.announcer.skip(command.number)

    @handles
    def _go_home(self, _command: GoHome) -> None:
        self.on_back()

    @handles
    def _press(self, command: Press) -> None:
        match, session = self.match, self.session
        actions: dict[Key, Action] = {
            Key.UNDO: lambda: self.announcer.report(match.undo()),
            Key.REDO: lambda: self.announcer.report(match.redo()),
            Key.FIX: lambda: session.push(Fix(match)),
            Key.MENU: partial(open_menu, match),
            Key.PAUSE: partial(self._pause, True),
            Key.GO_ON: partial(self._pause, False),
            Key.MUTE: lambda: session.keep(replace(session.settings, muted=True)),
            Key.UNMUTE: lambda: session.keep(replace(session.settings, muted=False)),
            Key.CAMERA: partial(join_camera, match),
            Key.SHOW_MAP: partial(self._want_map, True),
            Key.SHOW_CAMERA: partial(self._want_map, False),
            Key.LOOK_AGAIN: partial(look_again, match),
            Key.ADD_FIND: self._add_find,
            Key.CLOSE_LID: self._close_lid,
            Key.ALLOW: match.overrule,
            Key.ASK: self._questioner.ask_again,
            Key.USE_COLORS: self._use_colors,
            Key.START_ANYWAY: self._start_anyway,
            Key.REMATCH: self._rematch,
            Key.REPLAY: partial(session.open, "replay", match=match),
        }
        actions[command.key]()

    def _pause(self, paused: bool) -> None:
        """With no reader, the host reads no frames, so a video stands still."""
        self.match.paused, self.frame_reader = paused, None if paused else self.match
        self._notice()

    def _want_map(self, wanted: bool) -> None:
        self._map_wanted = wanted

    def _add_find(self) -> None:
        def find(label: str) -> None:
            """The camera may have seen the lid go back meanwhile."""
            if self.match.state.phase is Phase.DIVING and len(self.match.state.turns) == turn:
                self.match.game.play(Find(label))
            else:
                add_find(self.match.game, turn, label)

        turn = len(self.match.state.turns)
        self.session.push(TokenPicker(self.session, msg("What was found?"), self.match.pictures, find))

    def _close_lid(self) -> None:
        if self.match.state.phase is Phase.DIVING:
            self.match.game.play(EndDive())

    def _start_anyway(self) -> None:
        if tracker := self.match.tracker:
            tracker.begin_anyway()

    def _use_colors(self) -> None:
        tracker = self.match.tracker
        changes = color_changes(self.match, tracker.wrong_colors) if tracker and tracker.wrong_colors else []
        for count, change in enumerate(changes):
            self.match.game.play(change, joined=count > 0)

    def _rematch(self) -> None:
        """The same box, camera and seats. A video is over with its game."""
        state = self.match.state
        players = tuple(state.setup.players[state.setup.colors.index(color)] for color in state.playing)
        players = named_now(players, self.match.game.record.header.started, self.session.settings.renamings)
        first = state.setup.colors[state.setup.starter]
        starter = state.playing.index(first) if first in state.playing else 0
        if video_name(self.session.camera_address):
            self.session.use_camera(None)
        head_starts = tuple(len(state.setup.head_start(color)) for color in state.playing)
        setup = replace(
            state.setup, players=players, starter=starter, head_starts=head_starts * any(head_starts)
        )
        start_game(self.session, setup, self.match.box)
