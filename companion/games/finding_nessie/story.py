"""A game told turn by turn: which steps belong to which turn, and the words for them."""

from collections.abc import Sequence

from basics.labels import NOTHING, PARTS
from basics.messages import Message, joined, listed, message_of, msg, msg_n
from companion.games.finding_nessie.moves import (
    Answer,
    CallFoul,
    DropOut,
    EndNow,
    FoulKind,
    GivePart,
    GiveTurn,
    Move,
    TakePart,
)
from companion.games.finding_nessie.part_names import label_words
from companion.games.finding_nessie.setup import Setup
from companion.games.finding_nessie.state import Foul, State, Turn
from companion.games.protocol import Passage, Step

Steps = Sequence[Step[State, Move]]

_FOULS = {
    FoulKind.OCCUPIED_AREA: msg("{name} went to an occupied area."),
    FoulKind.WATERS_NOT_CLEARED: msg("{name} left a token showing."),
    FoulKind.OUT_OF_TURN: msg("{name} played out of turn."),
    FoulKind.DIVE_AFTER_JUMP: msg("{name} dived after a jump."),
    FoulKind.START_OFF_EDGE: msg("{name} started away from the edge."),
}

_JUMPS = msg("{name} jumps."), msg("{name} jumps on an extra turn.")
_DIVES = msg("{name} dives."), msg("{name} dives on an extra turn.")
_FINDS = msg("{name} dives and finds {finds}."), msg("{name} dives on an extra turn and finds {finds}.")

_AMENDMENTS: dict[type, Message] = {
    GiveTurn: msg("The players pass the turn on: {name} is next."),
    GivePart: msg("{name} gets {token} by hand."),
    TakePart: msg("{name} gives back {token}."),
    DropOut: msg("{name} drops out."),
}


def foul_words(state: State, foul: Foul) -> Message:
    return _FOULS[foul.kind].fill(name=state.setup.name(foul.player))


def house_rule_words(setup: Setup) -> list[Message]:
    short = msg_n("House rule: {n} part wins.", "House rule: {n} parts win.", setup.goal)
    head_starts = [
        msg_n(
            "House rule: {name} starts with {n} part.",
            "House rule: {name} starts with {n} parts.",
            len(parts),
            name=setup.name(color),
        )
        for color in setup.colors
        if (parts := setup.head_start(color))
    ]
    return [short, *head_starts] if setup.goal < len(PARTS) else head_starts


def steps_by_turn(steps: Steps) -> dict[int, list[int]]:
    """The indices of each turn's steps. Turn 0 is the set-up. A late answer goes with its dive."""
    turns: dict[int, list[int]] = {}
    for index, step in enumerate(steps):
        turn = len(step.state.turns)
        if isinstance(step.move, CallFoul) and not step.flag:
            turn = step.state.fouls[-1].turn
        elif isinstance(step.move, Answer) and not step.flag:
            asked = steps[index - 1].state.questions
            turn = next(question.turn for question in asked if question.number == step.move.question)
        turns.setdefault(turn, []).append(index)
    return dict(sorted(turns.items()))


def describe(steps: Steps) -> list[Passage]:
    """No area is named: its number is on neither the box nor the screen, and it is a memory game."""
    passages = []
    for number, indices in steps_by_turn(steps).items():
        state = steps[-1].state
        turn = state.turns[number - 1] if 0 < number <= len(state.turns) else None
        opening = [turn_words(state, turn), *[msg("The camera missed this turn.")] * turn.gap] if turn else []
        if not number:
            opening = [msg("The divers take their places."), *house_rule_words(state.setup)]
        own = [steps[index] for index in indices]
        amendments = filter(None, (_amendment_words(state, step) for step in own if not step.flag))
        flags = [msg("No longer fits: {reason}", reason=message_of(step.flag)) for step in own if step.flag]
        text = joined([*opening, *_remarks(state, number), *amendments, *flags[:1]])
        player = state.setup.colors.index(turn.player) if turn else None
        passages.append(Passage(number, player, text, tuple(indices)))
    return passages


def turn_words(state: State, turn: Turn) -> Message:
    finds = [
        label_words(label, state.setup.part_names) for label in dict.fromkeys(turn.found) if label != NOTHING
    ]
    sentences = _FINDS if finds else _DIVES if turn.dived else _JUMPS
    return sentences[turn.extra].fill(name=state.setup.name(turn.player), finds=listed(finds))


def _remarks(state: State, number: int) -> list[Message]:
    remarks = [
        msg("Foul, overruled: {sentence}", sentence=foul_words(state, foul))
        if foul.overruled
        else msg("Foul: {sentence}", sentence=foul_words(state, foul))
        for foul in state.fouls
        if foul.turn == number
    ]
    if any(foul.turn == number for foul in state.withdrawn):
        remarks.append(msg("A foul was withdrawn."))
    if any(question.turn == number for question in state.questions):
        remarks.append(msg("A question about this dive has no answer."))
    return remarks


def _amendment_words(last: State, step: Step[State, Move]) -> Message | None:
    """A player is told of by the name that they have in the end."""
    move = step.move
    if isinstance(move, EndNow):
        return msg("House rule: the game ends here, and the most parts win.")
    if not isinstance(move, GiveTurn | GivePart | TakePart | DropOut):
        return None
    name = last.setup.name(last.setup.color_of(move.player, step.state.setup))
    token = label_words(getattr(move, "label", NOTHING), last.setup.part_names)
    return _AMENDMENTS[type(move)].fill(name=name, token=token)
