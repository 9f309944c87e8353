"""The screens away from a game of Finding Nessie. Each walk yields a name when there is one to look at."""

from dataclasses import replace

from companion.flows.core import blocks
from companion.flows.core.flow import Flow
from companion.flows.wizard.shots import LakeShot
from companion.games.protocol import Player
from companion.games.true_identity.engine import LONGEST_WORD
from companion.household.home import sample_folder
from companion.library.library import Library
from companion.web.server import phones
from companion.web.server.guests import Asking, Family
from tests.flows.small_games import steps
from tests.games.yakatabune.playing import EXAMPLE
from tests.web.page.scenes import COLORS, NAMES, side_trips
from tools import sample_games

LONG_WORDS = (
    "Donaudampfschifffahrt",
    "Weihnachtsbaumschmuck",
    "Schmetterlingsschwarm",
    "Достопримечательность",
)
"""Of 21 letters, which stay on one line."""
LONGEST = "Kraftfahrzeughaftpflichtversicherungs".ljust(LONGEST_WORD, "w")


def _tap(user, *names):
    for name in names:
        user.tap(name)
        yield f"{type(user.front).__name__}-{name}"


def _give(user, *photos):
    user.tap("From a file")
    user.choose_files(*(sample_folder() / photo for photo in photos))
    yield f"given-{photos[0]}"


def wizard(user, _monkeypatch):
    user.open("wizard")
    yield from _tap(user, "Start", "Camera")
    yield from _give(user, "photos/lake-empty.jpg")
    yield from _tap(user, "Retake")
    yield from _give(user, "tile.jpg")
    yield from _tap(user, "Corners")
    user.press_back()
    yield from _tap(user, "Next")
    yield from _give(user, "unsorted/side-a.jpg", "unsorted/side-b.jpg", "photos/divers/red.jpg")
    yield from _tap(user, "Next", "Design 1", "Not all alike")
    user.press_back()
    yield from _tap(user, "All are right")
    yield from _give(user, "photos/lake-closed.jpg")
    yield from _tap(user, "By hand")
    user.press_back()
    user.tap("Retake")
    for name in ("empty", "open", "closed"):
        yield from _give(user, f"photos/lake-{name}.jpg")
    yield from side_trips(user, set(), skipping=("Next", "Finish later"))
    yield from _tap(user, "Next", "Add a diver")
    user.press_back()
    yield from _tap(user, "Finish")


def _seat(user, count):
    line_up = tuple(map(Player, NAMES[:count], COLORS))
    user.session.keep(replace(user.session.settings, line_up=line_up))


def true_identity(user, _monkeypatch):
    _seat(user, 4)
    yield from _tap(user, "True Identity", "Play a match", "Start", "Surprise me")
    user.press_back()
    user.type("The secret", LONG_WORDS[0], enter=True)
    yield from _tap(user, "Peek at the secret", "Show me", "OK")
    yield from _round(user, *LONG_WORDS[::-1])
    yield from _tap(user, "Only I am looking", "Move the ship", "Count to three")
    user.wait(5)
    for name in NAMES[1:]:
        yield f"pointing-{name}"
        user.tap(NAMES[3])
    yield "result"
    yield from _tap(user, "Next witness")
    user.type("The secret", LONGEST, enter=True)
    yield from _tap(user, "Peek at the secret", "Show me", "OK")
    yield from _round(user, "W" * LONGEST_WORD, LONGEST[::-1], LONGEST.upper()[1:] + "M", LONGEST)
    yield from _tap(user, "Only I am looking", "Move the ship")


def _round(user, hint, *guesses):
    for number, word in enumerate((hint, *guesses)):
        user.type("The guess" if number else "The hint", word, enter=True)
        yield f"typed-{number}"


def yakatabune(user, _monkeypatch):
    """Each kind of tap is looked at the first time, and the river at the end, when it is fullest."""
    _seat(user, 2)
    yield from _tap(user, "Yakatabune", EXAMPLE.name, "Start")
    seen = set()
    for move, taps, _ in steps.example_game(steps.SHORT_GAME):
        for count, target in enumerate(taps):
            steps.tap(user, target)
            if (kind := f"{type(move).__name__}-{count}-{type(user.front).__name__}") not in seen:
                seen.add(kind)
                yield kind
    yield "over"


def story(user, _monkeypatch):
    """A finished game with its photos, as it is told afterwards."""
    record = sample_games.nessie_record(0, sample_games.LONG_NAMES)
    Library().add(record, sample_games.pictures_for(record))
    user.open("history")
    user.tap(Library().games()[0].verdict)
    yield "game"
    yield from _tap(user, "Send this game")
    yield from side_trips(user, set())
    user.press_back()
    yield from _tap(user, "Replay")
    (slider,) = user.all(blocks.Slider)
    for value in (slider.most // 3, slider.most // 2, slider.most):
        user.send(replace(slider.command, value=value))
        yield f"replay-{value}"
    yield from _tap(user, "Finds and fouls")


def other_phones(user, _monkeypatch):
    """What a phone shows by itself when a computer is the referee."""
    pages = {
        "guest": phones._guest_page(asked=False),
        "guest-waiting": phones._guest_page(asked=True),
        "connected": phones._waiting_page(filming=False),
        "shutter": phones._shutter_page(LakeShot("lake-closed").words),
    }
    user.session.act(lambda: user.session.push(Asking(user.session, Family(user.session), "other")))
    yield "asking"
    user.press_back()
    flow = Flow(user.session)
    for name, page in pages.items():
        flow.view = lambda page=page: page
        user.session.act(lambda: flow in user.session.flows or user.session.push(flow))
        yield name
