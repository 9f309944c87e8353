"""Everything that there is to tell of one game. Until it is over, that holds no place and no picture."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from basics.labels import LUCKY_FISH, PARTS
from basics.messages import joined, listed, msg, msg_n
from companion.flows.play.boxes import OpenBox
from companion.flows.play.dive_photos import DivePhoto, decoded, dive_photos
from companion.flows.story.finds import Found, finds_of, foul_pictures
from companion.game import Game
from companion.games.finding_nessie.part_names import label_words
from companion.games.finding_nessie.state import Gift, State, Turn
from companion.games.finding_nessie.story import house_rule_words, turn_words
from companion.games.protocol import Passage
from companion.household.box_pictures import BoxPictures, own_pictures
from companion.library.library import Library
from companion.library.listing import Listing
from companion.library.people import house_games
from companion.library.rows import Pictures
from companion.records.events import PhotoToken, Record
from vision.arrays import Picture


@dataclass(frozen=True)
class Scene:
    """One turn of Finding Nessie."""

    number: int
    turn: Turn
    words: str
    new_parts: tuple[str, ...]
    finds: tuple[Found, ...]
    """What mattered most comes first."""
    photo: DivePhoto | None
    foul_photo: bytes | None

    @property
    def counted(self) -> list[PhotoToken]:
        """The tokens in the photo that had an effect."""
        labels = {*self.new_parts, LUCKY_FISH}.intersection(self.turn.found)
        return [token for token in (self.photo.tokens if self.photo else ()) if token.label in labels]


class Story:
    """Making one replays the game, so it is for a job. `listing` has the names that the players go by now."""

    def __init__(
        self, record: Record, pictures: Pictures, listing: Listing | None = None, box: OpenBox | None = None
    ) -> None:
        self.listing = listing or Listing.of(record)
        self.game: Game[Any, Any, Any] = Game.resume(record)
        self.box = box
        """Once it is set, its own lake, tile and tokens replace the app's drawings."""
        self._tokens: dict[bytes | None, Picture | None] = {}
        self._pictures = pictures if self.listing.over else {}
        self.final: State | None = None
        """Only Finding Nessie has one, and scenes."""
        if isinstance(state := self.game.state, State):
            named = zip(state.setup.players, self.listing.players, strict=True)
            players = tuple(replace(player, name=now.name) for player, now in named)
            self.final = replace(state, setup=replace(state.setup, players=players))

    @property
    def box_pictures(self) -> BoxPictures:
        return self.box.pictures if self.box else own_pictures()

    @cached_property
    def passages(self) -> list[Passage]:
        """Each turn in full, with its fouls and corrections."""
        steps = self.game.steps
        if self.final and steps:
            steps = (*steps[:-1], replace(steps[-1], state=self.final))
        return self.game.rules.describe(self.game.first_state, steps)

    @property
    def headline(self) -> str:
        names = [player.shown_name for player in self.listing.winners]
        if len(names) > 1:
            return msg("{names} win together!", names=listed(names))
        return msg("{name} wins!", name=names[0]) if names else self.listing.verdict

    @property
    def summary(self) -> str:
        game = self.listing
        if game.reported:
            return msg("Played without the app")
        return joined(
            [msg_n("{n} turn", "{n} turns", game.turns), msg("{minutes} min", minutes=game.minutes)], " · "
        )

    @property
    def dateline(self) -> str:
        return joined([self.listing.title, f"{self.listing.started.astimezone():%Y-%m-%d}"], " · ")

    @property
    def house_rules(self) -> list[str]:
        final = self.final
        early = [msg("House rule: the most parts win.")] if final and final.ended_early else []
        return [*house_rule_words(final.setup), *early] if final else []

    @cached_property
    def states(self) -> list[State]:
        """After each turn, from the set-up on. A find counts from its dive, however late it was confirmed."""
        if (final := self.final) is None:
            return []
        latest = {
            len(state.turns): state for state in (self.game.first_state, *(s.state for s in self.game.steps))
        }
        states = []
        for number in range(len(final.turns)):
            then = latest.get(number, self.game.first_state)
            now = {color: final.setup.color_of(color, then.setup) for color in then.setup.colors}
            gifts = {Gift(now[gift.player], gift.label) for gift in then.gifts}.intersection(final.gifts)
            divers = {now[color]: area for color, area in then.divers.items()}
            states.append(replace(final, turns=final.turns[:number], gifts=tuple(gifts), divers=divers))
        return [*states, final]

    @cached_property
    def scenes(self) -> list[Scene]:
        if (final := self.final) is None or not final.turns:
            return []
        steps, scenes = self.game.steps, []
        photos = dive_photos(self.game.record, steps, self._pictures, "opening")
        finds, fouls = finds_of(steps, self._pictures), dict(foul_pictures(steps, self._pictures))
        for number, turn in enumerate(final.turns, 1):
            held = self.states[number - 1].tile(turn.player)
            new = tuple(label for label in dict.fromkeys(turn.found) if label in PARTS and label not in held)
            own = sorted((found for found in finds if found.turn == number), key=partial(_interest, new))
            told = turn if self.listing.over else replace(turn, area=None)
            scenes.append(
                Scene(
                    number,
                    told,
                    turn_words(final, turn),
                    new,
                    tuple(own),
                    photos.get(number),
                    fouls.get(number),
                )
            )
        return scenes

    @property
    def winning_moment(self) -> tuple[Scene, str] | None:
        """The dive that brought the winner their last part, and a sentence on it."""
        final = self.final
        scenes = (scene for scene in self.scenes[::-1] if final and scene.turn.player == final.winner)
        if (
            final is None
            or final.ended_early
            or (scene := next((scene for scene in scenes if scene.new_parts), None)) is None
        ):
            return None
        return scene, self.cheer(scene)

    def cheer(self, scene: Scene) -> str:
        """For a dive that brought a new part."""
        assert self.final
        setup = self.final.setup
        parts = listed(label_words(label, setup.part_names) for label in scene.new_parts)
        return msg("{name} found {token}!", name=setup.name(scene.turn.player), token=parts)

    def token(self, found: Found) -> Picture:
        """The camera's own picture, or else the box's."""
        if found.jpeg not in self._tokens:
            self._tokens[found.jpeg] = decoded(found.jpeg)
        seen = self._tokens[found.jpeg]
        return self.box_pictures.token(found.label) if seen is None else seen

    def picture_of(self, scene: Scene) -> Picture | None:
        """The dive's photo. Without one, the find that mattered most."""
        if scene.photo and (picture := scene.photo.picture) is not None:
            return picture
        return self.token(scene.finds[0]) if scene.finds else None


def _interest(new_parts: tuple[str, ...], found: Found) -> tuple[bool, bool]:
    return found.label not in new_parts, found.label != LUCKY_FISH


def stored_story(game_id: str) -> Story:
    library = Library()
    listing = next((game for game in house_games(library) if game.id == game_id), None)
    return Story(library.record(game_id), library.pictures(game_id), listing)
