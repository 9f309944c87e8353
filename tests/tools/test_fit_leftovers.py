import numpy as np

from tools.fit_leftovers import fit
from vision.openings.leftovers import WEIGHTS


def test_the_sign_that_one_place_of_each_token_has_gets_the_weight():
    random, samples = np.random.default_rng(0), []
    for number in range(80):
        signs = random.uniform(0, 0.4, (12, len(WEIGHTS)))
        signs[5, 2] += 0.6 * (number % 2)
        samples.append((signs, bool(number % 2)))
    *weights, constant = fit(samples)
    assert np.argmax(weights) == 2
    assert all(((signs @ weights).max() + constant > 0) == token for signs, token in samples)
