"""What is to happen in a game. Areas are left to the players, who choose them as they go."""

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import cycle

from tools.render.chance import Dice
from tools.render.kit import LOOKALIKE, LUCKY_FISH, NOTHING, PARTS


class Move(StrEnum):
    STAY = "stay"
    STEP = "step"
    JUMP = "jump"


class Mess(StrEnum):
    """What families do to a game and its footage."""

    EARLY_START = "early-start"
    START_OFF_EDGE = "start-off-edge"
    SWAY = "sway"
    POOR_LIGHT = "poor-light"
    OCCUPIED_AREA = "occupied-area"
    WATERS_NOT_CLEARED = "waters-not-cleared"
    MOVE_OUT_OF_TURN = "move-out-of-turn"
    LID_OUT_OF_TURN = "lid-out-of-turn"
    DIVE_AFTER_JUMP = "dive-after-jump"
    STRAY_REACH = "stray-reach"
    LINGERING_HAND = "lingering-hand"
    ONE_MOTION = "one-motion"
    QUICK_LOOK = "quick-look"
    LID_ON_LAKE = "lid-on-lake"
    FALLEN_DIVER = "fallen-diver"
    COVERED_CAMERA = "covered-camera"
    LONG_PAUSE = "long-pause"
    BUMPED_CAMERA = "bumped-camera"
    TURNED_BOX = "turned-box"


class Habit(StrEnum):
    """How untidy players dive. Unlike messes, several can fall in one turn."""

    HEAD = "head"
    LID_IN_HAND = "lid-in-hand"
    POINTER = "pointer"
    FINGER_STAYS = "finger-stays"
    PILE = "pile"
    BEHIND_THE_RIM = "behind-the-rim"
    ASKEW = "askew"
    FACE_DOWN = "face-down"


HABIT_CHANCES = dict.fromkeys(Habit, 0.17) | {Habit.FACE_DOWN: 0.04}
"""In each dive."""
WHOLE_GAME = frozenset({Mess.EARLY_START, Mess.START_OFF_EDGE, Mess.SWAY, Mess.POOR_LIGHT})
"""The other messes each belong to one turn."""


@dataclass(frozen=True)
class Turn:
    player: str
    move: Move
    lying: tuple[str, ...] = ()
    """Labels of the tokens that are wholly visible when the lid comes off, if there is room."""
    pulled: tuple[str, ...] = ()
    extra: bool = False
    stands_first: bool = True
    """Whether a diver that steps is stood on its new lid before that is opened."""
    mess: Mess | None = None
    habits: frozenset[Habit] = frozenset()


@dataclass(frozen=True)
class Script:
    players: tuple[str, ...]
    turns: tuple[Turn, ...]
    mess: frozenset[Mess] = frozenset()
    """Those of the whole game."""


DEMO = Script(
    ("red", "yellow"),
    (
        Turn("red", Move.STAY, ("part-1", "part-5")),
        Turn("yellow", Move.STEP, (LOOKALIKE,), ("part-2",)),
        Turn("red", Move.STEP, (LUCKY_FISH, "part-3"), stands_first=False),
        Turn("red", Move.STEP, ("part-4",), extra=True, stands_first=False),
        Turn("yellow", Move.JUMP, mess=Mess.OCCUPIED_AREA),
        Turn("red", Move.STEP, ("part-6", NOTHING), stands_first=False),
        Turn("yellow", Move.STAY, ("part-1", "part-6")),
        Turn("red", Move.STEP, (NOTHING,), ("part-2",)),
    ),
)


def messes_for(seed: int) -> list[Mess]:
    """Half of them. An odd seed and the next have all of them between the two."""
    return Dice(f"messes {(seed + 1) // 2}").sample(list(Mess), len(Mess))[seed % 2 :: 2]


def few_messes(dice: Dice) -> list[Mess]:
    """Three for a short game, of those that neither stop play nor hide a whole turn."""
    return dice.sample([mess for mess in Mess if mess not in (Mess.LONG_PAUSE, Mess.COVERED_CAMERA)], 3)


