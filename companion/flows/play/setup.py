"""Setting up a game of Finding Nessie: the box, the players, and camera or taps."""

import sys
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from basics.labels import PARTS
from basics.messages import msg, msg_n
from companion.flows.core import prompts
from companion.flows.core.blocks import (
    Block,
    Button,
    Column,
    Dialog,
    Grid,
    Icon,
    Item,
    Page,
    Row,
    Scroll,
    TapCard,
    Text,
    blocks,
)
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.host import Action
from companion.flows.core.looks import LOOKS
from companion.flows.core.pictures import art
from companion.flows.core.session import Session
from companion.flows.play.aiming import Aim
from companion.flows.play.blocks import Adorned
from companion.flows.play.boxes import OpenBox, open_box, setup_for
from companion.flows.play.hand_lake import last_hand_lake, lay_out
from companion.flows.play.house_rules import ChooseHouseRules, HouseRules
from companion.flows.play.joining import choose_source
from companion.flows.play.lineup import LineUp, TapSeat
from companion.flows.play.match import video_name
from companion.flows.play.own_parts import OwnParts
from companion.flows.play.table import start_game
from companion.flows.play.tokens import token_image
from companion.games.finding_nessie.setup import PLAYER_COUNTS, LakeArea, Setup
from companion.household import shelf

HAS_CARDS = sys.platform != "emscripten"
"""A browser has no libraries for QR codes, so the modules for player cards are imported when used."""


@dataclass(frozen=True)
class ChooseBox(Command):
    pass


@dataclass(frozen=True)
class OfferHouseRules(Command):
    pass


@dataclass(frozen=True)
class OfferParts(Command):
    pass


@dataclass(frozen=True)
class ShowCards(Command):
    pass


@dataclass(frozen=True)
class PrintCards(Command):
    pass


@dataclass(frozen=True)
class Start(Command):
    by_camera: bool = False
    from_video: bool = False


class _OwnBoxFirst(Flow):
    """With the sample box, the camera would look for a lake that is on nobody's table."""

    is_dialog = True

    def __init__(self, session: Session, use_sample: Action) -> None:
        super().__init__(session)
        self._use_sample = use_sample

    def view(self) -> Dialog:
        words = Text(
            msg("The camera can follow only a box that it has seen. It takes a few photos, just once.")
        )
        buttons = (
            Button(msg("Use the sample"), prompts.Choose(0), kind="quiet"),
            Button(msg("Teach my box"), prompts.Choose(1), kind="primary"),
        )
        return Dialog(msg("First, your own box"), (words,), buttons, "box")

    @handles
    def _choose(self, command: prompts.Choose) -> None:
        self.close()
        if command.index:
            self.session.open("wizard")
        else:
            self._use_sample()


def _chosen_box(given: Path | None) -> tuple[Path, float]:
    """With the time of its last change."""
    path = shelf.box_path(given)
    return path, path.stat().st_mtime if path.exists() else 0.0


