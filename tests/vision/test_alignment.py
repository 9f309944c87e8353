import cv2
import numpy as np
import pytest

from tests.vision.lakes import face_of, lay_token
from vision.box import Design
from vision.geometry import blur, scaling
from vision.naming.alignment import SMOOTHING, Template
from vision.naming.classifier import Classifier


@pytest.mark.parametrize("label", ["part-1", "lucky-fish"])
def test_the_table_under_the_first_guess_does_not_flatter_a_fit(label):
    pale = 130 + face_of(label) // 2
    flawed = pale.copy()
    flawed[25:45, 25:45] = 130
    picture = np.zeros((120, 120, 3), np.uint8)
    lay_token(picture, flawed, (60, 60), 32)
    image, template = blur(picture.astype(np.float32), SMOOTHING * 32), Template(0, Design(label, pale))
    on_it, too_wide = (template.fit(image, scaling(radius, (60, 60)), 0.1, 12) for radius in (32, 36))
    assert too_wide.blemish > 0.8 * on_it.blemish


@pytest.mark.parametrize("label", ["part-1", "part-5", "lucky-fish"])
@pytest.mark.parametrize(("exposure", "misfit"), [(1.3, 0.025), (1.6, 0.1)])
def test_a_design_from_an_overexposed_photo_fits_its_token_well(label, exposure, misfit):
    picture = np.zeros((120, 120, 3), np.uint8)
    lay_token(picture, face_of(label), (60, 60), 32)
    burnt = np.clip(face_of(label) * exposure, 0, 255).astype(np.uint8)
    image = blur(picture.astype(np.float32), SMOOTHING * 32)
    assert Template(0, Design(label, burnt)).fit(image, scaling(32, (60, 60)), 0.1, 12).misfit < misfit


def test_a_part_is_named_by_the_one_small_patch_in_which_its_lookalike_differs():
    part = face_of("part-1")
    twin = cv2.circle(part.copy(), (60, 36), 4, (255 - part[36, 60] // 128 * 255).tolist(), cv2.FILLED)
    grain = 130 * blur(np.random.default_rng(0).standard_normal(part.shape, np.float32), 2)
    classifier = Classifier([Design("part-1", part), Design("lookalike", twin)])
    names = [classifier.name_face(np.uint8((face + grain).clip(0, 255))).label for face in (part, twin)]
    assert names == ["part-1", "lookalike"]
