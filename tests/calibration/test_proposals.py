import math

import cv2
import numpy as np
import pytest

from basics.labels import LOOKALIKE, LUCKY_FISH, NOTHING, PARTS
from calibration.designs import Face, Group
from calibration.proposals import propose_labels
from calibration.resemblance import with_backs
from tests.vision.tabletop import art, as_face, lookalike

PLAIN_COUNTS = (12, 11, 10, 7, 6)


def turned(face, angle):
    turn = cv2.getRotationMatrix2D((47.5, 47.5), -math.degrees(angle), 1)
    return cv2.warpAffine(face, turn, (96, 96), borderMode=cv2.BORDER_REPLICATE)


def box(backs="alike", plain=PLAIN_COUNTS):
    """Each group of a whole box, in no order, with its true label."""
    prints = [(part, art(n), 2) for n, part in enumerate(PARTS)]
    prints += [(LOOKALIKE, lookalike(art(n)), 1) for n in range(6)] + [(LUCKY_FISH, art(10), 4)]
    prints += [(NOTHING, art(20 + n), count) for n, count in enumerate(plain)]
    dice, labels = np.random.default_rng(0), {}
    for index in dice.permutation(len(prints)):
        label, print_, count = prints[index]
        sides = {
            "alike": [(print_, "ab")],
            "unseen": [(print_, "a")],
            "mirrored": [(print_, "a"), (cv2.flip(print_, 1), "b")],
            "other": [(print_, "a"), (art(100 + index), "b")],
        }
        for side, photos in sides[backs]:
            face = turned(as_face(side), dice.uniform(0, math.tau))
            labels[Group(tuple(Face(face, photo) for photo in photos * count))] = label
    return labels


def true(labels, proposal):
    (label,) = {label for group, label in labels.items() if group.faces[0] in proposal.group.faces}
    return label


def tile(squares=range(6), rows=2):
    return np.vstack([np.hstack([art(n) for n in row]) for row in np.reshape(squares, (rows, -1))])


@pytest.mark.parametrize(("backs", "rows"), [("alike", 2), ("unseen", 3), ("mirrored", 2)])
def test_a_tile_and_the_counts_label_every_design(backs, rows):
    labels = box(backs)
    proposals = propose_labels(list(labels), tile(rows=rows))
    assert len(proposals) == 18 and all(it.label == true(labels, it) for it in proposals)
    assert all(it.sure for it in proposals)
    assert (proposals[0].label, proposals[-1].label) == (PARTS[0], NOTHING)


def test_parts_stand_like_their_squares_with_no_table_showing():
    for proposal in propose_labels(list(box("mirrored")), tile())[:6]:
        upright = as_face(art(PARTS.index(proposal.label)))
        gaps = [cv2.absdiff(proposal.picture, it)[20:76, 20:76].mean() for it in (upright, upright[:, ::-1])]
        assert min(gaps) < 8
        assert proposal.picture[0, 0].tolist() == [255] * 3


def test_without_a_tile_each_part_gets_a_number_of_its_own_for_both_sides():
    labels = box("mirrored")
    pairs = {(true(labels, it), it.label) for it in propose_labels(list(labels))}
    assert len(pairs) == len({proposed for _, proposed in pairs}) == 9
    assert all(real == proposed for real, proposed in pairs if real not in PARTS)


def test_squares_with_other_art_leave_the_parts_to_the_counts_and_unsure():
    labels = box()
    parts = propose_labels(list(labels), tile(range(50, 56)))[:6]
    assert sorted(true(labels, it) for it in parts) == list(PARTS)
    assert not any(it.sure for it in parts)


@pytest.mark.parametrize("picture", [None, tile()], ids=["no tile", "tile"])
@pytest.mark.parametrize(("backs", "plain"), [("alike", (20, 19, 4, 2, 1)), ("other", PLAIN_COUNTS)])
def test_no_wrong_proposal_is_sure(backs, plain, picture):
    def kind(label):
        return "part" if label in PARTS and picture is None else label

    labels = box(backs, plain)
    proposals = propose_labels(list(labels), picture)
    assert any(it.sure for it in proposals)
    assert all(kind(it.label) == kind(true(labels, it)) for it in proposals if it.sure)


@pytest.mark.parametrize("count", [0, 1, 7])
def test_too_few_designs_each_get_one_proposal(count):
    assert len(propose_labels(list(box())[:count], tile())) == count


def test_backs_from_an_overexposed_photo_are_paired_with_their_fronts():
    fronts = [as_face(art(n)) for n in range(4)]
    backs = [cv2.convertScaleAbs(cv2.flip(face, 1), alpha=1.5) for face in fronts]
    groups = [Group((Face(face, side),)) for side, faces in (("a", fronts), ("b", backs)) for face in faces]
    assert {frozenset(pair) for pair in with_backs(groups)} == {frozenset(groups[n::4]) for n in range(4)}
