import json
import math

import cv2
import pytest

from companion.cli.main import main
from tests.vision.tabletop import art, lookalike, photograph


def lines(capsys):
    return [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def designs_at(line, poses):
    nearest = (min(line["tokens"], key=lambda it: math.dist(it["center"], pose[:, 2])) for pose in poses)
    return [token["design"] for token in nearest]


@pytest.fixture
def save(tmp_path):
    def save(name, picture):
        cv2.imwrite(str(tmp_path / name), picture)
        return str(tmp_path / name)

    return save


def test_copies_share_a_design_across_pictures(save, capsys):
    one, first = photograph([art(1), art(1), art(2)], seed=1)
    other, second = photograph([lookalike(art(1)), art(2)], seed=2)
    assert main(["sort", save("a.png", one), save("b.png", other), "--json"]) == 0
    a, b = lines(capsys)
    part, copy, fish, false_part, same_fish = designs_at(a, first) + designs_at(b, second)
    assert (part, fish) == (copy, same_fish)
    assert len({part, fish, false_part}) == 3
    assert (a["blurred"], b["blurred"]) == (False, False)


def test_a_large_photo_is_answered_in_its_own_pixels(save, capsys):
    picture, (pose,) = photograph([art(1)], radius=60)
    wide = cv2.copyMakeBorder(picture, 0, 0, 3000, 0, cv2.BORDER_REPLICATE)
    main(["sort", save("a.png", wide), "--json"])
    (token,) = lines(capsys)[0]["tokens"]
    assert [*token["center"], token["radius"]] == pytest.approx([pose[0, 2] + 3000, pose[1, 2], 60], abs=2)


def test_an_unreadable_picture_does_not_stop_the_others(save, tmp_path, capsys):
    good = save("a.png", photograph([art(1)])[0])
    assert main(["sort", str(tmp_path / "absent.jpg"), good, good, "--json"]) == 2
    absent, read, again = lines(capsys)
    assert "absent.jpg" in absent["error"]
    assert (len(read["tokens"]), again) == (1, read)


def test_people_get_counts_and_advice(save, capsys):
    picture = cv2.GaussianBlur(photograph([art(1), art(1)], radius=45)[0], (0, 0), 3.5)
    assert main(["sort", save("a.png", picture)]) == 0
    out, err = capsys.readouterr()
    assert "design 1: 2 tokens" in out
    assert "a.png: The tokens are blurred." in err
