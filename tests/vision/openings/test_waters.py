"""Clear waters are told from a sliver, and an empty opening never blames a child."""

import math
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.tracking.waters import PLAINLY_SHOWING
from tests.vision.lakes import face_of, sample_box
from tests.vision.openings.scenes import (
    BEDS,
    BLUE,
    NAVY,
    OPENING,
    SAND,
    SKIN,
    Scene,
    frame_of,
    lake_of,
    read,
    reader_for,
)
from vision.observation import Waters
from vision.openings.detector import Spot, detect
from vision.openings.lakebed import Lakebed
from vision.openings.reader import OpeningReader


@st.composite
def empty_openings(draw):
    """Under a hard, tinted shadow of the rim, with gloss, from any side, and through another camera."""
    lamp, reach, tint = (draw(st.floats(*span)) for span in ((0, 2 * math.pi), (0.1, 1.2), (-0.08, 0.08)))
    return Scene(
        bed=draw(st.sampled_from(BEDS)),
        lamp=(reach * math.cos(lamp), reach * math.sin(lamp)),
        shade=tuple(draw(st.floats(0.4, 0.75)) * np.exp([tint, 0, -tint])),
        gloss=draw(st.sampled_from([0, 40])),
        place=(draw(st.integers(-450, 450)), draw(st.integers(-300, 300))),
        contrast=draw(st.floats(0.85, 1.25)),
        focus=draw(st.floats(0.7, 1.6)),
        seed=draw(st.integers(0, 999)),
    )


@settings(max_examples=40)
@given(empty_openings())
def test_an_empty_opening_is_clear(scene):
    contents = read(scene)
    assert (contents.waters, contents.tokens, contents.reading.unseen) == (Waters.CLEAR, (), 0)
    assert contents.reading.clearness > 0.5


@settings(max_examples=25)
@given(empty_openings(), st.floats(0, 2 * math.pi), st.sampled_from(["part-1", "part-4", "nothing"]))
def test_a_sliver_is_never_clear_waters(scene, side, label):
    place = (OPENING + 0.15) * np.array([math.cos(side), math.sin(side)])
    contents = read(scene, tokens=((face_of(label), place, 3 * side),))
    assert contents.waters is not Waters.CLEAR
    assert not any(token.fully_visible for token in contents.tokens)


@pytest.mark.parametrize("lamp", [(-0.3, 0), (0, 0.3)])
def test_a_lit_sliver_with_no_print_in_nearly_the_lakebeds_color_is_given_away_by_its_rim(lamp):
    face = np.full((96, 96, 3), np.multiply(BLUE, 1.2), np.uint8)
    contents = read(tokens=((face, np.array([-OPENING - 0.2, 0]), 0),), lamp=lamp)
    assert contents.waters is not Waters.CLEAR


@pytest.mark.parametrize("bed", [BLUE, NAVY])
def test_a_blank_sliver_of_the_lakebeds_very_color_is_in_doubt_for_its_rim_alone(bed):
    blank = np.full((96, 96, 3), bed, np.uint8), np.array([-OPENING - 0.15, 0]), 0
    contents = read(bed=bed, tokens=(blank,), lamp=(-0.5, 0.2))
    assert (contents.waters, contents.tokens, contents.reading.clearness) == (Waters.NOT_SEEN, (), 0.5)


def test_a_sliver_is_listed_where_it_lies():
    contents = read(tokens=((face_of("part-2"), np.array([0, OPENING + 0.3]), 0),), bed=SAND)
    (token,) = contents.tokens
    assert (contents.waters, token.fully_visible) == (Waters.NOT_CLEAR, False)
    assert math.dist(token.lake_center, (120, 120 + 26 * (OPENING + 0.3))) < 10


@pytest.mark.parametrize("bed", [SAND, BLUE, NAVY])
@pytest.mark.parametrize(
    "intruder",
    [
        {"finger": (1.9, 0.3), "skin": SKIN, "mask_margin": None},
        {"finger": (0.5, -0.6), "skin": (40, 55, 95), "mask_margin": None},
        {"finger_shadow": (1.8, 0)},
        {"glare": (0.3, 0, 0.7, 90)},
        {"glare": (-0.9, 0.9, 0.8, 198)},
        {"glare": (0, 0.5, 0.8, 400)},
        {"glare": (1.8, 1.8, 1.0, 150)},
    ],
)
def test_a_missed_finger_its_shadow_or_a_reflection_is_not_a_token_left_showing(bed, intruder):
    assert read(bed=bed, **intruder).waters is not Waters.NOT_CLEAR


def test_a_white_lakebed_is_not_glare():
    contents = read(bed=(238, 238, 238))
    assert (contents.waters, contents.reading.unseen) == (Waters.CLEAR, 0)


def test_waters_that_a_hand_hides_in_part_are_not_called_clear():
    contents = read(finger=(0, 0), skin=BLUE)
    assert contents.waters is Waters.NOT_SEEN
    assert 0.1 < contents.reading.unseen < 0.4


PRINTS = (("lucky-fish", (OPENING - 0.1, 0.3)), ("ring", (-0.6, -0.5)))
SLIVER = face_of("part-1"), np.array([0, OPENING + 0.15]), 0


@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("place", [(0, 0), (450, -250)])
@pytest.mark.parametrize("bed", [SAND, NAVY])
def test_the_lakebeds_own_print_is_no_token_however_it_is_turned_and_seen(bed, place, turns):
    contents = read(bed=bed, prints=PRINTS, turns=turns, place=place)
    assert (contents.waters, contents.tokens) == (Waters.CLEAR, ())


