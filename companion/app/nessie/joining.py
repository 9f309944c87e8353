"""A camera joining or leaving a game, and coming back when the game is resumed."""

from functools import partial

from basics.errors import InputError
from companion.app import dialogs
from companion.app.camera import PHONE_ADDRESS, CameraPicker, open_address
from companion.app.nessie.aiming import AimPage
from companion.app.nessie.rig import Rig
from companion.app.phone import PhonePage
from companion.app.running import running_app
from companion.cameras.source import FrameSource


def use_camera(rig: Rig, source: FrameSource | None) -> None:
    """With None the game goes on by taps, also when it is next resumed."""
    app = running_app()
    rig.use_camera(source)
    app.page.refresh()
    app.keep(app.settings.playing(rig.game.id, by_camera=source is not None))


def join_camera(rig: Rig) -> None:
    """The old camera is let go first: most cameras can be opened only once."""
    if (box := rig.box) is None:
        raise InputError(
            "A camera needs a box that it has been taught, and this game's lake is not one of yours."
        )
    app = running_app()

    def watch(source: FrameSource) -> None:
        app.pop()
        use_camera(rig, source)

    use_camera(rig, None)
    app.push(CameraPicker(lambda source: app.push(AimPage(box, rig.game.setup.colors, source, watch))))


def rejoin_camera(rig: Rig) -> None:
    """Gives a resumed game the last camera, if it was left with one. Phones are never let in unasked."""
    app = running_app()
    address = app.settings.camera
    if not address or rig.game.id not in app.settings.camera_games or rig.game.state.winner:
        return
    if address == PHONE_ADDRESS and PhonePage.server is None:
        show_code = partial(app.open, "phone", on_camera=partial(use_camera, rig))
        words = "A phone was this game's camera. It needs to scan a new code."
        dialogs.confirm("Use the phone again?", words, "Show the code", show_code, no="Not now")
    else:
        use_camera(rig, open_address(address))
