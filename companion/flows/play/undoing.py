"""Words for what an undo took back, or a redo put back. They name no area."""

from collections import Counter

from basics.labels import NOTHING
from basics.messages import Message, joined, msg
from companion.games.finding_nessie import moves
from companion.games.finding_nessie.part_names import label_words
from companion.games.finding_nessie.state import State
from companion.games.finding_nessie.story import Steps, foul_words

_SENTENCES: dict[type, Message] = {
    moves.Place: msg("{name} takes a starting area."),
    moves.Dive: msg("{name} dives."),
    moves.Jump: msg("{name} jumps."),
    moves.Find: msg("{name} finds {token}."),
    moves.EndDive: msg("{name} closes the lid."),
    moves.Gap: msg("{name} plays a turn that the camera missed."),
    moves.Ask: msg("{name} is asked a question."),
    moves.Answer: msg("{name} answers a question."),
    moves.MoveDiver: msg("{name} stands somewhere else."),
    moves.GiveTurn: msg("The players pass the turn on: {name} is next."),
    moves.GivePart: msg("{name} gets {token} by hand."),
    moves.TakePart: msg("{name} gives back {token}."),
    moves.WithdrawFoul: msg("A foul was withdrawn."),
    moves.Rename: msg("{name} changes name."),
    moves.Recolor: msg("{name} changes color."),
    moves.Reseat: msg("The players change seats."),
    moves.DropOut: msg("{name} drops out."),
    moves.NamePart: msg("A part gets a name."),
    moves.EndNow: msg("The game ends early."),
}
_FINDS, _DOES_NOT_FIND = _SENTENCES[moves.Find], msg("{name} gives back {token}.")
MOST_TOLD = 2
"""Sentences. Where several moves go at once, the rest would not be read."""


def change_words(without: Steps, with_it: Steps) -> Message:
    """Tells the one change that leads from the first steps to the second."""
    events = [step.event for step in without]
    if events == [step.event for step in with_it[: len(without)]]:
        added = range(len(without), len(with_it))
        return joined(dict.fromkeys(_step_words(with_it, index) for index in added[-MOST_TOLD:]))
    differing = {step.event for step in with_it}.symmetric_difference(events)
    turn = min(len(step.state.turns) for step in (*without, *with_it) if step.event in differing)
    if not turn:
        return msg("A correction to the set-up.")
    finds = [
        sentence.fill(name=state.setup.name(player), token=label_words(label, state.setup.part_names))
        for sentence, steps, others in ((_FINDS, with_it, without), (_DOES_NOT_FIND, without, with_it))
        for state, player, label in _finds_beyond(steps, others, turn)
    ]
    return joined([msg("A correction to turn {turn}.", turn=turn), *finds[:MOST_TOLD]])


def _finds_beyond(steps: Steps, others: Steps, turn: int) -> list[tuple[State, str, str]]:
    """What that turn has found by the one account and not by the other, if both have the turn."""
    state, other = steps[-1].state, others[-1].state
    if not turn <= len(state.turns) == len(other.turns):
        return []
    played = state.turns[turn - 1]
    return [
        (state, played.player, label)
        for label in Counter(played.found) - Counter(other.turns[turn - 1].found)
    ]


def _step_words(steps: Steps, index: int) -> Message:
    step = steps[index]
    move, before = step.move, steps[index - 1].state if index else step.state
    if isinstance(move, moves.CallFoul):
        sentence = "" if step.flag else foul_words(step.state, step.state.fouls[-1])
        return msg("Foul: {sentence}", sentence=sentence)
    player = getattr(move, "player", before.turns[-1].player if before.turns else before.player)
    if isinstance(move, moves.Answer):
        player = next((each.player for each in before.questions if each.number == move.question), player)
    name = before.setup.name(player) if player in before.setup.colors else player
    return _SENTENCES[type(move)].fill(
        name=name, token=label_words(getattr(move, "label", NOTHING), before.setup.part_names)
    )
