"""The main job, from the owner's photos to a stored game, with no screen."""

from pathlib import Path

from basics.json_files import read_json
from calibration.box_file import save_box
from calibration.calibrate import calibrate
from calibration.folder import read_folder
from companion.cameras.footage import open_footage
from companion.flows.play.boxes import open_box, setup_for
from companion.flows.play.table import start_game
from companion.game import Game
from companion.household import shelf
from companion.household.demo import DEMO_PLAYERS, demo_footage_path
from companion.library.library import Library
from companion.records.reader import parse_record
from tools.driver.flows import User


def finds_the_winner(photos: Path) -> bool:
    """Learns the box, referees the demo with it as the app does, and reads the record back."""
    source, path = read_folder(photos), shelf.new_path()
    save_box(path, source, calibrate(source).box)
    box, user = open_box(path), User()
    user.session.open_camera("camera:0")
    start_game(user.session, setup_for(box, DEMO_PLAYERS), box)
    user.film(open_footage(demo_footage_path()).frames())
    text = Library().record(Library().games()[0].id).to_text()
    state = Game.resume(parse_record(text.encode(), "the record")).state
    winner = read_json(demo_footage_path().with_suffix(".json"))["winner"]
    return len(box.lake.areas) == 17 and state.winner == winner
