from companion.app.true_identity.loch import Loch
from companion.app.widgets import TextBox
from companion.games.true_identity.words import NOUNS
from companion.library.library import Library

SECRET = "teapot"


def begin(ui, *taps, secret=SECRET):
    for name in ("True Identity", *taps, "Start"):
        ui.tap(name)
    ui.type("The secret", secret)
    ui.tap("Hide the secret")


def play_round(ui, hint, *guesses):
    ui.type("The hint", hint, enter=True)
    for guess in guesses:
        ui.type("The guess", guess, enter=True)


def judge(ui, *taps):
    ui.tap("Only I am looking")
    for name, nth in taps:
        ui.tap(name, nth)
    ui.tap("Move the ship")


def point(ui, *names):
    ui.tap("Count to three")
    beats = []
    while not ui.sees("pointing at?"):
        beats += [text for text in ui.texts() if text in ("1", "2", "3", "Point!") and text not in beats]
        ui.wait(0.3)
    assert beats == ["1", "2", "3", "Point!"]
    for name in names:
        ui.tap(name)


def shows_secret(ui):
    return any(SECRET in text for text in [*ui.texts(), *(box.text for box in ui.all(TextBox))])


def test_a_game_is_played_to_its_end_and_replayed_from_the_library(ui):
    begin(ui, "Add a player")
    play_round(ui, "hot", "sun", "soup", "dragon")
    judge(ui, ("Close", 1))
    assert ui.sees("The ship sails nearer")
    assert ui.all(Loch)[0].letters_standing == 1
    ui.type("The hint", "spout", enter=True)
    ui.tap("Green guesses")
    for guess in ("TÉA pot", "whale", "kettle"):
        ui.type("The guess", guess, enter=True)
    judge(ui)
    assert not shows_secret(ui)
    point(ui, "Green", "Yellow", "Green")
    assert ui.sees("Nessie was really... teapot!")
    assert ui.sees("Green guessed it. 2 of 3 pointed right. The fanatics win!")
    ui.check_layout()

    ui.restart()
    (listing,) = Library().games()
    assert [player.winner for player in listing.players] == [False, True, True, True]
    for name in ("House games", listing.verdict, "Replay"):
        ui.tap(name)
    assert ui.sees('Red chooses the secret "teapot". Red hints "hot".')
    ui.tap("Next")
    assert ui.sees("The fanatics win!")
    assert ui.all(Loch)


def test_the_secret_stays_hidden_on_resume_on_undo_and_in_history(ui):
    begin(ui)
    play_round(ui, "hot", "sun", "soup")
    ui.tap("Only I am looking")
    assert shows_secret(ui)
    ui.restart()
    for name in ("House games", Library().games()[0].verdict, "Replay"):
        ui.tap(name)
    assert ui.sees("Red chooses a secret.")
    assert not shows_secret(ui)
    ui.restart()
    ui.tap("Resume")
    assert not shows_secret(ui)
    judge(ui)
    for _ in range(5):
        ui.tap("Undo")
        assert not shows_secret(ui)
    for name in ("More", "Redo", "Peek at the secret"):
        ui.tap(name)
        assert not shows_secret(ui)
    ui.tap("Show me")
    assert shows_secret(ui)


def test_the_shared_screen_is_the_same_whether_or_not_a_guess_is_right(ui):
    screens = []
    for secret in ("sun", "moon"):
        begin(ui, secret=secret)
        play_round(ui, "sky", "sun", "cloud")
        screens.append(ui.screenshot().tobytes())
        ui.press_back()
    assert screens[0] == screens[1]


def test_a_refused_word_is_explained_and_can_be_put_right(ui):
    begin(ui)
    ui.type("The hint", "hot drink", enter=True)
    assert ui.sees("A hint is just one word.")
    ui.press_back()
    play_round(ui, "hot", "sun", "Sun")
    assert ui.sees("house rule")


def test_a_match_passes_the_secret_round_and_scores_by_the_houses_points(ui):
    more = "More: Points for the witness when the witness wins"
    begin(ui, "Play a match", "House rules", more, "Done")
    for fanatics in (("Blue", "Yellow"), ("Red", "Red"), ("Red", "Red")):
        play_round(ui, "hot", "something", "another")
        judge(ui, ("Right", 0))
        point(ui, *fanatics)
        if not ui.sees("The match is over"):
            ui.tap("Next witness")
            ui.tap("Surprise me")
            assert ui.find("The secret").text in NOUNS
            ui.tap("Hide the secret")
    assert ui.sees("The match is over. Red wins!")
    assert [player.score for player in Library().games()[0].players] == [10, 3, 2]
    ui.tap("Play again")
    assert ui.sees("Blue is the witness")
    ui.press_back()
    ui.tap("True Identity")
    assert ui.app.page.setup().match
    assert ui.app.page.setup().house_rules.witness_points == 4


def test_just_say_it_types_nothing_and_the_witness_judges_by_ear(ui):
    for name in ("True Identity", "Just say it", "Start", "I have thought of one"):
        ui.tap(name)
    for verdict in (("Close", 0), ("Right", 1)):
        assert not ui.all(TextBox)
        ui.check_layout()
        ui.tap("All have guessed")
        judge(ui, verdict)
    point(ui, "Yellow", "Yellow")
    assert ui.sees("tell everyone what Nessie was") and ui.sees("Yellow guessed it. 2 of 2 pointed right.")
    for name in ("Play again", "Surprise me", "Another word", "Hide the secret"):
        ui.tap(name)
    assert ui.app.page.state.mystery.secret in NOUNS and ui.find("Peek at the secret")


def test_players_who_go_by_their_colors_do_so_in_the_readers_language(ui, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "de")
    ui.restart()
    begin(ui)
    assert any(text.startswith("Rot, gib Tipp 1") for text in ui.texts())
