"""What a change in the game should look and sound like, for players who cannot read yet."""

from dataclasses import dataclass, replace

from companion.game import Change
from companion.games.finding_nessie.fouls import foul_message
from companion.games.finding_nessie.moves import Answer, Dive, Find, FoulKind, Gap, Jump, Move
from companion.games.finding_nessie.setup import LOOKALIKE, LUCKY_FISH, PARTS
from companion.games.finding_nessie.state import Phase, State
from companion.records.events import Action

LONGEST_HEADLINE_NAME = 18
"""Characters. In large type, a longer name would push the camera tiles off the screen."""

FOUL_LOOKS: dict[str, tuple[str, str]] = {
    FoulKind.OCCUPIED_AREA: ("people", "That spot is taken"),
    FoulKind.WATERS_NOT_CLEARED: ("waves", "Clear the waters"),
    FoulKind.OUT_OF_TURN: ("clock", "Wait your turn"),
    FoulKind.DIVE_AFTER_JUMP: ("jump", "Too far to dive"),
    FoulKind.START_OFF_EDGE: ("lake", "Start at the edge"),
}
"""Each foul's icon and heading."""


@dataclass(frozen=True)
class Moment:
    """With no title it is only a sound. Its picture is the token, else the icon, else the player's badge."""

    sound: str
    title: str = ""
    text: str = ""
    player: str = ""
    token: str = ""
    icon: str = ""
    photo: bytes | None = None
    """The camera's picture of the token."""

    @property
    def is_turn(self) -> bool:
        return self.sound.startswith("turn-")


def moments_of(change: Change[State, Move]) -> list[Moment]:
    before, after, move = change.before, change.after, change.move
    if after.winner and not before.winner:
        return [Moment("win")]
    if change.action is not Action.PLAY:
        return []
    moments = (
        [Moment("dive")] if isinstance(move, Dive) else [Moment("jump")] if isinstance(move, Jump) else []
    )
    if isinstance(move, Gap):
        text = f"The camera did not see {after.setup.name(move.player)}'s turn."
        moments.append(Moment("lost", "I missed that", text, move.player, icon="eye-off"))
    moments += _finds(change)
    for foul in after.fouls[len(before.fouls) :]:
        if not foul.overruled:
            icon, title = FOUL_LOOKS[foul.kind]
            moments.append(
                Moment("foul", title, foul_message(after, foul.kind, foul.player), foul.player, icon=icon)
            )
    if after.phase is Phase.CHOOSING and _up_next(before) != _up_next(after):
        moments.append(
            Moment(f"turn-{after.setup.colors.index(after.player) + 1}", headline(after), "", after.player)
        )
    return moments


def headline(state: State) -> str:
    name = state.setup.name(state.player)
    if len(name) > LONGEST_HEADLINE_NAME:
        name = f"{name[: LONGEST_HEADLINE_NAME - 1].rstrip()}…"
    if state.phase is Phase.SETTING_UP:
        return "Divers to the edge!"
    if state.phase is Phase.OVER:
        return f"{name} wins!"
    if state.phase is Phase.DIVING:
        return f"{name} dives"
    return f"{name} goes again" if state.extra else f"{name}'s turn"


def _up_next(state: State) -> tuple[Phase, int, str]:
    return state.phase, state.turn_number, state.player


def _finds(change: Change[State, Move]) -> list[Moment]:
    before, move = change.before, change.move
    if isinstance(move, Find):
        return [
            replace(each, photo=change.picture)
            for each in _moments_of_find(before, len(before.turns), move.label)
        ]
    if isinstance(move, Answer):
        turn = next(question.turn for question in before.questions if question.number == move.question)
        return [
            moment for label in dict.fromkeys(move.labels) for moment in _moments_of_find(before, turn, label)
        ]
    return []


def _moments_of_find(before: State, number: int, label: str) -> list[Moment]:
    turn = before.turns[number - 1]
    if label in PARTS and label in before.tile(turn.player):
        words = "again", "Got that one!", "It is already on your camera tile."
    elif label in PARTS:
        words = "photo", "Click!", "Put this square on your camera tile."
    elif label == LUCKY_FISH and (turn.extra or turn.earns_extra):
        words = "again", "Hello, fish!", "One extra turn is all that lucky fish can give."
    elif label == LUCKY_FISH:
        words = "lucky", "Lucky fish!", "Finish this turn, then go again."
    elif label == LOOKALIKE:
        words = "so-close", "So close!", "That one only looks like Nessie."
    else:
        return []
    return [Moment(*words, turn.player, token=label)]
