"""The moves of one dive, from what its openings showed."""

from dataclasses import replace
from itertools import pairwise

from companion.games.finding_nessie.moves import Ask, Clearing, Doubt, EndDive, Find
from companion.games.finding_nessie.setup import COPIES, LUCKY_FISH, PARTS
from companion.games.finding_nessie.state import Phase, State
from companion.tracking.finds import Token
from companion.tracking.histories import Diving, History
from companion.tracking.open_lids import HIDDEN_S, OpenLid


def search(history: History, lid: OpenLid) -> History:
    """Adds an opening to the dive that is under way, or that this lid has only just ended."""
    dive = history.dive or Diving(history.state, history.entries)
    dive = replace(dive, lids=(*dive.lids, lid))
    history = _with_finds(history.turn_seen().but(state=dive.state, entries=dive.entries, dive=dive), dive)
    if not lid.over:
        return _with_questions(history, dive, only_ripe=True)
    return end_dive(history).but(since_s=lid.last_s)


def end_dive(history: History, cut_short: bool = False) -> History:
    """Ends any dive that is under way. It is `cut_short` if its end fell in a blackout."""
    if history.state.phase is not Phase.DIVING:
        return history
    dive = history.dive or Diving(history.state, history.entries)
    if cut_short or any(lid.cut_short for lid in dive.lids):
        history = history.ask_about_the_time()
    history = _with_questions(history, dive, only_ripe=False)
    if _partly_unseen(dive) and Doubt.UNSEEN_DIVE not in dive.settled:
        history = history.ask_what_was_found()
    if not dive.lids:
        return history.play(EndDive()).but(dive=None)
    clearing = dive.lids[-1].clearing
    if clearing is Clearing.NOT_CLEAR and not dive.lids[-1].foul:
        return history.play(EndDive()).play(Ask(history.state.next_question, Doubt.WATERS))
    return history.play(EndDive(clearing))


def ask_about_the_rest(history: History) -> History:
    """For a dive whose end will never be seen."""
    if history.state.phase is not Phase.DIVING:
        return history
    asked = _with_questions(history, history.dive, only_ripe=False) if history.dive else history
    return asked.ask_what_was_found()


def matters(state: State, label: str) -> bool:
    """Whether finding it now would change anything."""
    turn = state.turns[-1]
    if label not in COPIES or label in turn.found:
        return False
    return not turn.extra if label == LUCKY_FISH else label not in state.tile(turn.player)


def _tokens(dive: Diving) -> list[Token]:
    """Those in an area that looked open before may be left from an earlier dive, so they are only offered."""
    return [
        replace(token, label=None, ripe=True) if lid.looked_open else token
        for lid in dive.lids
        for token in lid.finds.tokens
    ]


def _partly_unseen(dive: Diving) -> bool:
    """A lid that looked closed in the middle of its dive hid the area as well as a hand would."""
    hidden = any(later.since_s - earlier.last_s >= HIDDEN_S for earlier, later in pairwise(dive.lids))
    return hidden or any(lid.over and lid.unseen for lid in dive.lids)


def _with_finds(history: History, dive: Diving) -> History:
    """The parts that win go last, because they end the game."""
    state = history.state
    named = {
        token.label: token
        for token in reversed(_tokens(dive))
        if token.label and token.label not in (*dive.settled, *state.turns[-1].found)
    }
    labels = list(dict.fromkeys(token.label for token in _tokens(dive) if token.label in named))
    lacking = set(PARTS) - state.tile(state.player)
    if len(lacking.intersection(labels)) + len(state.tile(state.player)) >= state.setup.goal:
        labels.sort(key=lacking.__contains__)
    for label in filter(None, labels):
        if not history.state.winner:
            history = history.play(Find(label), named[label].spot)
    return history


def _with_questions(history: History, dive: Diving, only_ripe: bool) -> History:
    """One for each doubtful token that may be a part or a fish, unless an earlier one offers the same."""
    for token in _tokens(dive):
        state = history.state
        if state.phase is not Phase.DIVING or (only_ripe and not token.ripe):
            continue
        asked = {
            label for each in state.questions if each.turn == len(state.turns) for label in each.candidates
        }
        offered = asked | dive.settled
        new = set(token.candidates) - offered - set(state.turns[-1].found)
        if any(matters(state, label) for label in new) or new & COPIES.keys() & {*token.candidates[:1]}:
            history = history.play(Ask(state.next_question, Doubt.TOKEN, token.candidates), token.spot)
        elif token.strange and offered.isdisjoint({*token.candidates, Doubt.UNSEEN_DIVE}):
            history = history.ask_what_was_found()
    return history
