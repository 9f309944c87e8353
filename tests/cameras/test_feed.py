from companion.cameras.feed import Feed
from tests.cameras.films import scene


def test_only_the_newest_frame_is_converted_and_only_once():
    feed, converted = Feed("camera", "silent"), []
    for number in range(3):
        feed.offer(lambda number=number: converted.append(number) or scene(number))
    assert feed.read() is feed.latest()
    assert feed.read() is None
    assert converted == [2]


def test_an_unwanted_frame_is_not_converted():
    feed = Feed("camera", "silent")
    feed.offer(lambda: 1 / 0)
    assert feed.read(lambda time_s: False) is None


def test_a_stall_is_reported_within_three_seconds_and_cleared_by_a_frame():
    now = [100.0]
    feed = Feed("camera", "silent", lambda: now[0])
    for _ in range(2):
        now[0] += 1
        assert feed.problem is None
        now[0] += 1.5
        assert feed.problem == "silent"
        feed.fail("unplugged")
        assert feed.problem == "unplugged"
        feed.offer(lambda: scene(0))
    assert feed.latest().time_s == 5
