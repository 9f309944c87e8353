import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from vision.geometry import cut_out, project, rotation, scaling, stretch_at


@given(st.floats(0, 6.3), st.floats(0.2, 5), st.floats(0.3, 1), st.floats(-1e-3, 1e-3))
def test_stretch_is_what_a_tiny_circle_undergoes(angle, size, squeeze, keystone):
    homography = rotation(angle) @ np.array([[size, 0, 5], [0, size * squeeze, 7], [keystone, 0, 1]])
    here, *beside = project(homography, np.array([[40, 30], [40.001, 30], [40, 30.001]]))
    expected = np.linalg.svd((np.array(beside) - here) * 1000, compute_uv=False)
    assert stretch_at(homography, (40, 30)) == pytest.approx(expected, rel=1e-3)


@given(st.floats(0, 6.3), st.floats(-1e-3, 1e-3), st.integers(1, 120), st.integers(1, 120))
def test_a_cut_out_of_a_tilted_picture_is_true_to_a_twentieth_of_a_pixel(angle, keystone, width, height):
    places = np.indices((500, 500), np.float32).T.copy()
    to_picture = scaling(1, (250, 250)) @ rotation(angle) @ [[1, 0, 0], [0, 1, 0], [0, keystone, 1]]
    expected = project(to_picture, places[:height, :width])
    assert np.abs(cut_out(places, to_picture, (width, height)) - expected).max() < 0.05


@given(st.floats(1, 9), st.floats(20, 60))
def test_cutting_out_keeps_positions_at_any_scale(factor, left):
    ramp = np.tile(np.arange(400, dtype=np.float32), (400, 1))
    cut = cut_out(ramp, scaling(factor, (left, 30)), (20, 20))
    assert cut[10] == pytest.approx(left + factor * np.arange(20), abs=0.2)


def test_cutting_out_averages_detail_that_is_too_fine():
    stripes = np.tile(np.uint8([0, 200]), (200, 100))
    assert np.ptp(cut_out(stripes, scaling(4, (20, 20)), (30, 30))) == 0
