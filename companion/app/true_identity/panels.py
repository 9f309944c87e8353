"""One panel for each step of a round. Each hands a finished move to `play`."""

import random
from collections.abc import Callable
from functools import partial

from kivy.clock import Clock
from kivy.metrics import dp
from kivy.uix.widget import Widget

from basics.messages import msg
from companion.app import dialogs, theme
from companion.app.running import running_app
from companion.app.touch_games.play import addressed_to
from companion.app.true_identity.board import VERDICT_WORDS
from companion.app.widgets import (
    Card,
    Choice,
    Column,
    DiverBadge,
    Grid,
    IconButton,
    ListItem,
    Row,
    Tappable,
    Text,
    TextBox,
    TextButton,
    Wrap,
)
from companion.app.widgets.buttons import Action
from companion.games.true_identity.engine import LONGEST_WORD
from companion.games.true_identity.moves import (
    ChooseSecret,
    GiveHint,
    Guess,
    Judge,
    Move,
    Point,
    SayAloud,
    Verdict,
)
from companion.games.true_identity.state import LETTERS, State
from companion.games.true_identity.words import nouns_in

Play = Callable[[Move], object]

BEAT_S = 0.9
"""The pace at which people count aloud."""


def _word_entry(hint: str, button: str, then: Callable[[str], object]) -> tuple[TextBox, Widget]:
    """The button is beside the box, where a phone's keyboard does not cover it.

    Suggestions are off, or the keyboard might offer the witness's secret to the next fanatic.
    """
    box: TextBox = TextBox(
        hint=hint, longest=LONGEST_WORD, on_enter=lambda: then(box.text), keyboard_suggestions=False
    )
    return box, Row(box, IconButton("check", button, lambda: then(box.text), kind="primary"), spacing=dp(6))


def _surprise(state: State, unwanted: str = "") -> str:
    used = {unwanted, *(mystery.secret for mystery in state.mysteries)}
    return random.choice([noun for noun in nouns_in(running_app().session.language) if noun not in used])


def spoken_secret_panel(state: State, play: Play) -> Widget:
    witness = state.setup.players[state.witness]

    def offer(word: str) -> None:
        buttons = [
            TextButton(msg("Another word"), lambda: offer(_surprise(state, word)), kind="quiet"),
            TextButton(msg("Hide the secret"), partial(play, ChooseSecret(word)), kind="primary"),
        ]
        dialogs.Dialog(msg("Nessie is really..."), Text(word, "title"), buttons=buttons, icon="eye").open()

    return Card(
        addressed_to(
            witness, msg("{name} is the witness. Everyone else, shut your eyes!", name=witness.shown_name)
        ),
        Text(msg("What is Nessie, really? Think of any thing at all, and keep it to yourself.")),
        TextButton(
            msg("I have thought of one"), partial(play, ChooseSecret("")), icon="check", kind="primary"
        ),
        TextButton(msg("Surprise me"), lambda: offer(_surprise(state)), icon="cards"),
    )


def secret_panel(state: State, play: Play) -> Widget:
    witness = state.setup.players[state.witness]
    box, entry = _word_entry(msg("The secret"), msg("Hide the secret"), lambda word: play(ChooseSecret(word)))

    def surprise() -> None:
        box.text = _surprise(state, box.text)

    return Card(
        addressed_to(
            witness, msg("{name} is the witness. Everyone else, shut your eyes!", name=witness.shown_name)
        ),
        Text(
            msg("What is Nessie, really? Choose any thing at all. Names of people and places are too hard.")
        ),
        entry,
        TextButton(msg("Surprise me"), surprise, icon="cards"),
    )


def hint_panel(state: State, play: Play) -> Widget:
    witness, mystery = state.setup.players[state.witness], state.mystery
    reveal = partial(dialogs.tell, msg("Nessie is really..."), mystery.secret, icon="eye")
    peek = partial(
        dialogs.confirm,
        msg("For the witness only"),
        msg("Everyone else, shut your eyes!"),
        msg("Show me"),
        reveal,
    )
    words = msg(
        "{name}, give hint {number} of {count}. Just one word!",
        name=witness.shown_name,
        number=len(mystery.rounds) + 1,
        count=len(LETTERS),
    )
    eye = IconButton("eye", msg("Peek at the secret"), peek, kind="quiet") if mystery.secret else None
    if state.setup.spoken:
        return Card(
            addressed_to(witness, words, eye),
            Text(msg("Then each fanatic says one guess aloud.")),
            TextButton(msg("All have guessed"), partial(play, SayAloud()), icon="speech", kind="primary"),
        )
    entry = _word_entry(msg("The hint"), msg("Give the hint"), lambda word: play(GiveHint(word)))[1]
    return Card(addressed_to(witness, words, eye), entry)


