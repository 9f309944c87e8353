"""Runs recognition on labelled pictures and compares what it saw with what is there."""

import math
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import cv2

from calibration.errors import InputError
from calibration.photos import read_picture
from companion.evaluation.folder import Case, SortedPicture
from companion.evaluation.labels import Scene, Token
from companion.evaluation.results import LakeMistake, NoToken, Outcome, Reading, Results
from vision.arrays import Picture
from vision.box import UNKNOWN, Box
from vision.discs import Disc, cut_face
from vision.observation import Observation, TokenSighting
from vision.recognizer import Recognizer

WHOLE, CUT_OFF = 0.98, 0.85
"""Visible shares of a token. Between the two, it may be called either whole or cut off."""
SAME_PLACE = 0.6
"""Token radii between a sighting and the token that it is a sighting of."""
THUMBNAIL_SIDE = 480
GUESSED_RADIUS = 1 / 24
"""Share of a picture's longer side that is shown around a missed token when no other gives a size."""


def judge_cases(top: Path, cases: Sequence[Case], box: Box, progress: Callable[[float], None]) -> Results:
    """An unreadable picture is noted, and the others are still judged."""
    results, recognizer = Results(), Recognizer(box)
    for done, case in enumerate(cases):
        progress(done / len(cases))
        try:
            picture = read_picture(case.path)
        except InputError as error:
            results.unreadable.append(str(error))
            continue
        results.pictures += 1
        source = case.path.relative_to(top).as_posix()
        if isinstance(case, SortedPicture):
            sightings = recognizer.recognize(picture, loose=True).tokens
            results.outcomes += judge_sorted(source, picture, case.label, sightings)
            continue
        observation = recognizer.recognize(picture)
        if box.lake and case.lake is None and not observation.lake_found:
            observation = recognizer.recognize(picture, loose=True)
        results.outcomes += judge_tokens(source, picture, case.tokens, observation.tokens)
        if box.lake and (problem := lake_problem(case, observation)):
            results.lake_mistakes.append(LakeMistake(source, problem, thumbnail(picture)))
    return results


def thumbnail(picture: Picture) -> Picture:
    shrink = min(1.0, THUMBNAIL_SIDE / max(picture.shape[:2]))
    width, height = (max(1, round(side * shrink)) for side in picture.shape[1::-1])
    return cv2.resize(picture, (width, height), interpolation=cv2.INTER_AREA)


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
        real = (
            NoToken.ABSENT if token is None else token.label if token.visible > CUT_OFF else NoToken.CUT_OFF
        )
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


def lake_problem(scene: Scene, observation: Observation) -> str | None:
    """A hand may hide an open area, so with one in the picture only a surplus is wrong."""
    if scene.lake is False and observation.lake_found:
        return "a lake was found where there is none"
    if scene.lake and observation.trouble:
        return f"the lake was not read: {observation.trouble.advice}"
    found = len(observation.open_areas)
    if scene.open_areas is None or found == scene.open_areas or (scene.hand and found < scene.open_areas):
        return None
    return f"open areas: {found} seen, {scene.open_areas} really"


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
