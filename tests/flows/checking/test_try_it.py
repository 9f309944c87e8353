from calibration.photos import read_picture
from companion.cameras.source import Frame
from companion.flows.checking.sights import sight_of
from companion.household.home import sample_folder
from vision.observation import AreaSighting, AreaState, Observation, TokenSighting, Waters


def held(name, start_s):
    picture = read_picture(sample_folder() / name)
    return [Frame(picture, start_s + n / 4) for n in range(12)]


def test_an_opened_lid_is_seen_and_heard_once(user):
    user.open("boxes")
    for name in ("Sample box", "Try it", "Camera"):
        user.tap(name)
    user.film(held("photos/lake-closed.jpg", 0))
    assert user.host.spoken == ["I see the lake. Open a lid!"]
    user.film(held("stills/12-plain.jpg", 3))
    assert user.sees("I see a part of Nessie!") and user.host.sounds[-1] == "photo"
    assert sum("part of Nessie" in words for words in user.host.spoken) == 1
    user.tap("Done")
    assert user.host.camera.finished


def test_a_cut_off_token_is_not_named():
    area = AreaSighting(1, AreaState.OPEN, Waters.NOT_CLEAR)
    sight = sight_of(Observation(areas=(area,), tokens=(TokenSighting("part-1", (0, 0), 9, 1, False, 1),)))
    assert (sight.words, sight.tokens) == ("A token is cut off. Pull it into view.", ())
