"""Cuts recorded games into short episodes, and spoils each with one of recognition's lasting errors."""

import itertools
import random
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from benchmarks import scoring
from benchmarks.observations import Recording
from companion.cli.track import parse_players
from companion.game import Game
from companion.games.finding_nessie import RULES
from companion.games.finding_nessie.moves import FoulKind, MoveDiver, Place
from companion.games.finding_nessie.setup import LUCKY_FISH, Setup
from companion.tracking.beam import Beam
from companion.tracking.clues import clue_of
from companion.tracking.dives import ask_about_the_rest
from companion.tracking.histories import History
from companion.tracking.layout import lake_layout
from companion.tracking.missed import with_last_turn
from companion.tracking.report import game_json
from companion.tracking.table import Table
from vision.box import Area, Lake
from vision.geometry import project_point
from vision.observation import AreaSighting, AreaState, DiverSighting, Observation, Trouble, Waters

TURNS = 5
"""In an episode. Spoiling begins with the second, and the rest show whether the referee recovers."""

Spoil = Callable[[Observation, str, Area], Observation | None]
"""Takes a look, a diver's color and an area to go wrong with. None cuts the look out of the footage."""


def unseen_diver(seen: Observation, color: str, _area: Area) -> Observation:
    return replace(seen, divers=tuple(diver for diver in seen.divers if diver.color != color))


def phantom_diver(seen: Observation, color: str, area: Area) -> Observation:
    if seen.view is None or any(diver.color == color for diver in seen.divers):
        return seen
    phantom = DiverSighting(color, area.id, project_point(seen.view.to_picture, area.center), 0.4)
    return replace(seen, divers=(*seen.divers, phantom))


def missed_lid(seen: Observation, _color: str, _area: Area) -> Observation:
    areas = (
        AreaSighting(area.id, AreaState.CLOSED, touched=area.touched)
        if area.state is AreaState.OPEN
        else area
        for area in seen.areas
    )
    return replace(seen, areas=tuple(areas), tokens=())


def phantom_lid(seen: Observation, _color: str, area: Area) -> Observation:
    areas = (
        replace(each, state=AreaState.OPEN, waters=Waters.NOT_CLEAR)
        if (each.id, each.state) == (area.id, AreaState.CLOSED)
        else each
        for each in seen.areas
    )
    return replace(seen, areas=tuple(areas))


def missed_hands(seen: Observation, _color: str, _area: Area) -> Observation:
    areas = (replace(area, touched=False) for area in seen.areas)
    return replace(seen, areas=tuple(areas), hand_in_view=False)


def missed_fish(seen: Observation, _color: str, _area: Area) -> Observation:
    return replace(seen, tokens=tuple(token for token in seen.tokens if token.label != LUCKY_FISH))


def darkness(_seen: Observation, _color: str, _area: Area) -> Observation:
    return Observation(trouble=Trouble.TOO_DARK)


def cut(_seen: Observation, _color: str, _area: Area) -> None:
    return None


SPOILS: tuple[Spoil, ...] = (
    unseen_diver,
    phantom_diver,
    missed_lid,
    phantom_lid,
    missed_hands,
    missed_fish,
    darkness,
    cut,
)


@dataclass(frozen=True)
class Episode:
    name: str
    looks: Recording
    labels: dict[str, Any]
    lake: Lake
    numbers: scoring.AreaMap

    @cached_property
    def start(self) -> History:
        """With the table as it is after the last look, so that the clues can be weighed again and again."""
        players = parse_players(",".join(self.labels["players"]))
        game = Game.start(RULES, Setup(players, lake_layout(self.lake)))
        areas = {number: area for area, number in self.numbers.items()}
        for color in self.labels["players"]:
            game.play(Place(color, None))
        for color, number in self.labels["start"].items():
            game.play(MoveDiver(color, areas[number]))
        table = Table(self.lake)
        for time_s, observation in self.looks:
            table.see(observation, time_s)
        return History(table, game.state)

    def told(self) -> History:
        """The best history by today's costs."""
        table, beam = self.start.table, Beam(self.start)
        beam.read([clue for each in table.happenings if (clue := clue_of(each, table)).strength])
        return with_last_turn(ask_about_the_rest(beam.histories[0]))

    def score(self, history: History) -> Counter[str]:
        return scoring.score_game(self.labels, game_json(history.state), self.numbers)


def episodes(game: Episode, chance: random.Random) -> Iterator[Episode]:
    """One for each kind of error, and each turn of a whole game that can begin one."""
    turns, players = game.labels["turns"], game.labels["players"]
    shared = {foul["turn"] - 1 for foul in game.labels["fouls"] if foul["kind"] == FoulKind.OCCUPIED_AREA}
    for first, spoil in itertools.product(range(len(turns) - TURNS), SPOILS):
        own = turns[first : first + TURNS]
        # A turn's time leaves out a diver's visit to a taken area before it.
        if own[0]["extra"] or not own[-1]["dived"] or shared & {first, first + 1, first + 2, first + TURNS}:
            continue
        start_s, end_s = own[0]["at_s"] - 1.0, turns[first + TURNS]["at_s"]
        area = chance.choice(game.lake.areas)
        spoiled_turns = chance.choice([1, 2, 3]) if spoil in (unseen_diver, darkness, cut) else 1
        from_s, until_s = own[1]["at_s"], own[1 + spoiled_turns]["at_s"]
        looks, lost_s = [], 0.0
        for time_s, seen in game.looks:
            spoiled = spoil(seen, own[1]["player"], area) if from_s <= time_s < until_s else seen
            lost_s = until_s - from_s if spoiled is None else lost_s
            if spoiled and start_s <= time_s < end_s:
                looks.append((time_s - lost_s, spoiled))
        seat = players.index(own[0]["player"])
        fouls = [foul | {"turn": foul["turn"] - first} for foul in game.labels["fouls"]]
        labels = {
            "players": players[seat:] + players[:seat],
            "start": game.labels["start"] | {turn["player"]: turn["area"] for turn in turns[:first]},
            "turns": own,
            "fouls": [foul for foul in fouls if 1 <= foul["turn"] <= TURNS],
            "winner": None,
        }
        name = f"{game.name} from turn {first + 1}, {spoil.__name__}"
        yield replace(game, name=name, looks=looks, labels=labels)
