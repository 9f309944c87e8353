import threading
from contextlib import suppress

import pytest

from companion.game import Game
from companion.games.finding_nessie.moves import Dive, Find, Jump
from companion.games.protocol import RefusedError
from tests.games.finding_nessie.table import dive, new_game


class Keeper:
    full = False

    def begin(self, header):
        self.events = []

    def append(self, header, number, event, picture):
        if self.full:
            raise OSError("full")
        self.events.append((number, event, picture))


def test_undo_and_redo_only_add_to_the_log():
    game = new_game(2, *dive("red", 1, "part-1"))
    before, events = game.state, game.record.events
    assert game.undo() and game.undo()
    assert not game.state.tile("red")
    assert game.redo() and game.redo() and not game.redo()
    assert (game.state, game.record.events[:-4]) == (before, events)


def test_a_new_move_ends_redo_and_joined_moves_are_undone_together():
    game = new_game(2, Jump("red", 11))
    game.undo()
    game.play(Dive("red", 1))
    game.play(Find("nothing"), joined=True)
    assert not game.can_redo
    game.undo()
    assert not game.state.turns


def test_a_change_is_stored_before_it_is_told_and_not_made_if_it_cannot_be():
    keeper, heard = Keeper(), []
    game = new_game(2, Dive("red", 1), sink=keeper)
    stop = game.listen(lambda change: heard.append((change.move, change.after, len(keeper.events))))
    game.play(Find("part-1"), b"picture")
    assert keeper.events[-1] == (game.steps[-1].event, game.record.events[-1], b"picture")
    keeper.full = True
    with pytest.raises(OSError, match="full"):
        game.play(Find("part-2"))
    assert heard == [(Find("part-1"), game.state, 4)]
    keeper.full = False
    stop()
    game.undo()
    assert len(heard) == 1


def test_a_resumed_game_can_undo_and_its_clock_goes_on():
    game = Game.resume(new_game(2, Jump("red", 11)).record)
    assert game.undo()
    assert not game.state.turns
    assert 0 <= game.record.duration_s < 60


def test_no_event_is_made_that_could_not_be_read_back(monkeypatch):
    game = new_game(2, Dive("red", 1))
    for act in (lambda: game.play(Find("x" * 2000)), lambda: game.remove(3), lambda: game.remove(-1)):
        with pytest.raises(RefusedError, match="cannot be saved"):
            act()
    monkeypatch.setattr("companion.game.MAX_EVENTS", 3)
    with pytest.raises(RefusedError, match="too long"):
        game.play(Find("part-1"))


def test_threads_never_interleave_their_changes():
    keeper = Keeper()
    game = new_game(2, Dive("red", 1), sink=keeper)

    def fidget():
        for _ in range(50):
            with suppress(RefusedError):
                game.play(Find("nothing"))
            game.undo()

    threads = [threading.Thread(target=fidget) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert [number for number, *_ in keeper.events] == list(range(403))
    assert Game.resume(game.record).state == game.state
