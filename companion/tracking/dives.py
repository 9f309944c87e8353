"""The moves of one dive, from what its openings showed."""

from companion.games.finding_nessie.moves import Ask, Doubt, EndDive, Find
from companion.games.finding_nessie.setup import COPIES, LUCKY_FISH, PARTS
from companion.games.finding_nessie.state import Phase, State
from companion.tracking.clues import Opening, Token
from companion.tracking.counts import all_elsewhere
from companion.tracking.histories import Diving, History
from companion.tracking.open_lids import HIDDEN_S


def search(history: History, opening: Opening) -> History:
    """Adds an opening to the dive that is under way, or that this lid has only just ended."""
    dive = history.dive or Diving(history.state, history.entries)
    dive = Diving(dive.state, dive.entries, (*dive.openings, opening), dive.settled)
    history = _with_finds(history.but(state=dive.state, entries=dive.entries, dive=dive, unsure=False), dive)
    if opening.ended_s is None:
        return _with_questions(history, dive, only_ripe=True)
    return end_dive(history).but(since_s=opening.ended_s)


def end_dive(history: History, unseen: bool = False) -> History:
    """Ends any dive that is under way. `unseen` says that its end was out of sight."""
    if history.state.phase is not Phase.DIVING:
        return history
    dive = history.dive
    if dive is None or not dive.openings:
        return (history.ask_what_was_found() if unseen else history).play(EndDive()).but(dive=None)
    history = _with_questions(history, dive, only_ripe=False)
    nameless = any(not token.candidates for token in _tokens(dive))
    if (unseen or nameless or _partly_unseen(dive)) and Doubt.UNSEEN_DIVE not in dive.settled:
        history = history.ask_what_was_found()
    return history.play(EndDive(dive.openings[-1].waters))


def ask_about_doubts(history: History) -> History:
    """For a dive whose end will never be seen."""
    return _with_questions(history, history.dive, only_ripe=False) if history.dive else history


def matters(state: State, label: str) -> bool:
    """Whether finding it now would change anything."""
    turn = state.turns[-1]
    if label not in COPIES or label in turn.found:
        return False
    return not turn.extra if label == LUCKY_FISH else label not in state.tile(turn.player)


def _tokens(dive: Diving) -> list[Token]:
    return [token for opening in dive.openings for token in opening.tokens]


def _partly_unseen(dive: Diving) -> bool:
    """A lid that looked closed in the middle of its dive hid the area as well as a hand would."""
    pairs = zip(dive.openings, dive.openings[1:], strict=False)
    return any(
        later.time_s - (earlier.ended_s or later.time_s) >= HIDDEN_S for earlier, later in pairs
    ) or any(opening.unseen for opening in dive.openings)


def _suspect(state: State, token: Token) -> bool:
    return token.label is not None and not token.sure and all_elsewhere(state, token.label)


def _with_finds(history: History, dive: Diving) -> History:
    """The part that wins goes last, because it ends the game."""
    state = history.state
    named = {
        token.label: token
        for token in reversed(_tokens(dive))
        if token.label and token.label not in (*dive.settled, *state.turns[-1].found)
        if not _suspect(state, token)
    }
    labels = list(dict.fromkeys(token.label for token in _tokens(dive) if token.label in named))
    lacking = set(PARTS) - state.tile(state.player)
    if lacking <= set(labels):
        labels.append(labels.pop(max(map(labels.index, lacking))))
    for label in filter(None, labels):
        history = history.play(Find(label), named[label].portrait)
    return history


def _with_questions(history: History, dive: Diving, only_ripe: bool) -> History:
    """One for each doubtful token that could matter, unless an earlier question offers the same."""
    for token in _tokens(dive):
        state = history.state
        if state.phase is not Phase.DIVING:
            break
        asked = {
            label for each in state.questions if each.turn == len(state.turns) for label in each.candidates
        }
        new = set(token.candidates) - asked - dive.settled
        if (token.ripe or not only_ripe) and any(matters(state, label) for label in new):
            history = history.play(Ask(state.next_question, Doubt.TOKEN, token.candidates), token.portrait)
    return history
