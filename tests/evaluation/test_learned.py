import cv2
import numpy as np
import pytest

from calibration.box_file import read_source
from calibration.photos import decode_picture, encode_jpeg, read_picture, scaled_to
from companion.evaluation.learned import LearnedPictures, lesson_id
from companion.household import shelf
from companion.household.home import sample_folder
from tests.calibration.samples import patches, tiny_source


@pytest.fixture(scope="module")
def sample():
    return LearnedPictures(read_source(shelf.sample_path()))


@pytest.mark.parametrize("name", ["lake-open.jpg", "tokens/part-2/side-a.jpg"])
def test_a_boxs_own_photo_is_known_however_it_was_saved(sample, name):
    photo = read_picture(sample_folder() / "photos" / name)
    mailed = decode_picture(encode_jpeg(scaled_to(photo, 640), 60), name)
    assert all(map(sample.include, (photo, mailed, np.rot90(mailed).copy())))


def test_other_pictures_are_a_test_even_from_the_same_stand(sample):
    closed = read_picture(sample_folder() / "photos" / "lake-closed.jpg")
    height, width = closed.shape[:2]
    lid_off = cv2.circle(closed, (width // 2, height // 2), width // 25, (90, 60, 20), -1)
    assert not any(map(sample.include, (lid_off, read_picture(sample_folder() / "stills" / "01-plain.jpg"))))


def test_a_picture_is_no_test_while_its_lesson_is_in_the_box():
    source = tiny_source()
    assert LearnedPictures(source).include(patches(20), [lesson_id(source.lessons[0].face.read())])
    assert not LearnedPictures(source).include(patches(20), [lesson_id(b"untaught since")])
