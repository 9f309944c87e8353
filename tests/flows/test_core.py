from dataclasses import dataclass

import numpy as np
import pytest

from basics.errors import InputError
from basics.shapes import MalformedError
from companion.cameras.source import Frame
from companion.flows.core import prompts, wire
from companion.flows.core.blocks import Button, Image, Meter, Page, Scroll
from companion.flows.core.commands import Command, Open
from companion.flows.core.flow import Flow, handles
from companion.household.settings import load_settings


@dataclass(frozen=True)
class Add(Command):
    amount: int


class Counter(Flow):
    def __init__(self, session):
        super().__init__(session)
        self.count, self.shown, self.face = 0, 0, np.zeros((2, 2, 3), np.uint8)

    def view(self):
        return Page(f"{self.count}", Scroll((Button("Add", Add(2)), Image(self.picture(self.face)))))

    def on_show(self):
        self.shown += 1

    @handles
    def _add(self, command: Add):
        if command.amount < 0:
            raise InputError("sums.txt: is empty.")
        self.count += command.amount

    def wants(self, time_s):
        return True

    def look(self, frame):
        return lambda: self._add(Add(1))


@pytest.fixture
def counter(user):
    user.session.act(lambda: user.session.push(Counter(user.session)))
    return user.front


def test_a_tap_travels_as_json(user, counter):
    user.tap("Add")
    assert user.view.title == "2"
    assert wire.command_from_json({"type": "launch"}, counter) is None
    with pytest.raises(MalformedError, match=r"command\.amount"):
        wire.command_from_json({"type": "add", "amount": "2"}, counter)


def test_bad_input_becomes_a_dialog_that_shields_the_page(user, counter):
    user.send(Add(-1))
    user.session.send(Add(2), counter)
    assert user.sees("sums.txt: is empty.") and counter.count == 0
    user.tap("OK")
    assert user.front is counter and counter.shown == 1


def test_a_page_is_shown_again_when_the_one_over_it_closes(user, counter):
    user.open("settings")
    user.press_back()
    assert counter.shown == 2
    for _ in range(3):
        user.press_back()
    assert user.sees("New game")


def test_a_picture_keeps_its_key_until_it_is_no_longer_shown(user, counter):
    (first,) = user.all(Image)
    assert user.all(Image) == [first] and user.session.picture(first.key) is counter.face
    counter.face = counter.face.copy()
    assert user.all(Image) == user.all(Image) != [first] and user.session.picture(first.key) is None


def test_a_cancelled_job_stops_at_its_next_step_and_has_no_outcome(user):
    steps, outcomes = [], []

    def work(progress):
        for step in range(5):
            progress(step / 5)
            steps.append(user.all(Meter)[0].share)
            if step == 2:
                user.session.send(user.find("Cancel").command)

    prompts.wait_for(user.session, "Working", work, outcomes.append, outcomes.append, cancellable=True)
    user.settle()
    assert steps == [0.05, 0.2, 0.4] and not outcomes and user.sees("New game")


def test_a_look_that_ends_after_the_camera_has_gone_is_dropped(user, counter):
    counter.frame_reader = counter
    user.session.open_camera("camera:0")
    frame = Frame(counter.face, 0.0)
    user.film([frame])
    late = user.session.look(counter, user.host.camera, frame)
    user.session.use_camera(None)
    late()
    assert counter.count == 1 and user.host.camera.finished


def test_no_voice_is_told_once_and_muting_silences_the_voice(user):
    for told in (True, False):
        user.session.act(lambda: user.session.tell_no_voice("Install one."))
        user.settle()
        assert user.sees("Install one.") == told
        user.restart()
    user.tap("Settings")
    user.tap("Sounds")
    user.session.say("Hello")
    assert not user.host.spoken and load_settings().muted


@pytest.mark.parametrize("route", ["replay", "resume-finding-nessie", "share", "nowhere"])
def test_a_command_cannot_open_a_page_that_needs_a_game_or_does_not_exist(user, route):
    user.send(Open(route))
    assert len(user.session.flows) == 1
