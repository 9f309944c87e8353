"""Follows a game of Finding Nessie from observations over time."""

import itertools
from collections.abc import Mapping
from dataclasses import replace

from basics.messages import joined, msg
from companion.corrections import NessieGame
from companion.games.finding_nessie.fouls import foul_message
from companion.games.finding_nessie.moves import Dive, EndDive, FoulKind, GiveTurn, Reseat
from companion.games.finding_nessie.state import Phase
from companion.tracking.disputes import Dispute, foul_kind
from companion.tracking.dives import ask_about_the_rest
from companion.tracking.finds import with_sure_parts_only
from companion.tracking.histories import Entry, History
from companion.tracking.lids import begin_play
from companion.tracking.missed import with_last_turn
from companion.tracking.recorder import Recorder
from companion.tracking.starting import ColorCheck, left_from_last_game
from companion.tracking.status import Alert, Lost, WrongColors, clock_time
from companion.tracking.table import Happening, Table
from companion.tracking.verdict import verdict
from vision.box import Lake
from vision.observation import Observation


class Tracker:
    """Players may tap, undo and correct at any time: the game is the truth, and this only adds to it."""

    def __init__(
        self,
        game: NessieGame,
        lake: Lake,
        halting: frozenset[FoulKind] = frozenset(),
        *,
        attended: bool = False,
        await_reset: bool = False,
        wary: bool = False,
        unbroken: bool = False,
    ) -> None:
        """`halting` fouls stop play until they are put right or overruled.

        If it is `attended`, it asks once it has lost track. Otherwise it goes on by its best guess.
        With `await_reset`, nothing counts until the table is set for a new game.
        It is `wary` of parts if the box has not been taught every look-alike.
        Footage is `unbroken` if it goes on from the game's last move, so that nothing can have been missed.
        """
        self.halting = halting
        self.lost: Lost | None = None
        """Nothing is entered until `resync`, or until the table makes sense again."""
        self.waiting: str | None = None
        """What the players must do to reset the table."""
        self.table = Table(lake)
        self.recorder = Recorder(game, self.table, unsure=not (attended or await_reset or game.state.divers))
        self._game, self._attended, self._await_reset = game, attended, await_reset
        self._colors, self._wary = ColorCheck(), wary
        self._offset_s, self._told_turns = 0.0, len(game.state.turns)
        self._circumstances: object = None
        if game.state.turns and not unbroken:
            self.cut()

    @property
    def advice(self) -> str | None:
        """Why the pictures cannot be followed, although each can be read."""
        return self.table.pace.advice

    @property
    def cut_off(self) -> bool:
        """A token in the open area lies partly hidden and could be pulled out."""
        state = self._game.state
        lid = self.table.open_lids.get(state.turns[-1].area or 0) if state.phase is Phase.DIVING else None
        return lid is not None and lid.cut_off

    @property
    def alert(self) -> Alert | None:
        state, dispute = self._game.state, self.recorder.dispute
        halts = dispute is not None and dispute.foul.kind in self.halting
        if dispute is None or not (self._halt() if halts else dispute.worth_a_reminder(state, self.table)):
            return None
        kind, player = dispute.foul.kind, dispute.foul.player
        message = foul_message(state, kind, player)
        return Alert(kind, player, message, halts, dispute.happening.area, dispute.spot)

    @property
    def doubts_the_turn(self) -> bool:
        """After a blackout, the player who is due may have played already. Only the players know."""
        state, best = self._game.state, self.recorder.beam.histories[0]
        if state.phase is not Phase.CHOOSING or state.due or state.questions or not state.turns:
            return False
        return state.player in best.unsure and bool(best.asked) and len(best.state.turns) == len(state.turns)

    @property
    def wrong_colors(self) -> WrongColors | None:
        return self._colors.wrong_colors(self._game.state)

    @property
    def warnings(self) -> list[str]:
        """Where it had to guess, because nobody was there to ask."""
        best = self.recorder.beam.histories[0]
        times = (clock_time(each.since_s) for each in best.lost_at)
        lost = msg("lost track of the game at {time}, and went on by guessing. Check the turns there.")
        guesses = dict.fromkeys(lost.fill(time=time) for time in times)
        return [*guesses, *filter(None, [self.new_order])]

    @property
    def new_order(self) -> str | None:
        """Set once it has put the seating order right."""
        state = self._game.state
        if not any(isinstance(entry.move, Reseat) for entry in self.recorder.written):
            return None
        names = joined(map(state.setup.name, state.playing), ", ")
        return msg("The players take turns in another order: {names}. I have changed it.", names=names)

    def see(self, observation: Observation, time_s: float) -> None:
        """A time that runs backwards begins new footage of the same game."""
        with self._game.lock:
            self._notice_taps()
            if time_s + self._offset_s < self.table.now_s:
                self._offset_s = self.table.now_s - time_s
                self.cut()
            seen = with_sure_parts_only(observation) if self._wary else observation
            self.table.see(seen, time_s + self._offset_s)
            self._colors.see(observation, self.table)
            if self._await_reset and not self._is_reset():
                return
            if self._game.state.phase is not Phase.OVER:
                self._judge(self.recorder.read())

    def cut(self) -> None:
        """Any time may pass, and any turns, before the next observation."""
        self.table.cut()

    def overrule(self) -> None:
        """Lets the move of the current `alert` stand."""
        with self._game.lock:
            self._notice_taps()
            if self.alert is None or (dispute := self.recorder.dispute) is None:
                return
            if dispute.foul.kind is FoulKind.WATERS_NOT_CLEARED:
                self._overrule_clearing()
            elif self._let_stand(dispute):
                self.recorder.begin_afresh()
            self.recorder.dispute = None

    def resync(self, divers: Mapping[str, int | None], player: str) -> None:
        """The players say where the divers stand and whose turn it is.

        The dives that were seen while track was lost are entered, with their finds as questions.
        """
        with self._game.lock:
            self._notice_taps()
            recorder, best = self.recorder, self.recorder.beam.histories[0]
            unwritten = {entry.clue for entry in best.entries} - {entry.clue for entry in recorder.written}
            events = self._game.edits
            entries = verdict(best, (), recorder.written, (), unwritten)
            dives = [entry.clue for entry in best.entries if isinstance(entry.move, Dive)]
            if dives and best.state.phase is Phase.DIVING and best.state.player != player:
                entries = _before(dives[-1], entries)
            recorder.write(entries, as_one=True)
            told = begin_play(History(self.table, self._game.state))
            for color, area in divers.items():
                in_dive = told.state.phase is Phase.DIVING and told.state.player == color
                if color in told.state.playing and not in_dive:
                    told = told.stand(color, area)
            for entry in (told if told.state.player == player else told.play(GiveTurn(player))).entries:
                self._game.play(entry.move, joined=self._game.edits > events)
            self.lost, self._told_turns = None, len(self._game.state.turns)
            recorder.begin_afresh(moved=True)

    def begin_anyway(self) -> None:
        """The game begins with the table as it is."""
        self._await_reset, self.waiting = False, None

    def finish(self) -> None:
        """The footage is over, so nothing more will be put right or come into view."""
        with self._game.lock:
            self._notice_taps()
            recorder, dispute = self.recorder, self.recorder.dispute
            if self._game.state.phase is Phase.OVER or self.lost:
                return
            if dispute and dispute.stands(self._game.state, self.table) and self._let_stand(dispute):
                return
            self.table.finish()
            recorder.read()
            best = with_last_turn(ask_about_the_rest(recorder.beam.histories[0]))
            recorder.write(verdict(best, recorder.beam.rivals, recorder.written, ()))

    def _judge(self, changed: bool) -> None:
        recorder = self.recorder
        halt, young, looking_round = self._halt(), recorder.young, recorder.looking_round
        before, self._circumstances = self._circumstances, (halt, young, looking_round, recorder.beam)
        if looking_round or not (changed or before != self._circumstances):
            return
        best, rivals = recorder.beam.histories[0], recorder.beam.rivals
        entries = self._until_halt(verdict(best, rivals, recorder.written, young), halt)
        self.lost = None
        if self._attended and best.lost_at:
            first = best.lost_at[0]
            entries = _before(first, entries)
            if first not in young or all(rival.lost_at for rival in rivals):
                self.lost = self._guess(best)
        recorder.write(entries)
        if self._attended and not self.lost and self._misses_a_diver():
            self.lost = self._guess(best)

    def _misses_a_diver(self) -> bool:
        """One that has jumped out of sight may be on anybody's lid. It gets a turn's time to turn up."""
        state = self._game.state
        jumped = {it.player for it in state.turns[self._told_turns : -1] if it.area is None and not it.dived}
        return state.phase is Phase.CHOOSING and any(state.divers.get(color, 0) is None for color in jumped)

    def _guess(self, best: History) -> Lost:
        rests = {color: self.table.standing(color) for color in best.state.playing}
        divers = {color: rest.area if rest else best.state.divers.get(color) for color, rest in rests.items()}
        message = msg("I have lost track. Where are the divers, and whose turn is it?")
        return Lost(divers, best.state.player, message)

    def _halt(self) -> Dispute | None:
        dispute = self.recorder.dispute
        halts = dispute and dispute.foul.kind in self.halting and dispute.stands(self._game.state, self.table)
        return dispute if halts else None

    def _until_halt(self, entries: list[Entry], halt: Dispute | None) -> list[Entry]:
        """Nothing follows a halting foul until it has been called, and then put right."""
        if halt and halt.foul in self.recorder.beam.first.fouls:
            return []
        for index, entry in enumerate(entries):
            if foul_kind(entry.move) not in self.halting:
                continue
            if (halt and entry.clue is halt.happening) or entry not in self.recorder.written:
                self._circumstances = self._circumstances if halt else None
                return entries[: index + 1]
        return entries

    def _let_stand(self, dispute: Dispute) -> bool:
        foul = dispute.happening, dispute.foul.player
        stood = [history for history in self.recorder.beam.histories if foul in history.stood]
        if stood:
            self.recorder.write(stood[0].entries)
        return bool(stood)

    def _overrule_clearing(self) -> None:
        for index, step in reversed(list(enumerate(self._game.steps))):
            if isinstance(step.move, EndDive):
                self._game.replace(index, replace(step.move, overruled=True))
                return

    def _is_reset(self) -> bool:
        table = self.table
        table.happenings = [rest for color in table.tracks if (rest := table.standing(color))]
        looked_round = table.lit_s == table.now_s >= table.looked_round_s
        if looked_round and not table.hands.hide_a_lid:
            self.waiting = left_from_last_game(self._game.state, table)
            self._await_reset = self.waiting is not None
        return not self._await_reset

    def _notice_taps(self) -> None:
        if self.recorder.overtaken:
            if self._game.state.divers:
                self.begin_anyway()
            self.lost = None
            self.recorder.begin_afresh()


def _before(happening: Happening, entries: list[Entry]) -> list[Entry]:
    return list(itertools.takewhile(lambda entry: entry.clue.since_s < happening.since_s, entries))
