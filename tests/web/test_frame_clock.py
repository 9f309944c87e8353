import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.web.server.frame_clock import FrameClock


def ages(arrivals, stamps):
    clock = FrameClock(iter(arrivals).__next__)
    return [clock.age_s(stamp) for stamp in stamps]


@given(st.floats(-1e6, 1e9), st.lists(st.floats(0, 0.1), max_size=40))
def test_a_frames_age_is_its_delay_beyond_the_quickest(origin, delays):
    taken = [number / 8 for number in range(1 + len(delays))]
    arrivals = [time_s + 0.02 + delay for time_s, delay in zip(taken, [0, *delays], strict=True)]
    assert ages(arrivals, [origin + time_s for time_s in taken]) == pytest.approx([0, *delays], abs=1e-5)


@pytest.mark.parametrize("jump_s", [-3600, 3600])
def test_a_phone_whose_clock_is_set_loses_no_frame(jump_s):
    assert ages([0, 1, 2, 3.5], [0, 1, 2 + jump_s, 3 + jump_s]) == [0, 0, 0, 0.5]
