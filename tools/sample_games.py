"""Seeded games of all three kinds, to fill a library for screenshots, benchmarks and tests."""

import io
import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any

from PIL import Image

import companion
from companion.game import Game
from companion.games import finding_nessie, true_identity, yakatabune
from companion.games.finding_nessie.moves import Clearing, Dive, EndDive, Find, Jump, Move, Place
from companion.games.finding_nessie.setup import LABELS, LakeArea, Setup
from companion.games.finding_nessie.state import Phase, State
from companion.games.protocol import MoveT, Player, Rules, StateT
from companion.games.true_identity import moves as guessing
from companion.games.true_identity.setup import Setup as GuessingSetup
from companion.games.yakatabune import moves as boating
from companion.games.yakatabune import state as river
from companion.games.yakatabune.cards import COLUMNS, Firework
from companion.games.yakatabune.scoring import due_column
from companion.games.yakatabune.setup import Setup as BoatingSetup
from companion.records.events import Record
from vision.box import FACE_SIZE

PLAYERS = tuple(Player(color.title(), color) for color in ("red", "blue", "yellow", "green"))
LONG_NAMES = (
    Player("The Player With The Very Longest Name In The House", "red"),
    Player("湖で一番長い名前の青いダイバーさん", "blue"),
    Player("الغواص الأصفر ذو الاسم الطويل جدا", "yellow"),
    Player("हरा गोताखोर Зелёный водолаз ★", "green"),
)
SECRET = "teapot"
FIRST_DAY = datetime(2026, 1, 1, 17, tzinfo=UTC)
SECONDS_PER_MOVE = 6.0


def _lake() -> tuple[LakeArea, ...]:
    """Seventeen areas in staggered rows."""
    rows = (3, 4, 3, 4, 3)
    centers = [
        (column - (size - 1) / 2, row * 0.87) for row, size in enumerate(rows) for column in range(size)
    ]
    areas = []
    for number, center in enumerate(centers, 1):
        near = frozenset(other for other, at in enumerate(centers, 1) if 0 < math.dist(center, at) < 1.1)
        areas.append(LakeArea(number, center, near, edge=len(near) < 5))
    return tuple(areas)


def nessie_setup(players: Sequence[Player] = PLAYERS[:2]) -> Setup:
    return Setup(tuple(players), _lake())


def nessie_move(state: State, chance: random.Random) -> Move:
    """A legal move at random."""
    if state.phase is Phase.SETTING_UP:
        return Place(state.unplaced[0], chance.choice(state.start_areas(state.unplaced[0])))
    if state.phase is Phase.DIVING:
        lucky = not state.turns[-1].found and chance.random() < 0.8
        labels = [label for label in LABELS if label not in state.tile(state.player)]
        return Find(chance.choice(labels)) if lucky else EndDive(Clearing.CLEAR)
    if chance.random() < 0.15:
        return Jump(state.player, chance.choice(state.jump_areas))
    return Dive(state.player, chance.choice(state.dive_areas))


def _record(
    rules: Rules[Any, StateT, MoveT],
    setup: object,
    seed: int,
    next_move: Callable[[StateT, random.Random], MoveT],
) -> Record:
    """The seed also gives the game its id and its day."""
    seconds, chance = count(0.0, SECONDS_PER_MOVE), random.Random(seed)
    game = Game.start(rules, setup, clock=lambda: next(seconds))
    while not game.summary.finished:
        game.play(next_move(game.state, chance))
    game_id = f"{random.Random(f'{rules.key} {seed}').getrandbits(128):032x}"
    header = replace(game.record.header, id=game_id, started=FIRST_DAY + timedelta(days=seed))
    return replace(game.record, header=header)


def nessie_record(seed: int, players: Sequence[Player] = PLAYERS[:2]) -> Record:
    return _record(finding_nessie.RULES, nessie_setup(players), seed, nessie_move)


def true_identity_record(seed: int, players: Sequence[Player] = PLAYERS[:3]) -> Record:
    """The first fanatic finds `SECRET` in the second round, and everybody points at them."""
    fanatics = range(1, len(players))
    far = (guessing.Verdict.FAR,) * (len(fanatics) - 1)
    moves: Iterator[guessing.Move] = iter(
        [
            guessing.ChooseSecret(SECRET),
            guessing.GiveHint("warm"),
            *map(guessing.Guess, fanatics, ("kettle", "scarf", "summer")),
            guessing.Judge((guessing.Verdict.CLOSE, *far)),
            guessing.GiveHint("spout"),
            *map(guessing.Guess, fanatics, (SECRET, "whale", "fountain")),
            guessing.Judge((guessing.Verdict.RIGHT, *far)),
            *(guessing.Point(fanatic, 1) for fanatic in fanatics),
        ]
    )
    return _record(true_identity.RULES, GuessingSetup(tuple(players)), seed, lambda *_: next(moves))


def _boating_move(state: river.State, chance: random.Random) -> boating.Move:
    if state.phase is river.Phase.PLACING:
        column = chance.choice([column for column in range(COLUMNS) if state.is_open(column)])
        return boating.Place(column, Firework(chance.randint(1, 5)))
    if state.phase is river.Phase.SCORING and (due := due_column(state)) is not None:
        if state.face(due).limit is None:
            return boating.TellBoat(due, limit=chance.randint(3, 5))
        return boating.TellBoat(due, awe=chance.randint(1, 6))
    return boating.DrawProgram() if state.phase is river.Phase.ANSWERING else boating.EndTurn()


def yakatabune_record(seed: int, players: Sequence[Player] = PLAYERS[:2]) -> Record:
    return _record(yakatabune.RULES, BoatingSetup(tuple(players)), seed, _boating_move)


@cache
def token_picture(label: str) -> bytes:
    """The app's own drawing, as a JPEG of the size that the camera gives."""
    with Image.open(Path(companion.__file__).with_name("art") / f"{label}.png") as drawing:
        face, jpeg = drawing.convert("RGB").resize((FACE_SIZE, FACE_SIZE)), io.BytesIO()
    face.save(jpeg, "JPEG")
    return jpeg.getvalue()


def pictures_for(record: Record) -> dict[int, bytes]:
    """A picture for each find."""
    steps = Game.resume(record).steps
    return {step.event: token_picture(step.move.label) for step in steps if isinstance(step.move, Find)}
