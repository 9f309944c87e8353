"""What the play page tells the players to do now."""

from collections.abc import Sequence

from basics.messages import listed, msg
from companion.flows.core.blocks import badge
from companion.flows.core.flow import Flow
from companion.flows.play.blocks import Prompt
from companion.flows.play.match import Match
from companion.games.finding_nessie.moves import FoulKind
from companion.games.finding_nessie.state import Foul, Phase, State
from companion.games.finding_nessie.story import house_rule_words
from companion.tracking.status import Alert, Detector

LONGEST_HEADLINE_NAME = 18
"""Characters. In large type, a longer name would push the camera tiles off the screen."""
LONGEST_SHORT_NAME = 5
"""Characters that fit beside a badge when four players share a phone's width."""

FOUL_LOOKS: dict[str, tuple[str, str]] = {
    FoulKind.OCCUPIED_AREA: ("people", msg("That spot is taken")),
    FoulKind.WATERS_NOT_CLEARED: ("waves", msg("Clear the waters")),
    FoulKind.OUT_OF_TURN: ("clock", msg("Wait your turn")),
    FoulKind.DIVE_AFTER_JUMP: ("jump", msg("Too far to dive")),
    FoulKind.START_OFF_EDGE: ("lake", msg("Start at the edge")),
}
"""Each foul's icon and heading."""

DETECTOR_LOOKS = {
    None: ("tap", msg("Taps only")),
    Detector.NO_CAMERA: ("camera-off", msg("No picture")),
    Detector.PAUSED: ("pause", msg("Paused")),
    Detector.WATCHING: ("eye", msg("Watching")),
    Detector.HAND_IN_VIEW: ("hand", msg("Hand in view")),
    Detector.LAKE_LOST: ("search", msg("Lake lost")),
    Detector.TOO_DARK: ("moon", msg("Too dark")),
    Detector.BAD_VIEW: ("tilt", msg("Poor view")),
    Detector.FAILED: ("warning", msg("Stopped")),
}
SEEING = (Detector.WATCHING, Detector.HAND_IN_VIEW)


def short_name(name: str, names: Sequence[str], longest: int = LONGEST_SHORT_NAME) -> str:
    """Where another of `names` begins alike, the middle gives way to the letters that tell them apart."""
    if len(name) <= longest:
        return name
    kept = longest - 1
    alike = [other for other in names if other != name and other[:kept] == name[:kept]]
    if not alike:
        return f"{name[:kept].rstrip()}…"
    head = kept // 2
    for at in range(kept, len(name)):
        if all(other[at : at + kept - head] != name[at : at + kept - head] for other in alike):
            return f"{name[:head]}…{name[at : at + kept - head]}"
    return f"{name[:head]}…{name[head - kept :]}"


def names_of(state: State) -> list[str]:
    return [state.setup.name(color) for color in state.setup.colors]


def headline_name(state: State, color: str) -> str:
    return short_name(state.setup.name(color), names_of(state), LONGEST_HEADLINE_NAME)


def headline(state: State, spoken: bool = False) -> str:
    name = state.setup.name(state.player) if spoken else headline_name(state, state.player)
    if state.phase is Phase.SETTING_UP:
        return msg("Divers to the edge!")
    if state.winner:
        return msg("{name} wins!", name=name)
    if state.phase is Phase.OVER:
        return msg("A shared win!") if state.winners else msg("Nessie stays hidden")
    if state.phase is Phase.DIVING:
        return msg("{name} dives", name=name)
    return msg("{name} goes again", name=name) if state.extra else msg("{name}'s turn", name=name)


def foul_of(state: State, alert: Alert) -> Foul | None:
    return next(
        (foul for foul in state.fouls[::-1] if (foul.kind, foul.player) == (alert.kind, alert.player)), None
    )


def prompt_for(flow: Flow, match: Match) -> Prompt:
    """A foul on the table comes first, then whatever keeps the camera from refereeing, then the turn."""
    state, status, tracker = match.state, match.status, match.tracker
    if state.phase is Phase.OVER:
        return Prompt(
            badge(next(iter(state.winners), state.player)), headline(state), "trophy", _verdict(state)
        )
    if status and (alert := status.alert) and (foul := foul_of(state, alert)):
        icon, title = FOUL_LOOKS[alert.kind]
        evidence = match.evidence_of(foul)
        key = None if evidence is None else flow.picture(evidence)
        return Prompt(badge(alert.player), title, icon, alert.message, True, key)
    player = state.unplaced[0] if state.phase is Phase.SETTING_UP else state.player
    if status and status.detector not in SEEING and status.advice:
        return Prompt(badge(player), headline(state), DETECTOR_LOOKS[status.detector][0], status.advice, True)
    if tracker and tracker.wrong_colors:
        return Prompt(badge(player), msg("Other colors"), "people", tracker.wrong_colors.message, True)
    if tracker and tracker.waiting:
        return Prompt(badge(player), msg("Set the lake up again"), "again", tracker.waiting, True)
    if tracker and tracker.lost:
        return Prompt(badge(player), msg("I have lost track"), "help", tracker.lost.message, True)
    return Prompt(
        badge(player),
        headline(state),
        *_next_step(state, player, tracker is not None, bool(status and status.cut_off)),
    )


def _next_step(state: State, player: str, by_camera: bool, cut_off: bool) -> tuple[str, str]:
    name = state.setup.name(player)
    if state.phase is Phase.SETTING_UP and by_camera:
        return "flag", msg("{name}, put your diver on a flag, or tap one.", name=name)
    if state.phase is Phase.SETTING_UP:
        return "flag", msg("{name}, tap where your diver starts.", name=name)
    if state.phase is Phase.CHOOSING:
        return "mask", msg("Dive at a yellow area, or jump to a white one.")
    if cut_off:
        return "hand", msg("Something is peeking out. Pull it out!")
    if by_camera:
        return "waves", msg("Look around, clear the waters, close the lid.")
    return "waves", msg("Tap what you find, clear the waters, close the lid.")


def _verdict(state: State) -> str:
    if state.setup.has_house_rules and not state.ended_early:
        return house_rule_words(state.setup)[0]
    if not state.ended_early:
        return msg("All six parts of Nessie are in the picture.")
    if len(state.winners) > 1:
        names = (headline_name(state, color) for color in state.winners)
        return msg("House rule: {names} have the most parts.", names=listed(names))
    return msg("House rule: the most parts win.")
