"""Joining a game by showing a player card."""

import math
from functools import partial

from basics.errors import InputError
from basics.messages import message_of, msg
from companion.cameras.source import Frame
from companion.flows.core.blocks import Button, Card, Notice, Page, Row, Scroll, Split, Text, badge
from companion.flows.core.commands import Back
from companion.flows.core.flow import Flow
from companion.flows.core.host import Action
from companion.flows.core.session import Session
from companion.flows.play.lineup import LineUp
from companion.games.protocol import Player
from companion.household.player_cards import read_cards

LOOK_INTERVAL_S = 0.3
"""So that a slow device keeps time for its screen."""


class ScanCards(Flow):
    """Seats whoever shows a card to the session's camera, and lets go of it at the end."""

    def __init__(self, session: Session, line_up: LineUp) -> None:
        super().__init__(session)
        self.frame_reader, self._line_up = self, line_up
        self._joined: list[str] = []
        self._problem = ""
        self._last_look_s = -math.inf

    def view(self) -> Page:
        joined = [
            Card((Row((badge(player.color, 44), Text(player.name, "strong"))),), "mint")
            for player in self._line_up.players
            if player.name in self._joined
        ]
        hint = Notice(msg("Hold your card up to the camera, one after another, going clockwise."), "qr")
        notice = Notice(self._problem, tone="warning") if self._problem else hint
        body = Split((self.session.camera_block(), Scroll((*joined, notice))), 0.6, 0.45)
        return Page(
            msg("Show your card"), body, footer=(Button(msg("Everyone is in"), Back(), "check", "primary"),)
        )

    def wants(self, time_s: float) -> bool:
        return not 0 <= time_s - self._last_look_s < LOOK_INTERVAL_S

    def look(self, frame: Frame) -> Action:
        self._last_look_s = frame.time_s
        try:
            return partial(self._welcome, read_cards(frame.picture))
        except InputError as error:
            return partial(setattr, self, "_problem", message_of(error))

    def on_close(self) -> None:
        self.session.use_camera(None)

    def _welcome(self, cards: list[Player]) -> None:
        for card in cards:
            if self._line_up.seat(card.name, card.color):
                self._joined.append(card.name)
                self._problem = ""
                place = [player.name for player in self._line_up.players].index(card.name)
                self.session.sound(f"turn-{place + 1}")
                self.session.say(msg("Hello, {name}!", name=card.name))