def random_script(colors: tuple[str, ...], messes: list[Mess], dice: Dice, short: bool = False) -> Script:
    """Its winner is lucky enough to find six parts in four dives, or in three if two play a short game."""
    players = colors[:2] if short else tuple(dice.sample(colors, dice.choice((2, 2, 3, 3, 4))))
    winner, parts = dice.choice(players), dice.sample(PARTS, len(PARTS))
    hauls = [parts[:2], parts[2:4], parts[4:]] if short else [parts[:2], parts[2:3], parts[3:5], parts[5:]]
    turns: list[Turn] = []
    for haul in hauls:
        for player in players:
            winning = player == winner and haul is hauls[-1]
            turns.append(_dive(player, haul, dice) if player == winner else _unlucky_turn(player, dice))
            if winning:
                break
            if turns[-1].move is not Move.JUMP and len(turns[-1].lying) < 2 and dice.chance(0.15):
                turns[-1] = replace(turns[-1], lying=(*turns[-1].lying, LUCKY_FISH))
                turns.append(replace(_dive(player, [dice.choice((LUCKY_FISH, NOTHING))], dice), extra=True))
    for mess in sorted(set(messes) - WHOLE_GAME):
        _work_in(mess, turns, players, dice)
    return Script(players, tuple(turns), WHOLE_GAME & set(messes))


def crowded_script(colors: tuple[str, ...], dice: Dice) -> Script:
    """Nobody dives. From the second turn on, each diver joins another before it jumps."""
    players = tuple(dice.sample(colors, dice.choice((2, 3, 4))))
    messes = (None, *[Mess.OCCUPIED_AREA] * 6)
    return Script(players, tuple(Turn(it, Move.JUMP, mess=mess) for it, mess in zip(cycle(players), messes)))


def with_habits(script: Script, dice: Dice) -> Script:
    """A turn with a mess keeps to that, so that a foul is there to be seen."""
    turns = (
        replace(turn, habits=frozenset(habit for habit in Habit if dice.chance(HABIT_CHANCES[habit])))
        if turn.move is not Move.JUMP and not turn.mess
        else turn
        for turn in script.turns
    )
    return replace(script, turns=tuple(turns))


def _dive(player: str, labels: list[str], dice: Dice) -> Turn:
    lying = dice.randint(len(labels) - 1, len(labels)) if labels else 0
    move = Move.STEP if dice.chance(0.7) else Move.STAY
    return Turn(player, move, tuple(labels[:lying]), tuple(labels[lying:]), stands_first=dice.chance(0.5))


def _unlucky_turn(player: str, dice: Dice) -> Turn:
    if dice.chance(0.25):
        return Turn(player, Move.JUMP)
    return _dive(player, dice.choice(([], [NOTHING], [LOOKALIKE], [LOOKALIKE], [dice.choice(PARTS)])), dice)


def _suits(mess: Mess, turns: list[Turn], index: int) -> bool:
    turn = turns[index]
    dives, finishes = turn.move is not Move.JUMP, index < len(turns) - 1
    if mess in (Mess.WATERS_NOT_CLEARED, Mess.ONE_MOTION):
        return dives and finishes
    if mess in (Mess.QUICK_LOOK, Mess.LID_ON_LAKE):
        return dives
    if mess in (Mess.COVERED_CAMERA, Mess.DIVE_AFTER_JUMP):
        return index > 0 and {*turn.lying, *turn.pulled} <= {NOTHING, LOOKALIKE}
    return index > 0


def _work_in(mess: Mess, turns: list[Turn], players: tuple[str, ...], dice: Dice) -> None:
    """Gives a mess a turn of its own, adding a round to the game if none is free."""
    while not (free := [i for i, turn in enumerate(turns) if not turn.mess and _suits(mess, turns, i)]):
        turns[:0] = [_dive(player, [dice.choice((NOTHING, LOOKALIKE))], dice) for player in players]
    index = dice.choice(free)
    move = {Mess.COVERED_CAMERA: Move.STEP, Mess.DIVE_AFTER_JUMP: Move.JUMP}.get(mess, turns[index].move)
    turns[index] = replace(turns[index], move=move, mess=mess)
