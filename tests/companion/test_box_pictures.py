from dataclasses import replace

import numpy as np
import pytest

from companion.games.finding_nessie.setup import PARTS
from companion.household import shelf
from companion.household.box_pictures import box_pictures, likest_face
from vision.box import FACE_SIZE, Box, Design

BOX = Box(
    tuple(Design(part, np.full((FACE_SIZE, FACE_SIZE, 3), n, np.uint8)) for n, part in enumerate(PARTS))
)


@pytest.mark.parametrize(("rows", "columns"), [(2, 3), (3, 2)])
def test_the_tile_is_cut_row_by_row(rows, columns):
    tile = np.kron(np.arange(6).reshape(rows, columns, 1) * 40, np.ones((50, 50, 3))).astype(np.uint8)
    pictures = box_pictures(BOX, tile)
    assert pictures.columns == columns
    assert [np.median(pictures.squares[part]) for part in PARTS] == [0, 40, 80, 120, 160, 200]


def test_the_likest_design_is_found_however_the_token_lies():
    box = shelf.open_box()
    faces = [design.face for design in box.designs if design.label == "lookalike"]
    assert len(faces) > 1
    for face in faces:
        assert likest_face(box, "lookalike", np.rot90(face) // 2) is face
    assert likest_face(box, "never-taught", faces[0]) is None


def test_without_a_tile_the_squares_show_the_boxs_own_tokens():
    pictures = box_pictures(BOX, None)
    assert pictures.tile is None
    for part, square in pictures.squares.items():
        assert (square[150, 150] == pictures.tokens[part][48, 48]).all()
    assert [pictures.tokens[part][48, 48, 0] for part in PARTS] == [0, 1, 2, 3, 4, 5]


def test_a_box_that_knows_each_lookalike_twice_shows_each_once():
    box = shelf.open_box()
    six = [design for design in box.designs if design.label == "lookalike"]
    twice = [
        each for design in six for each in (design, replace(design, face=np.rot90(design.face)[::-1].copy()))
    ]
    others = [design for design in box.designs if design.label != "lookalike"]
    shown = box_pictures(Box((*others, *twice)), None).lookalikes
    origins = {id(design.face): index // 2 for index, design in enumerate(twice)}
    assert [origins[id(face)] for face in shown] == [*range(6)]
