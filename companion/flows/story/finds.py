"""What was found in a game of Finding Nessie: by whom, where, and how the camera saw it."""

from collections.abc import Iterable
from dataclasses import dataclass

from basics.labels import NOTHING
from companion.games.finding_nessie.moves import Answer, Ask, Find, Move
from companion.games.finding_nessie.state import Phase, State
from companion.games.finding_nessie.story import Steps, steps_by_turn
from companion.games.protocol import Step
from companion.library.rows import Pictures


@dataclass(frozen=True)
class Found:
    turn: int
    player: str
    area: int | None
    label: str
    jpeg: bytes | None
    """None for a find that was tapped in."""


def _pictures_by_label(steps: Iterable[Step[State, Move]], pictures: Pictures) -> dict[str, bytes]:
    """An answer's picture is the one that was taken for its question."""
    asked: dict[int, bytes | None] = {}
    seen: dict[str, bytes] = {}
    for step in steps:
        jpeg = pictures.get(step.event)
        if isinstance(step.move, Ask):
            asked[step.move.question] = jpeg
        elif isinstance(step.move, Find) and jpeg:
            seen.setdefault(step.move.label, jpeg)
        elif isinstance(step.move, Answer) and (jpeg := jpeg or asked.get(step.move.question)):
            seen = dict.fromkeys(step.move.labels, jpeg) | seen
    return seen


def finds_of(steps: Steps, pictures: Pictures) -> list[Found]:
    """In the order of play. Nothing until the game is over, since places are what players must remember."""
    if not steps or steps[-1].state.phase is not Phase.OVER:
        return []
    by_turn, finds = steps_by_turn(steps), []
    for number, turn in enumerate(steps[-1].state.turns, 1):
        seen = _pictures_by_label((steps[index] for index in by_turn.get(number, ())), pictures)
        labels = [label for label in dict.fromkeys(turn.found) if label != NOTHING]
        finds += [Found(number, turn.player, turn.area, label, seen.get(label)) for label in labels]
    return finds


def foul_pictures(steps: Steps, pictures: Pictures) -> list[tuple[int, bytes]]:
    """For each foul that still stands and was photographed: its turn and the picture."""
    standing = steps[-1].state.fouls
    return [
        (foul.turn, pictures[step.event])
        for before, step in zip((None, *steps), steps, strict=False)
        for foul in step.state.fouls[len(before.state.fouls) if before else 0 :][:1]
        if step.event in pictures
        and any((foul.kind, foul.turn) == (each.kind, each.turn) for each in standing)
    ]
