"""Carries what a search shows into the dive that is under way."""

from calibration.photos import encode_jpeg
from companion.corrections import NessieGame
from companion.games.finding_nessie.moves import Answer, Ask, Doubt, EndDive, Find
from companion.games.finding_nessie.setup import COPIES, LUCKY_FISH, NOTHING, PARTS
from companion.games.finding_nessie.state import Phase, State
from companion.tracking.counts import all_elsewhere
from companion.tracking.finds import SURE, Spot
from companion.tracking.search import Search

ASK_AFTER_S = 2.5
"""A token that has lain unnamed for this long is asked about without waiting for the lid."""


class FollowedDive:
    """Offers each find once, so that one which the players take back stays taken back."""

    def __init__(self, game: NessieGame, search: Search, pictures: dict[int, bytes]) -> None:
        """`pictures` receives the token of each question, under the question's number."""
        self.search = search
        self.turn = len(game.state.turns)
        self._game = game
        self._pictures = pictures
        self._offered: set[str] = set()
        self._suspect: list[Spot] = []
        self._asked: tuple[int, Spot] | None = None

    @property
    def under_way(self) -> bool:
        state = self._game.state
        return state.phase is Phase.DIVING and state.turns[-1].area == self.search.area

    def update(self) -> None:
        """A part that is new goes last, because the sixth ends the game."""
        state, found = self._game.state, self.search.finds.found
        for label in sorted(
            found.keys() - self._offered, key=lambda label: (_is_new_part(state, label), label)
        ):
            self._offered.add(label)
            if self.under_way and label not in self._game.state.turns[-1].found:
                self._offer(label, found[label])
        if self.under_way:
            self._withdraw_question()
            self.ask(lain_s=ASK_AFTER_S)

    def end(self) -> None:
        self.ask()
        if self.search.unseen:
            self.ask_what_was_found()
        self._game.play(EndDive(self.search.clearing))

    def ask(self, lain_s: float = 0.0) -> None:
        """Asks about the first doubtful token that would matter, once in a dive."""
        state = self._game.state
        for spot in (*self._suspect, *self.search.finds.doubts):
            ripe = spot.last_s - spot.first_s >= lain_s
            if ripe and not self._asked and any(_matters(state, label) for label in spot.candidates):
                self._asked = (state.next_question, spot)
                if picture := _picture(spot):
                    self._pictures[state.next_question] = picture
                self._game.play(Ask(state.next_question, Doubt.TOKEN, spot.candidates), picture)

    def ask_what_was_found(self) -> None:
        state = self._game.state
        if all(question.turn != len(state.turns) or question.candidates for question in state.questions):
            self._game.play(Ask(state.next_question, Doubt.UNSEEN_DIVE))

    def _offer(self, label: str, spot: Spot) -> None:
        if spot.best.confidence < SURE and all_elsewhere(self._game.state, label):
            self._suspect.append(spot)
        elif label == NOTHING:
            self._game.play(Find(label), joined=True)
        else:
            self._game.play(Find(label), _picture(spot))

    def _withdraw_question(self) -> None:
        """A better look has settled it."""
        if self._asked is None:
            return
        number, spot = self._asked
        still_open = any(question.number == number for question in self._game.state.questions)
        if still_open and spot not in (*self._suspect, *self.search.finds.doubts):
            self._game.play(Answer(number), joined=True)


def _is_new_part(state: State, label: str) -> bool:
    return label in PARTS and label not in state.tile(state.player)


def _matters(state: State, label: str) -> bool:
    turn = state.turns[-1]
    if label not in COPIES or label in turn.found:
        return False
    return not turn.extra if label == LUCKY_FISH else _is_new_part(state, label)


def _picture(spot: Spot) -> bytes | None:
    return None if spot.best.face is None else encode_jpeg(spot.best.face)
