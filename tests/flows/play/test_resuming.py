import json

import numpy as np

from calibration.photos import encode_jpeg
from companion.flows.core.blocks import Image
from companion.games.finding_nessie.moves import Ask, Doubt
from companion.household import shelf
from companion.household.demo import demo_footage_path
from tests.flows.play.steps import demo_frames, dive, match, start_by_camera, start_by_taps, state

SCRIPT = json.loads(demo_footage_path().with_suffix(".json").read_text())


def test_a_video_goes_on_from_where_it_was_left(user):
    address = user.host.camera_address = "video:/films/game.zip"
    start_by_camera(user)
    assert user.host.opened == [(address, 0.0)]
    user.film(demo_frames(), until=lambda: state(user).tile("yellow"))
    left_s = user.host.camera.frame.time_s
    user.restart()
    user.host.camera_address = address
    user.tap("Resume")
    assert user.sees("Choose game.zip again")
    user.tap("Choose it")
    assert user.host.opened == [(address, round(left_s, 2))]
    user.film(demo_frames(left_s), until=lambda: "part-3" in state(user).tile("red"))
    played = [(turn.player, set(turn.found) - {"nothing", "lookalike"}) for turn in state(user).turns]
    assert played == [(turn["player"], set(turn["found"])) for turn in SCRIPT["turns"][:3]]
    assert (state(user).fouls, state(user).questions) == ((), ())


def test_a_game_gets_its_own_box_back_although_a_copy_has_been_chosen(user):
    start_by_taps(user)
    shelf.choose(shelf.rename(shelf.sample_path(), "A copy"))
    user.restart()
    user.tap("Resume")
    assert match(user).box.path == shelf.sample_path() != shelf.box_path()


def test_a_question_has_its_picture_after_a_resume(user):
    start_by_taps(user)
    dive(user)
    face = encode_jpeg(shelf.open_box().designs[0].face)
    user.session.act(lambda: match(user).game.play(Ask(1, Doubt.TOKEN, ("part-1", "lookalike")), face))
    user.restart()
    user.tap("Resume")
    assert match(user).token_picture(1) == face
    assert np.array_equal(user.session.picture(user.all(Image)[0].key), match(user).question_face(1))


def test_a_game_that_is_gone_is_explained_on_the_home_page(user):
    user.open("resume-finding-nessie", game_id="gone")
    assert user.sees("no game gone")
    user.tap("OK")
    assert user.find("New game")


def test_another_video_than_the_last_is_not_refereed_from_its_start_unasked(user):
    user.host.camera_address = "video:/films/cut.zip"
    start_by_camera(user)
    user.film(demo_frames(), until=lambda: state(user).tile("red"))
    left_s = round(user.host.camera.frame.time_s, 2)
    user.restart()
    address = user.host.camera_address = "video:/films/whole.zip"
    user.tap("Resume")
    user.tap("Choose it")
    assert user.session.camera is None
    user.tap("Where cut.zip began")
    assert user.host.opened[-1] == (address, left_s)
