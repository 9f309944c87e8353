"""The worker's host, run natively as `worker.js` runs it."""

import json
import time
from itertools import pairwise
from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from basics.errors import InputError
from companion.flows.core import prompts
from companion.flows.core.blocks import Page, Text
from companion.flows.core.flow import Flow
from companion.flows.play.table import current_match, start_game
from companion.games.finding_nessie.moves import Place
from companion.games.finding_nessie.setup import LakeArea, Setup
from companion.games.protocol import Player
from companion.household import diagnostics
from companion.web.standalone.host import WorkerHost


class Tab:
    def __init__(self, languages=("en-GB",), game_id=""):
        self.screens, self.cancelled = [], False
        self.host = WorkerHost(self, languages, game_id)
        self.session = self.host.session
        self.settle()

    def show(self, screen):
        self.screens.append(json.loads(screen))

    def interrupted(self):
        return self.cancelled

    def settle(self):
        for _ in range(3):
            self.host.run_long_job()
            if self.host.settle() and (news := self.host.news()):
                self.show(news)

    def act(self, action):
        self.session.act(action)
        self.settle()

    def film(self, picture, taken_s, number=0):
        thumbnail = Pixels(picture[::16, ::16, 1])
        if self.host.wants_frame(taken_s, number) and (cells := self.host.wanted_part(thumbnail)):
            left, top, right, bottom = (16 * count for count in cells)
            part = cv2.cvtColor(picture[top:bottom, left:right], cv2.COLOR_BGR2RGBA)
            self.host.give_frame(Pixels(part, None if part.shape[:2] == picture.shape[:2] else (left, top)))

    @property
    def front(self):
        return self.screens[-1]["views"][-1]


class Pixels:
    def __init__(self, picture, corner=None):
        self.corner = corner
        self.picture, self.format = picture, "RGBA" if picture.ndim == 3 else "gray"
        self.height, self.width = picture.shape[:2]

    def copy_to(self, target):
        target[:] = self.picture.ravel()


def buffer(data):
    return SimpleNamespace(to_bytes=lambda: data)


@pytest.fixture
def tab():
    return Tab()


def test_it_speaks_the_first_of_the_browsers_languages_that_it_knows():
    assert Tab(["ja", "de-AT", "fr"]).screens[-1]["language"] == "de"


def test_a_long_job_shows_its_progress_and_can_be_cancelled(tab):
    reached, finished = [], []

    def work(progress):
        for share in (0.25, 0.5, 0.75, 1):
            tab.cancelled = share == 0.75
            progress(share)
            reached.append(share)

    tab.act(lambda: prompts.wait_for(tab.session, "Learning", work, finished.append, cancellable=True))
    dialogs = [screen["views"][1] for screen in tab.screens if screen["views"][1:]]
    assert [dialog["content"][0]["share"] for dialog in dialogs] == [0.25, 0.5]
    assert (reached, finished, tab.front["type"]) == ([0.25, 0.5, 0.75], [], "page")


def test_a_tap_meant_for_a_flow_that_has_gone_does_nothing(tab):
    home = tab.front["flow"]
    for _ in range(2):
        tab.host.send(home, json.dumps({"type": "open", "route": "settings"}))
    assert len(tab.session.flows) == 2


def test_a_bug_is_told_and_the_app_goes_on(tab):
    tab.host.post(lambda: 1 / 0)
    tab.settle()
    assert "ZeroDivisionError" in tab.front["content"][0]["text"]


def test_picked_files_keep_their_names_and_stay_in_their_folder(tab):
    picked = []
    tab.act(lambda: tab.session.pick_files("Photos", {".jpg"}, picked.extend))
    names = ["image.jpg", "image.jpg", "../../up.jpg", "C:\\é ü.jpg", ".."]
    tab.host.give_files(tab.front["flow"], names, [buffer(bytes([number])) for number in range(5)])
    tab.settle()
    assert [path.name for path in picked] == ["image.jpg", "image.jpg", "up.jpg", "é ü.jpg", "file"]
    assert [path.read_bytes()[0] for path in picked] == [0, 1, 2, 3, 4]
    assert all(path.resolve().is_relative_to(picked[0].resolve().parent) for path in picked)


def test_a_file_to_save_is_offered_until_its_dialog_closes(tab):
    tab.act(lambda: tab.host.save_file("Backup", "backup.zip", lambda path: path.write_bytes(b"all")))
    flow, key = tab.front["flow"], tab.front["content"][-1]["key"]
    assert tab.host.resource(key) == b"all"
    tab.host.send(flow, '{"type": "back"}')
    assert tab.host.resource(key) is None


class Looking(Flow):
    def __init__(self, session):
        super().__init__(session)
        self.frame_reader, self.frames = self, []

    def view(self):
        return Page("Looking", Text(""))

    def wants(self, time_s):
        return not self.frames or time_s >= self.frames[-1].time_s + 1

    def look(self, frame):
        return lambda: self.frames.append(frame)


