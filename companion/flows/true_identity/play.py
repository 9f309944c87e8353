"""Playing Nessie's True Identity on one device that is passed round."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from basics.messages import joined, msg
from companion.flows.core import prompts
from companion.flows.core.blocks import (
    Block,
    Blocks,
    Button,
    Card,
    Column,
    Field,
    Grid,
    IconButton,
    Item,
    Page,
    Row,
    Scroll,
    Split,
    TapCard,
    Text,
    badge,
    blocks,
)
from companion.flows.core.commands import Command
from companion.flows.core.flow import handles
from companion.flows.small_games.play import SmallGame, addressed_to, banner
from companion.flows.true_identity import results
from companion.flows.true_identity.loch import loch, ship_place
from companion.flows.true_identity.surprise import Peek, Surprise, secret_picture
from companion.games.true_identity import RULES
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
from companion.games.true_identity.setup import Setup
from companion.games.true_identity.state import LETTERS, Phase, State
from companion.games.true_identity.story import SHIP_NEWS, outcome_words

BEAT_S = 0.9
"""The pace at which people count aloud."""
SAILING_STEPS, SAILING_STEP_S = 10, 0.07

_BEATS = ("1", "2", "3", msg("Point!"))
_SHIP_SOUNDS = {Verdict.FAR: "lost", Verdict.CLOSE: "so-close", Verdict.RIGHT: "lucky"}


@dataclass(frozen=True)
class Play(Command):
    moment: int
    move: Move


@dataclass(frozen=True)
class Type(Command):
    moment: int
    called: int | None
    """With another fanatic called on it is another field, which takes the keyboard."""
    value: str = ""


@dataclass(frozen=True)
class Do(Command):
    moment: int
    deed: Literal["enter", "surprise", "peek", "lift-curtain", "count", "next-witness"]


@dataclass(frozen=True)
class CallOn(Command):
    fanatic: int


@dataclass(frozen=True)
class Mark(Command):
    guess: int
    verdict: Verdict


class TrueIdentity(SmallGame[State, Move]):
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
    _astern = 0.0

    def forget_taps(self) -> None:
        self._typed = ""
        self._called: int | None = None
        self._verdicts: list[Verdict] | None = None
        """Not None while only the witness is looking."""
        self._beats: list[str] | None = None
        """Those of the count to three that are still to come, once it has begun."""
        self._result_read = False

    def rematch_setup(self) -> Setup:
        setup = self.state.setup
        return replace(setup, first_witness=(setup.first_witness + 1) % len(setup.players))

    def celebrate(self, before: State) -> Sequence[str]:
        mystery = self.state.mystery
        if before.phase is not Phase.JUDGING:
            if mystery.outcome:
                self.session.sound("win")
            return ()
        best = mystery.rounds[-1].best or Verdict.FAR
        self.session.sound(_SHIP_SOUNDS[best])
        self._sail(ship_place(mystery) - ship_place(before.mystery), SAILING_STEPS)
        return (SHIP_NEWS[best],)

    def spoken(self) -> str:
        """It holds no word that anybody has typed: a hint or a guess may be the secret."""
        state = self.state
        witness = state.name(state.witness)
        if self._choosing:
            return msg("{name} is the witness. Everyone else, shut your eyes!", name=witness)
        mystery = state.mystery
        match state.phase:
            case Phase.HINT:
                words = msg("{name}, give hint {number} of {count}. Just one word!")
                return words.fill(name=witness, number=len(mystery.rounds) + 1, count=len(LETTERS))
            case Phase.GUESSING:
                return msg("{name}, what is Nessie?", name=state.name(self._fanatic))
            case Phase.JUDGING:
                return msg("Pass to {name}. Everyone else, shut your eyes!", name=witness)
            case Phase.POINTING if self._counted:
                return msg("Who is {name} pointing at?", name=state.name(self._fanatic))
            case Phase.POINTING:
                return msg("Who was right? On three, all fanatics point! You may point at yourself.")
        ending = [results.match_words(state)] if state.setup.match and state.phase is Phase.OVER else []
        return joined([outcome_words(state, mystery), *ending])

    def view(self) -> Page:
        if self._verdicts is None:
            return super().view()
        judge = Button(
            msg("Move the ship"), Play(self.moment, Judge(tuple(self._verdicts))), "boat", "primary"
        )
        return Page(self.title, Scroll(self._judging(self._verdicts)), footer=(judge,))

    def on_back(self) -> None:
        if self._verdicts is None:
            super().on_back()
        self._verdicts = None

    def body(self) -> Block:
        mystery = None if self._choosing else self.state.mystery
        best = mystery.rounds[-1].best if mystery and mystery.rounds and not mystery.outcome else None
        news = Text(SHIP_NEWS[best], color="deep", align="center") if best else None
        panels = (*self._panels(), *results.round_cards(self.state)) if mystery else (self._secret_panel(),)
        return Split(
            (loch(mystery, self._astern), Scroll(blocks(news, *panels), key=str(self.moment))), 0.5, 0.3
        )

    @property
    def _choosing(self) -> bool:
        return self.state.phase is Phase.SECRET and (self._result_read or not self.state.mysteries)

    @property
    def _counted(self) -> bool:
        return self._beats == [] or bool(self.state.mystery.pointing)

    @property
    def _fanatic(self) -> int:
        """The next in seating order, unless another was called on."""
        return self.state.mystery.awaited[0] if self._called is None else self._called

    def _address(self, player: int, *extras: Block | None) -> Block:
        return addressed_to(self.state.setup.players[player], self.spoken(), *extras)

    def _entry(self, hint: str, button: str, *, focus: bool = False) -> Block:
        """The button is beside the field, where a phone's keyboard does not cover it."""
        enter = Do(self.moment, "enter")
        field = Field(
            hint,
            self._typed,
            Type(self.moment, self._called),
            on_enter=enter,
            longest=LONGEST_WORD,
            focus=focus,
            private=True,
        )
        return Row((field, IconButton(button, enter, "check", "primary")), gap=6)

    def _secret_panel(self) -> Block:
        if self.state.setup.spoken:
            advice = msg("What is Nessie, really? Think of any thing at all, and keep it to yourself.")
            own: Block = Button(
                msg("I have thought of one"), Play(self.moment, ChooseSecret("")), "check", "primary"
            )
        else:
            advice = msg(
                "What is Nessie, really? Choose any thing at all. Names of people and places are too hard."
            )
            own = self._entry(msg("The secret"), msg("Hide the secret"))
        surprise = Button(msg("Surprise me"), Do(self.moment, "surprise"), "picture")
        return Card((self._address(self.state.witness), Text(advice), own, surprise))

    def _panels(self) -> Blocks:
        state = self.state
        match state.phase:
            case Phase.HINT:
                return (self._hint_panel(),)
            case Phase.GUESSING:
                return (self._guess_panel(),)
            case Phase.JUDGING:  # After every round, right or wrong, so that it gives nothing away.
                lift = Button(msg("Only I am looking"), Do(self.moment, "lift-curtain"), "eye", "primary")
                return (Card((self._address(state.witness), lift)),)
            case Phase.POINTING:
                return (self._pointing_panel(),)
        reveal = results.reveal(self, state)
        if not state.setup.match:
            return (reveal,)
        if state.phase is Phase.OVER:
            return (
                banner(results.match_words(state), won=bool(state.winners)),
                reveal,
                results.score_card(state),
            )
        go_on = Button(msg("Next witness"), Do(self.moment, "next-witness"), "next", "primary")
        return reveal, go_on, results.score_card(state)

    def _hint_panel(self) -> Block:
        peek = IconButton(msg("Peek at the secret"), Do(self.moment, "peek"), "eye", "quiet")
        address = self._address(self.state.witness, peek if self.state.mystery.secret else None)
        if not self.state.setup.spoken:
            return Card((address, self._entry(msg("The hint"), msg("Give the hint"))))
        said = Button(msg("All have guessed"), Play(self.moment, SayAloud()), "speech", "primary")
        return Card((address, Text(msg("Then each fanatic says one guess aloud.")), said))

    def _guess_panel(self) -> Block:
        players, mystery = self.state.setup.players, self.state.mystery
        words = msg('The hint is "{hint}". {name}, what is Nessie?')
        words = words.fill(hint=mystery.rounds[-1].hint, name=players[self._fanatic].shown_name)
        others = tuple(
            TapCard(
                msg("{name} guesses", name=players[other].shown_name),
                CallOn(other),
                (badge(players[other].color, 32),),
                "foam",
            )
            for other in mystery.awaited
            if other != self._fanatic
        )
        first = (Text(msg("Or first:"), "small", color="muted"), Grid(others, 52, gap=6)) if others else ()
        entry = self._entry(msg("The guess"), msg("Guess"), focus=True)
        return Card((addressed_to(players[self._fanatic], words), entry, *first), gap=6)

    def _judging(self, verdicts: Sequence[Verdict]) -> Blocks:
        mystery = self.state.mystery
        words = (
            Text(msg("Nessie is really..."), "small", color="muted"),
            Text(mystery.secret or msg("What you thought of"), "heading"),
        )
        secret = Row(blocks(secret_picture(self, mystery.secret, 56), Column(words, gap=0)))
        cards = [Card((secret,), "sand", "heather")]
        for index, guess in enumerate(mystery.rounds[-1].guesses):
            fanatic = self.state.setup.players[guess.fanatic]
            marks = tuple(
                Button(name, Mark(index, verdict), kind="quiet", selected=verdict is verdicts[index])
                for verdict, name in results.VERDICT_WORDS.items()
            )
            cards.append(
                Card((addressed_to(fanatic, guess.word or fanatic.shown_name), Row(marks, gap=6)), gap=6)
            )
        return tuple(cards)

    def _pointing_panel(self) -> Block:
        if self._beats:
            return Card((Text(self._beats[0], "giant", color="coral", align="center"),))
        if not self._counted:
            count = Button(msg("Count to three"), Do(self.moment, "count"), "hand", "primary")
            return Card((Text(self.spoken(), "strong"), count))
        players = self.state.setup.players
        choices = tuple(
            Item(
                players[guess.fanatic].shown_name,
                Play(self.moment, Point(self._fanatic, guess.fanatic)),
                badge(players[guess.fanatic].color, 36),
                guess.word,
                "foam",
            )
            for guess in self.state.mystery.rounds[-1].guesses
        )
        return Card((self._address(self._fanatic), Grid(choices, 240, gap=6)))

    def _sail(self, way: float, steps_left: int) -> None:
        self._astern = way * steps_left / SAILING_STEPS
        if steps_left:
            self.session.post(partial(self._sail, way, steps_left - 1), SAILING_STEP_S)

    def _count(self, beats: list[str]) -> None:
        """The count ends if the game changes or closes under it."""
        if beats is not self._beats or not self.is_open:
            return
        del beats[0]
        if beats:
            self.session.sound("pull" if beats[0].isdigit() else "question")
            self.session.post(partial(self._count, beats), BEAT_S)
        else:
            self.announce()

    @handles
    def _play(self, command: Play) -> None:
        if command.moment == self.moment:
            self.play(command.move)

    @handles
    def _type(self, command: Type) -> None:
        if command.moment == self.moment:
            self._typed = command.value

    @handles
    def _call_on(self, command: CallOn) -> None:
        if self.state.phase is Phase.GUESSING and command.fanatic in self.state.mystery.awaited:
            self._called = command.fanatic
            self.announce()

    @handles
    def _mark(self, command: Mark) -> None:
        if self._verdicts and command.guess in range(len(self._verdicts)):
            self._verdicts[command.guess] = command.verdict

    @handles
    def _do(self, command: Do) -> None:
        state, session = self.state, self.session
        match command.deed if command.moment == self.moment else None, state.phase:
            case "enter", Phase.SECRET:
                self.play(ChooseSecret(self._typed))
            case "enter", Phase.HINT:
                self.play(GiveHint(self._typed))
            case "enter", Phase.GUESSING:
                self.play(Guess(self._fanatic, self._typed))
            case "surprise", Phase.SECRET:
                used = [mystery.secret for mystery in state.mysteries]
                session.push(Surprise(session, used, lambda word: self.play(ChooseSecret(word))))
            case "peek", Phase.HINT:
                show = partial(session.push, Peek(session, state.mystery.secret))
                warning = msg("Everyone else, shut your eyes!")
                prompts.confirm(session, msg("For the witness only"), warning, msg("Show me"), show)
                session.say(warning, urgent=True)
            case "lift-curtain", Phase.JUDGING:
                self._verdicts = list(state.mystery.suggested_verdicts())
            case "count", Phase.POINTING:
                session.hush()
                self._beats = ["", *_BEATS]
                self._count(self._beats)
            case "next-witness", Phase.SECRET:
                self._result_read = True
                self.announce()
