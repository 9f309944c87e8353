"""Playing Nessie's True Identity on one device that is passed round."""

from dataclasses import replace

from kivy.metrics import dp
from kivy.uix.widget import Widget

from basics.messages import joined, msg
from companion.app import theme
from companion.app.touch_games.play import TouchPlayPage, banner, winners_words
from companion.app.true_identity import panels
from companion.app.true_identity.board import round_cards, score_card
from companion.app.true_identity.loch import Loch
from companion.app.widgets import Column, Scroll, Split, Text, TextButton
from companion.games.true_identity import RULES
from companion.games.true_identity.moves import Move, Verdict
from companion.games.true_identity.setup import Setup
from companion.games.true_identity.state import Mystery, Phase, State
from companion.games.true_identity.story import SHIP_NEWS, outcome_words

_SHIP_SOUNDS = {Verdict.FAR: "lost", Verdict.CLOSE: "so-close", Verdict.RIGHT: "lucky"}


class PlayPage(TouchPlayPage[State, Move]):
    title = msg("True Identity")
    rules = RULES
    how_to = (
        ("lock", msg("The witness secretly chooses what Nessie really is. The others are fanatics.")),
        ("speech", msg("Each round the witness gives a one-word hint, and every fanatic guesses once.")),
        ("boat", msg("A close guess brings the ship nearer. If none is close, it drifts away.")),
        ("hand", msg("When a guess is right, the fanatics point at who they think made it, all at once.")),
        ("trophy", msg("If more than half point right, the fanatics win. If not, the witness does.")),
        ("help", msg("Five rounds with no right guess spell WHAT? and nobody wins.")),
    )

    def forget_taps(self) -> None:
        self._went_on = False
        """The count to three is done, or a mystery's result has been read."""
        self._judging: panels.JudgePanel | None = None
        self._sailed_from: Mystery | None = None

    def on_hide(self) -> None:
        """Whoever comes back to the page may not be the witness."""
        self.forget_taps()

    def celebrate(self, before: State) -> None:
        if before.phase is Phase.JUDGING:
            self._sailed_from = before.mystery
            self.app.sound(_SHIP_SOUNDS[self.state.mystery.rounds[-1].best or Verdict.FAR])
        elif self.state.mystery.outcome:
            self.app.sound("win")

    def rematch_setup(self) -> Setup:
        setup = self.state.setup
        return replace(setup, first_witness=(setup.first_witness + 1) % len(setup.players))

    def build(self) -> Widget:
        if self._judging:
            return Scroll(self._judging)
        state = self.state
        choosing = state.phase is Phase.SECRET and (self._went_on or not state.mysteries)
        mystery = None if choosing else state.mystery
        loch = Loch(mystery)
        if self._sailed_from:
            loch.sail_from(self._sailed_from)
        best = mystery.rounds[-1].best if mystery and mystery.rounds and not mystery.outcome else None
        news = Text(SHIP_NEWS[best], color=theme.DEEP, align="center") if best else None
        secret_panel = panels.spoken_secret_panel if state.setup.spoken else panels.secret_panel
        panels_shown = [secret_panel(state, self.play)] if choosing else self._panels()
        return Split(Column(loch, news, fill=True, spacing=dp(4)), Scroll(*panels_shown), 0.52, 0.28)

    def footer(self) -> list[Widget]:
        if judging := self._judging:
            return [
                TextButton(msg("Move the ship"), lambda: self.play(judging.move), icon="boat", kind="primary")
            ]
        return super().footer()

    def _lift_curtain(self) -> None:
        self._judging = panels.JudgePanel(self.state)
        self.refresh()

    def _go_on(self) -> None:
        self._went_on, self._sailed_from = True, None
        self.refresh()

    def _panels(self) -> list[Widget | None]:
        state, rounds = self.state, round_cards(self.state)
        match state.phase:
            case Phase.HINT:
                return [panels.hint_panel(state, self.play), *rounds]
            case Phase.GUESSING:
                return [panels.GuessPanel(state, self.play), *rounds]
            case Phase.JUDGING:
                return [panels.curtain_panel(state, self._lift_curtain), *rounds]
            case Phase.POINTING if self._went_on or state.mystery.pointing:
                return [panels.pointing_panel(state, self.play)]
            case Phase.POINTING:
                return [panels.CountPanel(self._go_on), *rounds]
            case _:
                return [*self._result(), *rounds]

    def _result(self) -> list[Widget | None]:
        state, mystery = self.state, self.state.mystery
        story = Text(outcome_words(state, mystery))
        headline = msg("Nessie was really... {secret}!", secret=mystery.secret)
        if not mystery.secret:
            headline = msg("{name}, tell everyone what Nessie was!", name=state.name(mystery.witness))
        reveal = banner(headline, story, won=mystery.found)
        if not state.setup.match:
            return [reveal]
        if state.phase is Phase.OVER:
            champions = winners_words(state.setup.players, state.winners)
            return [
                banner(joined([msg("The match is over."), champions]), won=bool(state.winners)),
                reveal,
                score_card(state),
            ]
        return [
            reveal,
            TextButton(msg("Next witness"), self._go_on, icon="next", kind="primary"),
            score_card(state),
        ]