def test_frames_keep_the_pages_times_and_silence_is_noticed(tab, monkeypatch):
    flow, red = Looking(tab.session), np.full((2, 3, 3), (0, 0, 255), np.uint8)
    tab.act(lambda: (tab.session.push(flow), tab.session.choose_camera()))
    assert tab.screens[-1]["camera"]["wanted"]
    for taken_s in (500, 500.5, 501.25, 400):
        tab.film(red, taken_s)
    assert [frame.time_s for frame in flow.frames] == [0, 1.25]
    assert np.array_equal(flow.frames[0].picture, np.full((2, 3, 3), (0, 0, 255)))

    start = time.monotonic()
    for second in range(1, 9):
        monkeypatch.setattr(tab.host, "now_s", lambda second=second: start + second)
        tab.settle()
    assert "No picture" in tab.session.camera.problem
    tab.film(red, 510)
    assert tab.session.camera.problem is None


def test_a_still_lake_is_not_copied_again(tab):
    flow, table = Looking(tab.session), np.full((160, 160, 3), 100, np.uint8)
    flow.watched_region = lambda: np.array([(40, 40), (120, 120)])
    tab.act(lambda: (tab.session.push(flow), tab.session.choose_camera()))
    for second, picture in enumerate([table] * 4 + [2 * table]):
        tab.film(picture, second)
    assert [frame.time_s for frame in flow.frames] == [0, 1, 2, 3, 4]
    assert [one.picture is other.picture for one, other in pairwise(flow.frames)] == [
        False,
        True,
        True,
        False,
    ]


def test_storage_that_may_be_erased_is_explained_once(tab):
    tab.host.storage_may_be_erased()
    tab.settle()
    assert "home screen" in tab.front["content"][0]["text"]
    tab.host.send(tab.front["flow"], '{"type": "back"}')
    again = Tab()
    again.host.storage_may_be_erased()
    assert len(again.session.flows) == 1
    assert "home screen" in again.host.data_place


def test_a_picked_file_is_called_by_its_name(tab):
    def refuse(paths):
        raise InputError(f"{paths[1]}: is no box.")

    tab.act(lambda: tab.session.pick_files("Boxes", {".box"}, refuse))
    tab.host.give_files(tab.front["flow"], ["é.box", "é.box"], [buffer(b"")] * 2)
    tab.settle()
    assert tab.front["content"][0]["text"] == "é.box: is no box."


def choose_video(tab, content):
    flow = Looking(tab.session)
    tab.act(lambda: tab.session.open("video", then=lambda: tab.session.push(flow)))
    tab.host.give_files(tab.front["flow"], ["IMG_1.MOV"], [buffer(content)])
    tab.settle()
    return flow


def test_a_video_from_the_gallery_keeps_its_own_times_and_says_where_it_breaks_off(tab):
    flow, picture = choose_video(tab, b"1800000000000"), np.zeros((2, 3, 3), np.uint8)
    first = tab.screens[-1]["film"]["number"]
    tab.act(lambda: tab.session.open_camera(tab.session.camera_address, 30))
    film = tab.screens[-1]["film"]
    for taken_s, number in ((5, first), (6, 0), (30, film["number"])):
        tab.film(picture, taken_s, number)
    assert (film["start_s"], [frame.time_s for frame in flow.frames]) == (30, [30])
    assert not tab.screens[-1]["camera"]["wanted"]
    tab.host.end_film(film["number"], is_whole=False)
    assert tab.session.camera.finished
    assert "IMG_1.MOV" in tab.session.camera.problem


def test_a_video_that_cannot_be_played_is_named(tab):
    choose_video(tab, b"")
    assert tab.front["content"][0]["text"].startswith("IMG_1.MOV: is not a video")
    assert tab.session.camera is None


def start_game_on_a_tiny_lake(tab):
    lake = tuple(LakeArea(n, (n, 0), frozenset(), True) for n in range(1, 7))
    players = Player("Player 1", "red"), Player("Player 10", "blue")
    tab.act(lambda: start_game(tab.session, Setup(players, lake), None))
    return current_match(tab.session).game


def test_a_new_worker_takes_over_only_where_nothing_is_lost(tab):
    assert tab.host.place_to_restart() == ""
    tab.act(lambda: tab.session.open("settings"))
    assert tab.host.place_to_restart() is None
    game = start_game_on_a_tiny_lake(tab)
    tab.host.report_stored(False)
    assert tab.host.place_to_restart() is None
    tab.host.report_stored(True)
    again = Tab(game_id=tab.host.place_to_restart())
    assert current_match(again.session).game.id == game.id
    assert again.host.place_to_restart() is None
    tab.act(lambda: game.play(Place("red", 1)))
    assert tab.host.place_to_restart() is None


def test_each_sentence_comes_with_a_form_that_names_nobody(tab):
    start_game_on_a_tiny_lake(tab)
    tab.act(lambda: tab.session.say("Player 10's turn, then Player 1."))
    assert tab.screens[-1]["effects"][-1]["nameless"] == "Blue's turn, then Red."


def test_a_report_tells_of_the_browser_and_of_the_last_error_but_not_of_its_text(tab):
    device = {"browser": "Safari 17", "camera": "1280x720, 15 frames a second", "last_page_error": ""}
    tab.host.send("device", json.dumps(device))
    tab.host.survive(lambda: {}["Player 1"])
    facts = diagnostics.facts()
    assert (facts["browser"], facts["camera"]) == (device["browser"], device["camera"])
    assert facts["last_error"].startswith("KeyError < test_host.py:")
    assert facts["version"]
    assert "Player" not in str(facts)
