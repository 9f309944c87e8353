from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.lake_tokens import token_radius
from tests.vision.lakes import sample_box


@pytest.mark.parametrize("factor", [0.8, 1.15])
def test_the_tokens_are_measured_at_whatever_size_the_lake_is_seen(factor):
    true = sample_box().lake
    empty, opened = (cv2.resize(it, None, fx=factor, fy=factor) for it in (true.empty, true.opened))
    areas = tuple(replace(area, outline=area.outline * np.float32(factor)) for area in true.areas)
    lake = replace(true, empty=empty, opened=opened, areas=areas, token_radius=0)
    assert token_radius(lake, sample_box().designs) == pytest.approx(factor * true.token_radius, rel=0.02)


def test_a_lake_without_tokens_cannot_be_measured():
    lake = sample_box().lake
    assert token_radius(replace(lake, opened=lake.empty), sample_box().designs) is None