@pytest.mark.parametrize("bed", BEDS)
@pytest.mark.parametrize("place", [(0.4, 0.3), (OPENING - 0.2, 0)])
def test_a_printed_ring_that_no_photo_showed_blames_nobody(bed, place):
    unprinted = reader_for(Scene(bed=bed))
    contents = unprinted.read(0, frame_of(Scene(bed=bed, prints=(("ring", place),))))
    assert contents.reading.clearness > PLAINLY_SHOWING


def test_a_design_with_no_rim_blames_nobody():
    face = face_of("nothing").copy()
    face[np.hypot(*(np.indices(face.shape[:2]) - 47.5)) > 42] = bed = tuple(face[48, 14].tolist())
    contents = read(bed=bed, tokens=((face, np.array([0.3, 0.2]), 0),), thickness=0)
    assert [token.label for token in contents.tokens] == ["nothing"]
    assert contents.reading.clearness > PLAINLY_SHOWING


def test_a_sliver_still_shows_on_a_printed_lakebed():
    assert read(bed=SAND, prints=PRINTS, tokens=(SLIVER,)).waters is Waters.NOT_CLEAR


@pytest.mark.parametrize("label", ["part-2", "part-6", "lucky-fish"])
def test_a_token_of_which_less_than_half_shows_is_told_by_its_art(label):
    contents = read(bed=SAND, tokens=((face_of(label), np.array([OPENING + 0.1, 0]), 1),))
    [token] = contents.tokens
    assert (token.candidates[0], token.fully_visible) == (label, False)


@pytest.mark.parametrize("tokens", [(), ((face_of("lucky-fish"), np.array([0.4, 0.3]), 2),)])
def test_a_printed_copy_of_a_token_is_asked_about_and_neither_counted_nor_a_foul(tokens):
    contents = read(bed=SAND, prints=(("lucky-fish", (0.4, 0.3)),), tokens=tokens)
    (token,) = contents.tokens
    assert (token.label, token.candidates[0], contents.waters) == ("unknown", "lucky-fish", Waters.NOT_SEEN)


@pytest.mark.parametrize("taught", [True, False])
def test_a_sliver_that_the_print_fits_by_chance_is_asked_about(taught):
    face, place, _ = SLIVER
    designs = [design for design in sample_box().designs if taught or design.label == "lucky-fish"]
    reader = OpeningReader(lake_of(Scene(bed=SAND)), designs)
    reader._lakebed = Lakebed(lake_of(Scene(bed=SAND, prints=(("part-1", tuple(place)),))))
    contents = reader.read(0, frame_of(Scene(bed=SAND, tokens=((face, place, 0),))))
    assert (contents.waters, contents.tokens, contents.reading.clearness) == (Waters.NOT_SEEN, (), 0.5)


def doubt_all_above(monkeypatch, most):
    def doubting(maps):
        found = detect(maps)
        return replace(found, spots=tuple(it._replace(log_odds=min(it.log_odds, most)) for it in found.spots))

    monkeypatch.setattr("vision.openings.reading.detect", doubting)


@pytest.mark.parametrize(("printed", "waters"), [(0.0, Waters.NOT_SEEN), (0.8, Waters.CLEAR)])
def test_a_faint_spot_leaves_no_doubt_where_the_lakebeds_print_explains_it(monkeypatch, printed, waters):
    spot = Spot(np.array([24.0, 84.0]), 0.5, 0.1, printed)
    monkeypatch.setattr("vision.openings.reading.detect", lambda maps: replace(detect(maps), spots=(spot,)))
    assert read().waters is waters


@pytest.mark.parametrize(("prints", "blames"), [((), True), ((("lucky-fish", (-0.5, -0.6)),), False)])
@pytest.mark.parametrize("log_odds", [1.4, 4.5])
def test_art_makes_a_doubtful_sliver_a_foul_unless_the_lakebed_has_print_like_a_token(
    monkeypatch, prints, blames, log_odds
):
    doubt_all_above(monkeypatch, log_odds)
    contents = read(bed=SAND, prints=prints, tokens=(SLIVER,))
    assert contents.waters is Waters.NOT_CLEAR
    assert (contents.reading.clearness <= PLAINLY_SHOWING) == blames


def test_a_sliver_that_is_like_no_design_is_listed_all_the_same(monkeypatch):
    monkeypatch.setattr("vision.openings.matching.DesignMatcher.fits_near", lambda *_: [])
    contents = read(bed=SAND, tokens=((face_of("part-6"), np.array([OPENING, 0]), 0),))
    assert (contents.waters, [token.candidates for token in contents.tokens]) == (Waters.NOT_CLEAR, [()])


@pytest.mark.parametrize(
    ("rim", "inset", "blames"), [(0.2, 0.2, False), (0.8, 0.2, False), (0.2, 0.5, False), (0.8, 0.5, True)]
)
def test_on_such_a_lakebed_a_doubtful_token_with_a_name_needs_a_rim_and_must_mostly_show(
    monkeypatch, rim, inset, blames
):
    doubt_all_above(monkeypatch, 2.5)
    monkeypatch.setattr("vision.openings.arcs.Arcs.support", lambda *_: rim)
    contents = read(bed=SAND, prints=PRINTS, tokens=((face_of("part-1"), np.array([0, OPENING - inset]), 0),))
    assert [token.label for token in contents.tokens] == ["part-1"]
    assert (contents.reading.clearness <= PLAINLY_SHOWING) == blames
