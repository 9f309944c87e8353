from dataclasses import replace
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from companion import corrections
from companion.flows.core.marks import NO_PIN, MarkedPicture
from companion.flows.play.dive_photos import dive_photos
from companion.flows.play.evidence import Cutout
from companion.games.finding_nessie.moves import Dive, FoulKind
from companion.library.library import Library
from companion.records.events import Photo
from tests.flows.play.staging import LAKE
from tests.flows.play.steps import demo_frames, dive, match, start_by_camera, start_by_taps, state
from tests.games.finding_nessie import table
from vision.geometry import cut_out, filled, scaling
from vision.observation import View


def test_a_quarrel_is_settled_from_the_picture_of_the_latest_dive(user):
    user.open("demo")
    user.film(
        demo_frames(), until=lambda: len(state(user).turns) == 2 and match(user).dive_photo(2, "waters")
    )
    photo, waters = (match(user).dive_photo(2, subject) for subject in ("opening", "waters"))
    assert 10_000 < len(photo.jpeg) + len(waters.jpeg) < 25_000
    corrections.remove_find(match(user).game, 2, "part-2")
    user.tap("Look again")
    (shown,) = user.all(MarkedPicture)
    assert len(shown.pins) == 1
    token = next(token for token in photo.tokens if token.label == "part-2")
    for _ in range(2):
        user.send(shown.tap, value=[NO_PIN, token.x * shown.size[0], token.y * shown.size[1]])
    assert state(user).turns[1].found == ("lookalike", "part-2") and user.sees("counted already")
    assert user.host.spoken[-1] == "Yellow found part 2!"
    user.send(shown.tap, value=[NO_PIN, 990, 600])
    assert user.sees("Which token is this?")
    user.press_back()
    user.tap("The waters")
    user.tap("A token was left showing")
    user.tap("OK")
    assert [(foul.kind, foul.player, foul.turn) for foul in state(user).fouls] == [
        (FoulKind.WATERS_NOT_CLEARED, "yellow", 2)
    ]
    user.film(demo_frames(user.host.camera.frame.time_s + 0.01), until=lambda: len(state(user).turns) == 3)
    assert not user.all(MarkedPicture), "an earlier dive is a secret again"


def test_a_dive_that_is_left_halfway_keeps_its_picture(user):
    start_by_camera(user)
    user.film(demo_frames(), until=lambda: state(user).turns and state(user).turns[0].found)
    game = match(user).game
    user.restart()
    library = Library()
    photos = dive_photos(library.record(game.id), game.steps, library.pictures(game.id), "opening")
    assert game.state.turns[0].found[0] in [token.label for token in photos[1].tokens]


def test_a_picture_shows_nothing_beyond_the_box():
    room = np.full((500, 500, 3), 255, np.uint8)
    room[98:403, 98:403] = 0
    view = View(np.array([(1, 0, 100), (0, 1, 100), (0, 0, 1.0)]), 0, 30, 0.5)
    assert all(Cutout(room, view, LAKE, area.id, 2.1).square(200).max() < 128 for area in LAKE.areas)


def test_a_picture_follows_its_dive_through_corrections():
    game = table.new_game(2, *table.dive("red", 1), *table.dive("blue", 4), *table.dive("red", 2))
    pictures = {len(game.record.events): b"second"}
    game.attach(Photo("opening", game.steps[4].event, 2, 4), b"second")

    def turns():
        return list(dive_photos(game.record, game.steps, pictures, "opening"))

    corrections.remove_turn(game, 1)
    assert turns() == [1]
    game.undo()
    corrections.change_turn(game, 2, replace(Dive("blue", 4), area=8))
    assert turns() == [2]
    corrections.remove_turn(game, 2)
    assert turns() == []


def test_fix_adds_a_foul_to_the_turn_that_had_it(user):
    start_by_taps(user)
    dive(user)
    dive(user)
    user.tap("Fix")
    user.tap("Turn 1")
    for foul in ("Clear the waters", "Wait your turn"):
        user.tap("Add a foul")
        user.tap(foul)
    assert {(foul.player, foul.turn) for foul in state(user).fouls} == {(state(user).turns[0].player, 1)}
    assert len(state(user).fouls) == 2 and not any(step.flag for step in match(user).game.steps)


@pytest.mark.parametrize("shift", [0, -150, 5000], ids=["inside", "half out", "out"])
def test_a_cutout_shows_what_the_whole_frame_would(shift):
    frame = cv2.resize(np.random.default_rng(0).integers(0, 256, (18, 32, 3), np.uint8), (1280, 720))
    to_picture = np.array([[0.7, -0.2, 200 + shift], [0.2, 0.7, 20], [1e-4, 0, 1]])
    for area in LAKE.areas:
        cutout = Cutout(frame, SimpleNamespace(to_picture=to_picture), LAKE, area.id, 1)
        low, high = area.outline.min(axis=0), area.outline.max(axis=0)
        side = (high - low).max()
        whole = cut_out(frame, to_picture @ scaling(side / 200, (low + high - side) / 2), (200, 200))
        on_the_lake = filled([(LAKE.corners - (low + high - side) / 2) * 200 / side], whole.shape) > 0
        assert cv2.absdiff(cutout.square(200), whole)[on_the_lake].max() <= 1
