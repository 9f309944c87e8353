"""Speaks, plays the sounds, and shows moments one after another."""

import itertools
import math
from collections import deque
from dataclasses import dataclass, replace
from functools import partial

from basics.messages import joined, msg
from companion.flows.core.blocks import Block, Icon, Image, badge
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow
from companion.flows.core.looks import look_of
from companion.flows.play.blocks import Prompt, Splash
from companion.flows.play.dive_photos import decoded
from companion.flows.play.guidance import SEEING, headline
from companion.flows.play.match import Match
from companion.flows.play.moments import Moment, moments_of, turn_moment
from companion.flows.play.sentences import Variety
from companion.game import Change
from companion.games.finding_nessie.moves import Find, Move
from companion.games.finding_nessie.state import Phase, State
from companion.games.finding_nessie.story import house_rule_words
from companion.household.box_pictures import on_water, with_nessie
from companion.records.events import Action
from companion.tracking.status import Detector
from vision.arrays import Picture

PHOTO_S = 4.0
"""There is a square to look for."""
USUAL_S = 2.2
HURRIED_S = 1.3
"""While another moment waits, and for a turn, whose card hides the legal areas."""
LOST_AFTER_S = 2.5
"""A child who leans over the box hides it for a moment. Only a longer loss is worth a sound."""
PULL_AGAIN_S = 8.0
"""The sound for a cut-off token is not repeated sooner, however often the token is nudged."""

_PICTURE_SIZE = 104


@dataclass(frozen=True)
class Skip(Command):
    number: int


