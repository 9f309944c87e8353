import numpy as np

from tests.vision.lakes import camera, lake_with, photograph, sample_box
from vision.lake_reader import LakeReader
from vision.locating.follower import Follower

RIGHT, SLIPPED = camera(), camera(shift=(25, 0))


class Script:
    """A locator whose fit stays wherever it is put, as on print that repeats."""

    nudges_finely = True

    def __init__(self):
        self.finds, self.agreements, self.searches = RIGHT, {id(RIGHT): 0.97, id(SLIPPED): 0.65}, 0

    def nudge(self, _picture, guess):
        return guess, self.agreements[id(RIGHT if np.allclose(guess, RIGHT) else SLIPPED)]

    refine = nudge

    def find(self, _picture, _how):
        self.searches += 1
        return self.finds

    find_near = find

    def turned_as_before(self, _picture, found, _last_seen):
        return found


def following():
    reader, picture = LakeReader(sample_box(), sample_box().lake, []), photograph(lake_with())
    script = Script()
    follower = Follower(script, reader.small_lake)

    def watch(start_s, end_s, steady=True):
        for step, time_s in enumerate(np.arange(start_s, end_s, 0.5)):
            follower.follow(picture if steady or step % 2 else np.roll(picture, 3, (0, 1)), time_s)

    watch(0, 1)
    return follower, script, watch


def test_a_fit_that_has_slipped_is_put_right_under_a_steady_camera():
    follower, script, watch = following()
    follower.to_picture = script.finds = SLIPPED
    watch(1, 3, steady=False)
    script.finds = RIGHT
    watch(3, 6)
    assert np.allclose(follower.to_picture, RIGHT)


def test_a_good_fit_is_never_searched_for_again_and_a_poor_one_seldom():
    _, script, watch = following()
    watch(1, 10, steady=False)
    assert script.searches == 1
    script.agreements[id(RIGHT)] = 0.65
    watch(10, 40, steady=False)
    assert 3 < script.searches < 12
