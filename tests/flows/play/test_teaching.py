from types import SimpleNamespace

import pytest

from companion.flows.core.blocks import Button
from companion.flows.play.boxes import open_box
from companion.flows.play.teaching import offer_to_teach
from tests.vision.tabletop import art, as_face


@pytest.mark.parametrize(("known", "default"), [(True, "Do not teach"), (False, "Teach")])
def test_the_box_objects_before_it_learns_a_known_lookalike_as_a_part(user, known, default):
    box = open_box()
    face = next(it.face for it in box.box.designs if it.label == "lookalike") if known else as_face(art(1))
    user.session.act(lambda: offer_to_teach(SimpleNamespace(session=user.session, box=box), "part-1", face))
    user.settle()
    assert user.sees("knows this token as a look-alike") == known
    assert [button.text for button in user.all(Button) if button.kind == "primary"] == [default]
