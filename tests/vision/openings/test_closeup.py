import math

import numpy as np
import pytest

from vision.geometry import scaling
from vision.openings.closeup import FOCAL_LENGTH, lean_at


@pytest.mark.parametrize("mirror", [1, -1])
@pytest.mark.parametrize("degrees", [0, 20, 35])
def test_the_lean_points_away_from_the_camera_by_the_tangent_of_its_tilt(degrees, mirror):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    further_up = np.array([[mirror, 0, 0], [0, cos, 0], [0, -sin, 900]])
    to_picture = scaling(FOCAL_LENGTH * 1200, (600, 450)) @ further_up
    assert lean_at((0, 0), to_picture, (900, 1200)) == pytest.approx([0, -sin / cos], abs=1e-6)
