"""Games by camera with vision replaced: the tracker's imagined table is shown to a real session."""

from dataclasses import replace

import numpy as np

from companion.cameras.source import Frame
from companion.flows.play import referee
from companion.flows.play.boxes import OpenBox
from companion.flows.play.table import current_match, start_game
from companion.household import shelf
from companion.household.box_pictures import own_pictures
from tests.games.finding_nessie.table import setup_for
from tests.tracking.stage import SEEN_LAKE, Stage
from tools.driver.flows import StagedCamera
from vision.box import Box

PICTURE = np.full((300, 300, 3), 120, np.uint8)
RIM = 40 * np.array([(np.cos(angle), np.sin(angle)) for angle in np.arange(12) * np.pi / 6], np.float32)
LAKE = replace(
    SEEN_LAKE,
    closed=PICTURE,
    corners=np.array([(0, 0), (300, 0), (300, 300), (0, 300)], np.float32),
    areas=tuple(replace(area, outline=RIM + np.float32(area.center)) for area in SEEN_LAKE.areas),
)
BOX = OpenBox(shelf.sample_path(), "Staged box", Box((), LAKE), LAKE, own_pictures())


class Lens:
    """Stands in for the stage's tracker and for the watcher, and passes each observation between them."""

    def __init__(self, session, settle):
        self.session, self.settle, self.seen = session, settle, None

    def wants(self, _time_s):
        return True

    def see(self, what, time_s):
        if isinstance(what, np.ndarray):
            if isinstance(self.seen, Exception):
                raise self.seen
            return self.seen
        self.seen, camera, reader = what, self.session.camera, self.session.frame_reader
        camera.frame = Frame(PICTURE, time_s)
        if reader and reader.wants(time_s):
            self.session.look(reader, camera, camera.frame)()
        return self.settle()


def stage_game(session, settle, monkeypatch, players=2, address="camera:0", **options):
    """Starts a game in the session, and returns the table that its camera sees."""
    stage = Stage(players, **options)
    stage.tracker = lens = Lens(session, settle)
    monkeypatch.setattr(referee, "Watcher", lambda *_: lens)
    session.act(lambda: session.use_camera(StagedCamera(), address))
    session.act(lambda: start_game(session, setup_for(players), BOX))
    stage.game = current_match(session).game
    stage.wait(2)
    return stage
