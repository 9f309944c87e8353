import math

import cv2
import numpy as np
import pytest

from tests.vision.tabletop import art, as_face, lettered, lookalike, photograph
from vision.box import UNKNOWN, Design
from vision.loose.reader import read_loose
from vision.naming.classifier import Classifier
from vision.naming.inks import FOREIGN_PRINT, foreign_print

PRINTS = {"a": art(1), "b": art(2), "c": art(3), "like-a": lookalike(art(1))}


@pytest.fixture(scope="module")
def classifier():
    return Classifier([Design(label, as_face(print_)) for label, print_ in PRINTS.items()])


def labels(picture, classifier):
    return [token.label for token in read_loose(picture, classifier)]


def test_tokens_are_named_in_place_and_strangers_refused(classifier):
    picture, poses = photograph([*PRINTS.values(), art(8), art(9)], "checked", tilt=35)
    tokens = read_loose(picture, classifier)
    assert len(tokens) == 6
    for label, pose in zip([*PRINTS, UNKNOWN, UNKNOWN], poses, strict=True):
        token = min(tokens, key=lambda token: math.dist(token.center, pose[:, 2]))
        assert (token.label, token.area, token.fully_visible) == (label, None, True)
        assert math.dist(token.center, pose[:, 2]) < 1.5


def test_a_mirror_image_is_not_the_design(classifier):
    assert labels(photograph([art(2)[:, ::-1].copy()])[0], classifier) == [UNKNOWN]


def test_a_blurred_token_is_named(classifier):
    picture, _ = photograph([art(2)], radius=60, tilt=25)
    assert labels(cv2.GaussianBlur(picture, (0, 0), 3), classifier) == ["b"]


def test_a_crop_that_cuts_the_rim_is_named_but_not_whole(classifier):
    (token,) = read_loose(photograph([art(3)], radius=90, margin=-0.16)[0], classifier)
    assert (token.label, token.fully_visible) == ("c", False)


def test_a_token_with_a_wider_rim_than_was_taught_is_named(classifier):
    framed = cv2.copyMakeBorder(art(2), 20, 20, 20, 20, cv2.BORDER_REPLICATE)
    assert labels(photograph([framed], radius=60)[0], classifier) == ["b"]


def test_a_token_on_a_saucer_is_named_and_the_saucer_is_not_listed(classifier):
    picture, _ = photograph([art(2)], margin=3)
    cv2.circle(picture, (len(picture) // 2,) * 2, 110, (245, 245, 245), 30, cv2.LINE_AA)
    assert labels(picture, classifier) == ["b"]


def test_an_empty_picture_lists_nothing(classifier):
    assert labels(np.full((200, 300, 3), 120, np.uint8), classifier) == []


RED, BRIGHT_GOLD, DULL_GOLD = (40, 30, 190), (70, 205, 235), (10, 70, 90)


@pytest.fixture(scope="module")
def metallic():
    return Classifier([Design(str(n), as_face(lettered(n, BRIGHT_GOLD, RED))) for n in range(4)])


def test_metallic_ink_that_another_lamp_turns_dark_is_named(metallic):
    picture, _ = photograph([lettered(2, DULL_GOLD, RED)], radius=60)
    assert labels(picture, metallic) == ["2"]


@pytest.mark.parametrize(
    "stranger",
    [lettered(9, DULL_GOLD, RED), lettered(2, (120, 60, 10), RED), lookalike(lettered(2, DULL_GOLD, RED))],
    ids=["other strokes", "other ink", "look-alike"],
)
def test_other_light_is_no_excuse_for_another_print(metallic, stranger):
    assert labels(photograph([stranger], radius=60)[0], metallic) == [UNKNOWN]


@pytest.mark.parametrize(("softness", "foreign"), [(9, False), (0.1, True)], ids=["glint", "white ink"])
def test_a_burnt_out_glint_is_no_foreign_print_but_a_white_patch_is(softness, foreign):
    print_ = lettered(2, DULL_GOLD, RED)
    spot = cv2.circle(np.zeros((192, 192, 3), np.float32), (70, 110), 14, (500, 500, 500), cv2.FILLED)
    seen = (print_ + cv2.GaussianBlur(spot, (0, 0), softness)).clip(0, 255).astype(np.uint8)
    assert (foreign_print(as_face(print_), as_face(seen)) > FOREIGN_PRINT) == foreign
