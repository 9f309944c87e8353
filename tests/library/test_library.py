import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from basics.errors import InputError
from companion.games.finding_nessie import RULES
from companion.games.finding_nessie.moves import Dive, Find, GivePart
from companion.games.finding_nessie.state import Phase
from companion.games.protocol import Player, RefusedError
from companion.library.library import Library
from companion.library.listing import Listing
from companion.library.merge import Outcome
from companion.records.reader import parse_record
from tests.library.household import branch, contents, cut, fill, nessie, new_game, play, renamed
from tools import sample_games

FIXTURES = Path(__file__).parents[1] / "fixtures"


def test_every_event_is_saved_before_anyone_hears_of_it(library):
    game, saved = new_game(library), []
    game.listen(lambda _: saved.append(Library().record(game.id) == game.record))
    play(game, 12)
    game.undo()
    game.redo()
    assert saved == [True] * 14


def test_pictures_are_filed_under_their_events(library):
    game = play(new_game(library), 30)
    assert library.pictures(game.id) == sample_games.pictures_for(game.record) != {}


def test_a_refused_move_saves_nothing(library):
    game = play(new_game(library), 2)
    with pytest.raises(RefusedError):
        game.play(Find("part-1"), b"picture")
    assert contents(library) == {game.id: (game.record, {})}


def test_a_game_resumes_in_mid_dive_and_goes_on_being_saved(library):
    game = play(new_game(library), 2)
    game.play(Dive("red", game.state.divers["red"]))
    resumed = Library().resume(game.id)
    assert (resumed.state, resumed.state.phase) == (game.state, Phase.DIVING)
    resumed.play(Find("part-4"))
    assert library.resume(game.id).state.tile("red") == {"part-4"}


def test_the_list_follows_a_win_and_its_undoing(library):
    game = library.resume(library.add(nessie(0)).id)
    assert library.games()[0].winners[0].score == 6
    game.undo()
    assert [(game.over, game.winners) for game in library.games()] == [(False, [])]
    game.redo()
    assert library.unfinished() == []


def test_games_are_listed_by_start_and_offered_for_resuming_by_last_move(library):
    old, new = (library.add(cut(nessie(seed), 4)).id for seed in (0, 1))
    play(library.resume(old), 1)
    assert [game.id for game in library.games()] == [new, old]
    assert [game.id for game in library.unfinished()] == [old, new]


def test_listing_replays_a_game_only_once(library, monkeypatch):
    play(new_game(library), 5)
    first = library.games()
    monkeypatch.setattr(Listing, "of", None)
    assert library.games() == first


def test_all_three_games_share_the_library(library):
    records = [nessie(0), sample_games.true_identity_record(1), sample_games.yakatabune_record(2)]
    for record in records:
        library.add(record)
    assert [library.record(game.id) for game in reversed(library.games())] == records
    assert [game.verdict for game in library.games("true-identity")] == ["Blue and Yellow won"]


@pytest.mark.parametrize(
    "name", ["'); DROP TABLE games; --", "湖 الغواص 🐉", "line\nbreak\u2028", "é" * 1000]
)
def test_names_are_stored_whole(library, name):
    game = library.start(RULES, sample_games.nessie_setup([Player(name, "red"), Player("", "blue")]))
    assert [player.name for player in library.games()[0].players] == [name, "Blue"]
    assert library.resume(game.id).setup == game.setup


def test_deleting_takes_one_game_and_its_pictures(library):
    kept, gone = fill(library, (0, 1)).games()
    library.delete(gone.id)
    assert (library.games(), library.pictures(gone.id)) == ([kept], {})
    for again in (library.delete, library.resume):
        with pytest.raises(InputError, match="no game"):
            again(gone.id)


def test_adding_twice_adds_nothing(library):
    before = contents(fill(library, [0]))
    assert library.add(nessie(0)).outcome is Outcome.KNOWN
    assert library.add(cut(nessie(0), 9)).outcome is Outcome.KNOWN
    assert contents(library) == before


