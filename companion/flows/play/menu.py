"""What the play page offers beside the game itself."""

from functools import partial

from basics.messages import msg
from companion.flows.core import prompts
from companion.flows.core.host import Action
from companion.flows.play.fixing import Fix
from companion.flows.play.joining import join_camera, send_camera_away
from companion.flows.play.match import Match
from companion.games.finding_nessie.moves import EndNow
from companion.games.finding_nessie.state import Phase
from companion.household.problem_report import SUFFIX, write_report
from companion.household.recent_frames import KEPT_S


def open_menu(match: Match) -> None:
    session, filming = match.session, match.session.camera is not None
    offers: list[tuple[object, str, str, Action]] = [
        (True, "edit", msg("Fix something"), lambda: session.push(Fix(match))),
        (
            True,
            "camera",
            msg("Change the camera") if filming else msg("Use a camera"),
            partial(join_camera, match),
        ),
        (
            match.box and session.offers("video"),
            "video",
            msg("From a video"),
            partial(join_camera, match, video=True),
        ),
        (filming, "camera-off", msg("Play by taps only"), partial(send_camera_away, match)),
        (session.offers("phone"), "phone", msg("Show it on a phone"), partial(session.open, "phone")),
        (match.box, "flag", msg("Report a problem"), partial(report_problem, match)),
        (True, "book", msg("How to play"), partial(session.open, "how-to")),
        (True, "settings", msg("Settings"), partial(session.open, "settings")),
    ]
    options = [prompts.Option(*offer[1:]) for offer in offers if offer[0]]
    if match.state.phase is not Phase.OVER:
        options.insert(
            1,
            prompts.Option(
                "trophy", msg("End now: most parts wins"), partial(_end_now, match), msg("A house rule")
            ),
        )
    prompts.menu(session, msg("This game"), options)


def _end_now(match: Match) -> None:
    text = msg("This is a house rule: the rulebook plays on to all six parts. A tie is a shared win.")
    prompts.confirm(
        match.session, msg("End the game?"), text, msg("End now"), partial(match.game.play, EndNow())
    )


def _file_stem(match: Match) -> str:
    return f"{match.game.record.header.started.astimezone():%Y-%m-%d-%H%M}-turn-{len(match.state.turns)}"


def report_problem(match: Match) -> None:
    """The frames are taken now, before the dialogs use up the seconds that matter."""
    if match.box is None:
        return
    write = partial(
        write_report,
        box_path=match.box.path,
        colors=match.state.playing,
        frames=match.notes.recent.frames,
        corrections=match.notes.corrections,
        about=match.notes.recent.about,
    )
    text = msg(
        "This saves one file with your box's photos, the last {seconds} seconds that the camera saw, your "
        "corrections and the kind of device. Nothing is uploaded: you choose who gets it.",
        seconds=round(KEPT_S),
    )
    save = partial(
        match.session.host.save_file, msg("Save the report"), f"problem-{_file_stem(match)}{SUFFIX}", write
    )
    prompts.confirm(match.session, msg("Report a problem"), text, msg("Save it"), save)