class Announcer:
    def __init__(self, match: Match) -> None:
        self.showing: Moment | None = None
        self._picture: Picture | None = None
        self._match, self._session, self._variety = match, match.session, Variety()
        self._waiting: deque[Moment] = deque()
        self._numbers = itertools.count(1)
        self._number, self._shown_at_s = 0, 0.0
        self._seeing, self._losses = False, 0
        self._was_cut_off, self._last_pull_s = False, -math.inf
        self._warned_of: set[str] = set()

    def greet(self) -> None:
        """As the game opens."""
        state = self._match.state
        if state.phase is Phase.SETTING_UP:
            hello = msg("Let's find Nessie! Put your divers at the edge of the lake.")
            self._session.say(joined([hello, *house_rule_words(state.setup)]))
        elif state.phase is Phase.CHOOSING:
            self._session.say(turn_moment(state, self._variety).speech)

    def announce(self, change: Change[State, Move], by_camera: bool) -> None:
        moments = moments_of(change, self._variety)
        played = change.action is Action.PLAY or change.revision
        fouled = any(moment.sound == "foul" for moment in moments)
        if (
            not played
            or fouled
            or change.after.phase is Phase.OVER
            or not (by_camera or isinstance(change.move, Find))
        ):
            self.clear()
        for moment in moments:
            if moment.speech:
                self._session.say(moment.speech, urgent=moment.sound in ("foul", "win"))
            # Someone who taps would find a card for each turn in the way, and nothing may hide a foul.
            self._add(replace(moment, title="") if moment.is_turn and (fouled or not by_camera) else moment)
        self._move_on(self._number)

    def report(self, sentence: str | None) -> None:
        """Tells of an undo or a redo, and of where that leaves the game."""
        if sentence:
            self._session.toast(sentence)
            self._session.say(joined([sentence, headline(self._match.state, spoken=True)]), urgent=True)

    def notice_status(self) -> None:
        """After each look, and whenever the camera has changed."""
        status, tracker, now_s = self._match.status, self._match.tracker, self._session.host.now_s()
        watching = status is not None and status.detector is not Detector.PAUSED
        seeing = status is not None and status.detector in SEEING
        if seeing != self._seeing or not watching:
            self._seeing, self._losses = seeing, self._losses + 1
            if watching and not seeing:
                self._session.post(partial(self._say_lost, self._losses), LOST_AFTER_S)
        cut_off = bool(status and status.cut_off)
        if cut_off and not self._was_cut_off and now_s - self._last_pull_s > PULL_AGAIN_S:
            self._last_pull_s = now_s
            self._session.sound("pull")
            self._session.say(msg("Something is peeking out. Pull it out!"))
        self._was_cut_off = cut_off
        wrong_colors = tracker.wrong_colors if tracker else None
        if tracker and (order := tracker.new_order) and order not in self._warned_of:
            self._warned_of.add(order)
            self._session.toast(order)
            self._session.say(order)
        for warning in (tracker.waiting if tracker else None, wrong_colors.message if wrong_colors else None):
            if warning and warning not in self._warned_of:
                self._warned_of.add(warning)
                self._session.say(warning, urgent=True)

    def splash(self, flow: Flow) -> Splash | None:
        if (moment := self.showing) is None:
            return None
        picture: Block = badge(moment.player, _PICTURE_SIZE)
        if self._picture is not None:
            picture = Image(flow.picture(self._picture), height=_PICTURE_SIZE, width=_PICTURE_SIZE)
        elif moment.icon:
            picture = Icon(moment.icon, 0.7 * _PICTURE_SIZE, "coral")
        paint, flash = look_of(moment.player)[0], moment.sound == "photo"
        return Splash(
            self._number, moment.title, self._text(moment), paint, picture, Skip(self._number), flash
        )

    def prompt(self, flow: Flow) -> Prompt | None:
        """A find in the prompt's place, for while the lake must stay in view."""
        if (moment := self.showing) is None or self._picture is None:
            return None
        key = flow.picture(self._picture)
        return Prompt(badge(moment.player), moment.title, "camera", self._text(moment), evidence=key)

    def _text(self, moment: Moment) -> str:
        own_token = moment.sound == "photo" and not self._match.pictures.tile
        return msg("Put its square on your camera tile.") if own_token else moment.text

    def _picture_of(self, moment: Moment) -> Picture | None:
        if not moment.token:
            return None
        pictures = self._match.pictures
        if moment.sound == "photo":
            return with_nessie(pictures.squares[moment.token], moment.mood)
        seen = decoded(moment.photo)
        return with_nessie(on_water(pictures.token(moment.token) if seen is None else seen), moment.mood)

    def skip(self, number: int) -> None:
        if number == self._number:
            self._next()

    def clear(self) -> None:
        self._waiting.clear()
        self._next()

    def close(self) -> None:
        self._losses += 1
        self.clear()

    def _say_lost(self, loss: int) -> None:
        status = self._match.status
        if loss == self._losses and status and self._match.state.phase is not Phase.OVER:
            self._session.sound("lost")
            cause = None if status.detector is Detector.LAKE_LOST else status.advice
            self._session.say(cause or msg("I cannot see the lake."))

    def _add(self, moment: Moment) -> None:
        if not moment.title:
            self._session.sound(moment.sound)
            return
        self._waiting = deque(waiting for waiting in self._waiting if not waiting.is_turn)
        self._waiting.append(moment)

    def _move_on(self, number: int) -> None:
        """Shows the next moment if it is due, and otherwise comes back when it will be."""
        if number != self._number:
            return
        if self.showing is None:
            self._next()
            return
        hurry = self.showing.is_turn or any(not moment.is_turn for moment in self._waiting)
        allowed_s = HURRIED_S if hurry else PHOTO_S if self.showing.sound == "photo" else USUAL_S
        left_s = self._shown_at_s + allowed_s - self._session.host.now_s()
        self._session.post(partial(self.skip, number), max(left_s, 0.0))

    def _next(self) -> None:
        self.showing = self._waiting.popleft() if self._waiting else None
        self._number, self._shown_at_s = next(self._numbers), self._session.host.now_s()
        if self.showing:
            self._picture = self._picture_of(self.showing)
            self._session.sound(self.showing.sound)
            self._move_on(self._number)
