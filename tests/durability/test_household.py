"""Whatever was shown as saved is still there, through any mix of a family's doings and mishaps."""

import os
import random
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial

import pytest

from basics.errors import InputError
from calibration import box_file
from companion.flows.core.commands import SaveCopy
from companion.flows.core.host import JobQueue
from companion.flows.core.saving import NOT_SAVED, Saver
from companion.flows.history import transfer
from companion.game import Game
from companion.games.finding_nessie import RULES
from companion.games.finding_nessie.moves import Find
from companion.household import shelf
from companion.household.settings import load_settings
from companion.library import wastebin
from companion.library.backup import back_up
from companion.library.library import Library
from companion.library.people import with_renaming
from companion.library.restore import restore
from tests.calibration.samples import face, tiny_box, tiny_source
from tests.durability.devices import Browser, Desktop
from tools import sample_games
from tools.driver.flows import walk

SEEDS = int(os.environ.get("NESSIE_HOUSEHOLD_SEEDS", 4))
STEPS = 50
NAMES = ("Red", "Blue", "Player 1", "Player 2")


def game_facts(record, pictures):
    game = record.header.id
    events = {("event", game, number, event.to_line()) for number, event in enumerate(record.events)}
    return {("game", game), *events, *(("picture", game, *picture) for picture in pictures.items())}


def stored_facts():
    library = Library()
    facts = {("renaming", each) for each in load_settings().renamings}
    for game in library.games():
        facts |= game_facts(library.record(game.id), library.pictures(game.id))
    for box in shelf.own_boxes():
        facts |= {("lesson", each.label) for each in box_file.read_source(box.path).lessons}
    return facts


class Family:
    """`done` is what the running program has shown as done. It is `promised` by a view with no warning."""

    def __init__(self, kind, seed, folder):
        self.chance, self.folder = random.Random(seed), folder
        self.done, self.promised, self.backups = set(), set(), {}
        self.game, self.has_deleted = None, False
        self.device = kind(self.look)
        self.device.do(lambda: box_file.save_box(shelf.new_path(), tiny_source(), tiny_box()))

    @property
    def session(self):
        return self.device.session

    def look(self):
        if NOT_SAVED not in walk(self.session.view_of(self.session.page)):
            self.promised |= self.done

    def job(self, work, *facts):
        queue = self.chance.choice(list(JobQueue))
        self.session.run(work, lambda _: self.done.update(facts), queue=queue)

    def play(self):
        if self.game is None or self.game.summary.finished or self.chance.random() < 0.15:
            with suppress(InputError):
                unfinished = Library().unfinished()
                if self.game is None and unfinished:
                    self.saver = Saver.reopen(self.session, unfinished[0].id)
                    self.game = Game.resume(self.saver.record, self.saver)
                    return
            self.saver = Saver(self.session)
            self.game = Game.start(RULES, sample_games.nessie_setup(), self.saver)
        for _ in range(3):
            if not self.game.summary.finished:
                move = sample_games.nessie_move(self.game.state, self.chance)
                self.game.play(
                    move, b"\xff\xd8\xff" + self.chance.randbytes(99) if type(move) is Find else None
                )
        if self.chance.random() < 0.3:
            self.game.undo()
        self.done |= game_facts(self.game.record, self.saver.pictures)

    def rename_or_merge(self):
        until = datetime.fromtimestamp(self.chance.randrange(2**32), UTC)
        self.session.keep(with_renaming(self.session.settings, *self.chance.sample(NAMES, 2), until))
        self.done.add(("renaming", self.session.settings.renamings[-1]))

    def teach(self):
        if boxes := shelf.own_boxes():
            label = f"token-{(number := self.chance.randrange(10**9))}"
            self.job(
                partial(shelf.teach, self.chance.choice(boxes).path, label, face(number)), ("lesson", label)
            )

    def delete(self):
        games = [game for game in Library().games() if self.game is None or game.id != self.game.id]
        ways = [partial(wastebin.delete_game, Library(), game) for game in games]
        if ways := ways + [partial(wastebin.delete_box, box.path) for box in shelf.own_boxes()]:
            self.has_deleted = True
            self.job(self.chance.choice(ways))

    def undelete(self):
        for folder in list(wastebin.contents())[:1]:
            self.job(partial(wastebin.bring_back, Library(), folder))

    def back_up(self):
        path, facts = self.folder / f"{self.chance.randrange(2)}.zip", stored_facts()
        self.job(lambda: (back_up(Library(), path, overwrite=True), self.backups.update({path: facts})))

    def restore(self):
        if self.backups:
            work = partial(restore, Library(), self.chance.choice(sorted(self.backups)))
            self.session.run(work, lambda _: self.session.reload_settings())

    def live(self):
        doings = [self.play] * 4 + [self.rename_or_merge, self.teach, self.delete, self.undelete]
        doings += [self.back_up, self.restore]
        for _ in range(STEPS):
            doing = self.chance.choice(doings)
            self.device.full ^= self.chance.random() < (0.3 if self.device.full else 0.12)
            if self.chance.random() < 0.15:
                self.device.kill_during(doing, self.chance.randrange(30))
                self.done, self.game = set(), None
                assert self.has_deleted or self.promised <= stored_facts()
            else:
                self.device.do(doing)


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("kind", [Desktop, Browser])
def test_whatever_was_shown_as_saved_is_still_there(kind, seed, tmp_path, monkeypatch):
    family = Family(kind, seed, tmp_path)
    family.live()
    family.device.kill_during(tuple, 0)
    for folder in wastebin.contents():
        wastebin.bring_back(Library(), folder)
    assert family.promised and not family.promised - stored_facts()
    assert Library().take_notice() is None and not any(box.problem for box in shelf.own_boxes())
    for path, facts in family.backups.items():
        monkeypatch.setenv("NESSIE_HOME", str(tmp_path / path.stem))
        assert restore(Library(), path).problems == [] and stored_facts() == facts


def test_a_full_browser_marks_an_import_as_unsaved_and_its_copy_holds_it(tmp_path):
    browser, record = Browser(tuple), sample_games.nessie_record(0)
    (tmp_path / "game.jsonl").write_text(record.to_text())
    browser.do(tuple)
    browser.full, session = True, browser.session
    browser.do(partial(transfer._import, session, tuple, tmp_path / "game.jsonl"))
    views = [list(walk(session.view_of(flow))) for flow in session.flows]
    assert "1 game: added." in views[1] and all(NOT_SAVED in view for view in views)
    browser.do(partial(session.send, SaveCopy()))
    (tmp_path / "copy.zip").write_bytes(session.flows[-1].data)
    browser.kill_during(tuple, 0)
    assert not Library().games()
    restore(Library(), tmp_path / "copy.zip")
    assert Library().record(record.header.id) == record
