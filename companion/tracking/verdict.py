"""How much of the best history may be entered into the game: what is in doubt waits, or is asked about."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from companion.games.finding_nessie.engine import apply
from companion.games.finding_nessie.moves import Ask, Clearing, Dive, Doubt, EndDive, Find, Gap, Place
from companion.games.finding_nessie.setup import COPIES
from companion.games.protocol import RefusedError
from companion.tracking.disputes import foul_kind
from companion.tracking.histories import Entry, History
from companion.tracking.table import Happening


def verdict(
    best: History,
    rivals: Sequence[History],
    written: Sequence[Entry],
    young: Collection[Happening],
    distrusted: Collection[Happening] = (),
) -> list[Entry]:
    """`young` clues may yet be made plain by waiting. The finds of `distrusted` ones are asked about.

    What has been `written` stands for as long as the best history has it, however near a rival comes.
    """
    entries = best.entries
    if not rivals and not distrusted:
        return list(entries)
    standing = set(_claims(written))
    rival_claims = [set(_claims(rival.entries)) for rival in rivals]
    doubtful: set[int] = set()
    claims = list(_claims(entries))
    agreed = [all(claim in others for others in rival_claims) for claim in claims]
    sure_dives = [at for at, entry in enumerate(entries) if isinstance(entry.move, Dive) and agreed[at]]
    for index, entry in enumerate(entries):
        if claims[index] in standing or (agreed[index] and entry.clue not in distrusted):
            continue
        at_once = foul_kind(entry.move) or isinstance(entry.move, Ask | EndDive | Place)
        if entry.clue in young and not at_once and index > max(sure_dives, default=-1):
            entries = entries[:index]
            break
        if isinstance(entry.move, Find | EndDive):
            doubtful.add(index)
    return _with_questions(entries, doubtful) if doubtful else list(entries)


def _claims(entries: Sequence[Entry]) -> Iterator[object]:
    """What each entry says, in terms that are the same in every history that agrees with it."""
    dive: object = None
    for entry in entries:
        move = entry.move
        if isinstance(move, Dive):
            yield (dive := (entry.clue, move.player))
        else:
            yield dive, (move.player, move.dived) if isinstance(move, Gap) else move


def _with_questions(entries: Sequence[Entry], doubtful: set[int]) -> list[Entry]:
    """A dive that may be somebody else's awards nothing until the players confirm it, and is no foul."""
    state, result = entries[0].before, []
    for index, entry in enumerate(entries):
        move = entry.move
        if index in doubtful and isinstance(move, Find) and move.label in COPIES:
            move = Ask(state.next_question, Doubt.TOKEN, (move.label,))
        elif index in doubtful and move == EndDive(Clearing.NOT_CLEAR):
            move = EndDive(Clearing.NOT_SEEN)
        elif isinstance(move, Ask):
            move = replace(move, question=state.next_question)
        try:
            state = apply(state, move)
        except RefusedError:
            break
        result.append(replace(entry, move=move))
    return result
