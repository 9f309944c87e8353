import numpy as np
import pytest

from companion.web.standalone.stillness import REFRESH_S, SETTLE_S, WHOLE_S, Stillness

LAKE = np.array([(0.3, 0.2), (0.7, 0.2), (0.7, 0.8), (0.3, 0.8)])


def table(time_s, level=120):
    noise = np.random.default_rng(round(8 * time_s)).integers(-2, 3, (45, 80))
    return (level + noise).astype(np.uint8)


def times_read(change, lake=LAKE, level=120):
    stillness, read = Stillness(), []
    for time_s in np.arange(0, 10, 0.125):
        change(thumbnail := table(time_s, level), time_s)
        read += [time_s] * bool(stillness.to_read(thumbnail, lake, time_s))
    return [time_s for time_s in read if time_s > SETTLE_S]


def test_a_still_lake_is_read_now_and_then_whatever_moves_beside_it():
    def wave(thumbnail, time_s):
        thumbnail[:, :10] = round(8 * time_s) % 2 * 255

    assert times_read(wave) == [SETTLE_S + REFRESH_S]


@pytest.mark.parametrize("level", [45, 120, 200])
def test_a_faint_thing_of_a_tokens_size_is_read_at_once_and_until_it_has_settled(level):
    def put_down(thumbnail, time_s):
        thumbnail[20:22, 40:42] += round(0.2 * level) * int(time_s >= 4)

    assert times_read(put_down, level=level) == list(np.arange(4, 4 + SETTLE_S + 0.01, 0.125))


def test_a_slow_change_adds_up():
    def dim(thumbnail, time_s):
        thumbnail -= round(6 * time_s)

    assert max(np.diff(times_read(dim))) < 1


def test_every_frame_is_read_while_the_lake_is_not_known():
    assert set(np.diff(times_read(lambda *_: None, None))) == {0.125}


def test_only_the_lake_and_its_margin_are_read_while_a_hand_moves_over_it():
    stillness, parts = Stillness(), {}
    for step in range(33):
        thumbnail = table(step / 8)
        thumbnail[20:24, 24 + step : 28 + step] = 250
        parts[step / 8] = stillness.to_read(thumbnail, LAKE, step / 8)
    assert [time_s for time_s, part in parts.items() if part == (0, 0, 80, 45)] == [0, WHOLE_S, 2 * WHOLE_S]
    assert set(parts.values()) == {(0, 0, 80, 45), (20, 6, 60, 39)}


def test_the_whole_frame_is_read_when_the_box_is_pushed():
    stillness, scene = Stillness(), table(0)
    scene[9:36, 24:56] = np.random.default_rng(0).integers(60, 200, (27, 32))
    stillness.to_read(scene, LAKE, 0)
    assert stillness.to_read(np.roll(scene, 6, 1), LAKE, 0.25) == (0, 0, 80, 45)


def test_only_a_change_is_read_while_the_referee_is_sure():
    stillness, changed = Stillness(), table(0)
    changed[20:24, 40:44] = 255
    stillness.to_read(table(0), LAKE, 0)
    assert stillness.to_read(table(0.25), LAKE, 0.25, sure_until_s=1) is None
    assert stillness.to_read(changed, LAKE, 0.5, sure_until_s=1)
    assert stillness.to_read(changed, LAKE, 1.25, sure_until_s=1)
