"""Putting an earlier turn of Finding Nessie right. Each correction is one step of undo.

Turns count from 1. Later turns are kept, and flagged if the correction makes them illegal.
"""

from dataclasses import replace

from basics.messages import msg
from companion.game import Game
from companion.games.finding_nessie.moves import (
    Answer,
    Ask,
    CallFoul,
    Dive,
    Doubt,
    EndDive,
    Find,
    FoulKind,
    Gap,
    Jump,
    Move,
    TakePart,
)
from companion.games.finding_nessie.setup import Setup
from companion.games.finding_nessie.state import State
from companion.games.finding_nessie.story import steps_by_turn
from companion.games.protocol import RefusedError

NessieGame = Game[Setup, State, Move]


def add_find(game: NessieGame, turn: int, label: str, picture: bytes | None = None) -> None:
    with game.lock:
        indices = _steps_of(game, turn)
        if isinstance(game.steps[indices[0]].move, Gap):
            # A gap has no search to put a find into, so it is entered as the answer to a question.
            number = game.state.next_question
            ask, answer = Ask(number, Doubt.UNSEEN_DIVE), Answer(number, (label,))
            game.rules.apply(game.rules.apply(game.steps[indices[0]].state, ask), answer)
            game.insert(indices[0] + 1, ask)
            game.insert(indices[0] + 2, answer, picture, joined=True)
        else:
            finds = [index for index in indices if isinstance(game.steps[index].move, Find)]
            game.insert(max([indices[0], *finds]) + 1, Find(label), picture)
        _keep(game, turn, label)


def remove_find(game: NessieGame, turn: int, label: str) -> None:
    with game.lock:
        index = _step_with(game, turn, label)
        move = game.steps[index].move
        if isinstance(move, Answer):
            at = move.labels.index(label)
            game.replace(index, replace(move, labels=move.labels[:at] + move.labels[at + 1 :]))
        else:
            game.remove(index)


def change_find(game: NessieGame, turn: int, old: str, new: str, picture: bytes | None = None) -> None:
    with game.lock:
        index = _step_with(game, turn, old)
        move = game.steps[index].move
        if isinstance(move, Answer):
            at = move.labels.index(old)
            game.replace(
                index, replace(move, labels=(*move.labels[:at], new, *move.labels[at + 1 :])), picture
            )
        else:
            game.replace(index, Find(new), picture)
        _keep(game, turn, new)


def change_turn(game: NessieGame, turn: int, move: Dive | Jump) -> None:
    """Changes who played a turn, where, or whether they dived. A jump loses the dive's finds."""
    with game.lock:
        index, *rest = _steps_of(game, turn)
        had_lid_off = isinstance(game.steps[index].move, Dive)
        if move.player in game.state.setup.colors:
            move = replace(move, player=game.steps[index].state.setup.color_of(move.player, game.state.setup))
        game.replace(index, move)
        if isinstance(move, Jump):
            _remove(game, rest, joined=True)
        elif not had_lid_off:
            game.insert(index + 1, EndDive(), joined=True)


def remove_turn(game: NessieGame, turn: int) -> None:
    """For a turn that never happened."""
    with game.lock:
        _remove(game, _steps_of(game, turn), joined=False)


def fouls_to_add(state: State, turn: int) -> list[FoulKind]:
    """Those that could have happened in a turn, and that it does not have yet."""
    played = state.turns[turn - 1]
    afterwards = FoulKind.WATERS_NOT_CLEARED if played.dived else FoulKind.DIVE_AFTER_JUMP
    called = {foul.kind for foul in state.fouls if foul.turn == turn}
    return [kind for kind in (afterwards, FoulKind.OCCUPIED_AREA, FoulKind.OUT_OF_TURN) if kind not in called]


def add_foul(game: NessieGame, turn: int, kind: FoulKind, joined: bool = False) -> None:
    """Notes a foul by the turn's player. The turn stays as it is."""
    with game.lock:
        index = _steps_of(game, turn)[0]
        played = game.steps[index].state.turns[-1]
        afterwards = kind in (FoulKind.WATERS_NOT_CLEARED, FoulKind.DIVE_AFTER_JUMP)
        game.insert(index + afterwards, CallFoul(kind, played.player, played.area), joined=joined)


def _keep(game: NessieGame, turn: int, label: str) -> None:
    """A find that the players put in stands, although they took that part off the tile earlier."""
    takings = [
        index
        for index, step in enumerate(game.steps)
        if len(step.state.turns) >= turn and step.move == TakePart(step.state.turns[turn - 1].player, label)
    ]
    _remove(game, takings, joined=True)


def _steps_of(game: NessieGame, turn: int) -> list[int]:
    """The step that began a turn, then those of its dive."""
    indices = steps_by_turn(game.steps).get(turn, []) if 0 < turn <= len(game.state.turns) else []
    opening = next(
        (index for index in indices if isinstance(game.steps[index].move, Dive | Jump | Gap)), None
    )
    if opening is None:
        raise RefusedError("no-such-turn", msg("There is no turn {turn} yet.", turn=turn))
    dive = [index for index in indices if isinstance(game.steps[index].move, Find | EndDive | Ask | Answer)]
    return [opening, *(index for index in dive if index > opening)]


def _step_with(game: NessieGame, turn: int, label: str) -> int:
    for index in reversed(_steps_of(game, turn)):
        move = game.steps[index].move
        if move == Find(label) or (isinstance(move, Answer) and label in move.labels):
            return index
    raise RefusedError("not-found", msg("That token was not found in this turn."))


def _remove(game: NessieGame, indices: list[int], joined: bool) -> None:
    for count, index in enumerate(reversed(indices)):
        game.remove(index, joined=joined or count > 0)
