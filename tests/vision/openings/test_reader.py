from dataclasses import replace

import numpy as np
import pytest

from tests.vision.lakes import sample_box
from tests.vision.openings.scenes import MIDDLE, RADIUS, Scene, frame_of, lake_of, whole
from vision.geometry import circle
from vision.openings.area_watch import AreaWatch
from vision.openings.reader import OpeningReader


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("radius", [0.05, 0.5, 2.5])
def test_an_area_of_any_size_can_be_read_and_explained_in_a_blank_or_noisy_picture(radius):
    lake, frame = lake_of(Scene()), frame_of(Scene(place=(450, 300)))
    area = replace(lake.areas[0], outline=circle(MIDDLE, radius * RADIUS, 24))
    reader = OpeningReader(replace(lake, areas=(area,)), sample_box().designs[:4])
    noise = np.random.default_rng(0).integers(0, 256, frame.picture.shape, np.uint8)
    for picture in (np.zeros_like(noise), np.full_like(noise, 255), noise):
        for hand in (frame.hand, frame.hand + 1):
            watch = AreaWatch(reader, 0)
            seen = [watch.see(replace(frame, picture=picture, hand=hand), time_s, False) for time_s in (0, 1)]
            assert whole(seen[1]) == []
            assert 0 <= seen[1].reading.unseen <= 1
            assert seen[1].explain().reasons
