import cv2
import numpy as np
import pytest

from calibration.designs import Face, find_faces
from calibration.quality import TOKEN_COUNTS, check_box, check_photo, check_token_photo, shared_designs
from tests.vision.tabletop import art, as_face, lookalike, photograph
from vision.box import Box, Design, Diver, Lake
from vision.geometry import rectangle, scaling

SPOILERS = {
    "blurred": lambda picture: cv2.GaussianBlur(picture, (0, 0), 3.5),
    "too dark": lambda picture: picture // 6,
    "Glare": lambda picture: cv2.circle(picture.copy(), (90, 90), 22, (255, 255, 255), -1),
}


@pytest.fixture(scope="module")
def picture():
    return photograph([art(n) for n in range(4)], radius=45)[0]


def token_findings(picture):
    return check_token_photo("a.jpg", picture, find_faces("a.jpg", picture))


def only(findings):
    (finding,) = findings
    assert finding.advice
    return str(finding)


def lake_box(token_radius=20):
    blank = np.zeros((8, 8, 3), np.uint8)
    return Box((), Lake(blank, blank, blank, rectangle(800, 800), (), token_radius, scaling(1)))


def photographed(changes=None):
    counts = {label: (count, count) for label, count in TOKEN_COUNTS.items()} | (changes or {})
    return {
        label: [Face(None, f"{label}/{side}.jpg") for side, count in enumerate(sides) for _ in range(count)]
        for label, sides in counts.items()
    }


def test_good_photos_pass(picture):
    assert token_findings(picture) == []
    assert check_photo("lake.jpg", cv2.repeat(picture, 3, 3)) == []


@pytest.mark.parametrize("fault", SPOILERS)
def test_a_spoiled_token_photo_is_named_with_its_fault(picture, fault):
    message = only(token_findings(SPOILERS[fault](picture)))
    assert message.startswith("a.jpg: ")
    assert fault in message


@pytest.mark.parametrize("fault", ["blurred", "too dark"])
def test_a_spoiled_lake_photo_is_named_with_its_fault(picture, fault):
    assert fault in only(check_photo("lake.jpg", SPOILERS[fault](cv2.repeat(picture, 3, 3))))


def test_glare_on_the_lake_is_found(picture):
    glaring = cv2.circle(cv2.repeat(picture, 3, 3), (400, 400), 70, (255, 255, 255), -1)
    assert "Glare" in only(check_photo("lake.jpg", glaring))


def test_small_cut_off_and_absent_tokens_are_reported(picture):
    assert "too small" in only(token_findings(photograph([art(1)], radius=16)[0]))
    assert "cuts off 2 tokens" in only(token_findings(picture[:, 61:]))
    assert "No round token" in only(token_findings(np.full_like(picture, 99)))


@pytest.mark.parametrize("sides", [(46, 46), (46,), (20, 26, 20, 26)])
def test_the_rulebooks_counts_pass_however_they_are_photographed(sides):
    assert check_box(lake_box(), photographed({"nothing": sides})) == []


def test_a_surplus_and_a_shortfall_are_reported():
    assert only(check_box(lake_box(), photographed({"part-2": (2, 3)}))).startswith("part-2/1.jpg: 3 tokens")
    assert "11 of the 12" in only(check_box(lake_box(), photographed({"lookalike": (6, 5)})))


def test_a_lake_photographed_from_afar_is_reported():
    assert "too small" in only(check_box(lake_box(token_radius=8), photographed()))


def test_one_design_under_two_labels_is_reported_but_a_lookalike_is_not():
    prints = {"a": art(1), "b": np.rot90(art(1)).copy(), "c": lookalike(art(1))}
    box = Box(tuple(Design(label, as_face(print_)) for label, print_ in prints.items()))
    assert "both a and b" in only(list(shared_designs(box.designs)))


def test_divers_of_nearly_one_color_are_reported():
    divers = Diver("red", (40, 40, 200)), Diver("scarlet", (45, 50, 210)), Diver("blue", (200, 80, 30))
    assert "red and scarlet" in only(check_box(Box((), divers=divers), {}))
