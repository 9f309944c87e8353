"""The page on which Finding Nessie is played, by camera, by taps or by both."""

from dataclasses import replace
from functools import partial

from kivy.clock import Clock
from kivy.core.window import Window
from kivy.metrics import dp
from kivy.uix.widget import Widget

from companion.app import dialogs
from companion.app.backdrop import Header
from companion.app.nessie.fixing import FixPage
from companion.app.nessie.joining import join_camera, rejoin_camera
from companion.app.nessie.menu import open_menu
from companion.app.nessie.moments import moments_of
from companion.app.nessie.panels import SEEING, Banner, DetectorChip, Scoreboard, prompt_for
from companion.app.nessie.questions import question_dialog
from companion.app.nessie.rig import OpenBox, Rig, box_for
from companion.app.nessie.stage import Stage
from companion.app.nessie.tokens import ask_token, own_pictures
from companion.app.page import Page
from companion.app.phone import link
from companion.app.widgets import Column, IconButton, Row, Split, TextButton
from companion.app.worker import on_ui_thread
from companion.cameras.source import FrameSource
from companion.corrections import NessieGame
from companion.game import Change
from companion.games.finding_nessie.moves import EndDive, Find, FoulKind, Move
from companion.games.finding_nessie.state import Phase, State
from companion.household.box_pictures import BoxPictures
from companion.library.library import Library
from companion.records.events import Action
from companion.tracking.status import DEFAULT_HALTING, Detector, Status

STATUS_INTERVAL_S = 0.125
"""As often as the referee looks."""

LOST_AFTER_S = 2.5
"""A child who leans over the box hides it for a moment. Only a longer loss is worth a sound."""

PULL_AGAIN_S = 8.0
"""The sound for a cut-off token is not repeated sooner, however often the token is nudged."""


