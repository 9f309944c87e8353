"""Keeps the game in step with the likeliest history, and begins afresh whenever the players change it."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

from companion.corrections import NessieGame
from companion.game import Draft
from companion.games.finding_nessie.moves import (
    Ask,
    Doubt,
    Find,
    FoulKind,
    Gap,
    GiveTurn,
    Move,
    MoveDiver,
    Reseat,
)
from companion.games.finding_nessie.setup import NOTHING
from companion.games.finding_nessie.state import Phase, State
from companion.tracking.beam import Beam
from companion.tracking.clues import clue_of
from companion.tracking.costs import PATIENCE
from companion.tracking.disputes import Dispute, foul_kind
from companion.tracking.histories import Diving, Entry, History
from companion.tracking.open_lids import OpenLid
from companion.tracking.rests import GONE_S, OUTLASTS_A_DIVE_S, REST_S, DiverRest
from companion.tracking.table import PLAIN, Blackout, Happening, Table

LINGERS_S = 5.0
"""From stepping onto a lid to opening it, at most."""

PATIENCE_S = 3.0
"""How long a doubt may wait for more evidence: time for the diver to be put back on its lid."""


class Recorder:
    def __init__(self, game: NessieGame, table: Table, unsure: bool) -> None:
        """It is `unsure` if turns may have been played before the first look."""
        self.written: list[Entry] = []
        """What it has entered since the players last changed the game."""
        self.dispute: Dispute | None = None
        """The latest foul that it has called."""
        self._game, self._table = game, table
        self._dealt_with: tuple[OpenLid | None, frozenset[str]] = (None, frozenset())
        start = History(table, game.state)
        self._begin(start.but(unsure=frozenset(game.state.playing)) if unsure else start)

    @property
    def overtaken(self) -> bool:
        """The players have changed the game."""
        return self._game.edits != self._events

    @property
    def looking_round(self) -> bool:
        """The lake has only just come back into sight, and where the divers are is not known yet."""
        table = self._table
        return table.dark_until_s > -math.inf and table.now_s < table.looked_round_s

    @property
    def young(self) -> frozenset[Happening]:
        """The clues whose meaning may become plain in a moment."""
        now_s = self._table.now_s
        return frozenset(each for each in self._table.happenings if now_s - _ripened_s(each) < PATIENCE_S)

    def read(self) -> bool:
        """True if the histories have changed."""
        table = self._table
        clues = (clue_of(each, table) for each in table.happenings)
        changed = self.beam.read([clue for clue in clues if clue.strength])
        while table.happenings and self._is_final(table.happenings[0]):
            self.beam.settle(table.happenings.pop(0))
        return changed

    def write(self, entries: Sequence[Entry], as_one: bool = False) -> None:
        """Makes these the moves since the players last changed the game. `as_one` is for undo."""
        pairs = zip(entries, self.written, strict=False)
        same = sum(1 for _ in itertools.takewhile(lambda pair: pair[0].move == pair[1].move, pairs))
        game = self._game
        if same < max(len(entries), len(self.written)):
            # The game's listeners are to find the alert in place.
            for entry in entries[same:]:
                if foul_kind(entry.move) and entry not in self.written:
                    self.dispute = Dispute.called(entry)
            drafts = [_draft(entries, index) for index in range(same, len(entries))]
            if as_one:
                drafts = [replace(draft, joined=place > 0) for place, draft in enumerate(drafts)]
            game.revise(self._start + same, drafts)
        self.written, self._events, self._state = list(entries), game.edits, game.state

    def begin_afresh(self, moved: bool = False) -> None:
        """Takes the game as it stands for the truth.

        If a diver or the turn has `moved` by hand, only what happens on the table from now on is a move.
        """
        state, table = self._game.state, self._table
        moved = moved or _position(state) != _position(self._state)
        used = {entry.clue for entry in self.written} | {self._dealt_with[0]}
        kept: list[Happening]
        if moved:
            kept = [lid for lid in table.open_lids.values() if lid not in used]
        else:
            unused = itertools.takewhile(lambda each: each not in used, reversed(table.happenings))
            kept = list(unused)
            if self.dispute and self.dispute.stands(state, table):
                kept += [self.dispute.happening] * (self.dispute.foul.kind is not FoulKind.WATERS_NOT_CLEARED)
        lid = table.open_lids.get(state.turns[-1].area or 0) if state.phase is Phase.DIVING else None
        table.happenings = sorted(dict.fromkeys(filter(None, (lid, *kept))), key=lambda each: each.since_s)
        past = self.beam.before(table.happenings)
        start = History(table, state, table.now_s, surprises=min(past.surprises, PATIENCE / 2))
        start = start if moved else start.but(since_s=past.since_s, unsure=past.unsure, asked=past.asked)
        self._begin(start.but(dive=Diving(state, (), settled=self._offered(lid))) if lid else start)

    def _offered(self, lid: OpenLid) -> frozenset[str]:
        """Each find and doubt of a dive is offered once, so that one which the players take back stays so."""
        dealt_with, labels = self._dealt_with
        offered = set(labels if dealt_with is lid else ())
        for move in (entry.move for entry in self.written if entry.clue is lid):
            if isinstance(move, Find):
                offered.add(move.label)
            elif isinstance(move, Ask):
                offered.update(move.candidates or (Doubt.UNSEEN_DIVE,))
        self._dealt_with = lid, frozenset(offered)
        return self._dealt_with[1]

    def _begin(self, start: History) -> None:
        self.beam, self.written = Beam(start), []
        self._start, self._events, self._state = len(self._game.steps), self._game.edits, start.state

    def _is_final(self, happening: Happening) -> bool:
        table = self._table
        if isinstance(happening, OpenLid):
            return happening.over and table.now_s - happening.last_s >= PATIENCE_S
        if isinstance(happening, Blackout):
            return table.now_s - table.looked_round_s >= PATIENCE_S / 2
        sure = happening.strength >= PLAIN or table.now_s - happening.last_s >= GONE_S
        return table.now_s - happening.since_s > (LINGERS_S if sure else OUTLASTS_A_DIVE_S) + REST_S


def _ripened_s(happening: Happening) -> float:
    """From when there is something to wait for."""
    return happening.since_s if isinstance(happening, DiverRest) else happening.last_s


def _draft(entries: Sequence[Entry], index: int) -> Draft[Move]:
    """What players would not think of as a step of its own is undone with the one before."""
    move, token = entries[index].move, entries[index].token
    if move == Find(NOTHING):
        return Draft(move, joined=True)
    after_gap = index > 0 and isinstance(entries[index - 1].move, Gap)
    joined = isinstance(move, MoveDiver | GiveTurn | Reseat) or (isinstance(move, Ask) and after_gap)
    return Draft(move, token.jpeg if token else None, joined)


def _position(state: State) -> object:
    """What the players must change before the referee's own picture of the game is out of date."""
    return dict(state.divers), len(state.turns), state.phase, state.due, state.playing, len(state.fouls)
