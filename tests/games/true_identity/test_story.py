from companion.game import Game
from companion.games.true_identity import RULES
from companion.games.true_identity.moves import ChooseSecret, GiveHint, Guess, Judge, Point
from tests.games.true_identity.playing import CLOSE, FAR, RIGHT, setup_for

ROUND = (GiveHint("hot"), Guess(1, "soup"), Guess(2, "kettle"))


def game_of(*moves, **options):
    game = Game.start(RULES, setup_for(3, **options))
    for move in moves:
        game.play(move)
    return game


def told(game):
    return " ".join(passage.text for passage in game.describe())


def test_an_unfinished_game_reads_the_same_whatever_the_secret_and_whoever_is_right():
    one = game_of(ChooseSecret("soup"), *ROUND, Judge((RIGHT, FAR)), Point(1, 1))
    other = game_of(ChooseSecret("teapot"), *ROUND, Judge((CLOSE, RIGHT)), Point(1, 1))
    assert one.describe() == other.describe()
    assert one.summary == other.summary


def test_the_secret_stays_hidden_on_resume():
    resumed = Game.resume(game_of(ChooseSecret("teapot"), *ROUND).record)
    assert resumed.state.mystery.secret == "teapot"
    assert "teapot" not in told(resumed)


def test_a_match_tells_only_the_secrets_of_finished_mysteries():
    first = (ChooseSecret("teapot"), *ROUND, Judge((FAR, RIGHT)), Point(1, 2), Point(2, 2))
    game = game_of(*first, ChooseSecret("owl"), match=True)
    assert 'It was "teapot". Yellow guessed it. 2 of 2 pointed right. The fanatics win!' in told(game)
    assert "owl" not in told(game)
    assert [(passage.turn, passage.player) for passage in game.describe()] == [(1, 0), (2, 1)]


def test_steps_that_an_edit_made_illegal_are_flagged_without_their_words():
    game = game_of(ChooseSecret("teapot"), *ROUND)
    game.remove(0)
    assert told(game).count("No longer fits") == 3