def test_a_copy_in_another_letter_case_is_the_same_game(library):
    library.add(nessie(0))
    retyped = parse_record(nessie(0).to_text().lower().encode(), "copy")
    assert retyped != nessie(0)
    assert library.add(retyped).outcome is Outcome.KNOWN


def test_a_longer_copy_brings_the_game_up_to_date(library):
    library.add(cut(nessie(0), 9))
    assert library.add(nessie(0), {11: b"late"}).outcome is Outcome.EXTENDED
    assert contents(library) == {nessie(0).header.id: (nessie(0), {11: b"late"})}
    assert library.games()[0].over


def test_a_copy_that_went_another_way_is_kept_as_a_second_game(library):
    library.add(nessie(0))
    other = branch(nessie(0), 9, 8, seed=1)
    fork = library.add(cut(other, 14))
    assert fork.outcome is Outcome.FORKED
    assert (library.add(other).id, library.add(other).outcome) == (fork.id, Outcome.KNOWN)
    assert [library.record(game.id) for game in library.games()] == [renamed(other, fork.id), nessie(0)]


def test_a_fork_that_comes_home_is_recognized(library, tmp_path):
    other, away = branch(nessie(0), 9, 8, seed=1), Library(tmp_path / "away.sqlite3")
    library.add(other)
    away.add(nessie(0))
    assert library.add(away.record(away.add(other).id)).outcome is Outcome.KNOWN


def test_another_game_under_the_same_id_replaces_nothing(library):
    for seed in (0, 1):
        library.add(renamed(cut(nessie(seed), 0), "x" * 64))
    assert len(contents(library)) == 2


@settings(max_examples=15)
@given(st.lists(st.tuples(st.integers(0, 2), st.integers(0, 14)), min_size=1, max_size=6))
def test_copies_in_any_order_leave_exactly_the_longest_of_each_line(tmp_path_factory, arrivals):
    library = Library(tmp_path_factory.mktemp("merge") / "library.sqlite3")
    copies = [cut(branch(nessie(0), 4, 10, seed), length) for seed, length in arrivals]
    for copy in copies:
        library.add(copy)
    logs = [record.events for record, _ in contents(library).values()]
    assert all(any(log[: len(copy.events)] == copy.events for log in logs) for copy in copies)
    assert all(sum(other[: len(log)] == log for other in logs) == 1 for log in logs)


def test_a_version_1_library_opens(tmp_path):
    library = Library(Path(shutil.copy(FIXTURES / "library-v1.sqlite3", tmp_path)))
    won, unfinished = reversed(library.games())
    assert (won.verdict, won.turns, unfinished.over) == ("Red won", 1, False)
    assert library.resume(won.id).state.winner == "red"
    assert list(library.pictures(won.id)) == [3]
    assert library.take_notice() is None


def test_a_version_1_game_that_goes_on_says_the_new_version_in_every_copy(tmp_path):
    here, there = (
        Library(Path(shutil.copy(FIXTURES / "library-v1.sqlite3", tmp_path / name))) for name in "ab"
    )
    game, other_window = (here.resume(here.unfinished()[0].id) for _ in range(2))
    old = game.record
    game.play(GivePart("red", "part-6"))
    game.play(GivePart("red", "part-5"))
    assert (old.header.version, game.record.header.version) == (1, 4)
    assert here.record(game.id) == game.record
    with pytest.raises(InputError, match="another window"):
        other_window.play(GivePart("red", "part-4"))
    assert here.add(old).outcome is Outcome.KNOWN
    assert there.add(game.record).outcome is Outcome.EXTENDED
    assert there.record(game.id) == here.record(game.id) == game.record
    assert here.take_notice() is there.take_notice() is None


def test_a_statement_that_fails_is_no_damage(nessie_home):
    library = Library()
    library.games()
    with pytest.raises(InputError, match="cannot be used"):
        library.read(lambda db: db.execute("SELECT no_such_function(id) FROM games"))
    assert library.take_notice() is None and not list(nessie_home.glob("*damaged*"))


def test_a_missing_table_is_damage():
    library = Library()
    library.write(lambda db: db.execute("DROP TABLE pictures"))
    assert library.pictures("any") == {} and "was damaged" in library.take_notice()
