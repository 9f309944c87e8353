"""The network's arithmetic, and that the examples which train it are labelled as they look."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tools.detector.examples import GRAIN, LAKEBED, LEVELS, ON_TOP, examples_of
from tools.detector.troubles import FIRST_TROUBLED
from vision.network import convolved
from vision.openings.closeup import STEP, TOKEN_RADIUS
from vision.openings.detector import detect


@given(
    st.integers(4, 9),
    st.integers(4, 9),
    st.sampled_from([(4, 2, 1, 1), (3, 1, 2, 2), (3, 1, 1, 1), (1, 1, 1, 0)]),
)
def test_a_layer_is_a_convolution_with_zero_padding(rows, columns, layer):
    (side, stride, dilation, padding), random = layer, np.random.default_rng(rows * columns)
    maps, weights = (
        random.normal(size=size).astype(np.float32) for size in ((rows, columns, 3), (2, side**2 * 3 + 1))
    )
    padded, result = (
        np.pad(maps, [(padding, padding)] * 2 + [(0, 0)]),
        convolved(maps, weights, side, stride, dilation),
    )
    assert result.shape == (rows // stride, columns // stride, 2)
    for y, x in np.ndindex(result.shape[:2]):
        window = padded[y * stride :: dilation, x * stride :: dilation][:side, :side]
        assert result[y, x] == pytest.approx(weights @ np.append(window, 1), abs=1e-4)


def test_the_weights_agree_with_the_labels_of_a_box_that_they_were_not_trained_on():
    distances, belows = [], {True: [], False: []}
    for example in examples_of(2 * FIRST_TROUBLED, pictures=2):
        found = detect(example.features.astype(np.float32) / LEVELS)
        for *center, _ in example.tokens[example.tokens[:, 2] > 0.6]:
            place = np.multiply(center, GRAIN) + STEP / 2
            distances.append(min((np.hypot(*(spot.center - place)) for spot in found.spots), default=np.inf))
        middle = example.shows[16:24, 16:24]
        if (middle >= LAKEBED).all() or (middle == ON_TOP).all():
            belows[bool(middle.any())].append(found.below[8:12, 8:12].mean())
    assert len(distances) >= 5
    assert np.percentile(distances, 80) < 0.2 * TOKEN_RADIUS
    assert np.mean(belows[False]) < 0.2 < 0.8 < np.mean(belows[True])
