import pytest

from basics.languages import LANGUAGES
from companion.art.things import THINGS, thing_picture
from companion.flows.core.blocks import Field, Image
from companion.flows.core.figure import Symbol
from companion.games.true_identity.words import NOUNS, essence, pictured_nouns_in
from companion.library.library import Library
from tools.driver.flows import User

SECRET = "teapot"


def tap(user, *names):
    for name in names:
        user.tap(name)


def begin(user, *taps, secret=SECRET):
    tap(user, "True Identity", *taps, "Start")
    user.type("The secret", secret)
    user.tap("Hide the secret")


def play_round(user, hint, *guesses):
    user.type("The hint", hint, enter=True)
    for guess in guesses:
        user.type("The guess", guess, enter=True)


def judge(user, *taps):
    user.tap("Only I am looking")
    for name, nth in taps:
        user.tap(name, nth)
    user.tap("Move the ship")


def point(user, *names):
    user.tap("Count to three")
    for beat in ("1", "2", "3", "Point!"):
        assert beat in user.all(str)
        user.wait(0.91)
    tap(user, *names)


def shows_secret(user):
    return user.sees(SECRET)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_voice_says_each_prompt_and_no_word_that_was_typed(nessie_home, language):
    user = User(language)
    begin(user, "House rules", "A hint cannot be the secret itself", "Done")
    tap(user, "Peek at the secret", "Show me", "OK")
    play_round(user, SECRET, "kettle", SECRET)
    judge(user)
    point(user, "Blue", "Yellow")
    assert shows_secret(user)
    assert len(user.host.spoken) == 10
    assert not [words for words in user.host.spoken if SECRET in words or "kettle" in words]
    assert ("Blue, what is Nessie?" in user.host.spoken) == (language == "en")


def test_the_secret_stays_hidden_on_resume_on_undo_and_on_going_back(user):
    begin(user)
    play_round(user, "hot", "sun", "soup")
    user.tap("Only I am looking")
    assert shows_secret(user)
    user.press_back()
    assert not shows_secret(user)
    user.tap("Only I am looking")
    user.restart()
    user.tap("Resume")
    assert not shows_secret(user)
    judge(user)
    for name in (*["Undo"] * 5, "More", "Redo", "Peek at the secret"):
        user.tap(name)
        assert not shows_secret(user)
    user.tap("Show me")
    assert shows_secret(user)


def test_the_shared_screen_is_the_same_whether_or_not_a_guess_is_right(user):
    views = []
    for secret in ("sun", "moon"):
        begin(user, secret=secret)
        play_round(user, "sky", "sun", "cloud")
        views.append((user.view, user.host.spoken[-1]))
        user.press_back()
        user.tap("Leave")
    assert views[0] == views[1]


def test_a_refused_word_is_explained_and_a_late_tap_makes_no_move(user):
    begin(user)
    user.type("The hint", "hot drink", enter=True)
    assert user.sees("A hint is just one word.")
    user.press_back()
    late = user.find("Give the hint").command
    play_round(user, "hot")
    user.type("The guess", "sun")
    user.send(late)
    assert not user.front.state.mystery.rounds[-1].guesses
    user.tap("Guess")
    user.type("The guess", "Sun", enter=True)
    assert user.sees("house rule")


def test_the_ship_sails_to_its_place(user):
    def ship():
        return next(each.center[0] for each in user.all(Symbol) if each.icon == "boat")

    begin(user)
    start = ship()
    play_round(user, "hot", "sun", "soup")
    judge(user, ("Close", 1))
    assert ship() == start
    user.wait(2)
    assert ship() > start


def test_a_match_passes_the_secret_round_and_scores_by_the_houses_points(user):
    begin(user, "Play a match", "House rules", "More: Points for the witness when the witness wins", "Done")
    for fanatics in (("Blue", "Yellow"), ("Red", "Red"), ("Red", "Red")):
        play_round(user, "hot", "something", "another")
        judge(user, ("Right", 0))
        point(user, *fanatics)
        if not user.sees("The match is over"):
            tap(user, "Next witness", "Surprise me", "Hide the secret")
    assert user.sees("The match is over. Red wins!") and user.host.spoken[-1].endswith("Red wins!")
    assert [player.score for player in Library().games()[0].players] == [10, 3, 2]
    user.tap("Play again")
    assert user.sees("Blue is the witness")
    user.restart()
    tap(user, "True Identity", "Start")
    assert user.front.state.setup.match and user.front.state.setup.house_rules.witness_points == 4


def test_just_say_it_types_nothing_and_the_witness_judges_by_ear(user):
    tap(user, "True Identity", "Just say it", "Start", "I have thought of one")
    for verdict in (("Close", 0), ("Right", 1)):
        assert not user.all(Field)
        user.tap("All have guessed")
        judge(user, verdict)
    point(user, "Yellow", "Yellow")
    assert user.sees("tell everyone what Nessie was") and user.sees(
        "Yellow guessed it. 2 of 2 pointed right."
    )


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_surprise_has_its_picture_also_at_a_peek(nessie_home, language):
    def picture():
        return user.session.picture(user.all(Image)[0].key)

    nouns, user = pictured_nouns_in(language), User(language)
    assert list(nouns.values()) == list(THINGS) and len(set(map(essence, nouns))) == len(THINGS)
    tap(user, "True Identity", "Start", "Surprise me", "Another word")
    shown = picture()
    tap(user, "Hide the secret", "Peek at the secret", "Show me")
    assert shown is picture() is thing_picture(nouns[user.session.page.state.mystery.secret])


def test_every_picture_is_its_own():
    assert len({thing_picture(name).tobytes() for name in THINGS}) == len(THINGS)


def test_a_harder_surprise_comes_from_the_long_list(user):
    tap(user, "True Identity", "Start", "Surprise me", "A harder word, with no picture", "Hide the secret")
    assert user.front.state.mystery.secret in set(NOUNS) - set(THINGS)
