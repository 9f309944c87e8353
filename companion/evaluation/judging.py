"""Runs recognition on labelled pictures and compares what it saw with what is there."""

import math
from collections.abc import Iterator, Sequence
from pathlib import Path

import cv2
import numpy as np

from basics.callbacks import Progress
from basics.errors import InputError
from basics.messages import message_of, msg
from calibration.photos import read_picture, scaled_to
from calibration.source import Source
from companion.evaluation.folder import Case
from companion.evaluation.labels import Scene, Token
from companion.evaluation.learned import LearnedPictures
from companion.evaluation.results import LakeMistake, NoToken, Outcome, Reading, Results
from vision.arrays import Picture
from vision.box import UNKNOWN, Box, Lake
from vision.geometry import project_point
from vision.loose.discs import Disc, cut_face
from vision.observation import Observation, TokenSighting
from vision.recognizer import Recognizer

WHOLE, CUT_OFF, CUT_OFF_IN_A_PILE = 0.98, 0.85, 0.75
"""Visible shares of a token. Between whole and cut off, it may be called either."""
IN_A_PILE = 1.7
"""Token radii between centers. Tokens that only touch are farther apart, even at 30 degrees of tilt."""
MOSTLY_SHOWING = 0.5
"""A token that shows more than this has its center in an opening."""
SAME_PLACE = 0.6
"""Token radii between a sighting and the token that it is a sighting of."""
THUMBNAIL_SIDE = 480
GUESSED_RADIUS = 1 / 24
"""Share of a picture's longer side that is shown around a missed token when no other gives a size."""


class Judge:
    """Holds what is needed to judge one box on any number of pictures."""

    def __init__(self, box: Box, source: Source) -> None:
        self.box, self.learned, self._recognizer = box, LearnedPictures(source), Recognizer(box)

    def judge_cases(self, top: Path, cases: Sequence[Case], progress: Progress) -> Results:
        results = Results()
        for done, case in enumerate(cases):
            progress(done / len(cases))
            results.add(self.judge_case(case.path.relative_to(top).as_posix(), case))
        return results

    def judge_case(self, source: str, case: Case) -> Results:
        """An unreadable picture is noted, so that the others can still be judged."""
        try:
            picture = read_picture(case.path)
        except InputError as error:
            return Results(unreadable=[message_of(error)])
        if isinstance(case, Scene):
            return self.judge_scene(source, picture, case, self.read(picture, case.lake))
        outcomes = judge_sorted(
            source, picture, case.label, self._recognizer.recognize(picture, loose=True).tokens
        )
        return Results(1, outcomes, learned_from=[source] * self.learned.include(picture))

    def read(self, picture: Picture, lake: bool | None = None) -> Observation:
        """Unless it is known whether the lake is in the picture, one without it is read for loose tokens."""
        observation = self._recognizer.recognize(picture)
        if self.box.lake and lake is None and not observation.lake_found:
            return self._recognizer.recognize(picture, loose=True)
        return observation

    def judge_scene(self, source: str, picture: Picture, scene: Scene, observation: Observation) -> Results:
        results = Results(1, list(judge_tokens(source, picture, scene.tokens, observation.tokens)))
        if self.box.lake and (problem := lake_problem(scene, observation, self.box.lake)):
            results.lake_mistakes.append(LakeMistake(source, problem, thumbnail(picture)))
        if self.learned.include(picture, scene.lessons):
            results.learned_from.append(source)
        return results


def thumbnail(picture: Picture) -> Picture:
    return scaled_to(picture, min(THUMBNAIL_SIDE, max(picture.shape[:2])))


def judge_sorted(
    source: str, picture: Picture, label: str, sightings: Sequence[TokenSighting]
) -> list[Outcome]:
    """Every token found should have the folder's label. One cut by the crop counts like the rest."""
    if not sightings:
        return [Outcome(source, label, NoToken.ABSENT, thumbnail(picture))]
    return [Outcome(source, label, seen.label, seen.face, is_face=True) for seen in sightings]


