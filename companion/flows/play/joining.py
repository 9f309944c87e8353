"""A camera joining or leaving a game, and coming back when the game is resumed."""

from functools import partial

from basics.errors import InputError
from basics.messages import msg
from companion.cameras.source import FrameSource
from companion.flows.core import prompts
from companion.flows.core.host import Action
from companion.flows.core.session import PHONE, Session
from companion.flows.play.aiming import Aim
from companion.flows.play.match import Match, video_name
from companion.games.finding_nessie.state import Phase
from companion.records.events import Bookmark
from companion.tracking.status import clock_time


def remember_camera(match: Match) -> None:
    """Whether the game gets the live camera back when it is resumed."""
    session = match.session
    if match.saver.keeps:
        live = session.camera is not None and video_name(session.camera_address) is None
        session.keep(session.settings.playing(match.game.id, by_camera=live))


def send_camera_away(match: Match) -> None:
    match.session.use_camera(None)
    remember_camera(match)


def choose_source(session: Session, then: Action, video: bool) -> None:
    """A host that has no page for choosing a video offers videos among its cameras, if at all."""
    if video and session.offers("video"):
        session.open("video", then=then)
    else:
        session.choose_camera(then)


def join_camera(match: Match, video: bool = False) -> None:
    if (box := match.box) is None:
        raise InputError(
            msg("A camera needs a box that it has been taught, and this game's lake is not one of yours.")
        )
    session = match.session

    def take_up() -> None:
        if (name := video_name(session.camera_address)) is None:
            session.push(Aim(session, box, match.state.playing, partial(remember_camera, match)))
        elif at_s := match.position_in(name):
            _go_on(session, session.camera_address, at_s)
        elif mark := match.bookmark:
            _ask_where_it_begins(session, mark)

    send_camera_away(match)
    choose_source(session, take_up, video)


def _go_on(session: Session, address: str, at_s: float) -> None:
    session.open_camera(address, at_s)
    session.toast(msg("The video goes on from {time}.", time=clock_time(at_s)))


def _ask_where_it_begins(session: Session, mark: Bookmark) -> None:
    """Another video than the last may be its sequel, or a longer copy whose turns are in the game already."""
    address = session.camera_address
    session.use_camera(None)
    options = [
        prompts.Option(
            "again",
            msg("Where {video} began", video=mark.video),
            partial(_go_on, session, address, mark.at_s),
            msg("The video goes on from {time}.", time=clock_time(mark.at_s)),
        ),
        prompts.Option(
            "play", msg("Where {video} ended", video=mark.video), partial(session.open_camera, address)
        ),
    ]
    prompts.menu(session, msg("Where does this video begin?"), options, "help")


def rejoin_camera(match: Match) -> None:
    """Gives a resumed game the last camera, if it was left with one. Phones are never let in unasked."""
    session, address = match.session, match.session.settings.camera
    if match.box is None or match.state.phase is Phase.OVER:
        return
    if address and match.game.id in session.settings.camera_games:
        try:
            session.open_camera(address)
        except InputError:
            if address != PHONE or not session.offers("phone"):
                raise
            _offer_phone(session)
    elif mark := match.bookmark:
        words = msg(
            "Choose {video} again, and it goes on from {time}.", video=mark.video, time=clock_time(mark.at_s)
        )
        again = partial(join_camera, match, video=True)
        prompts.confirm(
            session, msg("Go on with the video?"), words, msg("Choose it"), again, no=msg("Not now")
        )


def _offer_phone(session: Session) -> None:
    def take(camera: FrameSource) -> None:
        session.act(partial(session.use_camera, camera, PHONE))

    words = msg("A phone was this game's camera. Open its page again, or scan the code.")
    show_code = partial(session.open, "phone", on_camera=take)
    prompts.confirm(
        session, msg("Use the phone again?"), words, msg("Show the code"), show_code, no=msg("Not now")
    )
