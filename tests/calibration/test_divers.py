import cv2
import numpy as np
import pytest

from basics.errors import InputError
from calibration.divers import learn_diver
from tests.vision.tabletop import table

BODY = np.array([(200, 105), (235, 135), (215, 150), (230, 195), (170, 195), (185, 150), (165, 135)])


def with_diver(kind, bgr):
    picture = table(kind, (400, 300), np.random.default_rng(0))
    picture *= 1 - 0.4 * cv2.fillPoly(np.zeros_like(picture), [BODY + np.array((45, 20))], (1, 1, 1))
    return cv2.fillPoly(np.clip(picture, 0, 255).astype(np.uint8), [BODY], bgr)


@pytest.mark.parametrize(
    ("kind", "bgr"),
    [
        ("wood", (40, 40, 200)),
        ("wood", (235, 235, 235)),
        ("wood", (25, 25, 25)),
        ("wood", (140, 200, 235)),
        ("checked", (60, 160, 40)),
        ("dotted", (40, 210, 240)),
        ("water", (170, 70, 20)),
    ],
)
def test_the_color_is_the_divers_and_not_the_tables_or_the_shadows(kind, bgr):
    diver = learn_diver("mine", with_diver(kind, bgr))
    assert diver.color == "mine"
    assert np.abs(np.subtract(diver.bgr, bgr)).max() <= 6


@pytest.mark.parametrize("size", [(400, 300), (900, 6)])
def test_a_bare_table_is_refused_with_advice(size):
    with pytest.raises(InputError, match="another color"):
        learn_diver("red", table("water", size, None).astype(np.uint8))
