"""A game of any kind that plays itself, turn by turn, with the voice and the camera's pictures."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from basics.labels import LOOKALIKE, LUCKY_FISH, PARTS
from basics.languages import translate
from basics.messages import msg
from companion.flows.core.blocks import (
    Block,
    Blocks,
    Button,
    Card,
    Column,
    Dialog,
    Grid,
    Icon,
    IconButton,
    Image,
    Item,
    Notice,
    Page,
    Row,
    Scroll,
    Slider,
    Split,
    Text,
    badge,
    blocks,
)
from companion.flows.core.commands import Command
from companion.flows.core.flow import Flow, handles
from companion.flows.core.prompts import cancel_button
from companion.flows.core.session import Session
from companion.flows.play.dive_photos import decoded
from companion.flows.play.guidance import FOUL_LOOKS
from companion.flows.play.lake import MAY_DIVE, Mark, divers_on, lake_map
from companion.flows.play.look_again import marked_photo
from companion.flows.play.match import Match
from companion.flows.play.tokens import camera_tile, round_image
from companion.flows.small_games.saved import board
from companion.flows.story.story import Scene, Story
from companion.flows.story.telling import Telling
from companion.games.finding_nessie.story import foul_words
from companion.games.protocol import Passage, Player

PAUSE_S, LETTER_S = 1.4, 0.075
"""A turn stays for the pause, and for as long as an unhurried voice takes to read it."""


@dataclass(frozen=True)
class GoTo(Command):
    value: int = 0


@dataclass(frozen=True)
class PlayOn(Command):
    playing: bool


@dataclass(frozen=True)
class ListMoments(Command):
    pass


def _scenes(story: Story) -> dict[int, Scene]:
    return {scene.number: scene for scene in story.scenes} if story.listing.over else {}


def _sound_of(scene: Scene) -> str:
    found = scene.turn.found
    if scene.new_parts:
        return "photo"
    return (
        "lucky"
        if LUCKY_FISH in found
        else "so-close"
        if LOOKALIKE in found
        else "dive"
        if scene.turn.dived
        else "jump"
    )


class Replay(Telling):
    """An unfinished game is only told in the rules' own words, which keep its places and secrets."""

    def __init__(self, session: Session, game_id: str = "", match: Match | None = None) -> None:
        self._index = self._run = 0
        self._playing = False
        super().__init__(session, game_id, match)

    def players(self) -> Sequence[Player]:
        """As they are called now, and as they were then."""
        if self.story is None:
            return ()
        then = self.story.game.rules.summarize(self.story.game.state).players
        now = zip(then, self.story.listing.players, strict=True)
        return (*then, *(Player(listed.name, player.color) for player, listed in now))

    def on_story(self, story: Story) -> None:
        self._play_on(PlayOn(True))

    def on_close(self) -> None:
        self._play_on(PlayOn(False))

    def view(self) -> Page:
        story = self.story
        if story is None or not story.passages:
            nothing = (Notice(msg("Nothing has happened in this game yet.")),)
            return Page(msg("Replay"), Scroll(nothing if story else ()))
        index, last = self._index, len(story.passages) - 1
        passage = story.passages[index]
        title = msg("Turn {turn} of {turns}", turn=passage.turn, turns=story.passages[-1].turn)
        body = Column(
            (self._body(story, passage), Slider(msg("Replay"), index, last, GoTo())), fill=True, gap=0
        )
        play = (
            Button(msg("Pause"), PlayOn(False), "pause")
            if self._playing
            else Button(msg("Play"), PlayOn(True), "play", "primary")
        )
        footer = (
            IconButton(msg("Turn before"), GoTo(index - 1), "back", enabled=index > 0),
            play,
            IconButton(msg("Next"), GoTo(index + 1), "next", enabled=index < last),
        )
        actions = (IconButton(msg("Finds and fouls"), ListMoments(), "list"),) if _scenes(story) else ()
        return Page(title if passage.turn else msg("Set-up"), body, actions=actions, footer=footer)

    def _body(self, story: Story, passage: Passage) -> Block:
        words = Card((Text(passage.text),))
        if not story.listing.over:
            return Scroll(
                (words, Notice(msg("Places and secrets stay hidden until the game is over."), "lock"))
            )
        if story.final is None:
            return Split((board(story.game.steps[passage.steps[-1]].state), Scroll((words,))), 0.6, 0.62)
        turn, scene = min(passage.turn, len(story.scenes)), _scenes(story).get(passage.turn)
        seen, lake = self._seen(story, scene) if scene else None, self._lake(story, turn)
        foul = decoded(scene.foul_photo) if scene else None
        proof = (
            None
            if foul is None
            else Image(self.picture(foul), msg("The camera's picture of the foul"), height=160)
        )
        beside = Scroll(blocks(words, proof, self._tiles(story, turn)), key=str(turn))
        return Split((Split((seen, lake)) if seen else lake, beside), 0.62, 0.45)

    def _seen(self, story: Story, scene: Scene) -> Block | None:
        if photo := marked_photo(self, scene.photo, scene.counted):
            return photo
        token = story.picture_of(scene)
        return None if token is None else Image(self.picture(token), circle=True)

    def _lake(self, story: Story, turn: int) -> Block:
        """The divers, the parts found so far, and the turn's own area lit up."""
        state, parts = story.states[turn], dict[int | None, dict[str, str]]()
        for found in (
            found for scene in story.scenes[:turn] for found in scene.finds if found.label in PARTS
        ):
            parts.setdefault(found.area, {})[found.label] = self.picture(story.token(found))
        lit = state.turns[-1].area if state.turns else None
        marks = {
            area: Mark(
                MAY_DIVE if area == lit else Mark.color,
                None,
                divers_on(state.divers, area),
                tuple(parts.get(area, {}).values()),
            )
            for area in state.setup.areas
        }
        return lake_map(self, state.setup, story.box, marks)

    def _tiles(self, story: Story, turn: int) -> Block:
        state = story.states[turn]
        cards: Blocks = tuple(
            Card(
                (
                    Row((badge(color, 26), Text(state.setup.name(color), "small", one_line=True)), gap=6),
                    camera_tile(self, color, state.tile(color), story.box_pictures, 72),
                ),
                gap=4,
            )
            for color in state.setup.colors
        )
        return Grid(cards, 130, 2)

    def _tell(self, run: int, index: int) -> None:
        """Shows and speaks one passage, and comes back for the next. A newer `run` has taken over."""
        if run != self._run or (story := self.story) is None:
            return
        if index == len(story.passages):
            self._playing = False
            if story.listing.winners:
                self.session.sound("win")
                self.session.say(story.headline)
            return
        self._index, passage = index, story.passages[index]
        if scene := _scenes(story).get(passage.turn):
            self.session.sound(_sound_of(scene))
        self.session.say(passage.text, urgent=True)
        stay_s = PAUSE_S + LETTER_S * len(translate(passage.text, self.session.language))
        self.session.post(partial(self._tell, run, index + 1), stay_s)

    @handles
    def _play_on(self, command: PlayOn) -> None:
        passages = self.story.passages if self.story else []
        if self._playing:
            self.session.hush()
        self._run, self._playing = self._run + 1, command.playing and bool(passages)
        if self._playing:
            self._tell(self._run, self._index if self._index < len(passages) - 1 else 0)

    @handles
    def _go_to(self, command: GoTo) -> None:
        if self.story and 0 <= command.value < len(self.story.passages):
            self._play_on(PlayOn(False))
            self._index = command.value

    @handles
    def _list_moments(self, _command: ListMoments) -> None:
        if self.story and _scenes(self.story):
            self._play_on(PlayOn(False))
            self.session.push(_Moments(self.session, self.story, self._go_to))


class _Moments(Flow):
    is_dialog = True

    def __init__(self, session: Session, story: Story, go_to: Callable[[GoTo], object]) -> None:
        super().__init__(session)
        self._story, self._go_to = story, go_to

    def view(self) -> Dialog:
        return Dialog(msg("Finds and fouls"), tuple(self._rows()), (cancel_button(),), "list")

    def _rows(self) -> Iterator[Block]:
        story, scenes = self._story, _scenes(self._story)
        final = story.states[-1]
        for index, passage in enumerate(story.passages):
            title = msg("Turn {number}", number=passage.turn) if passage.turn else msg("Set-up")
            if (scene := scenes.get(passage.turn)) and scene.finds:
                token = round_image(self.picture(story.token(scene.finds[0])), 44)
                yield Item(title, GoTo(index), token, scene.words, "sand" if scene.new_parts else "foam")
            for foul in final.fouls:
                if foul.turn == passage.turn:
                    icon = Icon(FOUL_LOOKS[foul.kind][0], 44, "coral")
                    yield Item(title, GoTo(index), icon, foul_words(final, foul), "blush")

    @handles
    def _choose(self, command: GoTo) -> None:
        self.close()
        self._go_to(command)
