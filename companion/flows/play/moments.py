"""What a change in the game should look and sound like, for players who cannot read yet."""

from dataclasses import dataclass, replace

from basics.labels import LOOKALIKE, LUCKY_FISH, PARTS
from basics.messages import Message, joined, listed, msg
from companion.flows.play import sentences
from companion.flows.play.facts import kind_facts
from companion.flows.play.guidance import headline
from companion.flows.play.sentences import Variety
from companion.game import Change
from companion.games.finding_nessie.fouls import foul_message
from companion.games.finding_nessie.moves import Answer, Dive, Find, Gap, GivePart, GiveTurn, Jump, Move
from companion.games.finding_nessie.part_names import given_name, label_words, token_name
from companion.games.finding_nessie.state import Phase, State
from companion.records.events import Action


@dataclass(frozen=True)
class Moment:
    """With no title it is only heard. Its picture is the token, else the icon, else the player's badge."""

    sound: str
    speech: str = ""
    title: str = ""
    text: str = ""
    player: str = ""
    token: str = ""
    icon: str = ""
    photo: bytes | None = None
    """The camera's picture of the token."""
    mood: str = ""
    """How Nessie takes it: `glad` or `surprised`."""

    @property
    def is_turn(self) -> bool:
        return self.sound.startswith("turn-")


def moments_of(change: Change[State, Move], variety: Variety) -> list[Moment]:
    """Of the referee's second thoughts, the players hear only what these mean for them."""
    before, after, move, revision = change.before, change.after, change.move, change.revision
    if after.phase is Phase.OVER and before.phase is not Phase.OVER:
        return [_ending(change, variety)]
    if change.action in (Action.UNDO, Action.REDO):
        return []
    moments = _second_thoughts(before, after, variety) if revision else []
    if change.action is Action.PLAY and not revision:
        moments += _of_move(change, variety)
    if change.action is Action.PLAY or revision:
        fouls = [foul for foul in after.fouls[len(before.fouls) :] if not foul.overruled]
        moments += [Moment("foul", foul_message(after, foul.kind, foul.player)) for foul in fouls]
    reminder = isinstance(move, GiveTurn | Answer)  # A question cuts off what was being said.
    if after.phase is Phase.CHOOSING and (reminder or _up_next(before) != _up_next(after)):
        moments.append(turn_moment(after, variety))
    return moments


def turn_moment(state: State, variety: Variety) -> Moment:
    speech = variety.pick(
        sentences.EXTRA_TURN if state.extra else sentences.TURN, state.setup.name(state.player)
    )
    return Moment(
        f"turn-{state.setup.colors.index(state.player) + 1}", speech, headline(state), "", state.player
    )


def _up_next(state: State) -> tuple[Phase, int, int]:
    return state.phase, state.turn_number, state.setup.colors.index(state.player)


def _ending(change: Change[State, Move], variety: Variety) -> Moment:
    state = change.after
    names = [state.setup.name(color) for color in state.winners]
    if not state.ended_early:
        last = min(state.tile(state.player) - change.before.tile(state.player), default="")
        whole = sentences.WIN if state.setup.goal == len(PARTS) else (msg("{name} wins!"),)
        said = [_part_words(state, state.player, last, variety), variety.pick(whole, names[0])]
    elif len(names) == 1:
        said = [msg("{name} wins, with the most parts!", name=names[0])]
    elif names:
        said = [msg("{names} win together!", names=listed(names))]
    else:
        said = [msg("Nessie stays hidden today.")]
    facts = [fact for color, fact in kind_facts(state).items() if color not in state.winners]
    return Moment("win", joined([*said, *facts]))


def _of_move(change: Change[State, Move], variety: Variety) -> list[Moment]:
    before, move = change.before, change.move
    if isinstance(move, Dive):
        return [Moment("dive")]
    if isinstance(move, Jump):
        return [Moment("jump", variety.pick(sentences.JUMP, before.setup.name(move.player)))]
    if isinstance(move, Gap):
        text = msg("{name}, the camera did not see your turn.", name=before.setup.name(move.player))
        return [Moment("lost", "", msg("I missed that"), text, move.player, icon="eye-off")]
    if isinstance(move, GivePart) and move.label not in before.tile(move.player):
        return [replace(_new_part(change.after, move.player, move.label, variety), title="")]
    if isinstance(move, Find):
        found = _of_find(change, len(before.turns), move.label, variety)
        return [replace(found, photo=change.picture)] if found else []
    if isinstance(move, Answer):
        turn = next(question.turn for question in before.questions if question.number == move.question)
        return list(
            filter(None, (_of_find(change, turn, label, variety) for label in dict.fromkeys(move.labels)))
        )
    return []


def _part_words(state: State, player: str, label: str, variety: Variety) -> Message:
    names = state.setup.part_names
    said = sentences.NAMED_PART if given_name(label, names) else sentences.PART
    return variety.pick(said, state.setup.name(player), label_words(label, names))


def _new_part(state: State, player: str, label: str, variety: Variety) -> Moment:
    goal, names = state.setup.goal, state.setup.part_names
    cheer = {goal / 2: sentences.HALFWAY, goal - 1: sentences.ONE_MORE}.get(len(state.tile(player)))
    speech = joined(filter(None, [_part_words(state, player, label, variety), cheer]))
    title = joined([msg("Click!"), token_name(label, names)]) if given_name(label, names) else msg("Click!")
    return Moment(
        "photo", speech, title, msg("Put this square on your camera tile."), player, label, mood="glad"
    )


def _of_find(change: Change[State, Move], number: int, label: str, variety: Variety) -> Moment | None:
    said: tuple[Message, ...]
    turn = change.before.turns[number - 1]
    if label in PARTS and label not in change.before.tile(turn.player):
        return _new_part(change.after, turn.player, label, variety)
    if label in PARTS:
        sound, said = "again", sentences.PART_AGAIN
        words = msg("Got that one!"), msg("It is already on your camera tile.")
    elif label == LUCKY_FISH and (turn.extra or turn.earns_extra):
        sound, said = "again", sentences.LUCKY_AGAIN
        words = msg("Hello, fish!"), msg("One extra turn is all that lucky fish can give.")
    elif label == LUCKY_FISH:
        sound, said = "lucky", sentences.LUCKY
        words = msg("Lucky fish!"), msg("Finish this turn, then go again.")
    elif label == LOOKALIKE:
        sound, said = "so-close", sentences.LOOKALIKE
        words = msg("So close!"), msg("That one only looks like Nessie.")
    else:
        return None
    speech = variety.pick(said, change.before.setup.name(turn.player))
    mood = {"lucky": "glad", "so-close": "surprised"}.get(sound, "")
    return Moment(sound, speech, *words, turn.player, label, mood=mood)


def _second_thoughts(before: State, after: State, variety: Variety) -> list[Moment]:
    """The real camera tiles must follow."""
    moments = []
    for color in set(before.playing).intersection(after.playing):
        gained, lost = after.tile(color) - before.tile(color), before.tile(color) - after.tile(color)
        moments += [_new_part(after, color, label, variety) for label in sorted(gained)]
        sorry = msg("Sorry, {name}, I was wrong. Take this part off your tile.", name=after.setup.name(color))
        moments += [Moment("again", sorry, msg("My mistake"), sorry, color, label) for label in sorted(lost)]
    return sorted(moments, key=lambda moment: moment.player)
