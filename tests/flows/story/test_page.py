import base64
import contextlib
import random
import re
import shutil
from html.parser import HTMLParser
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from basics.languages import LANGUAGES
from calibration.photos import decode_picture, encode_jpeg, read_picture
from companion.cli.main import main
from companion.flows.play.photographer import OPENING_SIDE, QUALITY
from companion.flows.story.page import story_page
from companion.flows.story.poster import WIDTH, draw_poster
from companion.flows.story.story import Story
from companion.game import Game
from companion.games.finding_nessie.moves import EndNow, NamePart, Rename
from companion.games.finding_nessie.setup import PARTS
from companion.games.protocol import RefusedError
from companion.household.home import sample_folder
from companion.library.library import Library
from companion.records.events import Photo
from companion.records.reader import read_record
from tests.games.finding_nessie import table
from tests.library.household import cut, nessie
from tools import sample_games

FIXTURES = Path(__file__).parents[2] / "fixtures"


class Read(HTMLParser):
    def __init__(self, page):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(page)

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))

    def handle_data(self, data):
        self.text += data if self.lasttag != "style" else ""

    def photos(self):
        return [given["src"] for tag, given in self.tags if tag == "img" and given["alt"]]


def test_a_game_of_sixty_photographed_dives_is_one_small_page_that_needs_nothing():
    lake = read_picture(sample_folder() / "photos" / "lake-open.jpg")
    game, pictures = table.new_game(), {}
    for number in range(1, 61):
        player, dive = game.state.player, len(game.record.events)
        for move in table.dive(player, table.STARTS[player], *PARTS * (number == 60))[:7]:
            game.play(move)
        busy = cv2.resize(lake[300 + number : 700 + number, 500:900], (OPENING_SIDE, OPENING_SIDE))
        pictures[len(game.record.events)] = encode_jpeg(busy, QUALITY)
        game.attach(Photo("opening", dive, number, table.STARTS[player]), b"")
    page = story_page(story := Story(game.record, pictures), "en")
    read = Read(page)
    assert len(page.encode()) < 3_000_000 and len(set(read.photos())) == 60
    assert all(words in read.text for words in ("Blue wins!", "The winning moment", "The race", "Turn 60"))
    assert not {tag for tag, _ in read.tags} & {"script", "link", "iframe", "a", "form"}
    addresses = [value for _, given in read.tags for key, value in given.items() if key in ("src", "href")]
    ids = {f"#{given['id']}" for _, given in read.tags if "id" in given}
    assert all(
        address.startswith("data:") or address in ids
        for address in addresses + re.findall(r"url\((.*?)\)", page)
    )
    last = decode_picture(base64.b64decode(read.photos()[0].partition(",")[2]), "")
    assert np.abs(last.astype(int) - busy).mean() < 5
    assert draw_poster(story, "en").shape[1] == WIDTH


@pytest.mark.parametrize("name", ['</title><script>alert("x")</script>', '" onload="x', "{0} &amp; <b>"])
def test_names_stay_text(name):
    game = Game.resume(nessie(0))
    plain = Read(story_page(Story(game.record, {}), "en"))
    game.play(Rename(game.state.winner, name))
    game.play(NamePart("part-1", name))
    read = Read(story_page(Story(game.record, {}), "en"))
    assert f"{name} wins!" in read.text and f"finds {name}." in read.text
    assert [(tag, set(given)) for tag, given in read.tags] == [(tag, set(given)) for tag, given in plain.tags]


def test_an_unfinished_game_gives_no_place_away():
    record = cut(nessie(0), 30)
    page = story_page(Story(record, sample_games.pictures_for(record)), "en")
    assert "Not finished" in page and "#area-" not in page and 'class="photo' not in page


@pytest.mark.parametrize("path", sorted(FIXTURES.glob("*.jsonl")), ids=lambda path: path.stem)
def test_every_stored_record_is_exported_as_a_story(path, tmp_path):
    Library().add(read_record(path))
    (game,) = Library().games()
    assert main(["games", "export", game.id, "--out", str(tmp_path / "game.html")]) == 0
    text = Read((tmp_path / "game.html").read_text(encoding="utf-8")).text
    assert all(player.name in text for player in game.players)
    assert main(["games", "export", game.id, "--out", str(tmp_path / "game.png")]) == (0 if game.over else 2)


def test_a_version_1_library_tells_its_stories(nessie_home, tmp_path):
    Library().path.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(FIXTURES / "library-v1.sqlite3", Library().path)
    won = next(game for game in Library().games() if game.over)
    assert main(["games", "export", won.id, "--out", str(tmp_path / "game.html")]) == 0
    assert "Red wins!" in (tmp_path / "game.html").read_text(encoding="utf-8")


@settings(max_examples=12, deadline=None)
@given(st.integers(0, 10**6), st.sampled_from(list(LANGUAGES)))
def test_any_corrected_game_has_a_story_whose_race_ends_at_the_score(seed, language):
    chance, game = random.Random(seed), table.new_game(4)
    for _ in range(60):
        if game.summary.finished:
            break
        with contextlib.suppress(RefusedError):
            game.play(chance.choice([table.fair_move, table.any_move])(game.state, chance))
        if len(game.steps) > 6 and chance.random() < 0.05:
            game.remove(chance.randrange(4, len(game.steps)))
    if not game.summary.finished:
        game.play(EndNow())
    story = Story(game.record, dict.fromkeys(range(200), b"no picture"))
    assert (
        tuple(len(story.states[-1].tile(color)) for color in game.state.setup.colors) == game.summary.scores
    )
    assert len(story.scenes) == game.summary.turns and story_page(story, language).endswith("</html>\n")
    assert draw_poster(story, language).shape[1] == WIDTH
