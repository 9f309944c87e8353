import numpy as np
import pytest

from tests.vision.lakes import AREA, face_of, lake_with, photograph, sample_box, spot
from vision.light.glare import fit_hump, hump_at
from vision.watcher import Watcher

GRID = np.indices((32, 24)).T.astype(float)
FROM_PEAK = np.hypot(*(GRID - (14, 10)).T).T


def fitted(veil, hole=2.5):
    measured = hole < FROM_PEAK
    return fit_hump(veil, veil[measured], GRID[measured], np.ones(measured.sum()))


def under_a_lamp(lake):
    """A reflection on the middle of one area. It is no Gaussian, as a real one need not be."""
    away = np.hypot(*(np.indices(lake.shape[1::-1]).T - spot()).T).T / sample_box().lake.token_radius
    glare = (0.55 / (1 + (away / 9) ** 2) ** 6)[..., None]
    return photograph((0.6 * lake * (1 - glare) + 255 * glare).astype(np.uint8))


@pytest.mark.parametrize("seed", range(5))
def test_a_hidden_peak_is_recovered_from_noisy_flanks(seed):
    veil = 120 * np.exp(-((FROM_PEAK / 4) ** 2)) + np.random.default_rng(seed).normal(0, 3, FROM_PEAK.shape)
    assert hump_at(fitted(veil), np.array([14, 10])) == pytest.approx(120, rel=0.15)


@pytest.mark.parametrize(
    "veil",
    [80.0 * (np.abs(GRID[..., 0] - 14) < 3), 3 * GRID[..., 0], np.zeros(FROM_PEAK.shape)],
    ids=["an arm", "a slope", "nothing"],
)
def test_other_shapes_are_no_reflection(veil):
    assert fitted(veil) is None


@pytest.mark.parametrize("color", ["red", "yellow"])
def test_a_diver_is_seen_under_a_reflection(color):
    picture = under_a_lamp(lake_with(opened=(), divers={color: AREA}))
    seen = Watcher(sample_box(), ["red", "yellow"]).see(picture, 0)
    assert ([(diver.color, diver.area) for diver in seen.divers], seen.open_areas) == ([(color, AREA)], [])


def test_a_dive_is_seen_under_a_reflection():
    picture, watcher = under_a_lamp(lake_with([(face_of("part-6"), spot(), 0)])), Watcher(sample_box(), [])
    seen = [watcher.see(picture, time_s) for time_s in (0, 0.2)][-1]
    assert (seen.open_areas, [token.label for token in seen.tokens]) == ([AREA], ["part-6"])
