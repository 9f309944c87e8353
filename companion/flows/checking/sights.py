"""What the camera makes of the lake, in words and pictures that a child understands."""

from dataclasses import dataclass, field
from typing import Literal

from basics.labels import LOOKALIKE, LUCKY_FISH, NOTHING, PARTS
from basics.messages import joined, msg
from vision.box import UNKNOWN
from vision.observation import AreaState, Observation, TokenSighting, Waters

_TOKENS = {
    **dict.fromkeys(PARTS, (msg("I see a part of Nessie!"), "photo")),
    LUCKY_FISH: (msg("I see a lucky fish!"), "lucky"),
    LOOKALIKE: (msg("That one only looks like Nessie."), "so-close"),
    NOTHING: (msg("I see a token that is nothing special."), "dive"),
    UNKNOWN: (msg("I see a token, but cannot tell which."), "question"),
}
"""Each label's sentence and sound, the best news first."""


@dataclass(frozen=True)
class Sight:
    words: str
    tone: Literal["info", "good", "warning"] = "info"
    sound: str | None = None
    tokens: tuple[TokenSighting, ...] = field(default=(), compare=False)
    """The whole ones. As in a game, one that is cut off is neither named nor shown."""


def sight_of(observation: Observation) -> Sight | None:
    """None while a hand or moving tokens leave nothing to say."""
    if observation.trouble:
        return Sight(observation.trouble.advice, "warning")
    if whole := tuple(token for token in observation.tokens if token.fully_visible):
        labels = {token.label if token.label in _TOKENS else NOTHING for token in whole}
        news = dict(each for label, each in _TOKENS.items() if label in labels)
        return Sight(
            joined(news), "info" if labels == {UNKNOWN} else "good", next(iter(news.values())), whole
        )
    opened = [area for area in observation.areas if area.state is AreaState.OPEN]
    if observation.tokens or any(area.waters is Waters.NOT_CLEAR for area in opened):
        return Sight(msg("A token is cut off. Pull it into view."), sound="pull")
    if opened and all(area.waters is Waters.CLEAR for area in opened):
        return Sight(msg("The lid is off, and the waters are clear. Try another!"), sound="dive")
    if opened or observation.hand_in_view:
        return None
    return Sight(msg("I see the lake. Open a lid!"))