class NewGame(Flow):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        fewest, most = min(PLAYER_COUNTS), max(PLAYER_COUNTS)
        self.line_up = LineUp(session, fewest, most, msg("Starts"), session.settings.line_up)
        self._house_rules = HouseRules()
        self._box: OpenBox | None = None
        self._by_hand: tuple[LakeArea, ...] | None = None
        self._opened: tuple[Path, float] | None = None

    def view(self) -> Page:
        cards = (
            Button(msg("Show a card"), ShowCards(), "qr", "quiet"),
            Button(msg("Print cards"), PrintCards(), "cards", "quiet"),
        )
        can_watch = bool(self._box and not self._by_hand)
        video = Button(msg("From a video"), Start(True, True), "video", "quiet", enabled=can_watch)
        form = blocks(
            self._box_item(),
            Text(msg("Who is playing? Go clockwise."), "strong"),
            self.line_up.block(),
            Text(msg("Whoever had a bath last goes first: tap their three dots."), "small", color="muted"),
            Item(
                msg("House rules"),
                OfferHouseRules(),
                Icon("heart"),
                self._house_rules.words(self.line_up.players),
            ),
            self._parts_item(),
            Grid(cards, 150, 2) if HAS_CARDS else None,
            video if self.session.offers("video") else None,
        )
        footer = (
            Button(msg("By taps"), Start(), "tap", enabled=bool(self._box or self._by_hand)),
            Button(msg("By camera"), Start(True), "camera", "primary", enabled=can_watch),
        )
        return Page(msg("New game"), Adorned((Scroll(form),), art("nessie")), footer=footer)

    def on_show(self) -> None:
        """The box may have been changed, or taught, on a page that covered this one."""
        self.run(partial(_chosen_box, self.session.given_box), self._open)

    def _open(self, chosen: tuple[Path, float]) -> None:
        if chosen != self._opened:
            self._opened, self._box = chosen, None
            prompts.wait_for(
                self.session, msg("Opening the box"), partial(open_box, chosen[0]), self._take_box
            )

    def _take_box(self, box: OpenBox) -> None:
        self._box = box
        own = [diver.color.casefold() for diver in box.box.divers]
        colors = dict.fromkeys([*LOOKS, *box.colors])
        self.line_up.offer_colors(sorted(colors, key=lambda color: color not in own))

    def _box_item(self) -> Block:
        name: str
        if self._by_hand:
            name = msg("A lake laid out by hand")
            detail = msg_n(
                "{n} area, for playing by taps", "{n} areas, for playing by taps", len(self._by_hand)
            )
        elif self._box is None:
            name, detail = msg("Choose a box"), msg("Or lay out a lake by hand")
        elif self._box.is_sample:
            name, detail = (
                self._box.name,
                msg("The camera does not know your own box yet. Tap here to teach it."),
            )
        else:
            name, detail = self._box.name, msg("Tap to play with another box")
        words = Column((Text(name, "strong"), Text(detail, "small", color="muted")), gap=0)
        return TapCard(
            msg("Box"), ChooseBox(), (Row((Icon("box"), words, Icon("next", 18, "muted"))),), "sand"
        )

    def _parts_item(self) -> Block | None:
        if self._box is None or self._by_hand:
            return None
        token = token_image(self, self._box.pictures, PARTS[0], 36)
        return Item(msg("Nessie's parts"), OfferParts(), token, msg("Name them, and turn them upright"))

    @handles
    def _offer_house_rules(self, _command: OfferHouseRules) -> None:
        self.session.push(ChooseHouseRules(self.session, self._house_rules, self.line_up.players))

    @handles
    def _offer_parts(self, _command: OfferParts) -> None:
        def take(box: OpenBox | None, names: tuple[str, ...]) -> None:
            self._box = box and replace(box, pictures=replace(box.pictures, names=names))

        if self._box:
            self.session.push(OwnParts(self.session, self._box, self._box.pictures.names, take))

    @handles
    def _tap_seat(self, command: TapSeat) -> None:
        self.line_up.handle(command)

    @handles
    def _offer_boxes(self, _command: ChooseBox) -> None:
        def offer(boxes: list[shelf.ShelvedBox]) -> None:
            options = [
                prompts.Option("camera", msg("Teach the app my box"), partial(self.session.open, "wizard")),
                *(
                    prompts.Option("box", box.name, partial(self._choose, box.path))
                    for box in boxes
                    if not box.problem
                ),
                prompts.Option("lake", msg("Lay out a lake by hand"), self._lay_out),
            ]
            prompts.menu(self.session, msg("Which box?"), options)

        self.run(shelf.list_boxes, offer)

    def _choose(self, path: Path) -> None:
        self._by_hand = self._opened = self.session.given_box = None
        self.run(partial(shelf.choose, path), lambda _: self.on_show())

    def _lay_out(self) -> None:
        def take(lake: tuple[LakeArea, ...]) -> None:
            self._by_hand = lake

        by_hand = self._by_hand
        self.run(lambda: by_hand or last_hand_lake(), lambda lake: lay_out(self.session, lake, take))

    @handles
    def _show_cards(self, _command: ShowCards) -> None:
        from companion.flows.play.cards import ScanCards

        self.session.choose_camera(lambda: self.session.push(ScanCards(self.session, self.line_up)))

    @handles
    def _print_cards(self, _command: PrintCards) -> None:
        from companion.flows.play.card_sheet import write_sheet

        write = partial(write_sheet, self.line_up.players)
        self.session.host.save_file(msg("Save the cards"), "player-cards.png", write)

    @handles
    def _start(self, command: Start) -> None:
        if not command.by_camera:
            self._begin()
        elif self._box and not self._by_hand:
            choose = partial(choose_source, self.session, partial(self._aim, self._box), command.from_video)
            if self._box.is_sample:
                self.session.push(_OwnBoxFirst(self.session, choose))
            else:
                choose()

    def _aim(self, box: OpenBox) -> None:
        self.session.push(Aim(self.session, box, self.line_up.colors, self._begin, self.line_up.take_colors))

    def _begin(self) -> None:
        session, players, starter = self.session, self.line_up.players, self.line_up.starter
        if video_name(session.camera_address):
            session.open_camera(session.camera_address)  # It has been playing while the camera was aimed.
        if self._by_hand:
            start_game(session, self._house_rules.applied(Setup(players, self._by_hand, starter)), None)
        elif self._box:
            start_game(session, self._house_rules.applied(setup_for(self._box, players, starter)), self._box)
