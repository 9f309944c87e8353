"""Keeps two pictures of each dive: the search at its best, and the waters as they were left."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property

from basics.labels import LOOKALIKE, LUCKY_FISH, PARTS
from calibration.photos import encode_jpeg
from companion.cameras.source import Frame
from companion.corrections import NessieGame
from companion.flows.play.dive_photos import DivePhoto, dive_events
from companion.flows.play.evidence import Cutout
from companion.games.finding_nessie.moves import Clearing
from companion.games.finding_nessie.state import Phase
from companion.records.events import MAX_EVENTS, Photo, PhotoToken
from vision.box import UNKNOWN, Lake
from vision.observation import AreaSighting, AreaState, Observation, TokenSighting, Waters

OPENING_SIDE, WATERS_SIDE, QUALITY = 360, 240, 70
"""Pixels, and JPEG's scale. The two pictures of a dive then take about 20 kB."""
MARGIN = 1.12
"""Half a picture's side, as a share of half the opening's width: all of the rim shows."""
KEPT_S = 10.0
"""After the lid is back, for the referee to enter the dive. It takes three seconds when in doubt."""
MOST_HIDDEN = 0.6
"""Share of the opening. With more of it covered, the picture would be of whoever leans over the box."""


@dataclass(frozen=True, eq=False)
class _Look:
    """One frame's sight of one opening. It is drawn only if it is wanted."""

    cutout: Cutout
    area: int
    tokens: tuple[TokenSighting, ...]
    worth: tuple[float, ...]

    def cut(self, side: int) -> DivePhoto:
        tokens = []
        for token in self.tokens:
            x, y, radius = (round(share, 3) for share in self.cutout.circle(token.center))
            sure = token.fully_visible and token.label != UNKNOWN
            tokens.append(PhotoToken(_likeliest(token), x, y, radius, sure))
        return DivePhoto(encode_jpeg(self.cutout.square(side), QUALITY), tuple(tokens))

    @cached_property
    def photo(self) -> DivePhoto:
        return self.cut(OPENING_SIDE)


@dataclass
class _Visit:
    """An opening from its lid coming off until its dive's pictures are filed."""

    best: _Look
    last_s: float
    closed: bool = False
    last: dict[Waters, _Look] = field(default_factory=dict)


def _likeliest(token: TokenSighting) -> str:
    return next(iter(token.candidates), UNKNOWN) if token.label == UNKNOWN else token.label


def _worth(
    area: AreaSighting, tokens: Collection[TokenSighting], wanted: Collection[str]
) -> tuple[float, ...]:
    """What could start a quarrel comes first, then a clear view."""
    labels = {_likeliest(token) for token in tokens if token.fully_visible}
    glimpsed = {_likeliest(token) for token in tokens}
    return (
        area.settled,
        len(labels.intersection(wanted)),
        len(labels & {*PARTS, LUCKY_FISH, LOOKALIKE}),
        len(glimpsed.intersection(wanted)),
        len(labels),
        not area.touched,
        sum(token.wholeness or token.fully_visible for token in tokens) + len(tokens) - area.unseen,
    )


class Photographer:
    def __init__(self, game: NessieGame) -> None:
        self._game = game
        self._visits: dict[int, _Visit] = {}
        self._filed = {event.photo.dive for event in game.record.events if event.photo}

    def unfiled(self, turn: int) -> DivePhoto | None:
        """The best picture so far of a dive that is still being watched."""
        area = self._game.state.turns[turn - 1].area
        visit = None if area is None else self._visits.get(area)
        return visit.best.photo if visit and self._turn_at(visit.best.area) == turn else None

    def see(self, frame: Frame, seen: Observation, lake: Lake) -> None:
        """After the referee has had the frame."""
        for area in seen.areas:
            if area.state is AreaState.OPEN and seen.view:
                tokens = tuple(token for token in seen.tokens if token.area == area.id)
                cutout = Cutout(frame.picture, seen.view, lake, area.id, MARGIN)
                look = _Look(cutout, area.id, tokens, _worth(area, tokens, self._wanted()))
                self._note(look, area, frame.time_s, fresh=seen.fresh and area.fresh)
            elif area.state is AreaState.CLOSED and area.id in self._visits:
                self._visits[area.id].closed = True
        for area_id, visit in list(self._visits.items()):
            stale = not 0 <= frame.time_s - visit.last_s <= KEPT_S
            turn = self._turn_at(area_id)
            if turn and self._is_over(turn) and (visit.closed or stale):
                self._file(area_id, turn)
            elif stale and not turn:
                del self._visits[area_id]

    def file_all(self) -> None:
        """For when no more frames may come: the game is won or left, or the camera has changed."""
        for area in list(self._visits):
            if turn := self._turn_at(area):
                self._file(area, turn)

    def _wanted(self) -> set[str]:
        """What would be news to whoever is diving."""
        state = self._game.state
        before = state if state.phase is Phase.CHOOSING else replace(state, turns=state.turns[:-1])
        return {*PARTS, LUCKY_FISH} - before.tile(state.player)

    def _note(self, look: _Look, area: AreaSighting, time_s: float, fresh: bool) -> None:
        visit = self._visits.get(area.id)
        if visit and visit.closed and not self._turn_at(area.id):
            del self._visits[area.id]
            visit = None
        if visit:
            visit.last_s, visit.closed = time_s, False
        if area.unseen > MOST_HIDDEN or (visit and not fresh):
            return
        visit = self._visits.setdefault(area.id, _Visit(look, time_s))
        visit.best = max(visit.best, look, key=lambda each: each.worth)
        visit.last[area.waters] = look

    def _turn_at(self, area: int) -> int | None:
        """The dive there, in the last two turns, that has no pictures yet."""
        turns = self._game.state.turns
        recent = [number for number in range(len(turns), 0, -1)[:2] if turns[number - 1].area == area]
        begun = dive_events(self._game.steps) if recent else {}
        return next((turn for turn in recent[:1] if turn in begun and begun[turn] not in self._filed), None)

    def _is_over(self, turn: int) -> bool:
        return turn < len(self._game.state.turns) or self._game.state.phase is not Phase.DIVING

    def _file(self, area: int, turn: int) -> None:
        """Waters that nobody saw after the last push get no picture: an earlier one would accuse."""
        visit, game = self._visits.pop(area), self._game
        if len(game.record.events) + 2 > MAX_EVENTS:
            return
        dive, waters = dive_events(game.steps)[turn], game.state.turns[turn - 1].waters
        self._filed.add(dive)
        game.attach(Photo("opening", dive, turn, area, visit.best.photo.tokens), visit.best.photo.jpeg)
        if game.state.waters_in_dispute(turn):
            waters = Clearing.NOT_CLEAR
        if waters and waters is not Clearing.NOT_SEEN and (left := visit.last.get(Waters(waters))):
            game.attach(Photo("waters", dive, turn, area), left.cut(WATERS_SIDE).jpeg)
