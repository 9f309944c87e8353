"""What the referee says aloud. No sentence names an area, or a token that has not counted."""

from collections import Counter

from basics.messages import Message, msg

TURN = (
    msg("Your turn, {name}!"),
    msg("{name}, it is your turn."),
    msg("Off you go, {name}. Your turn!"),
    msg("Now it is your turn, {name}."),
    msg("{name}, your turn. Where is Nessie?"),
)
EXTRA_TURN = (msg("{name}, take your extra turn!"), msg("Here is your extra turn, {name}!"))
JUMP = (msg("{name} jumps. Splash!"), msg("What a jump, {name}!"))
PART = (
    msg("Click! A new part of Nessie, {name}."),
    msg("Well spotted, {name}! A new part."),
    msg("Snap! That is a new part, {name}."),
)
NAMED_PART = (msg("{name} found {token}!"), msg("Well spotted! {name} found {token}."))
HALFWAY, ONE_MORE = msg("Halfway there!"), msg("Just one more!")
PART_AGAIN = (msg("You have that one already, {name}."), msg("That one is on your tile already, {name}."))
LUCKY = (
    msg("A lucky fish, {name}! You will go again."),
    msg("Hooray, a lucky fish! One more go for you, {name}."),
)
LUCKY_AGAIN = (msg("Hello, fish! But one extra go is all that there is."),)
LOOKALIKE = (msg("So close! That one only looks like Nessie."), msg("Nearly! That is a look-alike."))
WIN = (
    msg("{name} wins! The whole of Nessie is in the picture."),
    msg("Hooray! Nessie is found. {name} wins!"),
)


class Variety:
    """Takes the sentences for each occasion in rotation, so that none is heard twice running."""

    def __init__(self) -> None:
        self._said: Counter[tuple[Message, ...]] = Counter()

    def pick(self, sentences: tuple[Message, ...], name: str, token: str = "") -> Message:
        sentence = sentences[self._said[sentences] % len(sentences)]
        self._said[sentences] += 1
        return sentence.fill(name=name, token=token)
