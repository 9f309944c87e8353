"""In video, what rests is read, what slides is not, and each fresh look is one vote."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.vision.lakes import face_of
from tests.vision.openings.scenes import OPENING, SAND, Scene, frame_of, reader_for, whole
from vision.geometry import circle
from vision.observation import Waters
from vision.openings.area_watch import AreaWatch
from vision.openings.detector import detect
from vision.openings.motion import Motion

FRAME_S = 0.133


def with_part(x, y=0.0, **more):
    return Scene(tokens=((face_of("part-6"), np.array([x, y]), 0),), bed=SAND, **more)


def watch(scenes, change=lambda frame, _: frame):
    """Every frame has the same pebbles, and noise of its own."""
    area, seen = AreaWatch(reader_for(scenes[0]), 0), []
    for number, scene in enumerate(scenes):
        frame = frame_of(replace(scene, noise=0))
        noise = np.random.default_rng(number).integers(-4, 5, (240, 240, 3))
        frame.picture[330:570, 480:720] = np.clip(frame.picture[330:570, 480:720] + noise, 0, 255)
        seen.append(area.see(change(frame, number), number * FRAME_S, scene.finger is not None))
    return seen


def votes(seen):
    return [label for contents in seen if contents and contents.fresh for label in whole(contents)]


def test_a_still_token_is_listed_all_along_and_one_plain_look_is_enough():
    first, *rest = watch([with_part(0)] * 9)
    assert first is None
    assert [whole(contents) for contents in rest] == [["part-6"]] * 8
    assert [contents.fresh for contents in rest] == [True] + [False] * 7


@pytest.mark.parametrize("step", [0.15, 0.5])
def test_a_token_that_slides_through_view_gets_no_vote(step):
    assert votes(watch([with_part(x) for x in np.arange(-1.2, 1.3, step)])) == []


def test_a_token_that_rests_for_half_a_second_is_read_beside_a_finger_that_never_does():
    scenes = [with_part(-0.8, finger=(1.5, 0.5 * (-1) ** number)) for number in range(4)]
    seen = watch([with_part(-2, finger=(1.5, 0)), *scenes, with_part(-2, finger=(1, 0))])
    assert votes(seen) == ["part-6"]
    assert all(contents.waters is Waters.NOT_SEEN for contents in seen if contents)
    assert seen[-1] is None


def test_a_change_of_exposure_or_a_swaying_camera_is_not_movement():
    def expose(frame, number):
        return replace(frame, picture=(frame.picture * (1 - 0.08 * number)).astype(np.uint8))

    seen = watch([with_part(0, slip=(0.04 * (number % 2), 0)) for number in range(6)], expose)
    assert all(contents and whole(contents) == ["part-6"] for contents in seen[1:])


def test_a_sliver_blames_nobody_until_a_second_look_agrees():
    seen = watch([with_part(0, OPENING + 0.3)] * 3)
    assert [contents.waters for contents in seen[1:]] == [Waters.NOT_SEEN, Waters.NOT_CLEAR]


def test_the_waters_are_read_again_once_the_finger_has_gone():
    empty = Scene(bed=SAND)
    seen = watch([with_part(0)] * 3 + [replace(empty, finger=(0, 0))] + [empty] * 3)
    assert (seen[2].waters, seen[3], seen[-1].waters) == (Waters.NOT_CLEAR, None, Waters.CLEAR)


def test_a_token_is_read_once_glare_has_slowly_drifted_off_it():
    seen = watch(
        [with_part(0, glare=(0, 0, 4, level)) for level in [250] * 9 + [*range(250, 0, -10)] + [0] * 14]
    )
    assert "part-6" not in votes(seen[:9])
    assert whole(seen[-1]) == ["part-6"]


def test_a_change_all_over_an_opening_is_no_noise():
    depth, random = np.ones((120, 120), np.float32), np.random.default_rng(0)
    before, after = (
        cv2.resize(random.uniform(90, 160, (10, 10, 3)), (30, 30)).astype(np.float32) for _ in "ab"
    )
    motion, rests = Motion(depth), []
    for number, thumbnail in enumerate([before] * 3 + [after] * 3):
        motion.see(thumbnail, number)
        rests.append(motion.rest)
    assert rests[2] == 2
    assert rests[-1] <= 2


def test_specks_that_change_once_all_round_a_place_do_not_keep_it_moving():
    motion, before = Motion(np.ones((120, 120))), np.full((30, 30, 3), 100, np.float32)
    after = before.copy()
    columns, rows = np.rint(circle((15, 15), 4.5, 8)).astype(int).T
    after[rows, columns] = 250
    moving = []
    for number, thumbnail in enumerate([before, before, after, after, after]):
        motion.see(thumbnail, number * FRAME_S)
        moving.append(motion.moving)
    assert moving[1:] == [False, True, False, False]


def test_a_sleeve_that_covers_all_for_a_single_frame_is_movement_by_the_next():
    motion = Motion(np.ones((120, 120)))
    tokens = np.random.default_rng(0).uniform(20, 230, (30, 30, 3)).astype(np.float32)
    for number, thumbnail in enumerate([tokens, np.full_like(tokens, 90), tokens]):
        motion.see(thumbnail, number * FRAME_S)
    assert motion.moving


def test_an_area_that_looks_closed_is_read_once_and_no_more(monkeypatch):
    def lid(maps):
        return replace(found := detect(maps), spots=(), tokens=0 * found.tokens, below=0 * found.below)

    monkeypatch.setattr("vision.openings.reading.detect", lid)
    area = AreaWatch(reader_for(scene := Scene(bed=SAND)), 0)
    seen = [area.see(frame_of(scene), n * FRAME_S, False, looks_open=False) for n in range(20)]
    assert [contents.waters for contents in seen if contents and contents.fresh] == [Waters.NOT_SEEN]