class GuessPanel(Card):
    """Offers the next fanatic in seating order. A tap on a badge lets another go first."""

    def __init__(self, state: State, play: Play) -> None:
        super().__init__()
        self._state = state
        self._box, self._entry = _word_entry(
            msg("The guess"), msg("Guess"), lambda word: play(Guess(self._fanatic, word))
        )
        self._call_on(state.mystery.awaited[0])

    def _call_on(self, fanatic: int) -> None:
        self._fanatic, players = fanatic, self._state.setup.players
        others = [
            Tappable(
                DiverBadge(players[other].color, 32),
                name=msg("{name} guesses", name=players[other].shown_name),
                on_tap=partial(self._call_on, other),
                color=theme.FOAM,
                size_hint_x=None,
                width=theme.TARGET,
            )
            for other in self._state.mystery.awaited
            if other != fanatic
        ]
        hint = self._state.mystery.rounds[-1].hint
        label = Text(msg("Or first:"), "small", color=theme.MUTED, compact=True)
        self.show(
            addressed_to(
                players[fanatic],
                msg(
                    'The hint is "{hint}". {name}, what is Nessie?',
                    hint=hint,
                    name=players[fanatic].shown_name,
                ),
            ),
            self._entry,
            Row(label, Wrap(*others, spacing=dp(6))) if others else None,
        )
        self._box.focus = True


def curtain_panel(state: State, lift: Action) -> Widget:
    """Comes after every round's guesses, right or wrong, so that it gives nothing away."""
    witness = state.setup.players[state.witness]
    return Card(
        addressed_to(witness, msg("Pass to {name}. Everyone else, shut your eyes!", name=witness.shown_name)),
        TextButton(msg("Only I am looking"), lift, icon="eye", kind="primary"),
    )


class JudgePanel(Column):
    """For the witness alone. Guesses that match the secret start out marked right."""

    def __init__(self, state: State) -> None:
        mystery = state.mystery
        super().__init__(
            Card(
                Text(msg("Nessie is really..."), "small", color=theme.WHITE),
                Text(mystery.secret or msg("What you thought of"), "heading", color=theme.WHITE),
                color=theme.HEATHER,
                spacing=0,
            )
        )
        self._choices = [Choice(VERDICT_WORDS, verdict, cell=70) for verdict in mystery.suggested_verdicts()]
        for guess, choice in zip(mystery.rounds[-1].guesses, self._choices, strict=True):
            fanatic = state.setup.players[guess.fanatic]
            self.add(Card(addressed_to(fanatic, guess.word or fanatic.name), choice, spacing=dp(6)))

    @property
    def move(self) -> Judge:
        return Judge(tuple(choice.value or Verdict.FAR for choice in self._choices))


class CountPanel(Card):
    """Counts to three, a beat at a time, so that everyone points at once."""

    _BEATS = ("1", "2", "3", msg("Point!"))

    def __init__(self, then: Action) -> None:
        super().__init__(
            Text(msg("Who was right? On three, all fanatics point! You may point at yourself."), "strong"),
            TextButton(msg("Count to three"), partial(self._beat, 0), icon="hand", kind="primary"),
        )
        self._then = then

    def _beat(self, number: int) -> None:
        if not self.get_root_window():
            return
        if number == len(self._BEATS):
            self._then()
            return
        self.show(Text(self._BEATS[number], "giant", color=theme.CORAL, align="center"))
        running_app().sound("pull" if self._BEATS[number].isdigit() else "question")
        Clock.schedule_once(lambda _: self._beat(number + 1), BEAT_S)


def pointing_panel(state: State, play: Play) -> Widget:
    players, fanatic = state.setup.players, state.mystery.awaited[0]
    choices = (
        ListItem(
            DiverBadge(players[guess.fanatic].color, 36),
            players[guess.fanatic].shown_name,
            partial(play, Point(fanatic, guess.fanatic)),
            detail=guess.word,
            color=theme.FOAM,
        )
        for guess in state.mystery.rounds[-1].guesses
    )
    return Card(
        addressed_to(players[fanatic], msg("Who is {name} pointing at?", name=players[fanatic].shown_name)),
        Grid(*choices, cell=240, spacing=dp(6)),
    )