def judge_tokens(
    source: str, picture: Picture, tokens: Sequence[Token], sightings: Sequence[TokenSighting]
) -> Iterator[Outcome]:
    """Cut-off tokens matter only if they were called whole."""
    for token, sighting in _pairs(tokens, sightings):
        seen = _reading(sighting)
        real = _truth(token, tokens, sighting.radius if sighting else 0)
        must_be_named = token is not None and token.visible >= WHOLE and not token.washed_out
        if not must_be_named and (isinstance(seen, NoToken) or (seen == UNKNOWN and isinstance(real, str))):
            continue
        if sighting is not None and sighting.face is not None:
            yield Outcome(source, real, seen, sighting.face, is_face=sighting.fully_visible)
        elif token is not None and token.center is not None:
            radius = sightings[0].radius if sightings else GUESSED_RADIUS * max(picture.shape[:2])
            yield Outcome(source, real, seen, cut_face(picture, Disc.circle(token.center, 1.3 * radius)))
        else:
            yield Outcome(source, real, seen, thumbnail(picture))


def lake_problem(scene: Scene, observation: Observation, lake: Lake) -> str | None:
    """A hand may hide an open area, so with one in the picture only a surplus is wrong."""
    if scene.lake is False and observation.lake_found:
        return msg("a lake was found where there is none")
    if scene.lake and observation.trouble:
        return msg("the lake was not read: {advice}", advice=observation.trouble.advice)
    found = len(observation.open_areas)
    if scene.open_areas is None:
        return None
    if found > scene.open_areas or (found < scene.open_areas and not scene.hand):
        return msg("open areas: {seen} seen, {real} really", seen=found, real=scene.open_areas)
    missed = _areas_with_tokens(scene, observation, lake) - set(observation.open_areas)
    if found + len(missed) > scene.open_areas:
        return msg("area {area} is open, but another was taken for it", area=min(missed))
    return None


def _areas_with_tokens(scene: Scene, observation: Observation, lake: Lake) -> set[int]:
    """The areas that must be open, by the box's numbers: those in which a labelled token shows."""
    if observation.view is None:
        return set()
    to_lake = np.linalg.pinv(observation.view.to_picture)
    places = [
        project_point(to_lake, token.center)
        for token in scene.tokens
        if token.center and token.visible > MOSTLY_SHOWING
    ]
    return {
        area.id
        for area in lake.areas
        if any(cv2.pointPolygonTest(area.outline.astype(np.float32), place, False) > 0 for place in places)
    }


def _truth(token: Token | None, tokens: Sequence[Token], radius: float) -> Reading:
    if token is None:
        return NoToken.ABSENT
    others = [other.center for other in tokens if other is not token and other.center]
    piled = token.center and any(math.dist(token.center, other) < IN_A_PILE * radius for other in others)
    return token.label if token.visible > (CUT_OFF_IN_A_PILE if piled else CUT_OFF) else NoToken.CUT_OFF


def _reading(sighting: TokenSighting | None) -> Reading:
    if sighting is None:
        return NoToken.ABSENT
    return sighting.label if sighting.fully_visible else NoToken.CUT_OFF


def _mismatch(token: Token, sighting: TokenSighting) -> float:
    """Lower pairs off first: by place where the labels file gives one, else by agreement."""
    if token.center is not None:
        gap = math.dist(token.center, sighting.center) / sighting.radius
        return gap if gap < SAME_PLACE else math.inf
    return 1 + (token.label != sighting.label) + 2 * (sighting.fully_visible != (token.visible > CUT_OFF))


def _pairs(
    tokens: Sequence[Token], sightings: Sequence[TokenSighting]
) -> list[tuple[Token | None, TokenSighting | None]]:
    ranked = sorted(
        (_mismatch(token, sighting), real, seen)
        for real, token in enumerate(tokens)
        for seen, sighting in enumerate(sightings)
    )
    partners: dict[int, TokenSighting] = {}
    spare = dict(enumerate(sightings))
    for mismatch, real, seen in ranked:
        if mismatch < math.inf and real not in partners and seen in spare:
            partners[real] = spare.pop(seen)
    return [
        *((token, partners.get(real)) for real, token in enumerate(tokens)),
        *((None, sighting) for sighting in spare.values()),
    ]