class PlayPage(Page):
    """It takes over `source`, and closes it. Without `box`, it looks for the one that the game began with."""

    title = "Finding Nessie"
    saved = True
    """Whether the game is in the library."""

    def __init__(
        self, game: NessieGame, box: OpenBox | None = None, source: FrameSource | None = None
    ) -> None:
        super().__init__()
        self.game, self.rig = game, Rig(game, self.halting())
        self._own_pictures = None if box else own_pictures()
        self.stage = Stage(self.rig, lambda: self.pictures, self._after_the_win)
        self._banner, self._scores, self._detector = Banner(), Scoreboard(), DetectorChip()
        self._controls = Row(spacing=dp(6))
        self._controls_for: object = None
        self._linked: object = None
        self._question: tuple[int, dialogs.Dialog] | None = None
        self._put_off: set[int] = set()
        self._last_seen_s: float | None = None
        self._last_pull_s = -PULL_AGAIN_S
        self._was_cut_off = False
        self._stop_listening = game.listen(lambda change: on_ui_thread(partial(self._announce, change)))
        self._ticking = Clock.schedule_interval(lambda _: self._update(), STATUS_INTERVAL_S)
        self.rig.use_camera(source)
        if box:
            self.rig.use_box(box)
        else:
            self.app.worker.submit(lambda: (box_for(game.setup), Library().pictures(game.id)), self._take_up)

    @property
    def pictures(self) -> BoxPictures:
        pictures = self.rig.box.pictures if self.rig.box else self._own_pictures
        assert pictures is not None
        return pictures

    def halting(self) -> frozenset[FoulKind]:
        return frozenset(FoulKind) if self.app.settings.every_foul_halts else DEFAULT_HALTING

    def header(self) -> Widget:
        muted, paused = self.app.settings.muted, self.rig.paused
        pause = IconButton(
            "play" if paused else "pause",
            "Go on" if paused else "Pause",
            self._toggle_pause,
            kind="primary" if paused else "plain",
        )
        join = IconButton("camera", "Use a camera", partial(join_camera, self.rig))
        bar = Header(
            IconButton("back", "Back", self.app.back),
            self._detector,
            pause if self.rig.source else join if self.rig.box else None,
            IconButton("mute" if muted else "sound", "Sound on" if muted else "Mute", self._toggle_sound),
            IconButton("more", "Menu", partial(open_menu, self.rig, self._fix)),
        )
        bar.spacing = dp(5)
        return bar

    def build(self) -> Widget:
        Window.allow_screensaver = self.rig.source is None
        self._update()
        self.stage.size_hint_x, self._scores.size_hint_y = 1, 1 if self.app.wide else None
        if self.app.wide:
            return Split(
                self.stage,
                Column(self._banner, self._scores, self._controls, fill=True, spacing=dp(8)),
                0.64 if self.app.roomy else 0.52,
            )
        self._scores.height = dp(260 if self.app.roomy else 120 if len(self.game.setup.players) == 2 else 92)
        return Column(self._banner, self.stage, self._scores, self._controls, fill=True, spacing=dp(8))

    def on_rotate(self) -> None:
        self.refresh()

    def on_show(self) -> None:
        self.rig.halt_on(self.halting())

    def on_back(self) -> bool:
        """A stray tap must not switch the referee off in the middle of a game."""
        if not (self.saved and self.rig.source) or self.game.state.winner:
            return False
        dialogs.confirm(
            "Leave the game?", "It is saved. Resume it from the home page.", "Leave", self.app.pop, no="Stay"
        )
        return True

    def on_close(self) -> None:
        Window.allow_screensaver = True
        self._ticking.cancel()
        self._stop_listening()
        self.stage.moments.clear()
        link.hide_game()
        self.rig.close()

    def _take_up(self, found: tuple[OpenBox | None, dict[int, bytes]]) -> None:
        box, photos = found
        self.rig.photos.update(photos)
        if box and self in self.app.pages:
            self.rig.use_box(box)
            self.refresh()
            rejoin_camera(self.rig)

    def _announce(self, change: Change[State, Move]) -> None:
        if self not in self.app.pages:
            return
        moments = moments_of(change)
        by_camera = self.stage.shows_camera
        if (
            change.action is not Action.PLAY
            or change.after.winner
            or not (by_camera or isinstance(change.move, Find))
        ):
            self.stage.moments.clear()
        # Someone who taps is close to the screen, and would find a card for each turn in the way.
        self.stage.moments.add(
            replace(each, title="") if each.is_turn and not by_camera else each for each in moments
        )
        self._update()

    def _update(self) -> None:
        state, status = self.game.state, self.rig.status
        self._detector.present(status)
        self._banner.present(prompt_for(state, status), self.app.roomy)
        self._scores.present(state, self.pictures, self.app.roomy)
        self.stage.present(state, status)
        self._present_controls(state, status)
        self._present_question(state)
        self._sound_status(state, status)
        if self.rig.live and self.rig.live is not self._linked:
            self._linked = self.rig.live
            link.show_game(self.rig.live, {**self.pictures.tokens, **self.pictures.squares})

    def _present_controls(self, state: State, status: Status | None) -> None:
        game, live, alert = self.game, self.rig.live, bool(status and status.alert)
        needs = (
            state.phase,
            game.can_undo,
            game.can_redo,
            alert,
            bool(state.questions),
            self.stage.shows_camera,
            live,
        )
        if needs == self._controls_for:
            return
        self._controls_for = needs
        asking = (
            IconButton("help", "Question", self._put_off.clear, kind="primary") if state.questions else None
        )
        buttons: list[Widget | None] = [asking, TextButton("Fix", self._fix, icon="edit", kind="plain")]
        if alert and live:
            buttons = [TextButton("Allow it", live.overrule, icon="check", kind="primary")]
        elif state.phase is Phase.DIVING:
            find = partial(ask_token, "What was found?", self.pictures, lambda label: game.play(Find(label)))
            add = IconButton("plus", "Add a find", find) if self.stage.shows_camera else None
            close = TextButton("Close lid", partial(game.play, EndDive()), kind="plain" if add else "primary")
            buttons = [asking or add, close]
        self._controls.show(
            IconButton("undo", "Undo", game.undo, disabled=not game.can_undo),
            IconButton("redo", "Redo", game.redo, disabled=not game.can_redo),
            *buttons,
        )

    def _present_question(self, state: State) -> None:
        """One dialog at a time. It goes by itself if the question is undone, or answered on a phone."""
        waiting = {} if state.winner else {each.number: each for each in state.questions}
        self._put_off.intersection_update(waiting)
        if self._question and (self._question[0] not in waiting or not self._question[1].parent):
            self._question[1].close()
            self._question = None
            return
        due = [number for number in waiting if number not in self._put_off]
        if due and self.parent and not self.app.dialogs:
            later = partial(self._put_off.add, due[0])
            self._question = due[0], question_dialog(self.rig, waiting[due[0]], self.pictures, later).open()
            self.app.sound("question")

    def _sound_status(self, state: State, status: Status | None) -> None:
        now = Clock.get_time()
        if status is None or state.winner or status.detector is Detector.PAUSED:
            self._last_seen_s = None
        elif status.detector in SEEING:
            self._last_seen_s = now
        elif self._last_seen_s is not None and now - self._last_seen_s > LOST_AFTER_S:
            self._last_seen_s = None
            self.app.sound("lost")
        cut_off = bool(status and status.cut_off)
        if cut_off and not self._was_cut_off and now - self._last_pull_s > PULL_AGAIN_S:
            self._last_pull_s = now
            self.app.sound("pull")
        self._was_cut_off = cut_off

    def _after_the_win(self) -> list[TextButton]:
        def replay() -> None:
            from companion.app.history.replay import ReplayPage

            self.app.push(ReplayPage(self.game.id))

        home = TextButton("Home", self.app.go_home, icon="home", kind="primary")
        return [TextButton("Replay", replay, icon="again"), home] if self.saved else [home]

    def _fix(self) -> None:
        self.app.push(FixPage(self.rig, self.pictures))

    def _toggle_pause(self) -> None:
        self.rig.pause(not self.rig.paused)
        self.refresh()

    def _toggle_sound(self) -> None:
        self.app.keep(replace(self.app.settings, muted=not self.app.settings.muted))
        self.refresh()
