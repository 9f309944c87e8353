from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.lake_tokens import fit_to_tokens
from tests.vision.lakes import sample_box
from vision.geometry import project_point


def test_a_lake_that_was_taken_too_wide_is_narrowed_until_its_tokens_are_round():
    true, wider = sample_box().lake, np.float32([1.06, 1])
    pictures = {
        name: cv2.resize(getattr(true, name), None, fx=1.06, fy=1) for name in ("empty", "opened", "closed")
    }
    areas = tuple(replace(a, center=tuple(a.center * wider), outline=a.outline * wider) for a in true.areas)
    to_photo = true.to_closed_photo @ np.diag([1 / 1.06, 1, 1])
    wrong = replace(true, **pictures, areas=areas, token_radius=10, to_closed_photo=to_photo)
    fitted = fit_to_tokens(wrong, sample_box().designs)
    assert fitted.empty.shape == pytest.approx(true.empty.shape, rel=0.015)
    assert fitted.token_radius == pytest.approx(true.token_radius, rel=0.02)
    assert project_point(fitted.to_closed_photo, fitted.areas[-1].center) == pytest.approx(
        project_point(true.to_closed_photo, true.areas[-1].center), abs=0.5
    )


def test_a_lake_without_tokens_cannot_be_measured():
    lake = sample_box().lake
    assert fit_to_tokens(replace(lake, opened=lake.empty), sample_box().designs) is None
